// What the renderer refuses to draw.
#ifndef WICK_RASTER_CHECK_H
#define WICK_RASTER_CHECK_H

#include <wick/raster.h>

bool wick_raster_check(const wick_draw_list *list, const wick_surface *surface, wick_error *error);

#endif
