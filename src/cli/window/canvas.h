// What fills a window: OpenGL, or the CPU renderer on the window's own surface.
#ifndef WICK_CLI_WINDOW_CANVAS_H
#define WICK_CLI_WINDOW_CANVAS_H

#include <wick/raster.h>

#include "cli/window/panels.h"

// A frame is begun, drawn, perhaps captured, and presented.
typedef struct wick_canvas wick_canvas;

typedef struct wick_canvas_class {
    // Brings the canvas's size up to date. If it fails, there is no frame for now.
    bool (*begin)(wick_canvas *canvas);
    // The rest of the window gets the background, and so does all of it on failure.
    bool (*draw)(wick_canvas *canvas, const wick_draw_list *list, SDL_Rect area, wick_error *error);
    // The whole window, as RGBA from the top row.
    bool (*capture)(wick_canvas *canvas, uint8_t *pixels);
    void (*present)(wick_canvas *canvas, const wick_panels *panels);
    // Closes the window too.
    void (*destroy)(wick_canvas *canvas);
} wick_canvas_class;

struct wick_canvas {
    const wick_canvas_class *class;
    SDL_Window *window; // Hidden at first.
    int width, height;  // In pixels.
    uint8_t background[3];
    bool has_vsync;
    bool is_software_gl;
    char name[64]; // Of the renderer.
};

#define WICK_WINDOW_FLAGS (SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)

wick_canvas *wick_gl_canvas_create(int width, int height, wick_error *error);
wick_canvas *wick_cpu_canvas_create(int width, int height, wick_raster *raster, wick_error *error);

#endif
