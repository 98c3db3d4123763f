// The parts of the batches' shaders. records.h describes what they read, and runs.h the switches.
#ifndef WICK_GL_SHADERS_H
#define WICK_GL_SHADERS_H

// For both stages.
extern const char wick_gl_batch_start[];

extern const char wick_gl_facing_vertex[], wick_gl_surface_vertex[], wick_gl_ribbon_vertex[], wick_gl_batch_vertex[];
extern const char wick_gl_image_fragment[], wick_gl_grid_fragment[], wick_gl_batch_fragment[];

#endif
