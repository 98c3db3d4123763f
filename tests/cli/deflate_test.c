// zlib reads back what the command's own encoder writes, and checks its checksum.
#include "support/test.h"

#include <zlib.h>

#include "base/random.h"
#include "cli/output/deflate.h"

enum {
    MOST = 200000
};

static uint8_t given[MOST];

// Returns the compressed size.
static size_t round_trip(size_t length)
{
    uint8_t *stream = malloc(wick_deflate_room(length) + 8), *bytes = malloc(length), *back = malloc(length);
    assert_true(stream && bytes && back);
    wick_deflated packed = wick_deflate(stream + 2, memcpy(bytes, given, length), length);
    assert_true(packed.size <= wick_deflate_room(length));
    memcpy(stream, (uint8_t[]){0x78, 0x01}, 2);
    uint8_t *end = memcpy(stream + 2 + packed.size, (uint8_t[]){0x03, 0x00}, 2);
    for (int i = 0; i < 4; i++) {
        end[2 + i] = (uint8_t)(packed.checksum >> (24 - 8 * i));
    }
    uLongf size = length;
    assert_int_equal(uncompress(back, &size, stream, packed.size + 8), Z_OK);
    assert_int_equal(size, length);
    assert_memory_equal(back, given, length);
    free(stream);
    free(bytes);
    free(back);
    return packed.size;
}

static void runs_of_every_length_come_back(void **state)
{
    (void)state;
    size_t length = 0;
    for (size_t run = 1; run < 600; length += run++) {
        memset(given, 255, run);
        round_trip(run);
    }
    for (size_t run = 1, at = 0; at < length; at += run++) {
        memset(given + at, (int)(run % 251), run);
    }
    assert_true(round_trip(length) < length / 20);
}

static void noise_hardly_grows(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < MOST; i++) {
        given[i] = (uint8_t)wick_scramble(i);
    }
    for (size_t length = 1; length < 300; length++) {
        round_trip(length);
    }
    assert_true(round_trip(MOST) < MOST + MOST / 100);
}

// Each byte is half as common as the one before, so Huffman's own tree would be too deep.
static void rare_bytes_get_codes_that_fit(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < MOST; i++) {
        given[i] = 0;
        for (uint32_t rest = i + 1; rest % 2 == 0; rest /= 2) {
            given[i]++;
        }
    }
    assert_true(round_trip(MOST) < MOST / 4 + MOST / 100);
}

static void a_flat_picture_takes_two_bits_a_run(void **state)
{
    (void)state;
    memset(given, 0, MOST);
    assert_true(round_trip(MOST) < MOST / 258 / 4 + 80);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_of_every_length_come_back),
        cmocka_unit_test(noise_hardly_grows),
        cmocka_unit_test(rare_bytes_get_codes_that_fit),
        cmocka_unit_test(a_flat_picture_takes_two_bits_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
