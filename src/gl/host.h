// Reading the host's framebuffer: its picture, and its depth as distances.
#ifndef WICK_GL_HOST_H
#define WICK_GL_HOST_H

#include "gl/state.h"

typedef struct wick_gl_host {
    // Copies, at the framebuffer's own coordinates, as OpenGL ES resolves samples in no other way.
    wick_gl_image picture, depth;
    wick_gl_image distances;
    wick_gl_program to_distances;
    GLuint depth_sampler;
} wick_gl_host;

// Whether the host's framebuffer stores sRGB, so that it can take linear light.
bool wick_gl_host_is_srgb(wick_gl_device *gl, const wick_gl_state *state);

// Fails if the context cannot blend into the host's framebuffer.
bool wick_gl_host_check_blending(wick_gl_device *gl, const wick_gl_state *state, wick_error *error);

// Fills `picture`.
bool wick_gl_host_copy_picture(wick_gl_host *host, wick_gl_device *gl, const wick_gl_state *state, wick_error *error);

// Binds the distances of the depth that `target` asks for, if there is any, and sets the frame's `host_depth`.
bool wick_gl_host_read_depth(wick_gl_host *host, wick_gl_device *gl, const wick_gl_state *state,
                             const wick_gl_target *target, const float clip_z[4], wick_error *error);

void wick_gl_host_release(wick_gl_host *host, wick_gl_device *gl);

#endif
