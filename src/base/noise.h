// Smooth 3D gradient noise: one cell a unit, mean 0 and standard deviation 1.
#ifndef WICK_BASE_NOISE_H
#define WICK_BASE_NOISE_H

#include "base/maths.h"

// The cells along y after which noise repeats when no loop asks for fewer. Small enough to keep a float's precision.
#define WICK_NOISE_PERIOD 1024.0f

// The slope at a corner is three signed bytes of the corner's hash.
WICK_INLINE wick_vf wick_noise_corner(wick_vu corner, wick_vf x, wick_vf y, wick_vf z)
{
    wick_vu hash = (corner ^ (corner >> 15)) * 0x2c1b3c6dU;
    hash = (hash ^ (hash >> 13)) * 0x297a2d39U;
    return wick_vi_to_float((wick_vi)hash) * x + wick_vi_to_float((wick_vi)(hash << 8)) * y +
           wick_vi_to_float((wick_vi)(hash << 16)) * z;
}

WICK_INLINE wick_vf wick_noise_fade(wick_vf t)
{
    return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

// Repeats along y after `period` cells, a whole number.
WICK_INLINE wick_vf wick_noise(wick_vf x, wick_vf y, wick_vf z, float period, uint32_t seed)
{
    const uint32_t step_x = 0x8da6b343U, step_y = 0xd8163841U, step_z = 0xcb1ab31fU;

    // Gradient noise is weakest on its lattice. These offsets put the y axis, which time runs along, and the planes
    // of flat shapes where it has its average strength.
    x = wick_vf_clamp(x + 0.27f, -1e6f, 1e6f);
    y = wick_vf_clamp(y, -1e6f, 1e6f);
    z = wick_vf_clamp(z + 0.27f, -1e6f, 1e6f);
    wick_vf cell_x = wick_vf_floor(x), cell_y = wick_vf_floor(y), cell_z = wick_vf_floor(z);
    x -= cell_x;
    y -= cell_y;
    z -= cell_z;
    cell_y -= wick_vf_floor((cell_y + 0.5f) * (1.0f / period)) * period;
    wick_vf next_y = wick_vf_where(wick_vf_less(cell_y + 1.0f, wick_vf_all(period)), cell_y + 1.0f);

    wick_vu column = (wick_vu)wick_vf_to_int(cell_x) * step_x + (wick_vu)wick_vf_to_int(cell_z) * step_z + seed;
    wick_vf fade_x = wick_noise_fade(x), fade_z = wick_noise_fade(z);
    wick_vf levels[2];
    for (int level = 0; level < 2; level++) {
        wick_vu corner = column + (wick_vu)wick_vf_to_int(level ? next_y : cell_y) * step_y;
        wick_vf height = y - (float)level;
        wick_vf back = wick_mix(wick_noise_corner(corner, x, height, z),
                                wick_noise_corner(corner + step_x, x - 1.0f, height, z), fade_x);
        wick_vf front = wick_mix(wick_noise_corner(corner + step_z, x, height, z - 1.0f),
                                 wick_noise_corner(corner + (step_x + step_z), x - 1.0f, height, z - 1.0f), fade_x);
        levels[level] = wick_mix(back, front, fade_z);
    }
    return wick_mix(levels[0], levels[1], wick_noise_fade(y)) * (5.23f * 0x1p-31f);
}

#endif
