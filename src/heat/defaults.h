// What makes a grid of any height look like fire. Heights are from 1 to 16384.
#ifndef WICK_HEAT_DEFAULTS_H
#define WICK_HEAT_DEFAULTS_H

#include "heat/map.h"
#include "heat/rows.h"

// In 256ths of the grid's height.
#define WICK_HEAT_DEFAULT_FLAME_HEIGHT 141

// In 256ths of a cell: how far wind or warp may move a row of a wick_fire in one step.
#define WICK_HEAT_MOST_SWAY 2048U

// Rows a step.
static inline int wick_heat_default_rise(int height)
{
    return height < 240 ? 1 : (height + 80) / 160;
}

// Steps a second. Heat climbs 3/8 of the grid in a second, and up to twice that in a small one, which would look jerky.
static inline int wick_heat_default_step_rate(int height)
{
    if (height < 96) {
        return height < 14 ? height * 3 / 4 + (height < 2) : height * 5 / 16 + 6;
    }
    int rise = wick_heat_default_rise(height);
    return (int)(((unsigned)height * 3U / 4U / (unsigned)rise + 1U) / 2U);
}

// For the cooling map.
wick_heat_recipe wick_heat_default_recipe(int height, uint32_t seed);

// Turns a cooling map's recipe into its sway map's. The sway is as wide as a tongue and shorter, so that it bends one.
static inline void wick_heat_adapt_for_sway(wick_heat_recipe *recipe)
{
    recipe->seed = ~recipe->seed;
    recipe->blur_y = (uint16_t)((uint32_t)recipe->blur_y * 2 / 5);
}

// Scales a cooling map so that flames reach about `flame_height` 256ths of the way up.
wick_heat_cooling wick_heat_default_cooling(int height, int rise, uint16_t flame_height);

#endif
