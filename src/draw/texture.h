// Making and sharing textures.
#ifndef WICK_DRAW_TEXTURE_H
#define WICK_DRAW_TEXTURE_H

#include <wick/material.h>

// Enough to halve WICK_MAX_TEXTURE_SIZE down to one texel.
#define WICK_MAX_MIPMAPS 14

// A channel's value at full strength. It has 15 bits, which processors can multiply and add in pairs.
#define WICK_TEXEL_ONE 32767

// Where x and y run from -1 to 1 over a level, an octagon is a range of each of x, y, x + y and x - y.
typedef struct wick_octagon {
    float low[4], high[4];
} wick_octagon;

// One size of a texture, premultiplied, in linear light or sRGB values, with rows from the top.
// A word holds one channel of a texel in its low half, and of the texel below in its high half, so that the four
// texels around a point lie side by side. Columns -1 and `width`, and rows -1 and `height`, are there and clear.
typedef struct wick_mipmap {
    int width, height;
    const uint32_t *words; // Channel c of texel (x, y) is at (y × (width + 1) + x) × channels + c.
    wick_octagon outline;  // A bilinear read outside it gives all zeros.
} wick_mipmap;

typedef struct wick_mipmaps {
    int channels; // Alpha is the last: 1 if the image is white, 2 if it is gray, and otherwise 4.
    int count;    // Each level is half the one before, rounded up, and the last is one texel.
    wick_mipmap levels[WICK_MAX_MIPMAPS];
    wick_color mean;
    bool uneven; // The texture's frames differ in size, so none can fade into another.
} wick_mipmaps;

// One for each frame, made from that frame's pixels alone. All have the same channels, and unless they are `uneven` the
// same sizes. NULL for a texture that cannot be drawn.
WICK_API const wick_mipmaps *wick_texture_mipmaps(const wick_texture *texture);

// The same, or if `encoded` those of its sRGB values. These are NULL unless it was made for that, or is white.
WICK_API const wick_mipmaps *wick_texture_mipmaps_for(const wick_texture *texture, bool encoded);

// How a texture will be drawn.
typedef struct wick_texture_use {
    wick_frame_grid frames;
    bool encoded; // In lists that blend sRGB values too.
    // NULL, or for each frame the image that its cell was stretched from. The mipmaps are then made from those.
    const wick_image *originals;
} wick_texture_use;

// The stock textures' names, ending in NULL.
extern const char *const wick_stock_texture_names[];

WICK_API bool wick_is_stock_texture(const char *name);

// `index` is into wick_stock_texture_names.
wick_texture *wick_texture_create_stock(int index, const wick_allocator *allocator, wick_error *error);
wick_texture *wick_texture_create_stock_for(int index, wick_texture_use use, const wick_allocator *allocator,
                                            wick_error *error);

// Copies `image`. With no pixels, the texture is only the host's `handle`.
wick_texture *wick_texture_create(wick_image image, uint64_t handle, const wick_allocator *allocator,
                                  wick_error *error);

// The same for a sheet. A pixel that lies in two cells belongs to neither.
wick_texture *wick_texture_create_for(wick_image image, uint64_t handle, wick_texture_use use,
                                      const wick_allocator *allocator, wick_error *error);

// The same without mipmaps, for pixels that are only read back. It cannot be drawn.
wick_texture *wick_texture_create_undrawn(wick_image image, uint64_t handle, const wick_allocator *allocator,
                                          wick_error *error);

// Equal for textures with the same type, pixels, frames and handle, so that batches merge across effects.
WICK_API uint64_t wick_texture_identity(const wick_texture *texture);

// The same for wick_texture_mipmaps_for, so that a renderer can keep what it makes of those.
static inline uint64_t wick_mipmaps_identity(const wick_texture *texture, bool encoded)
{
    return encoded ? ~wick_texture_identity(texture) : wick_texture_identity(texture);
}

// Safe from any thread. Both accept NULL.
wick_texture *wick_texture_retain(wick_texture *texture);
void wick_texture_release(wick_texture *texture);

#endif
