// What every renderer asks of a draw list.
#ifndef WICK_DRAW_CHECK_H
#define WICK_DRAW_CHECK_H

#include <wick/draw.h>

// On each side.
#define WICK_MAX_DRAWN_GRID 16384

// With `needs_pixels`, a texture that only the host has is refused.
WICK_API bool wick_draw_list_check(const wick_draw_list *list, bool needs_pixels, wick_error *error);

#endif
