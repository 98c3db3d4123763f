// Measures the lit pixels in a part of the screen that Xvfb keeps in a file, in the format of xwd.
// Usage: measure FILE LEFT TOP WIDTH HEIGHT. It prints assignments for the shell.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define LIT 90 // A channel that reaches this.

// Places in the header, whose words are big-endian.
enum {
    HEADER_SIZE = 0,
    WIDTH = 4,
    HEIGHT = 5,
    BYTE_ORDER_IS_BIG = 7,
    BITS_PER_PIXEL = 11,
    BYTES_PER_LINE = 12,
    RED_MASK = 14,
    COLOR_COUNT = 19,
    HEADER_WORDS = 25,
    COLOR_SIZE = 12,
};

static uint32_t read_word(const uint8_t *bytes, uint32_t size, uint32_t is_big)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < size; i++) {
        word = word << 8 | bytes[is_big ? i : size - 1 - i];
    }
    return word;
}

static long least(long a, long b)
{
    return a < b ? a : b;
}

static long most(long a, long b)
{
    return a > b ? a : b;
}

int main(int count, char **arguments)
{
    static uint8_t file[4 << 20];
    FILE *stream = count == 6 ? fopen(arguments[1], "rb") : NULL;
    if (!stream || fread(file, 1, sizeof file, stream) == sizeof file || fclose(stream) != 0) {
        return 1;
    }
    uint32_t header[HEADER_WORDS];
    for (int i = 0; i < HEADER_WORDS; i++) {
        header[i] = read_word(file + 4 * i, 4, 1);
    }
    const uint8_t *pixels = file + header[HEADER_SIZE] + COLOR_SIZE * header[COLOR_COUNT];
    uint32_t pixel_size = header[BITS_PER_PIXEL] / 8;
    long area[4];
    for (int i = 0; i < 4; i++) {
        area[i] = strtol(arguments[2 + i], NULL, 10);
    }

    long lit = 0, sum_x = 0, sum_y = 0, sums[3] = {0}, left = area[2], right = -1, top = area[3], bottom = -1;
    for (long y = most(-area[1], 0); y < least(area[3], header[HEIGHT] - area[1]); y++) {
        for (long x = most(-area[0], 0); x < least(area[2], header[WIDTH] - area[0]); x++) {
            const uint8_t *at = pixels + (area[1] + y) * header[BYTES_PER_LINE] + (area[0] + x) * pixel_size;
            uint32_t pixel = read_word(at, pixel_size, header[BYTE_ORDER_IS_BIG]);
            long levels[3];
            for (int channel = 0; channel < 3; channel++) {
                long mask = header[RED_MASK + channel];
                levels[channel] = (pixel & mask) * 255 / most(mask, 1);
            }
            if (most(levels[0], most(levels[1], levels[2])) < LIT) {
                continue;
            }
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += levels[channel];
            }
            lit++;
            sum_x += x;
            sum_y += y;
            left = least(left, x);
            right = most(right, x);
            top = least(top, y);
            bottom = most(bottom, y);
        }
    }
    long parts = most(lit, 1);
    printf("lit=%ld x=%ld y=%ld wide=%ld tall=%ld red=%ld green=%ld blue=%ld\n", lit, sum_x / parts, sum_y / parts,
           most(right + 1 - left, 0), most(bottom + 1 - top, 0), sums[0] / parts, sums[1] / parts, sums[2] / parts);
    return 0;
}
