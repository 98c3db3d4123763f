// The heat and ripple layers as the simulation reads them. Cells count from the top left.
#ifndef WICK_EFFECT_GRID_DESCRIPTION_H
#define WICK_EFFECT_GRID_DESCRIPTION_H

#include <wick/effect.h>

#include "draw/stencil.h"

#define WICK_NAME_SIZE (WICK_MAX_NAME + 1)

// An image as an effect names it.
typedef struct wick_named_image {
    char name[WICK_MAX_TEXTURE_NAME + 1];
    wick_texture *texture; // Derived. Only its pixels are kept: it cannot be drawn.
} wick_named_image;

// Which key a source has.
typedef enum wick_source_key {
    WICK_KEY_EDGE,
    WICK_KEY_IMAGE,
    WICK_KEY_TEXT,
    WICK_KEY_ON,
} wick_source_key;

typedef enum wick_source_type {
    WICK_SOURCE_EDGE,
    WICK_SOURCE_STENCIL, // An image or a text.
    WICK_SOURCE_PARTICLES,
} wick_source_type;

typedef enum wick_edge {
    WICK_EDGE_BOTTOM,
    WICK_EDGE_TOP,
    WICK_EDGE_LEFT,
    WICK_EDGE_RIGHT,
} wick_edge;

typedef struct wick_grid_source {
    wick_source_key key;
    wick_source_type type; // Derived from which key it has.
    wick_edge edge;
    int heat;       // 0 to 255. In a ripple layer, how hard it strikes the water.
    float chance;   // For each cell, or in a ripple layer for each particle, in each step.
    bool solid;     // A stencil is also drawn over the grid...
    uint32_t color; // ...in this sRGB color, 0xrrggbbaa.

    wick_stencil *stencil; // Derived.
    int left, top;         // Derived: the cell of the stencil's corner, which may be outside the grid.
    int carrier;           // Derived: the index of the particle layer `on`, or -1.
    // An edge and particles have no corner: `left` and `top` are how far they are moved, right and down.

    float position[2]; // Cells right and up from its usual place.
    float size;        // Of the font, or the image's height. 0 when left out.
    bool fit, invert;
    wick_align align;
    char on[WICK_NAME_SIZE];
    wick_named_image image;
    char text[WICK_MAX_TEXT + 1];
    char font_name[WICK_MAX_TEXTURE_NAME + 1];
    struct wick_font_file *font; // Derived. NULL unless the name is a file's.
    uint64_t recipe;             // Derived: a hash of all that the stencil is made from.
} wick_grid_source;

typedef struct wick_grid_source_list {
    wick_grid_source *items;
    int count;
} wick_grid_source_list;

// What heat and ripple layers share.
typedef struct wick_grid_description {
    int width, height;
    double step_rate; // Already follows the height if it was left out. May be 0.
    wick_grid_source_list sources;
    // In a scene it stands in the XY plane, this high, with square cells and the middle of its bottom edge at the
    // layer's position.
    float size;
    bool step_rate_given, sources_given;
} wick_grid_description;

typedef enum wick_cooling_type {
    WICK_COOLING_GENERATED,
    WICK_COOLING_CONSTANT,
    WICK_COOLING_IMAGE,
} wick_cooling_type;

typedef struct wick_cooling_description {
    wick_cooling_type type;
    float amount;        // Constant: 0 to 255.
    wick_stencil *image; // Derived. Tiled from the top left.
    float density;       // Generated: the share of cells that get a dot, 0 to 1.
    float blur;          // Generated: multiplies the smoothing that suits the grid's size.
    float tallness;      // Generated: the smoothing's height over its width.
    float fold;          // Generated: 0 leaves round spots, and 1 folds them into thin tongues.
    wick_named_image file;
} wick_cooling_description;

typedef struct wick_heat_description {
    int rise; // Already follows the height if it was left out.
    wick_cooling_description cooling;
    float flame_height;    // With a generated map: about how far flames reach, as a share of the grid's height.
    float wind;            // Cells to the right for each row risen (or each step, if `rise` is 0), -4 to 4.
    float warp;            // The standard deviation of random sway, in the same unit, 0 to 1.
    bool wrap;             // The sides join.
    bool smooth;           // Drawing blends between steps, a step behind.
    bool covers;           // In a scene, it hides what is behind it by the palette's alpha rather than adding light.
    wick_palette *palette; // Derived. Never NULL.
    int blend;             // A wick_blend, from which `covers` is derived.
    bool rise_given;
} wick_heat_description;

// The water of a taller ripple layer has only this many rows, as waves cost the cube of the height to move.
#define WICK_RIPPLE_ROWS 360

typedef struct wick_ripple_description {
    float damping;            // How quickly waves die away, in 1/s.
    float rain;               // Drops a second, at random places.
    float drop_size;          // The radius of a drop, as a share of the grid's height.
    float refraction;         // Multiplies how far slopes displace the background. Default 1.
    float shading;            // Multiplies how much slopes lighten and darken it. Default 1.
    wick_texture *background; // Derived from its name, and stretched over the grid. NULL for the stock one.
    char background_name[WICK_MAX_TEXTURE_NAME + 1];
} wick_ripple_description;

#endif
