// Boxes of text over the picture, as images that either renderer can lay on it.
#ifndef WICK_CLI_WINDOW_PANELS_H
#define WICK_CLI_WINDOW_PANELS_H

#include "cli/window/lettering.h"

enum {
    WICK_PANEL_KEYS,
    WICK_PANEL_COUNTS,
    WICK_PANEL_MESSAGE,
    WICK_PANEL_COUNT,
};

#define WICK_PANEL_TEXT_SIZE 2048

typedef struct wick_panel {
    SDL_Surface *image; // SDL_PIXELFORMAT_RGBA32, or NULL if there is nothing to show.
    int x, y;
    unsigned edition; // It changes with the image.
    char text[WICK_PANEL_TEXT_SIZE];
    bool alarms;
} wick_panel;

// All zeros is an empty one.
typedef struct wick_panels {
    wick_lettering lettering;
    int width, height; // Of the window, in pixels.
    wick_panel all[WICK_PANEL_COUNT];
} wick_panels;

// `density` is the pixels in a unit of the window's size. Set each panel's text afterwards.
void wick_panels_fit(wick_panels *panels, int width, int height, float density);

// Tabs part a line into up to three columns. The first line of a table is its heading, and the message is wrapped.
void wick_panels_set(wick_panels *panels, int index, const char *text, bool alarms);

void wick_panels_release(wick_panels *panels);

#endif
