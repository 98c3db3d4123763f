// wick_gl with a context and a framebuffer of its own, drawing into memory as the CPU renderer does.
#ifndef WICK_HEADLESS_OFFSCREEN_H
#define WICK_HEADLESS_OFFSCREEN_H

#include <wick/gl.h>
#include <wick/raster.h>

#include "headless/context.h"

typedef struct wick_offscreen wick_offscreen;

// With `debug`, a frame about which the driver complains fails with that message.
wick_offscreen *wick_offscreen_create(wick_api api, bool debug, wick_error *error);

// Accepts NULL.
void wick_offscreen_destroy(wick_offscreen *self);

// The driver's name for what it draws with.
const char *wick_offscreen_device(const wick_offscreen *self);

// The surface is RGBA, and its rows are tightly packed.
bool wick_offscreen_draw(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface,
                         wick_error *error);

typedef struct wick_gl_timing {
    int64_t submit; // Nanoseconds in wick_gl_draw...
    int64_t device; // ...and on the device, by a timer query.
    int draw_calls;
} wick_gl_timing;

// Draws a frame of the surface's size and waits for it, but reads no pixels. It needs WICK_API_OPENGL.
bool wick_offscreen_time(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface,
                         wick_gl_timing *timing, wick_error *error);

#endif
