// Making and sharing textures.
#ifndef WICK_DRAW_TEXTURE_H
#define WICK_DRAW_TEXTURE_H

#include <wick/material.h>

// The stock textures' names, ending in NULL.
extern const char *const wick_stock_texture_names[];

// `index` is into wick_stock_texture_names.
wick_texture *wick_texture_create_stock(int index, const wick_allocator *allocator, wick_error *error);

// Copies `image`. With no pixels, the texture is only the host's `handle`.
wick_texture *wick_texture_create(wick_image image, uint64_t handle, const wick_allocator *allocator,
                                  wick_error *error);

// Equal for textures with the same type, pixels and handle, so that batches merge across effects.
uint64_t wick_texture_identity(const wick_texture *texture);

// Safe from any thread. Both accept NULL.
wick_texture *wick_texture_retain(wick_texture *texture);
void wick_texture_release(wick_texture *texture);

#endif
