// How particles are drawn, and the lights of an effect.
#ifndef WICK_EFFECT_LOOK_DESCRIPTION_H
#define WICK_EFFECT_LOOK_DESCRIPTION_H

#include "effect/grid_description.h"
#include "effect/value_description.h"

typedef enum wick_blend {
    WICK_BLEND_ADD,
    WICK_BLEND_ALPHA,
    WICK_BLEND_FLAME,
    WICK_BLEND_MULTIPLY,
    WICK_BLEND_SCREEN,
} wick_blend;

// Whether its sprites' alpha hides what is behind them.
static inline bool wick_blend_covers(wick_blend blend)
{
    return blend == WICK_BLEND_ALPHA || blend == WICK_BLEND_MULTIPLY;
}

typedef struct wick_flame_description {
    int sheets;
    float thickness, scale, speed, warp, ridges, onset, threshold, brightness;
} wick_flame_description;

typedef struct wick_palette_choice {
    int stock; // An index into wick_stock_palette_names, if the gradient has no keys.
    wick_gradient gradient;
} wick_palette_choice;

typedef enum wick_form {
    WICK_FORM_SPRITE,
    WICK_FORM_RIBBON,
    WICK_FORM_MESH,
} wick_form;

typedef enum wick_facing {
    WICK_FACING_CAMERA,
    WICK_FACING_UPRIGHT,
    WICK_FACING_VELOCITY,
    WICK_FACING_FIXED,
} wick_facing;

typedef enum wick_sorting {
    WICK_SORT_BIRTH,
    WICK_SORT_REVERSE,
    WICK_SORT_DEPTH,
} wick_sorting;

typedef enum wick_texture_fit {
    WICK_FIT_SQUARE,
    WICK_FIT_WIDTH,
    WICK_FIT_WIDEST,
} wick_texture_fit;

// A sprite's sides over its `size`.
typedef struct wick_proportion {
    float width, height;
} wick_proportion;

typedef enum wick_rotation_origin {
    WICK_FROM_SCREEN,
    WICK_FROM_LAUNCH,
    WICK_FROM_HEADING,
} wick_rotation_origin;

typedef struct wick_frame_playing {
    int columns, rows;
    int frames; // 0 when left out, which means every cell.
    float fps;  // Negative when left out, which means once over the life.
    bool loop, random_start, blend, given;
} wick_frame_playing;

typedef struct wick_image_list {
    wick_named_image *items;
    int count;
} wick_image_list;

typedef struct wick_light_description {
    char name[WICK_NAME_SIZE]; // May be empty.
    char on[WICK_NAME_SIZE];   // May be empty.
    wick_vec3 position;
    wick_color_value color;
    wick_value intensity;
    float radius;

    int carrier; // Derived: the index of the layer `on`, or -1.
} wick_light_description;

typedef struct wick_light_list {
    wick_light_description *items;
    int count;
} wick_light_list;

#endif
