// Plain colors that multiply light.
#ifndef WICK_DRAW_TINT_H
#define WICK_DRAW_TINT_H

#include "base/srgb.h"
#include "base/vec3.h"

static inline float wick_tint_channel(uint32_t code, int shift)
{
    uint32_t level = code >> shift & 0xff;
    return level == 0xff ? 1 : wick_srgb_to_linear((float)level / 255);
}

// From sRGB as 0xrrggbbaa to linear red, green and blue, times alpha.
static inline wick_vec3 wick_tint_of(uint32_t code)
{
    wick_vec3 color = {wick_tint_channel(code, 24), wick_tint_channel(code, 16), wick_tint_channel(code, 8)};
    return wick_vec3_scale(color, (float)(code & 0xff) / 255);
}

#endif
