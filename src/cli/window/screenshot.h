#ifndef WICK_CLI_WINDOW_SCREENSHOT_H
#define WICK_CLI_WINDOW_SCREENSHOT_H

#include "cli/window/canvas.h"

#define WICK_SCREENSHOT_NAME_SIZE 32

// Writes what has been drawn to the first free name of wick-0001.png, wick-0002.png, ... in the working directory.
bool wick_screenshot(wick_canvas *canvas, char name[WICK_SCREENSHOT_NAME_SIZE], wick_error *error);

#endif
