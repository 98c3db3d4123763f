// libpng compresses on one thread, which would take longer than drawing a sheet. Here zlib compresses bands of rows
// apart from each other. Each ends on a whole byte, so together they are one stream.
#include "cli/output/png.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/compiler.h"
#include "base/tasks.h"

enum {
    BAND_BYTES = 256 << 10,
    CHUNK_OVERHEAD = 12, // Its length, its type and its checksum.
    FLUSH_BYTES = 16,    // More than deflateBound leaves out.
    FILTER_PAETH = 4,
};

typedef struct band {
    uint8_t *chunk; // NULL if memory ran out.
    size_t size;
    uLong checksum, length; // Of the filtered rows.
} band;

typedef struct encoding {
    wick_image image;
    int channels, band_rows;
    band *bands;
} encoding;

static uint8_t *put_word(uint8_t *to, uint32_t word)
{
    for (int i = 0; i < 4; i++) {
        to[i] = (uint8_t)(word >> (24 - 8 * i));
    }
    return to + 4;
}

// Puts a chunk around `size` bytes that are already in their place, and gives its end.
static uint8_t *seal_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    memcpy(put_word(chunk, (uint32_t)size), type, 4);
    return put_word(chunk + 8 + size, (uint32_t)crc32(0, chunk + 4, (uInt)size + 4));
}

static uint8_t *put_chunk(uint8_t *chunk, const char type[4], const uint8_t *data, size_t size)
{
    memcpy(chunk + 8, data, size);
    return seal_chunk(chunk, type, size);
}

static inline uint8_t distance(uint8_t a, uint8_t b)
{
    return (uint8_t)(WICK_MAX(a, b) - WICK_MIN(a, b));
}

// Paeth's predictor turns bled color into zeros, whichever way it ran. It is written so that compilers vectorize it.
static void filter_row(uint8_t *restrict to, const uint8_t *row, const uint8_t *above, size_t size)
{
    for (size_t i = 0; i < 4; i++) {
        to[i] = (uint8_t)(row[i] - above[i]);
    }
    for (size_t i = 4; i < size; i++) {
        uint8_t left = row[i - 4], up = above[i], corner = above[i - 4];
        uint8_t off_left = distance(up, corner), off_up = distance(left, corner);
        // With both on one side of the corner, it is the farthest from their sum.
        uint8_t one_side = (uint8_t) - ((up < corner) == (left < corner));
        uint8_t off_corner = distance(off_left, off_up) | one_side;
        uint8_t nearer = off_left <= off_up ? left : up;
        to[i] = (uint8_t)(row[i] - (WICK_MIN(off_left, off_up) <= off_corner ? nearer : corner));
    }
}

// `to` has room for a byte more than it needs. `spare` has two rows of RGBA, of which the first is zeros.
static void filter_rows(const encoding *job, int first, int end, uint8_t *to, uint8_t *spare)
{
    const size_t width = (size_t)job->image.width, pitch = 4 * width;
    const bool drops_alpha = job->channels == 3;
    for (int y = first; y < end; y++, to += width * (size_t)job->channels) {
        const uint8_t *row = job->image.pixels + (size_t)y * pitch;
        *to++ = FILTER_PAETH;
        filter_row(drops_alpha ? spare + pitch : to, row, y > 0 ? row - pitch : spare, pitch);
        for (size_t x = 0; drops_alpha && x < width; x++) {
            memcpy(to + 3 * x, spare + pitch + 4 * x, 4);
        }
    }
}

static void compress_band(band *result, uint8_t *rows)
{
    // Looking only for runs is faster than the quickest level, and on filtered rows it gives smaller files.
    z_stream stream = {0};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK) {
        return;
    }
    size_t room = deflateBound(&stream, result->length) + FLUSH_BYTES;
    uint8_t *chunk = malloc(room + CHUNK_OVERHEAD);
    if (chunk) {
        stream.next_in = rows;
        stream.avail_in = (uInt)result->length;
        stream.next_out = chunk + 8;
        stream.avail_out = (uInt)room;
        (void)deflate(&stream, Z_SYNC_FLUSH); // With this much room it cannot fail.
        result->size = (size_t)(seal_chunk(chunk, "IDAT", stream.total_out) - chunk);
        uint8_t *fitted = realloc(chunk, result->size);
        result->chunk = fitted ? fitted : chunk;
        result->checksum = adler32(1, rows, (uInt)result->length);
    }
    deflateEnd(&stream);
}

static void encode_band(void *context, int index, int worker)
{
    (void)worker;
    const encoding *job = context;
    band *result = &job->bands[index];
    int first = index * job->band_rows, end = WICK_MIN(first + job->band_rows, job->image.height);
    size_t pitch = 4 * (size_t)job->image.width;
    result->length = (uLong)(end - first) * (1 + (uLong)job->image.width * (uLong)job->channels);
    uint8_t *spare = malloc(2 * pitch + result->length + 1);
    if (spare) {
        filter_rows(job, first, end, spare + 2 * pitch, memset(spare, 0, pitch));
        compress_band(result, spare + 2 * pitch);
    }
    free(spare);
}

static bool join_bands(const encoding *job, int count, wick_bytes *bytes)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'}, perceptual[] = {0},
                         stream_start[] = {0x78, 0x01};
    uint8_t header[13] = {[8] = 8, [9] = job->channels == 4 ? 6 : 2};
    uint8_t stream_end[6] = {0x03, 0x00}; // An empty last block, and the checksum.
    put_word(put_word(header, (uint32_t)job->image.width), (uint32_t)job->image.height);

    size_t size = sizeof signature + sizeof header + sizeof perceptual + sizeof stream_start + sizeof stream_end +
                  5 * (size_t)CHUNK_OVERHEAD;
    uLong checksum = 1;
    for (const band *part = job->bands; part < job->bands + count; part++) {
        if (!part->chunk) {
            return false;
        }
        size += part->size;
        checksum = adler32_combine(checksum, part->checksum, (z_off_t)part->length);
    }
    put_word(stream_end + 2, (uint32_t)checksum);

    *bytes = (wick_bytes){malloc(size), size};
    if (!bytes->data) {
        return false;
    }
    uint8_t *at = (uint8_t *)memcpy(bytes->data, signature, sizeof signature) + sizeof signature;
    at = put_chunk(at, "IHDR", header, sizeof header);
    at = put_chunk(at, "sRGB", perceptual, sizeof perceptual);
    at = put_chunk(at, "IDAT", stream_start, sizeof stream_start);
    for (const band *part = job->bands; part < job->bands + count; at += part++->size) {
        memcpy(at, part->chunk, part->size);
    }
    seal_chunk(put_chunk(at, "IDAT", stream_end, sizeof stream_end), "IEND", 0);
    return true;
}

bool wick_png_encode_with(wick_tasks tasks, wick_image image, bool transparent, wick_bytes *bytes)
{
    encoding job = {image, transparent ? 4 : 3, WICK_MAX(BAND_BYTES / 4 / image.width, 1), NULL};
    int count = (image.height + job.band_rows - 1) / job.band_rows;
    job.bands = calloc((size_t)count, sizeof *job.bands);
    if (!job.bands) {
        return false;
    }
    wick_parallel_for(&tasks, count, encode_band, &job);
    bool done = join_bands(&job, count, bytes);
    for (int i = 0; i < count; i++) {
        free(job.bands[i].chunk);
    }
    free(job.bands);
    return done;
}

bool wick_png_encode(wick_image image, bool transparent, wick_bytes *bytes)
{
    return wick_png_encode_with((wick_tasks){0}, image, transparent, bytes);
}
