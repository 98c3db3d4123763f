// Where particles are born, as the simulation reads it.
#ifndef WICK_EFFECT_SHAPE_DESCRIPTION_H
#define WICK_EFFECT_SHAPE_DESCRIPTION_H

#include "effect/custom_description.h"
#include "effect/grid_description.h"
#include "mesh/mesh.h"
#include "mesh/picture.h"

typedef enum wick_shape_type {
    WICK_SHAPE_POINT,
    WICK_SHAPE_LINE,
    WICK_SHAPE_BOX,
    WICK_SHAPE_DISC,
    WICK_SHAPE_RING,
    WICK_SHAPE_SPHERE,
    WICK_SHAPE_GAUSSIAN,
    WICK_SHAPE_CONE,
    WICK_SHAPE_CYLINDER,
    WICK_SHAPE_POLYLINE,
    WICK_SHAPE_MESH,
    WICK_SHAPE_IMAGE,
    WICK_SHAPE_TEXT,
} wick_shape_type;

// A mesh as an effect names it.
typedef struct wick_named_mesh {
    char name[WICK_MAX_TEXTURE_NAME + 1];
    wick_mesh *mesh; // Derived.
} wick_named_mesh;

// Four floats, which a kernel reads at once.
typedef struct wick_corner {
    wick_vec3 position;
    float reached; // Derived: the share of the polyline's length that comes before it.
} wick_corner;

typedef struct wick_corner_list {
    wick_corner *items;
    int count;
} wick_corner_list;

typedef struct wick_shape {
    wick_shape_type type;
    wick_vec3 from, to; // Line.
    wick_vec3 size;     // Box: its full extent.
    wick_vec3 sigma;    // Gaussian.
    float radius;       // The round ones.
    float inner_radius; // Ring. Negative when left out, which means the same as `radius`.
    float aspect;       // Disc and ring.
    float top_radius;   // Cone.
    float height;       // Cone, cylinder and image; or a text's font size.
    float arc;          // The round ones.
    float fit, scale;   // Mesh. `fit` is 0 when left out.
    bool surface, open, closed, colored, even, dense_center;
    wick_vec3 rotation;
    wick_quat orientation; // Derived from that.
    wick_corner_list points;
    wick_custom custom;

    wick_picture *picture; // Derived, for an image or a text.
    float font_pixels;     // Derived: the font's size in `picture`.
    wick_pixel_weight weight;
    wick_align align;
    struct wick_font_file *font; // Derived. NULL unless the name is a file's.
    wick_named_mesh file;
    wick_named_image image;
    char text[WICK_MAX_TEXT + 1];
    char font_name[WICK_MAX_TEXTURE_NAME + 1];
} wick_shape;

// What a newborn's launch cone points along.
typedef enum wick_launch {
    WICK_LAUNCH_DIRECTION,
    WICK_LAUNCH_NORMAL,
    WICK_LAUNCH_OUTWARD,
} wick_launch;

#endif
