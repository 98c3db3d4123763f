// The stock palettes of heat grids.
#ifndef WICK_HEAT_PALETTES_H
#define WICK_HEAT_PALETTES_H

#include <stdint.h>

// In the order fire, gas, toxic, violet, crimson, white.
#define WICK_HEAT_PALETTE_COUNT 6

// The sRGB color of `heat` over black. `palette` is below WICK_HEAT_PALETTE_COUNT.
void wick_heat_palette_color(uint8_t palette, uint8_t heat, uint8_t rgb[3]);

#endif
