// How a fluid layer is drawn.
#ifndef WICK_EFFECT_FLUID_LOOK_DESCRIPTION_H
#define WICK_EFFECT_FLUID_LOOK_DESCRIPTION_H

#include "effect/look_description.h"

typedef enum wick_fluid_glow {
    WICK_GLOW_SHEETS,
    WICK_GLOW_SOOT,
} wick_fluid_glow;

typedef struct wick_fluid_look {
    wick_palette_choice palette_choice; // A key of the layer itself, as in the other layers.
    wick_palette *palette;              // Derived. Never NULL.
    wick_fluid_glow glow;
    float brightness;
    uint32_t smoke_color; // In sRGB, 0xrrggbbaa.
    float smoke_density;
    float detail;
} wick_fluid_look;

#endif
