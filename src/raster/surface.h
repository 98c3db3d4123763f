// The caller's memory that a frame goes into.
#ifndef WICK_RASTER_SURFACE_H
#define WICK_RASTER_SURFACE_H

#include <wick/raster.h>

// Gives `checked` the same, with its pitch filled in.
bool wick_surface_check(const wick_surface *surface, wick_surface *checked, wick_error *error);

#endif
