// Volumes. Each has a 3D texture, and is marched in a draw call of its own.
#ifndef WICK_GL_VOLUMES_H
#define WICK_GL_VOLUMES_H

#include "gl/variants.h"

// All zeros is an empty one.
typedef struct wick_gl_volumes {
    wick_buffer slots;
    size_t slot_count, count; // Of the slots that have been made, and of those that this frame uses.
    wick_gl_table palettes;
    wick_gl_variants programs;
} wick_gl_volumes;

// Starts a frame, and drops the textures that no recent one has used.
void wick_gl_volumes_begin(wick_gl_volumes *volumes, wick_gl_device *gl);

// Uploads it, and adds 1 to `count`, unless nothing of it can show.
bool wick_gl_volumes_add(wick_gl_volumes *volumes, wick_gl_device *gl, const wick_volume *volume,
                         const wick_projection *projection, wick_error *error);

// After the last is added.
bool wick_gl_volumes_send(wick_gl_volumes *volumes, wick_gl_device *gl, wick_error *error);

// Into the framebuffer that is bound, with the blend that is set. With `matter_only`, the fire is left out.
bool wick_gl_volumes_draw(wick_gl_volumes *volumes, wick_gl_device *gl, size_t number, bool matter_only,
                          wick_error *error);

void wick_gl_volumes_release(wick_gl_volumes *volumes, wick_gl_device *gl);

#endif
