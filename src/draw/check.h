// What every renderer asks of a draw list.
#ifndef WICK_DRAW_CHECK_H
#define WICK_DRAW_CHECK_H

#include <wick/draw.h>

// On each side.
#define WICK_MAX_DRAWN_GRID 16384

// With `needs_pixels`, a texture that only the host has is refused.
WICK_API bool wick_draw_list_check(const wick_draw_list *list, bool needs_pixels, wick_error *error);

// Whether a checked list is one grid that is the whole picture.
static inline bool wick_list_fills_target(const wick_draw_list *list)
{
    return list->batch_count == 1 && list->batches[0].type == WICK_BATCH_GRID && list->batches[0].grid->fills_target;
}

#endif
