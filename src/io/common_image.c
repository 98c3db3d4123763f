#include "io/common_image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "io/alpha.h"
#include "io/jpeg.h"

#ifdef WICK_WITH_TIFF
#define OR_TIFF ", TIFF"
#else
#define OR_TIFF ""
#endif

// stb_image's hooks have no context.
static WICK_THREAD_LOCAL struct {
    size_t room; // It grows a buffer for as long as a PNG inflates, whatever size the image declares.
    bool swelled, ran_out;
} decoder;

// Given a JPEG that lacks a table or a scan, it goes on with whatever its memory holds.
static void *allocate_zeros(size_t size)
{
    void *block = calloc(WICK_MAX(size, 1), 1);
    decoder.ran_out |= !block;
    return block;
}

static void *grow_within_room(void *block, size_t size)
{
    decoder.swelled |= size > decoder.room;
    block = decoder.swelled ? NULL : realloc(block, size);
    decoder.ran_out |= !block;
    return block;
}

// A private copy, so that a host can have its own. The analyzer sees only its declarations.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" // Version 2.27 declares a function that it never defines.
#endif
#define STBI_ASSERT(condition) ((void)0) // A damaged file can break one, and must not end the host.
#define STBI_MALLOC allocate_zeros
#define STBI_REALLOC grow_within_room
#define STBI_FREE free
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_ONLY_PNM
#include <stb_image.h>

// Given a BMP, TGA or PNM that ends early, stb_image succeeds and makes up the rest. So its reading is watched.
typedef struct image_stream {
    const uint8_t *next;
    int left;
    const char *read_ahead; // The decoder's own buffer, which it fills first. Only there is a short read normal.
    bool cut_short;
} image_stream;

static void skip_stream(void *user, int count)
{
    image_stream *stream = user;
    count = WICK_CLAMP(count, 0, stream->left);
    stream->next += count;
    stream->left -= count;
}

static int read_stream(void *user, char *to, int wanted)
{
    image_stream *stream = user;
    stream->read_ahead = stream->read_ahead ? stream->read_ahead : to;
    int count = WICK_MIN(wanted, stream->left);
    stream->cut_short |= count < wanted && (count == 0 || to != stream->read_ahead);
    memcpy(to, stream->next, (size_t)count);
    skip_stream(stream, count);
    return count;
}

static int stream_ended(void *user)
{
    return ((const image_stream *)user)->left == 0;
}

// The third number of a PNM's header.
static long pnm_white(const uint8_t *bytes, int size)
{
    long number = 0;
    int at = 2;
    for (int field = 0; field < 3; field++) {
        for (bool in_comment = false; at < size && (in_comment || !isdigit(bytes[at])); at++) {
            in_comment = (in_comment || bytes[at] == '#') && bytes[at] != '\n' && bytes[at] != '\r';
        }
        for (number = 0; at < size && isdigit(bytes[at]); at++) {
            number = WICK_MIN(10 * number + bytes[at] - '0', UINT16_MAX);
        }
    }
    return number;
}

// Version 2.27 writes past its buffers if a JPEG's Huffman table has too many codes.
static bool huffman_tables_fit(const uint8_t *bytes, size_t size)
{
    for (wick_jpeg_segment tables = {0}; wick_jpeg_find(bytes, size, WICK_JPEG_HUFFMAN_TABLES, &tables);) {
        for (size_t at = tables.start; at < tables.end;) {
            size_t codes = 0;
            for (size_t i = at + 1; i < WICK_MIN(at + 17, size); i++) {
                codes += bytes[i];
            }
            if (codes > 256) {
                return false;
            }
            at += 17 + codes;
        }
    }
    return true;
}

static bool fail_damaged(wick_error *error)
{
    return wick_fail(error, WICK_ERROR_INVALID, "the image is damaged or cut short");
}

static bool screen(wick_asset_files *files, const uint8_t *bytes, int size, wick_error *error)
{
    if (size > 1 && bytes[0] == 0xff && bytes[1] >= 0xd8 && !huffman_tables_fit(bytes, (size_t)size)) {
        return fail_damaged(error);
    }
    int width = 0, height = 0;
    if (!stbi_info_from_memory(bytes, size, &width, &height, NULL)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "it is not a readable PNG, JPEG, BMP, TGA, GIF" OR_TIFF
                         " or binary PNM image of at most %d pixels a side",
                         WICK_MAX_TEXTURE_SIZE);
    }
    // A BMP that is stored from the top has a negative height.
    if (!wick_asset_files_count_image(files, width, llabs(height), error)) {
        return false;
    }
    // Buffers double, and a pixel takes up to 8 bytes.
    decoder.room = 2 * WICK_MAX((size_t)size + 4096, 8 * ((size_t)width + 8) * ((size_t)abs(height) + 8));
    // stb_image takes any smaller white for a dark gray, and version 2.27 overruns its buffer on a larger one.
    return bytes[0] != 'P' || !isdigit(bytes[1]) || pnm_white(bytes, size) == UINT8_MAX ||
           wick_fail(error, WICK_ERROR_INVALID,
                     "a PNM image's maximum value must be 255: save it with 8 bits, or as PNG");
}

// Xcode rewrites an app's PNGs as premultiplied BGRA, which stb_image undoes only through a global switch.
static void undo_xcode(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
        wick_divide_by_alpha(pixel);
    }
}

static bool decode(wick_asset_files *files, const uint8_t *bytes, int size, wick_image *image, wick_error *error)
{
    image_stream stream = {.next = bytes, .left = size};
    stbi_io_callbacks callbacks = {read_stream, skip_stream, stream_ended};
    int width = 0, height = 0;
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &stream, &width, &height, NULL, 4);
    if (!pixels || stream.cut_short) {
        free(pixels);
        return fail_damaged(error);
    }
    if (size > 16 && memcmp(bytes, "\x89PNG", 4) == 0 && memcmp(bytes + 12, "CgBI", 4) == 0) {
        undo_xcode(pixels, (size_t)width * (size_t)height);
    }
    *image = (wick_image){width, height, wick_asset_files_keep(files, pixels, error)};
    return image->pixels != NULL;
}

bool wick_common_image_decode(wick_asset_files *files, const uint8_t *bytes, int size, wick_image *image,
                              wick_error *error)
{
    decoder.swelled = decoder.ran_out = false;
    if (screen(files, bytes, size, error) && decode(files, bytes, size, image, error)) {
        return true;
    }
    if (decoder.swelled) {
        return wick_fail(error, WICK_ERROR_LIMIT, "it inflates to far more than its pixels need");
    }
    return decoder.ran_out && wick_fail_memory(error);
}
