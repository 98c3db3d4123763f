// The caller's memory that a frame goes into.
#ifndef WICK_RASTER_SURFACE_H
#define WICK_RASTER_SURFACE_H

#include <wick/raster.h>

static inline int wick_pixel_bytes(wick_pixel_format format)
{
    return format == WICK_PIXELS_RGB565 ? 2 : 4;
}

// The surface's pitch is not 0.
static inline uint8_t *wick_surface_at(const wick_surface *surface, int x, int y)
{
    return (uint8_t *)surface->pixels + y * surface->pitch + x * wick_pixel_bytes(surface->format);
}

// Gives `checked` the same, with its pitch filled in.
bool wick_surface_check(const wick_surface *surface, wick_surface *checked, wick_error *error);

#endif
