// A flame's sprites on the screen, a vector at a time.
#ifndef WICK_DRAW_FLAME_SPRITES_H
#define WICK_DRAW_FLAME_SPRITES_H

#include "base/lanes_pack.h"
#include "draw/flame_layout.h"

// Keeps every sum finite, whatever a batch holds.
#define WICK_FLAME_LARGEST_VALUE 1e9f

typedef struct wick_hot_sprites {
    wick_ellipses shape;
    wick_vf heat; // 0 in the lanes that are not drawn.
    wick_vf nearness;
} wick_hot_sprites;

WICK_INLINE wick_vf wick_flame_load(const float *from)
{
    return wick_vf_clamp(wick_vf_load(from), -WICK_FLAME_LARGEST_VALUE, WICK_FLAME_LARGEST_VALUE);
}

WICK_INLINE wick_vf wick_flame_distances(const wick_screen *screen, const wick_batch *batch, size_t first)
{
    return wick_vf_clamp(wick_center_distances(screen, batch, first), -WICK_FLAME_LARGEST_VALUE,
                         WICK_FLAME_LARGEST_VALUE);
}

// Seen end on, a stretched sprite covers fewer cells, which would leave a fire dim from above. This gives back the
// square root of what is lost; all of it would turn the view white.
WICK_INLINE wick_vf wick_foreshortening_gain(const wick_batch *batch, const wick_screen *screen, size_t first)
{
    wick_vf3 stretch = {wick_vf_load(batch->stretch_x + first), wick_vf_load(batch->stretch_y + first),
                        wick_vf_load(batch->stretch_z + first)};
    wick_vf size = wick_vf_load(batch->size + first), depth = wick_screen_component(screen->forward, stretch);
    wick_vf right = wick_screen_component(screen->right, stretch), up = wick_screen_component(screen->up, stretch);
    wick_vf lost = depth * depth / (size * size + (right * right + up * up));
    return wick_vf_sqrt(wick_vf_sqrt(1.0f + wick_vf_clamp(lost, 0.0f, 255.0f)));
}

WICK_INLINE wick_hot_sprites wick_flame_project(const wick_batch *batch, const wick_screen *screen, size_t first)
{
    wick_hot_sprites sprites = {.shape = wick_project_sprites(screen, batch, first)};
    wick_project_upright(screen, batch, first, &sprites.nearness);

    // Sprites fade as they reach the eye. Each would fill the screen, and then vanish at once.
    const float *w = screen->w;
    float convergence = sqrtf(w[0] * w[0] + w[1] * w[1] + w[2] * w[2]);
    wick_vf apparent_size = wick_vf_load(batch->size + first) * sprites.nearness * convergence;
    wick_vf heat = wick_vf_max(wick_flame_load(batch->heat + first), wick_vf_all(0.0f)) *
                   wick_smoothstep(1.0f, 0.3f, apparent_size);
    if (batch->stretch_x) {
        heat *= wick_foreshortening_gain(batch, screen, first);
    }
    sprites.heat = wick_vf_where(sprites.shape.visible & wick_vf_less(wick_vf_all(0x1p-30f), heat), heat);
    return sprites;
}

// How far a sprite extends along one axis of the screen, given that part of its two half-axes.
WICK_INLINE wick_vf wick_flame_reach(bool round, wick_vf across, wick_vf along)
{
    return round ? wick_vf_sqrt(across * across + along * along) : wick_vf_abs(across) + wick_vf_abs(along);
}

// A point has no shape of its own to give, so it is drawn as `soft`.
static inline bool wick_flame_is_round(const wick_batch *batch)
{
    return wick_texture_get_type(batch->texture) != WICK_TEXTURE_IMAGE;
}

// Writes the first lane of each of the four, then the second of each, and so on.
WICK_INLINE void wick_flame_store_quads(float *to, const wick_vf values[4])
{
    uint32_t even[2 * WICK_LANES], odd[2 * WICK_LANES];
    wick_vu_store_pairs(even, wick_vf_bits(values[0]), wick_vf_bits(values[2]));
    wick_vu_store_pairs(odd, wick_vf_bits(values[1]), wick_vf_bits(values[3]));
    wick_vu_store_pairs(to, wick_vu_load(even), wick_vu_load(odd));
    wick_vu_store_pairs(to + 2 * WICK_LANES, wick_vu_load(even + WICK_LANES), wick_vu_load(odd + WICK_LANES));
}

typedef struct wick_flame_measure_kernels {
    // Returns false if no heat is on the screen.
    bool (*measure)(const wick_batch *batch, const wick_screen *screen, const wick_flame_output *output,
                    wick_flame_extent *extent);
} wick_flame_measure_kernels;
WICK_DECLARE_KERNELS(wick_flame_measure_kernels)

#endif
