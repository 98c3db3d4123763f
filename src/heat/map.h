// The maps that cool and sway a heat grid: scattered dots, smoothed, and seamless both ways.
//
// A row depends on nothing but the recipe, the map's size and its own number. So a machine with no room for a tall map
// can keep only the rows in use, and make each new one as it scrolls in.
#ifndef WICK_HEAT_MAP_H
#define WICK_HEAT_MAP_H

#include <stddef.h>
#include <stdint.h>

// The mean byte of a cooling map.
#define WICK_HEAT_MAP_MEAN 64

// The standard deviation of a sway map's bytes, whose mean is 127.5.
#define WICK_HEAT_SWAY_DEVIATION 40

typedef struct wick_heat_recipe {
    uint32_t seed;
    uint16_t blur_x, blur_y; // The standard deviation of the smoothing, in 16ths of a cell.
    uint16_t dots;           // The chance of a dot in each patch of `blur_x` by `blur_y`, in 65536ths. At most 32768.
    uint16_t fold;           // From 0, for round spots, to 256, for thin tongues.
    uint8_t bluntness;       // How far the fold's crease is rounded off, in 256ths of a standard deviation.
} wick_heat_recipe;

// These fill `width` by `rows` bytes. `width` is from 1 to 16384, and `rows` is at least 1.
void wick_heat_make_cooling_map(const wick_heat_recipe *recipe, uint8_t *map, ptrdiff_t pitch, uint16_t width,
                                uint16_t rows);
void wick_heat_make_sway_map(const wick_heat_recipe *recipe, uint8_t *map, ptrdiff_t pitch, uint16_t width,
                             uint16_t rows);

// These make row `y` alone, which is below `rows`. Where `blur_y` is under 12 cells, it is that row of the whole map.
void wick_heat_make_cooling_row(const wick_heat_recipe *recipe, uint8_t *row, uint16_t width, uint16_t rows,
                                uint16_t y);
void wick_heat_make_sway_row(const wick_heat_recipe *recipe, uint8_t *row, uint16_t width, uint16_t rows, uint16_t y);

#endif
