// An OpenGL context with no window, through EGL.
#ifndef WICK_HEADLESS_CONTEXT_H
#define WICK_HEADLESS_CONTEXT_H

#include <wick/base.h>

typedef struct wick_context {
    void *display, *handle;
} wick_context;

typedef enum wick_api {
    WICK_API_OPENGL, // 3.3 core or later.
    WICK_API_GLES,   // 3.0 or later.
} wick_api;

// Makes it current on this thread, on a graphics card if there is one. With `debug`, the driver can report mistakes.
bool wick_context_open(wick_context *context, wick_api api, bool debug, wick_error *error);

// Accepts one that is all zeros.
void wick_context_close(wick_context *context);

// Whether a debug message tells of a mistake. Drivers for graphics cards also send advice, and news of their memory.
bool wick_context_is_complaint(unsigned source, unsigned type, unsigned severity);

// For wick_gl_def.
void *wick_context_load(const char *name);

#endif
