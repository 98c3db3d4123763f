// Putting the host's state aside, and back.
#ifndef WICK_GL_STATE_H
#define WICK_GL_STATE_H

#include "gl/device.h"

#define WICK_GL_DRAW_BUFFERS 8
#define WICK_GL_UNPACK_SETTINGS 9

typedef struct wick_gl_blending {
    GLboolean enabled, mask[4];
    GLint functions[6]; // Four factors and two equations.
} wick_gl_blending;

typedef struct wick_gl_state {
    uint32_t enabled; // A bit for each switch.
    wick_gl_blending blending[WICK_GL_DRAW_BUFFERS];
    GLint program, vertex_array, array_buffer, unpack_buffer, draw_framebuffer, read_framebuffer;
    GLint active_texture, textures[WICK_GL_UNITS], textures_3d[WICK_GL_UNITS], samplers[WICK_GL_UNITS];
    GLint viewport[4], unpack[WICK_GL_UNPACK_SETTINGS];
    GLint depth_function, depth_mask, front_face, polygon_mode[2], clip_origin, clip_depth;
    float depth_range[2];
    bool feeding_back;
} wick_gl_state;

// Saves it, and makes it plain, as device.h describes.
void wick_gl_state_take(wick_gl_device *gl, wick_gl_state *state);
void wick_gl_state_restore(wick_gl_device *gl, const wick_gl_state *state);

#endif
