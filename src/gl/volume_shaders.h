// The shaders that march a volume, and what they are told of it.
#ifndef WICK_GL_VOLUME_SHADERS_H
#define WICK_GL_VOLUME_SHADERS_H

#include "gl/device.h"

// Most names are those of wick_volume and wick_volume_rays.
typedef struct wick_gl_volume_params {
    float left, top, right, bottom;
    float start[3][4], stride[3][4];
    float waves[6][4];
    float first, spacing, count, nearest;
    float size[3], warp;
    float per_texel[3], palette_texel;
    float flame, core, embers, thinnest;
    float shaded[3], softness;
    float sunlit[3], brightness;
    float bend, shell, opaque, unused;
} wick_gl_volume_params;

enum {
    WICK_GL_UNIT_CELLS,
    WICK_GL_UNIT_PALETTES
};

// The bits of a variant's key.
enum {
    WICK_GL_VOLUME_FLAT = 1 << 0,
    WICK_GL_VOLUME_MATTER_ONLY = 1 << 1,
};

extern const char *const wick_gl_volume_switches[];

// Draw it as one quad.
extern const wick_gl_source wick_gl_volume_source;

#endif
