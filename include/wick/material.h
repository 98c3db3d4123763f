/// Textures and palettes, which a draw list refers to and a host's renderer can read back.
#ifndef WICK_MATERIAL_H
#define WICK_MATERIAL_H

#include <wick/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels that a texture has on each side.
#define WICK_MAX_TEXTURE_SIZE 8192

/// Rows from the top, tightly packed: 8-bit sRGB with alpha that is not premultiplied, in the order R, G, B, A.
typedef struct wick_image {
    int width, height;
    const uint8_t *pixels;
} wick_image;

/// Immutable, so any thread may read it. It lives as long as an effect or a draw list refers to it, and so does all
/// that the calls below give. They take NULL for a texture of the host's whose handle is 0.
typedef struct wick_texture wick_texture;

/// Where a texture's texels come from.
typedef enum wick_texture_type {
    WICK_TEXTURE_IMAGE, ///< From wick_texture_image.
    WICK_TEXTURE_SOFT,  ///< Exactly (1 - d²)², where d is 1 at the sprite's edge. A shader can compute it.
    WICK_TEXTURE_POINT, ///< One pixel of light, whatever the sprite's size.
    WICK_TEXTURE_HOST,  ///< Only the host has its pixels: see wick_texture_handle.
} wick_texture_type;

/// Tells a renderer how to draw it.
WICK_API wick_texture_type wick_texture_get_type(const wick_texture *texture);

/// The pixels, stock textures included. Empty for WICK_TEXTURE_HOST.
WICK_API wick_image wick_texture_image(const wick_texture *texture);

/// Equal cells of a texture's image, of which the first `count` are frames, along each row from the top.
typedef struct wick_frame_grid {
    int columns, rows, count;
} wick_frame_grid;

/// {1, 1, 1} for a plain texture. wick_texture_image is always the whole sheet.
WICK_API wick_frame_grid wick_texture_frames(const wick_texture *texture);

/// What the host's asset callback gave as its own handle, or 0.
WICK_API uint64_t wick_texture_handle(const wick_texture *texture);

/// Maps heat to light. Immutable, with the same lifetime as a texture.
typedef struct wick_palette wick_palette;

/// The colors in a palette.
#define WICK_PALETTE_SIZE 256

/// WICK_PALETTE_SIZE colors of linear light, from cold to hot, which the palette owns. NULL for a NULL palette.
WICK_API const wick_color *wick_palette_colors(const wick_palette *palette);

/// A corner of a model's triangles, in the model's own coordinates.
typedef struct wick_vertex {
    wick_vec3 position;
    wick_vec3 normal; ///< Of length 1.
    float u, v;       ///< The texture's top left corner is at 0, 0, and it repeats.
    uint8_t color[4]; ///< sRGB. The fourth byte means nothing.
} wick_vertex;

/// Triangles with one material.
typedef struct wick_part {
    const wick_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; ///< Three for each triangle.
    size_t triangle_count;
    wick_vec3 color;             ///< Linear red, green and blue.
    const wick_texture *texture; ///< May be NULL. Where its alpha is below a half, there is a hole.
} wick_part;

/// The most parts in a model.
#define WICK_MAX_MODEL_PARTS 4096

/// A solid object. Immutable, with the same lifetime as a texture.
typedef struct wick_model wick_model;

/// The model owns its parts, which count from `index` 0. Returns NULL past the last, and for a NULL model.
WICK_API const wick_part *wick_model_part(const wick_model *model, int index);

#ifdef __cplusplus
}
#endif

#endif
