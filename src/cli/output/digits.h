// Writes a float as "%.9g" does, several times faster.
#ifndef WICK_CLI_OUTPUT_DIGITS_H
#define WICK_CLI_OUTPUT_DIGITS_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// As in "-1.23456789e+38", with its zero.
#define WICK_FLOAT_TEXT_SIZE 16

// Returns the text's end, where there may be no zero.
static inline char *wick_put_float(char *to, float value)
{
    // Up to 10^12, a power of ten times a float is exact in a double.
    static const double powers[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    double size = fabs((double)value);
    if (size != 0 && !(size >= 1e-4 && size < 1e9)) {
        return to + snprintf(to, WICK_FLOAT_TEXT_SIZE, "%.9g", value);
    }
    int decimals = 0;
    while (size > 0 && size * powers[decimals] < 1e8) {
        decimals++;
    }
    uint32_t digits = (uint32_t)rint(size * powers[decimals]);
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    char text[WICK_FLOAT_TEXT_SIZE], *end = text + sizeof text, *start = end;
    for (int place = 0; place <= decimals || digits > 0; place++, digits /= 10) {
        if (place == decimals && place > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + digits % 10);
    }
    if (signbit(value)) {
        *--start = '-';
    }
    return (char *)memcpy(to, start, (size_t)(end - start)) + (end - start);
}

#endif
