// How a fluid layer is drawn.
#ifndef WICK_EFFECT_FLUID_LOOK_DESCRIPTION_H
#define WICK_EFFECT_FLUID_LOOK_DESCRIPTION_H

#include "effect/look_description.h"

typedef struct wick_fluid_look {
    wick_palette_choice palette_choice; // A key of the layer itself, as in the other layers.
    wick_palette *palette;              // Derived. Never NULL.
    float brightness, softness;
    float flame, threshold, core;
    float embers, cold;

    float smoke_density, fuel_density, clearing;
    uint32_t smoke_color, ambient_color; // In sRGB, 0xrrggbbaa.
    float sunlight, ambient, shadow;
    wick_vec3 sun;

    float detail, detail_scale, detail_rise;
    float margin;
} wick_fluid_look;

#endif
