#include "draw/texture_set.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "draw/texture_mipmaps.h"
#include "draw/tone.h"

// The pixels along one side of an image that a pixel of its cell takes from, by a tent filter.
typedef struct tent {
    int first, end;
    float center, slope;
} tent;

static tent find_tent(int to, int to_count, int from_count)
{
    float ratio = (float)from_count / (float)to_count, radius = WICK_MAX(ratio, 1.0f);
    float center = ((float)to + 0.5f) * ratio - 0.5f;
    return (tent){WICK_MAX((int)(center - radius + 1.0f), 0), WICK_MIN((int)(center + radius) + 1, from_count), center,
                  1.0f / radius};
}

static float weigh(tent filter, int from)
{
    return WICK_MAX(1.0f - fabsf((float)from - filter.center) * filter.slope, 0.0f);
}

// Mixes in premultiplied linear light, so that clear pixels lend no color.
static void mix_pixels(wick_image image, tent across, tent down, const float linear[256], uint8_t *mixed)
{
    float sums[4] = {0}, total = 0.0f;
    for (int y = down.first; y < down.end; y++) {
        for (int x = across.first; x < across.end; x++) {
            const uint8_t *pixel = image.pixels + 4 * ((size_t)y * image.width + x);
            float weight = weigh(across, x) * weigh(down, y), alpha = weight * (float)pixel[3];
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += linear[pixel[channel]] * alpha;
            }
            sums[3] += alpha;
            total += weight;
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        float level = sums[3] > 0.0f ? wick_srgb_level(sums[channel] / sums[3]) : 255.0f;
        mixed[channel] = (uint8_t)wick_vf_round(WICK_MIN(level, 255.0f));
    }
    mixed[3] = (uint8_t)wick_vf_round(sums[3] / total);
}

static void stretch(wick_cell from, wick_cell size, const float linear[256], uint8_t *to)
{
    for (int y = 0; y < size.height; y++, to += size.pitch) {
        if (from.width == size.width && from.height == size.height) {
            memcpy(to, from.pixels + y * from.pitch, 4 * (size_t)size.width);
            continue;
        }
        tent down = find_tent(y, size.height, from.height);
        for (int x = 0; x < size.width; x++) {
            mix_pixels((wick_image){from.width, from.height, from.pixels}, find_tent(x, size.width, from.width), down,
                       linear, to + 4 * x);
        }
    }
}

static uint8_t *find_corner(uint8_t *sheet, wick_cell size, int columns, int frame)
{
    return sheet + (size_t)(frame / columns) * size.height * size.pitch + 4 * (size_t)(frame % columns) * size.width;
}

static void paint_sheet(const wick_image *images, wick_frame_grid frames, wick_cell size, uint8_t *sheet)
{
    float linear[256];
    wick_list_levels(linear, false);
    for (int i = 0; i < frames.count; i++) {
        wick_cell from = wick_whole_cell(images[i]);
        // An image that is listed again is not filtered again.
        for (int earlier = 0; earlier < i; earlier++) {
            if (images[earlier].pixels == images[i].pixels) {
                from = size;
                from.pixels = find_corner(sheet, size, frames.columns, earlier);
            }
        }
        stretch(from, size, linear, find_corner(sheet, size, frames.columns, i));
    }
}

wick_texture *wick_texture_create_set(const wick_image *images, int count, wick_set_options options,
                                      const wick_allocator *allocator, wick_error *error)
{
    wick_frame_grid frames = {1, 1, count};
    while (frames.columns * frames.columns < count) {
        frames.columns++;
    }
    frames.rows = (count + frames.columns - 1) / frames.columns;
    wick_cell size = {1, 1, NULL, 0};
    for (int i = 0; i < count; i++) {
        size.width = WICK_MIN(WICK_MAX(size.width, images[i].width), WICK_MAX_SET_SIZE / frames.columns);
        size.height = WICK_MIN(WICK_MAX(size.height, images[i].height), WICK_MAX_SET_SIZE / frames.rows);
    }
    wick_image sheet = {size.width * frames.columns, size.height * frames.rows, NULL};
    size.pitch = 4 * (size_t)sheet.width;
    uint8_t *pixels = wick_allocate_zeroed(allocator, sheet.height, size.pitch);
    if (!pixels) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_float_mode host = wick_float_mode_enter();
    paint_sheet(images, frames, size, pixels);
    wick_float_mode_leave(host);
    sheet.pixels = pixels;
    const wick_texture_use use = {frames, options.encoded, options.own_sizes ? images : NULL};
    wick_texture *texture = wick_texture_create_for(sheet, 0, use, allocator, error);
    wick_release(allocator, pixels);
    return texture;
}
