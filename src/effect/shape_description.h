// Where particles are born, as the simulation reads it.
#ifndef WICK_EFFECT_SHAPE_DESCRIPTION_H
#define WICK_EFFECT_SHAPE_DESCRIPTION_H

#include "effect/grid_description.h"
#include "mesh/mesh.h"

typedef enum wick_shape_type {
    WICK_SHAPE_POINT,
    WICK_SHAPE_LINE,
    WICK_SHAPE_BOX,
    WICK_SHAPE_DISC,
    WICK_SHAPE_RING,
    WICK_SHAPE_SPHERE,
    WICK_SHAPE_GAUSSIAN,
    WICK_SHAPE_MESH,
} wick_shape_type;

// A mesh as an effect names it.
typedef struct wick_named_mesh {
    char name[WICK_MAX_TEXTURE_NAME + 1];
    wick_mesh *mesh; // Derived.
} wick_named_mesh;

typedef struct wick_shape {
    wick_shape_type type;
    wick_vec3 from, to; // Line.
    wick_vec3 size;     // Box: its full extent.
    wick_vec3 sigma;    // Gaussian.
    float radius;       // Disc, ring and sphere.
    float inner_radius; // Ring. Negative when left out, which means the same as `radius`.
    bool surface;       // Sphere.
    bool even;
    wick_named_image image;
    wick_named_mesh file; // Mesh.
} wick_shape;

// What a newborn's launch cone points along.
typedef enum wick_launch {
    WICK_LAUNCH_DIRECTION,
    WICK_LAUNCH_NORMAL,
    WICK_LAUNCH_OUTWARD,
} wick_launch;

#endif
