// The list's batches, as one ordered stream of quads. A run of them is one draw call, whatever their kinds: it ends
// only where the blend changes, at a volume, or where it has as many textures as it can bind.
#ifndef WICK_GL_BATCHES_H
#define WICK_GL_BATCHES_H

#include "gl/flame.h"
#include "gl/variants.h"
#include "gl/volumes.h"

typedef struct wick_gl_batches {
    wick_gl_table words, records;
    wick_buffer runs, flame_quads;
    size_t run_count;
    bool filters; // Whether any batch multiplies or screens.
    bool encoded; // The list blends sRGB values.
    wick_gl_flames *flames;
    wick_gl_volumes volumes;
    wick_gl_variants programs;
} wick_gl_batches;

typedef enum wick_gl_pass {
    WICK_GL_PASS_LIGHT,
    WICK_GL_PASS_SHADED_LIGHT,    // For a picture with nothing behind it to tint, what multiplies adds coverage.
    WICK_GL_PASS_MATTER,          // Only the light of what hides.
    WICK_GL_PASS_TINT,            // What the background is multiplied by.
    WICK_GL_PASS_TINT_AND_SCREEN, // The same, with what screens it.
} wick_gl_pass;

// Uploads them, and prepares the flames.
bool wick_gl_batches_prepare(wick_gl_batches *batches, wick_gl_device *gl, const wick_draw_list *list,
                             wick_error *error);

// Into the framebuffer that is bound.
bool wick_gl_batches_draw(wick_gl_batches *batches, wick_gl_device *gl, wick_gl_pass pass, wick_error *error);

void wick_gl_batches_release(wick_gl_batches *batches, wick_gl_device *gl);

#endif
