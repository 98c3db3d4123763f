// For images that were stored premultiplied.
#ifndef WICK_IO_ALPHA_H
#define WICK_IO_ALPHA_H

#include <stdint.h>

#include "base/compiler.h"

static inline void wick_divide_by_alpha(uint8_t pixel[4])
{
    int alpha = pixel[3];
    for (int i = 0; alpha > 0 && i < 3; i++) {
        pixel[i] = (uint8_t)WICK_MIN((pixel[i] * 255 + alpha / 2) / alpha, 255);
    }
}

#endif
