#include "io/tiff_image.h"

#include <string.h>

#include "base/error.h"

bool wick_tiff_recognize(const uint8_t *bytes, size_t size)
{
    return size >= 4 && (memcmp(bytes, "II*\0", 4) == 0 || memcmp(bytes, "MM\0*", 4) == 0);
}

#ifdef WICK_WITH_TIFF
#include <stdio.h>
#include <stdlib.h>

#include <tiffio.h>

#include "io/alpha.h"
#include "io/orientation.h"

// Of any one buffer in libtiff: a header cannot make it ask for more.
#define LARGEST_BUFFER (256 << 20)

typedef struct tiff_stream {
    const uint8_t *bytes;
    toff_t size, at;
    char complaint[200]; // The first.
} tiff_stream;

static tmsize_t read_stream(thandle_t handle, void *to, tmsize_t wanted)
{
    tiff_stream *stream = handle;
    toff_t from = WICK_MIN(stream->at, stream->size), count = WICK_MIN((toff_t)wanted, stream->size - from);
    memcpy(to, stream->bytes + from, (size_t)count);
    stream->at += count;
    return (tmsize_t)count;
}

static toff_t seek_stream(thandle_t handle, toff_t offset, int origin)
{
    tiff_stream *stream = handle;
    return stream->at = offset + (origin == SEEK_CUR ? stream->at : origin == SEEK_END ? stream->size : 0);
}

static toff_t stream_size(thandle_t handle)
{
    return ((const tiff_stream *)handle)->size;
}

static int close_stream(thandle_t handle)
{
    (void)handle;
    return 0;
}

// Without a stream, it only keeps libtiff from printing.
static WICK_PRINTF(4, 0) int keep_complaint(TIFF *tiff, void *user, const char *module, const char *format,
                                            va_list arguments)
{
    (void)tiff;
    (void)module;
    tiff_stream *stream = user;
    if (stream && !stream->complaint[0]) {
        (void)vsnprintf(stream->complaint, sizeof stream->complaint, format, arguments);
    }
    return 1;
}

static bool fail_damaged(const tiff_stream *stream, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_INVALID, "the TIFF image is damaged or cut short (%s)", stream->complaint);
}

static void unpack_pixels(uint32_t *pixels, size_t count, bool premultiplied)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t pixel[4] = {(uint8_t)TIFFGetR(pixels[i]), (uint8_t)TIFFGetG(pixels[i]), (uint8_t)TIFFGetB(pixels[i]),
                            (uint8_t)TIFFGetA(pixels[i])};
        if (premultiplied) {
            wick_divide_by_alpha(pixel);
        }
        memcpy(&pixels[i], pixel, sizeof pixel);
    }
}

static bool read_pixels(wick_asset_files *files, TIFF *tiff, wick_image *image, wick_error *error)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    size_t count = (size_t)width * height;
    uint32_t *pixels = wick_asset_files_count_image(files, width, height, error)
                           ? wick_asset_files_keep(files, calloc(count, sizeof *pixels), error)
                           : NULL;
    if (!pixels) {
        return false;
    }
    // libtiff would multiply straight colors by their alpha, and lose the faint ones, unless told that they are
    // already.
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    bool premultiplied = extra_count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    if (extra_count == 1) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_ASSOCALPHA});
    }
    // libtiff can mirror but not turn, so it is asked for the rows as they are stored.
    uint16_t orientation = ORIENTATION_TOPLEFT;
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation);
    if (!TIFFReadRGBAImageOriented(tiff, width, height, pixels, orientation, 1)) {
        return fail_damaged(TIFFClientdata(tiff), error);
    }
    unpack_pixels(pixels, count, premultiplied || extra_count > 1);
    *image = (wick_image){(int)width, (int)height, (const uint8_t *)pixels};
    return wick_turn_upright(image, orientation, error);
}

bool wick_tiff_decode(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image, wick_error *error)
{
    tiff_stream stream = {.bytes = bytes, .size = size};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return wick_fail_memory(error);
    }
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, LARGEST_BUFFER);
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_complaint, &stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_complaint, NULL);
    TIFF *tiff = TIFFClientOpenExt("image", "rm", &stream, read_stream, read_stream, seek_stream, close_stream,
                                   stream_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff) {
        return fail_damaged(&stream, error);
    }
    bool decoded = read_pixels(files, tiff, image, error);
    TIFFClose(tiff);
    return decoded;
}
#else
bool wick_tiff_decode(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image, wick_error *error)
{
    (void)files;
    (void)bytes;
    (void)size;
    (void)image;
    return wick_fail(error, WICK_ERROR_INVALID,
                     "it is a TIFF image, and this Wick was built without libtiff (libtiff-dev)");
}
#endif
