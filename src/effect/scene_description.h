// The solid objects that stand around an effect.
#ifndef WICK_EFFECT_SCENE_DESCRIPTION_H
#define WICK_EFFECT_SCENE_DESCRIPTION_H

#include "effect/value_description.h"

#define WICK_DEFAULT_DEBRIS "chunk"

typedef struct wick_named_model {
    char name[WICK_MAX_TEXTURE_NAME + 1];
    wick_model *model; // Derived.
} wick_named_model;

// One object of a scene.
typedef struct wick_prop {
    char name[WICK_MAX_NAME + 1]; // May be empty.
    wick_named_model mesh;
    bool visible;
    wick_anchor space;
    wick_vec3 position, rotation, scale;
    float fit;                            // 0 when left out.
    uint32_t color_code, glow_color_code; // sRGB, as 0xrrggbbaa.
    wick_value glow;

    wick_vec3 axes[3];           // Derived from `rotation` and `scale`.
    wick_vec3 color, glow_color; // Derived: linear.
} wick_prop;

typedef struct wick_prop_list {
    wick_prop *items;
    int count;
} wick_prop_list;

typedef struct wick_ambient {
    float level; // Negative when left out.
    uint32_t code;
    wick_vec3 light; // Derived.
} wick_ambient;

#endif
