#include "io/import/payload.h"

#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "io/letters.h"

static int digit_of(char symbol)
{
    return symbol >= 'A' && symbol <= 'Z'   ? symbol - 'A'
           : symbol >= 'a' && symbol <= 'z' ? symbol - 'a' + 26
           : symbol >= '0' && symbol <= '9' ? symbol - '0' + 52
           : symbol == '+'                  ? 62
           : symbol == '/'                  ? 63
                                            : -1;
}

static bool decode_base64(const char *text, uint8_t *bytes, size_t *size, wick_error *error)
{
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (const char *at = text; *at; at++) {
        int digit = digit_of(*at);
        if (digit >= 0) {
            bits = (bits & 0xff) << 6 | (uint32_t)digit;
            bit_count += 6;
        } else if (*at == '=' && !at[strspn(at, "=" WICK_SPACES)]) {
            break;
        } else if (!strchr(WICK_SPACES, *at)) {
            return wick_fail(error, WICK_ERROR_INVALID, "its base64 is damaged at character %td", at - text + 1);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

#ifdef WICK_WITH_ZLIB
#define ZLIB_CONST
#include <zlib.h>

#define GZIP_OR_ZLIB (MAX_WBITS + 32)

static bool inflate_all(z_stream *stream, uint8_t **bytes, wick_error *error)
{
    int status = Z_OK;
    for (size_t capacity = 65536; status == Z_OK && stream->avail_out == 0; capacity *= 2) {
        capacity = WICK_MIN(capacity, WICK_MAX_EMBEDDED_SIZE + 1);
        uint8_t *grown = realloc(*bytes, capacity);
        if (!grown) {
            return wick_fail_memory(error);
        }
        *bytes = grown;
        stream->next_out = grown + stream->total_out;
        stream->avail_out = (uInt)(capacity - stream->total_out);
        status = inflate(stream, Z_NO_FLUSH);
        if (stream->total_out > WICK_MAX_EMBEDDED_SIZE) {
            return wick_fail(error, WICK_ERROR_LIMIT, "it inflates to more than the limit of %d MiB",
                             WICK_MAX_EMBEDDED_SIZE >> 20);
        }
    }
    if (status == Z_MEM_ERROR) {
        return wick_fail_memory(error);
    }
    return status == Z_STREAM_END || wick_fail(error, WICK_ERROR_INVALID, "its gzip data is damaged (%s)",
                                               stream->msg ? stream->msg : "it is cut short");
}

static uint8_t *unzip(const uint8_t *packed, size_t *size, wick_error *error)
{
    z_stream stream = {.next_in = packed, .avail_in = (uInt)*size};
    uint8_t *bytes = NULL;
    if (!(inflateInit2(&stream, GZIP_OR_ZLIB) == Z_OK ? inflate_all(&stream, &bytes, error)
                                                      : wick_fail_memory(error))) {
        free(bytes);
        bytes = NULL;
    }
    *size = stream.total_out;
    (void)inflateEnd(&stream);
    return bytes;
}
#else
static uint8_t *unzip(const uint8_t *packed, size_t *size, wick_error *error)
{
    (void)packed;
    *size = 0;
    wick_error_set(error, WICK_ERROR_INVALID, "it is gzipped, and this Wick was built without zlib (zlib1g-dev)");
    return NULL;
}
#endif

static bool is_zipped(const uint8_t *bytes, size_t size)
{
    return size >= 2 && ((bytes[0] == 0x1f && bytes[1] == 0x8b) || (bytes[0] == 0x78 && (0x7800 + bytes[1]) % 31 == 0));
}

uint8_t *wick_payload_unpack(const char *text, size_t *size, wick_error *error)
{
    uint8_t *bytes = malloc(strlen(text) + 1);
    bool decoded = bytes ? decode_base64(text, bytes, size, error) : wick_fail_memory(error);
    if (decoded && !is_zipped(bytes, *size)) {
        return bytes;
    }
    uint8_t *inflated = decoded ? unzip(bytes, size, error) : NULL;
    free(bytes);
    return inflated;
}
