#include "heat/defaults.h"

wick_heat_recipe wick_heat_default_recipe(int height, uint32_t seed)
{
    // Averaging blurs the heat by the same number of cells in any grid, so a small one needs broader tongues.
    uint16_t blur = (uint16_t)(height < 480 ? 14 + height * 7 / 32 : height / 4);
    return (wick_heat_recipe){
        .seed = seed, .blur_x = blur, .blur_y = (uint16_t)(blur / 4 * 13), .dots = 32768U, .fold = 256};
}

wick_heat_cooling wick_heat_default_cooling(int height, int rise, uint16_t flame_height)
{
    // The mean loss in a step, in 256ths. Rounding the average down takes 0.4 of it.
    uint32_t reach = (uint32_t)height * flame_height / 16 + 1;
    uint32_t loss = (uint32_t)(rise < 1 ? 1 : rise) * 1500000 / reach;
    uint32_t gain = loss < 102 ? 0 : (loss - 102 + WICK_HEAT_MAP_MEAN / 2) / WICK_HEAT_MAP_MEAN;
    if (gain <= 256) {
        return (wick_heat_cooling){.gain = (uint16_t)gain};
    }
    uint32_t least = (gain - 256) * WICK_HEAT_MAP_MEAN / 256;
    return (wick_heat_cooling){.gain = 256, .least = (uint8_t)(least > 255 ? 255 : least)};
}
