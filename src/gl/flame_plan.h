// Where a frame's flames go in the atlases, and the table that tells the shaders.
#ifndef WICK_GL_FLAME_PLAN_H
#define WICK_GL_FLAME_PLAN_H

#include "draw/flame_layout.h"
#include "gl/flame.h"

// Each line is one texel, which flame_shaders.c reads by its number.
typedef struct wick_gl_flame_record {
    float left, top, to_cells, node_step;
    float columns, rows, sheets, first_sheet;
    float depth_x, depth_age, depth_z, depth_offset;
    float frequency, speed, phase, period;
    float warp_x[3], seed_low;
    float warp_y[3], seed_high;
    float onset, coldest, finest_detail, ridges;
    float node_left, node_top, node_columns, node_rows; // The first node is at the center of this pixel.
    float distance, sprite_size, mean_age, unused;
} wick_gl_flame_record;

typedef struct wick_gl_sheet_record {
    float cell_x, cell_y, node_x, node_y; // In the atlases.
    float origin_x, origin_y;             // Where the viewport's bottom left corner would be in the atlas of nodes.
    float flame, unused;
} wick_gl_sheet_record;

typedef struct wick_gl_flame {
    wick_flame_layout layout;
    bool measured;
} wick_gl_flame;

// The sprites of all flames with one texture.
typedef struct wick_gl_flame_group {
    const wick_texture *texture; // NULL for those that the shader computes.
    int first_sprite, end_sprite;
} wick_gl_flame_group;

// All zeros is an empty one.
typedef struct wick_gl_flame_plan {
    wick_gl_table table; // Texels of four floats: the flames, the sheets, the sprites and the palettes.
    wick_buffer flames, groups;
    int flame_count, group_count, sheet_count;
    int first_sheet_texel, first_sprite_texel;
    int cells[2], nodes[2]; // The width and height that the sheets take in each atlas.
} wick_gl_flame_plan;

static inline bool wick_gl_flames_can_be_hidden(const wick_gl_device *gl)
{
    return gl->frame.has_solids > 0 || gl->frame.host_depth > 0;
}

// Also sets one of `quads` for each flame.
bool wick_gl_flame_plan_make(wick_gl_flame_plan *plan, wick_gl_device *gl, const wick_draw_list *list,
                             wick_gl_flame_quad *quads, wick_error *error);

void wick_gl_flame_plan_release(wick_gl_flame_plan *plan, wick_gl_device *gl);

#endif
