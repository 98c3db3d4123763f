#include "heat/palettes.h"

// An AVR copies constants to its scarce RAM unless told not to.
#if defined(__FLASH) && !defined(__STRICT_ANSI__)
#define IN_FLASH __flash
#else
#define IN_FLASH
#endif

#define KEYS 13

static const IN_FLASH uint8_t key_heats[KEYS] = {0, 4, 8, 16, 26, 48, 80, 112, 144, 176, 208, 232, 255};

// Each climbs quickly out of black, for a crisp edge, and keeps its hue up to about 150, so that text stays legible.
static const IN_FLASH uint8_t key_colors[WICK_HEAT_PALETTE_COUNT][KEYS][3] = {
    // fire
    {{0, 0, 0},
     {33, 2, 0},
     {67, 9, 0},
     {116, 25, 0},
     {143, 34, 0},
     {161, 44, 1},
     {188, 65, 3},
     {214, 98, 12},
     {235, 144, 35},
     {248, 197, 78},
     {254, 239, 145},
     {255, 252, 202},
     {255, 255, 242}},
    // gas
    {{0, 0, 0},
     {1, 5, 46},
     {3, 16, 88},
     {10, 35, 147},
     {16, 47, 177},
     {21, 58, 195},
     {31, 81, 220},
     {47, 116, 239},
     {75, 162, 250},
     {121, 212, 254},
     {186, 246, 255},
     {231, 254, 255},
     {252, 255, 255}},
    // toxic
    {{0, 0, 0},
     {2, 25, 1},
     {8, 53, 2},
     {23, 94, 7},
     {32, 118, 11},
     {42, 135, 15},
     {62, 161, 22},
     {94, 190, 32},
     {139, 218, 52},
     {193, 240, 90},
     {237, 252, 152},
     {252, 254, 206},
     {255, 255, 243}},
    // violet
    {{0, 0, 0},
     {11, 0, 42},
     {29, 1, 81},
     {56, 2, 137},
     {73, 3, 166},
     {86, 5, 185},
     {111, 13, 211},
     {143, 27, 233},
     {183, 55, 247},
     {224, 102, 253},
     {249, 172, 255},
     {254, 224, 255},
     {255, 250, 255}},
    // crimson
    {{0, 0, 0},
     {35, 1, 2},
     {70, 2, 6},
     {120, 7, 17},
     {148, 11, 25},
     {167, 16, 31},
     {194, 28, 42},
     {219, 48, 59},
     {238, 80, 85},
     {250, 130, 126},
     {254, 193, 183},
     {255, 234, 226},
     {255, 252, 250}},
    // white
    {{0, 0, 0},
     {10, 12, 18},
     {27, 31, 41},
     {54, 59, 76},
     {70, 76, 97},
     {82, 89, 112},
     {104, 113, 138},
     {134, 142, 168},
     {170, 178, 201},
     {210, 215, 231},
     {241, 243, 249},
     {252, 253, 254},
     {255, 255, 255}},
};

void wick_heat_palette_color(uint8_t palette, uint8_t heat, uint8_t rgb[3])
{
    uint8_t next = 1;
    while (key_heats[next] < heat) {
        next++;
    }
    unsigned span = (unsigned)(key_heats[next] - key_heats[next - 1]);
    unsigned share = ((unsigned)(heat - key_heats[next - 1]) * 256U + span / 2) / span;
    for (uint8_t channel = 0; channel < 3; channel++) {
        unsigned from = key_colors[palette][next - 1][channel], to = key_colors[palette][next][channel];
        rgb[channel] = (uint8_t)((from * (256U - share) + to * share + 128U) >> 8);
    }
}
