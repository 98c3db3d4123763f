// The fluid layer as the simulation reads it. Its fields and colliders are kept where a particle layer's are.
#ifndef WICK_EFFECT_FLUID_DESCRIPTION_H
#define WICK_EFFECT_FLUID_DESCRIPTION_H

#include "effect/fluid_look_description.h"
#include "effect/shape_description.h"

// Which key a source has.
typedef enum wick_feed_key {
    WICK_FEED_SHAPE,
    WICK_FEED_EDGE,
    WICK_FEED_IMAGE,
    WICK_FEED_TEXT,
    WICK_FEED_MESH,
    WICK_FEED_ON,
} wick_feed_key;

typedef struct wick_fluid_source {
    wick_feed_key key;
    wick_vec3 position, scale;
    float thickness; // 0 when left out.
    float softness, roughness;
    double start, duration; // After the layer's start. `duration` is INFINITY when left out.

    float fuel, temperature, smoke;
    int heat; // Multiplies those three, with 255 as 1.
    float chance;
    wick_vec3 velocity;
    float outflow, grip, inherit_velocity;
    float noise, noise_scale, noise_speed;

    wick_edge edge;
    char on[WICK_NAME_SIZE];
    int carrier; // Derived: the index of the particle layer `on`, or -1.
    float size;  // Of an image, a text or a mesh. 0 when left out.
    bool fit, invert;
    wick_shape shape; // For those three too, with what they have no keys for derived. Otherwise a point.
} wick_fluid_source;

typedef struct wick_fluid_source_list {
    wick_fluid_source *items;
    int count;
} wick_fluid_source_list;

typedef struct wick_fluid_description {
    int resolution[3]; // Cells along x, y and z. The third is 1 in two dimensions.
    // It stands this high, with cubic cells and the middle of its bottom face at the layer's position.
    float size;
    wick_fluid_source_list sources;
    bool sources_given;

    float burn_rate, flare, burn_heat, expansion;
    float soot, smoke_fade;
    float cooling, radiation, cooling_noise;
    float buoyancy, stir, stir_scale, updraft, damping, vorticity;

    wick_fluid_look look;
} wick_fluid_description;

static inline bool wick_fluid_is_flat(const wick_fluid_description *fluid)
{
    return fluid->resolution[2] == 1;
}

static inline double wick_fluid_cells(const wick_fluid_description *fluid)
{
    return (double)fluid->resolution[0] * fluid->resolution[1] * fluid->resolution[2];
}

static inline float wick_fluid_cell_size(const wick_fluid_description *fluid)
{
    return fluid->size / (float)fluid->resolution[1];
}

#endif
