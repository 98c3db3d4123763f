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
    if ((unsigned)surface->format > WICK_PIXELS_RGB565) {
        return wick_fail(error, WICK_ERROR_INVALID, "the surface's format is %d, which is no wick_pixel_format",
                         (int)surface->format);
    }
    if (surface->transparent && surface->format == WICK_PIXELS_RGB565) {
        return wick_fail(error, WICK_ERROR_INVALID, "a transparent surface needs alpha, and RGB565 has none");
    }
    int row_bytes = wick_pixel_bytes(surface->format) * surface->width;
    if (surface->pitch != 0 && surface->pitch < row_bytes && surface->pitch > -row_bytes) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "the surface's pitch is %lld bytes, but a row of %d pixels takes %d",
                         (long long)surface->pitch, surface->width, row_bytes);
    }
    const ptrdiff_t longest = PTRDIFF_MAX / surface->height;
    if (surface->pitch > longest || surface->pitch < -longest) {
        return wick_fail(error, WICK_ERROR_INVALID, "the surface's pitch is %lld bytes; no memory holds %d such rows",
                         (long long)surface->pitch, surface->height);
    }
    *checked = *surface;
    checked->pitch = surface->pitch ? surface->pitch : row_bytes;
    return true;
}
