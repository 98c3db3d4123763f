#include "cli/output/webp.h"

#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "base/error.h"
#include "cli/output/file.h"
#include "io/printer.h"

enum {
    MAX_FRAMES = 10000,   // They stay in memory until the last is done.
    MAX_FPS = 90,         // Browsers stretch a delay of 10 ms or less to 100.
    MAX_DELAY = 0xffffff, // Milliseconds.
};

bool wick_webp_is_built(wick_error *error)
{
    (void)error;
    return true;
}

bool wick_webp_check(const wick_surface *surface, int frames, double frame_seconds, wick_error *error)
{
    if (WICK_MAX(surface->width, surface->height) > WEBP_MAX_DIMENSION) {
        return wick_fail(error, WICK_ERROR_LIMIT, "WebP holds at most %d pixels a side", WEBP_MAX_DIMENSION);
    }
    if (frames > MAX_FRAMES) {
        return wick_fail(error, WICK_ERROR_LIMIT, "a WebP is limited to %d frames, not %d; write numbered PNGs",
                         MAX_FRAMES, frames);
    }
    if (frames > 1 && frame_seconds * MAX_FPS < 1 - 1e-9) {
        return wick_fail(error, WICK_ERROR_LIMIT, "browsers play WebP at up to %d frames a second, not %g", MAX_FPS,
                         1 / frame_seconds);
    }
    return frame_seconds * 1000 < MAX_DELAY ||
           wick_fail(error, WICK_ERROR_LIMIT, "a WebP frame lasts at most %d seconds", MAX_DELAY / 1000);
}

static int append(const uint8_t *data, size_t size, const WebPPicture *picture)
{
    wick_printer *memory = picture->custom_ptr;
    wick_print_bytes(memory, data, size);
    return !memory->failed;
}

bool wick_webp_encode(wick_image image, bool transparent, wick_bytes *bytes)
{
    WebPConfig config;
    WebPPicture picture;
    // Lossy WebP halves the resolution of color, which dulls sparks. The quickest lossless level is also faster.
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, 0) || !WebPPictureInit(&picture)) {
        return false;
    }
    config.exact = true; // Filtering shows the color of transparent pixels too.
    wick_printer memory = {0};
    picture.use_argb = 1;
    picture.width = image.width;
    picture.height = image.height;
    picture.writer = append;
    picture.custom_ptr = &memory;
    bool done =
        (transparent ? WebPPictureImportRGBA : WebPPictureImportRGBX)(&picture, image.pixels, 4 * image.width) &&
        WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    *bytes = (wick_bytes){memory.text, memory.length};
    return done;
}

wick_webp *wick_webp_create(const wick_surface *surface, wick_error *error)
{
    // The format wants blue in the lowest byte.
    const uint8_t *color = surface->background;
    uint32_t opaque = 0xff000000U | (uint32_t)color[0] << 16 | (uint32_t)color[1] << 8 | color[2];
    WebPMuxAnimParams endless = {.bgcolor = surface->transparent ? 0 : opaque, .loop_count = 0};
    wick_webp *webp = WebPMuxNew();
    if (!webp || WebPMuxSetAnimationParams(webp, &endless) != WEBP_MUX_OK) {
        WebPMuxDelete(webp);
        wick_fail_memory(error);
        return NULL;
    }
    return webp;
}

void wick_webp_destroy(wick_webp *webp)
{
    WebPMuxDelete(webp);
}

bool wick_webp_add(wick_webp *webp, wick_bytes frame, int index, double frame_seconds, wick_error *error)
{
    // Rounding the times rather than the delays keeps their sum exact.
    long long delay = llround(1000 * frame_seconds * (index + 1)) - llround(1000 * frame_seconds * index);
    WebPMuxFrameInfo info = {.bitstream = {(const uint8_t *)frame.data, frame.size},
                             .duration = (int)delay,
                             .id = WEBP_CHUNK_ANMF,
                             .dispose_method = WEBP_MUX_DISPOSE_NONE,
                             .blend_method = WEBP_MUX_NO_BLEND};
    return WebPMuxPushFrame(webp, &info, true) == WEBP_MUX_OK || wick_fail_memory(error);
}

bool wick_webp_write(wick_webp *webp, const char *path, wick_error *error)
{
    WebPData file = {0};
    bool done = (WebPMuxAssemble(webp, &file) == WEBP_MUX_OK || wick_fail_memory(error)) &&
                (file.size <= UINT32_MAX || wick_fail(error, WICK_ERROR_LIMIT, "%s: WebP holds at most 4 GiB", path)) &&
                wick_file_write(path, file.bytes, file.size, error);
    WebPDataClear(&file);
    return done;
}
