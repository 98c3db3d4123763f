#include "heat/defaults.h"

wick_heat_recipe wick_heat_default_recipe(int height, uint32_t seed)
{
    // Averaging blurs the heat by the same number of cells in any grid, so a small one needs broader tongues,
    // and in a large one only the map can keep them from growing stringy.
    uint16_t blur = (uint16_t)(height < 240 ? 13 + height * 5 / 16 : height / 3 + 8);
    return (wick_heat_recipe){
        .seed = seed,
        .blur_x = blur,
        .blur_y = (uint16_t)(blur * 5U),
        .dots = 32768U,
        .fold = 256,
        .bluntness = (uint8_t)(height < 1200 ? height / 8 : 150),
    };
}

wick_heat_cooling wick_heat_default_cooling(int height, int rise, uint16_t flame_height)
{
    // Tongues outlast the mean, and more so in a large grid, so the mean loses more than all its heat on the way up.
    uint32_t heat = height < 480 ? 274U + (unsigned)height / 5 : 370U;
    // In 16ths. A source that is lit one time in five has already cooled for four steps.
    uint32_t steps = (uint32_t)height * flame_height / 16 / (unsigned)(rise < 1 ? 1 : rise) + 4 * 16;
    // The mean loss in a step, in 256ths. Rounding the average down takes 0.4 of it.
    uint32_t loss = heat * 16 * 256 / steps;
    uint32_t gain = loss < 102 ? 0 : (loss - 102 + WICK_HEAT_MAP_MEAN / 2) / WICK_HEAT_MAP_MEAN;
    if (gain <= 256) {
        return (wick_heat_cooling){.gain = (uint16_t)gain};
    }
    uint32_t least = (gain - 256) * WICK_HEAT_MAP_MEAN / 256;
    return (wick_heat_cooling){.gain = 256, .least = (uint8_t)(least > 255 ? 255 : least)};
}
