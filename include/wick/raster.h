/// The CPU renderer: draws a list into the caller's memory, with the same bits on every machine.
#ifndef WICK_RASTER_H
#define WICK_RASTER_H

#include <wick/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels a surface has on each side.
#define WICK_MAX_SURFACE_SIZE 16384

/// Holds a renderer's working memory. One thread uses it at a time.
typedef struct wick_raster wick_raster;

/// What a renderer works with. All zeros is the default: malloc, the calling thread, and the best instruction set.
typedef struct wick_raster_def {
    wick_allocator allocator;
    wick_tasks tasks;
    wick_isa isa;
} wick_raster_def;

/// The layout of one pixel in memory.
typedef enum wick_pixel_format {
    WICK_PIXELS_RGBA,   ///< Four bytes, in this order.
    WICK_PIXELS_BGRA,   ///< Likewise. Most windows have this.
    WICK_PIXELS_RGB565, ///< Two bytes in the machine's own order, with red in the top bits. Dithered, and opaque.
} wick_pixel_format;

/// Where a frame goes: sRGB pixels, from the top row. Every pixel is overwritten.
typedef struct wick_surface {
    void *pixels;
    int width, height;     ///< From 1 to WICK_MAX_SURFACE_SIZE.
    ptrdiff_t pitch;       ///< Bytes from one row to the next; may be negative. 0 means no gap.
    uint8_t background[3]; ///< sRGB. Pixels that nothing lights have exactly this color.
    bool transparent;      ///< Leaves out the background, and writes alpha that is not premultiplied.
    wick_pixel_format format;
    /// With `transparent`: writes light and coverage instead, for blending by ONE and ONE_MINUS_SRC_ALPHA. Glow then
    /// has color but no alpha.
    bool premultiplied;
} wick_surface;

/// All zeros.
WICK_API wick_raster_def wick_default_raster_def(void);
/// `def` is copied, and may be NULL. Returns NULL if it is not valid or memory runs out.
WICK_API wick_raster *wick_raster_create(const wick_raster_def *def, wick_error *error);
/// Accepts NULL.
WICK_API void wick_raster_destroy(wick_raster *raster);

/// Draws one frame, and keeps nothing of `list` or `surface`. Several renderers may read one list at once.
/// Fails if either is not valid, a texture has no pixels, or memory runs out. The surface is then untouched, and the
/// renderer still works.
WICK_API bool wick_raster_draw(wick_raster *raster, const wick_draw_list *list, const wick_surface *surface,
                               wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
