/// Plain triangles: a draw list as textured quads on the screen, for a renderer that knows nothing else.
#ifndef WICK_FLAT_H
#define WICK_FLAT_H

#include <wick/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Flattens draw lists and owns the latest frame. One thread uses it at a time.
typedef struct wick_flat wick_flat;

/// What a wick_flat works with. Start from wick_default_flat_def.
typedef struct wick_flat_def {
    int max_image_size; ///< The most pixels on a side of any image, from 256 to 16,384. Default: 4096.
    /// Of what is drawn on the CPU, as a share of the target's, from 0.1 to 1. Less is faster and softer. Default: 1.
    float resolution;
    wick_allocator allocator;
    wick_tasks tasks;
    wick_isa isa;
} wick_flat_def;

/// The picture that the triangles go onto.
typedef struct wick_flat_target {
    int width, height; ///< In pixels, from 1 to 16,384.
    /// sRGB: the usual color behind the effects. Adding sRGB values is not adding light, and this is the color over
    /// which Wick makes up for that. If it is bright, fire also dims what is behind it, to keep its own color.
    uint8_t background[3];
} wick_flat_target;

/// Laid out as SDL_Vertex is.
typedef struct wick_flat_vertex {
    float x, y;       ///< In pixels from the target's top left corner.
    uint8_t color[4]; ///< R, G, B and A, which multiply the texel.
    float u, v;       ///< From 0 to 1, from the image's top left corner.
} wick_flat_vertex;

/// How s = color × texel changes the target. All values are sRGB, taken as they are.
typedef enum wick_flat_blend {
    WICK_FLAT_ALPHA,    ///< s.rgb × s.a + target × (1 - s.a).
    WICK_FLAT_ADD,      ///< s.rgb × s.a + target.
    WICK_FLAT_MULTIPLY, ///< s.rgb × target + target × (1 - s.a).
} wick_flat_blend;

/// Sample it bilinearly, with no mipmaps.
typedef struct wick_flat_image {
    int width, height;
    const uint8_t *pixels; ///< Rows from the top, tightly packed, in the order R, G, B, A. NULL if it is the host's.
    int used_rows;         ///< Only this many rows need uploading.
    uint64_t version;      ///< Never 0. It changes whenever the size or the pixels do.
    uint64_t handle;       ///< Without `pixels`: see wick_texture_handle.
} wick_flat_image;

/// The most vertices in a run.
#define WICK_MAX_FLAT_VERTICES 65536

/// Triangles with one image and one blend. They face either way, so cull none.
typedef struct wick_flat_run {
    /// Each four are a quad: its image's top left, top right, bottom right and bottom left.
    const wick_flat_vertex *vertices;
    const uint16_t *indices; ///< Into `vertices`, three for each triangle.
    int vertex_count, index_count;
    int image; ///< Which of the frame's images.
    wick_flat_blend blend;
    int32_t order; ///< Its instances' order. The glow of all instances comes last, with INT32_MAX.
    uint64_t user; ///< Its instances' user value.
} wick_flat_run;

/// Draw the runs in order.
typedef struct wick_flat_frame {
    const wick_flat_run *runs;
    size_t run_count;
    /// An image keeps its place from frame to frame, so the host can keep a texture for each place.
    const wick_flat_image *images;
    size_t image_count;
} wick_flat_frame;

/// The defaults that wick_flat_def states, with malloc, the calling thread and the best instruction set.
WICK_API wick_flat_def wick_default_flat_def(void);
/// `def` is copied, and may be NULL. Returns NULL if it is not valid or memory runs out.
WICK_API wick_flat *wick_flat_create(const wick_flat_def *def, wick_error *error);
/// Accepts NULL.
WICK_API void wick_flat_destroy(wick_flat *flat);

/// The frame stays valid until `flat` draws again or is destroyed, whatever happens to `list`. Returns NULL if the list
/// or the target is not valid, or memory runs out; `flat` still works afterwards.
WICK_API const wick_flat_frame *wick_flat_draw(wick_flat *flat, const wick_draw_list *list,
                                               const wick_flat_target *target, wick_error *error);

#ifdef __cplusplus
}
#endif

#endif
