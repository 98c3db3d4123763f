// Everything that an open window has.
#ifndef WICK_CLI_WINDOW_VIEWER_H
#define WICK_CLI_WINDOW_VIEWER_H

#include "cli/window/canvas.h"
#include "cli/window/pointer.h"

// Sums over the frames since `began`, in nanoseconds.
typedef struct wick_timings {
    int64_t began, update, list, draw;
    int frames;
} wick_timings;

typedef struct wick_viewer {
    wick_options options; // With a size.
    const wick_player *player;
    wick_canvas *canvas;
    wick_scene *scene;
    wick_pointer pointer;
    const wick_draw_list *list; // The latest frame's, or NULL.
    wick_sight_lines sight;

    bool is_over, is_paused, wants_screenshot, hides_overlay;
    int steps; // Single ones that are still to take.

    wick_panels panels;
    wick_timings timings;
    char counts[512];
    wick_error problem; // Shown until a file loads.
    char notice[1024];  // Shown for a moment.
    int64_t notice_end;
} wick_viewer;

// keys.c
void wick_viewer_handle(wick_viewer *viewer, const SDL_Event *event);
void wick_viewer_list_keys(const wick_viewer *viewer, char *text, size_t size);

// overlay.c
void wick_viewer_notify(wick_viewer *viewer, const char *what, const char *subject);
void wick_viewer_complain(wick_viewer *viewer, const wick_error *problem);
void wick_viewer_update_overlay(wick_viewer *viewer);

// viewer.c: plays another effect, or else complains and keeps the one it has.
void wick_viewer_open(wick_viewer *viewer, const char *name);

#endif
