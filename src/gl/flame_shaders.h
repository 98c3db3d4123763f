// The programs that prepare flames, and what they read.
#ifndef WICK_GL_FLAME_SHADERS_H
#define WICK_GL_FLAME_SHADERS_H

#include "gl/device.h"

enum {
    WICK_GL_FLAME_UNIT_SHAPE,
    WICK_GL_FLAME_UNIT_SUMS,
    WICK_GL_FLAME_UNIT_DEPTHS,
    WICK_GL_FLAME_UNIT_CELLS,
    // These four are flame_0 to flame_3.
    WICK_GL_FLAME_UNIT_TABLE = WICK_GL_UNIT_FLAMES,
    WICK_GL_FLAME_UNIT_NODES,
    WICK_GL_FLAME_UNIT_KINDLING,
    WICK_GL_FLAME_UNIT_WARPS,
};

enum {
    WICK_GL_FLAME_SUM_ROUND,
    WICK_GL_FLAME_SUM_IMAGE,
    WICK_GL_FLAME_GAS,
    WICK_GL_FLAME_GAS_AND_DISTANCES,
    WICK_GL_FLAME_NODES,
    WICK_GL_FLAME_PROGRAMS,
};

// Each line is one of the shaders' `params`.
typedef struct wick_gl_flame_params {
    float to_atlas[2], first_sheet_texel, sheet_count;
    float first_sprite_texel, sprite_count, most_heat, unused;
    // 0 for a round shape. The host's own texture has 0 channels, and the size of a frame is a share of the whole.
    float image_width, image_height, channels, also_unused;
} wick_gl_flame_params;

extern const wick_gl_source wick_gl_flame_sources[WICK_GL_FLAME_PROGRAMS];

#endif
