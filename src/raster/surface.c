#include "raster/surface.h"

#include "base/error.h"

bool wick_surface_check(const wick_surface *surface, wick_surface *checked, wick_error *error)
{
    if (!surface || !surface->pixels) {
        return wick_fail(error, WICK_ERROR_INVALID, "the surface has no pixels");
    }
    bool empty = surface->width < 1 || surface->height < 1;
    if (empty || surface->width > WICK_MAX_SURFACE_SIZE || surface->height > WICK_MAX_SURFACE_SIZE) {
        return wick_fail(error, empty ? WICK_ERROR_INVALID : WICK_ERROR_LIMIT,
                         "the surface is %dx%d pixels; each side must be from 1 to %d", surface->width, surface->height,
                         WICK_MAX_SURFACE_SIZE);
    }
    if (surface->pitch != 0 && surface->pitch < 4 * surface->width && surface->pitch > -4 * surface->width) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "the surface's pitch is %lld bytes, but a row of %d pixels takes %d",
                         (long long)surface->pitch, surface->width, 4 * surface->width);
    }
    *checked = *surface;
    checked->pitch = surface->pitch ? surface->pitch : 4 * surface->width;
    return true;
}
