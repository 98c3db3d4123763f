#include "raster/quad.h"

#include "raster/veil.h"

#define WHOLE_SHARE 16384

// How much of a pixel that is `width` wide, around `place`, lies between 0 and 1.
WICK_INLINE wick_vf share_inside(wick_vf place, wick_vf width)
{
    wick_vf pixels = 1.0f / width;
    return wick_vf_clamp(wick_vf_clamp(place * pixels + 0.5f, 0.0f, 1.0f) +
                             wick_vf_clamp((1.0f - place) * pixels + 0.5f, 0.0f, 1.0f) - 1.0f,
                         0.0f, 1.0f);
}

WICK_INLINE wick_texels mix_texels(wick_texels a, wick_texels b, wick_vf share)
{
    WICK_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        a.channels[channel] += (b.channels[channel] - a.channels[channel]) * share;
    }
    return a;
}

// The two texels of `size` that `place` lies between.
typedef struct neighbors {
    wick_vi first;
    wick_mask has_second;
    wick_vf share;
} neighbors;

WICK_INLINE neighbors neighbors_of(wick_vf place, wick_vi size)
{
    wick_vf texels = wick_vi_to_float(size);
    place = wick_vf_min(wick_vf_max(place * texels - 0.5f, wick_vf_all(0.0f)), texels - 1.0f);
    wick_vi first = wick_vf_to_int(place);
    return (neighbors){first, wick_vi_less(first, size - 1), place - wick_vi_to_float(first)};
}

// Where a vector of pixels reads one level.
typedef struct taps {
    int32_t above[WICK_LANES], below[WICK_LANES]; // In words.
    wick_vu weights;                              // Of those texels and of the next, in its halves.
    wick_vf down;
} taps;

// A vector of pixels that the quad shows in.
typedef struct patch {
    wick_vf u, v, level;
    wick_vf share;         // How much of each is covered.
    wick_vf coarser_share; // Of the second level, if there are two.
    taps levels[2];
    int at, level_count;
} patch;

// Each stage of the work is a long chain, so it is done for this many patches at a time, which do not wait for each
// other.
#define PATCHES 16

WICK_INLINE void find_taps(taps *found, const wick_quad *quad, wick_vi level, wick_vf u, wick_vf v)
{
    wick_vu words[4];
    if (wick_mask_bits(wick_vi_equal(level, wick_vi_all(WICK_LANE(level, 0)))) == WICK_ALL_LANES) {
        WICK_UNROLL
        for (int i = 0; i < 3; i++) {
            words[i] = wick_vu_all(quad->levels[WICK_LANE(level, 0)][i]);
        }
    } else {
        int32_t records[WICK_LANES];
        wick_vi_store(records, level * 4);
        wick_vu_gather_quads((const uint32_t *)quad->levels, records, words);
    }
    wick_vi width = (wick_vi)words[1];
    neighbors column = neighbors_of(u, width), row = neighbors_of(v, (wick_vi)words[2]);
    wick_vi above = (wick_vi)words[0] + row.first * width + column.first;
    wick_vi_store(found->above, above * 2);
    wick_vi_store(found->below, (above + (width & row.has_second)) * 2);
    wick_vu share = (wick_vu)wick_vf_to_int(column.share * (float)WHOLE_SHARE + 0.5f);
    found->weights = (WHOLE_SHARE - share) | share << 16;
    found->down = row.share;
}

WICK_INLINE void choose_levels(patch *pixels, const wick_quad *quad)
{
    wick_vf level = wick_vf_clamp(pixels->level, (float)quad->finest, (float)quad->coarsest);
    wick_vi finer = wick_vf_to_int(level);
    pixels->coarser_share = level - wick_vi_to_float(finer);
    wick_mask between = wick_vf_less(wick_vf_all(0.0f), pixels->coarser_share);
    pixels->level_count = wick_mask_bits(between) ? 2 : 1;
    for (int i = 0; i < pixels->level_count; i++) {
        find_taps(&pixels->levels[i], quad, finer + (between & i), pixels->u, pixels->v);
    }
}

// A channel of 1 comes out as WHOLE_SHARE × WICK_TEXEL_ONE.
WICK_INLINE wick_texels mix_along_row(const uint32_t *texels, const int32_t *starts, wick_vu weights)
{
    wick_vu words[4];
    wick_vu_gather_quads(texels, starts, words);
    wick_texels mixed;
    WICK_UNROLL
    for (int i = 0; i < 2; i++) {
        wick_vu low = (words[i] & 0xffffU) | words[i + 2] << 16, high = words[i] >> 16 | (words[i + 2] & 0xffff0000U);
        mixed.channels[2 * i] = wick_vi_to_float(wick_vu_dot_halves(low, weights));
        mixed.channels[2 * i + 1] = wick_vi_to_float(wick_vu_dot_halves(high, weights));
    }
    return mixed;
}

WICK_INLINE wick_texels sample(const patch *pixels, const uint32_t *image)
{
    wick_texels texels = {0};
    for (int i = 0; i < pixels->level_count; i++) {
        const taps *level = &pixels->levels[i];
        wick_texels own = mix_texels(mix_along_row(image, level->above, level->weights),
                                     mix_along_row(image, level->below, level->weights), level->down);
        texels = i == 0 ? own : mix_texels(texels, own, pixels->coarser_share);
    }
    WICK_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        texels.channels[channel] *= 1.0f / (WHOLE_SHARE * WICK_TEXEL_ONE);
    }
    return texels;
}

WICK_INLINE bool hides(const wick_quad *quad)
{
    return quad->grid->covers || quad->grid->overlay_count > 0;
}

static WICK_NOINLINE void draw_patches(patch *patches, int count, const wick_quad *quad, wick_tile *tile,
                                       bool matter_only)
{
    for (int i = 0; i < count; i++) {
        choose_levels(&patches[i], quad);
    }
    // Of a grid that glows, only the overlays are matter.
    const bool overlays_only = matter_only && !quad->grid->covers, covers = hides(quad);
    for (const patch *pixels = patches; pixels < patches + count; pixels++) {
        wick_texels texels = sample(pixels, quad->texels);
        wick_vf alpha = wick_vf_min(texels.channels[3] * pixels->share, wick_vf_all(1.0f));
        wick_vf gain = overlays_only ? alpha : pixels->share;
        WICK_UNROLL
        for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
            if (plane != WICK_COVERAGE || covers) {
                float *at = &tile->planes[plane][pixels->at];
                wick_vf own = plane == WICK_COVERAGE ? alpha : texels.channels[plane] * gain;
                wick_vf_store(at, own + wick_vf_load(at) * (1.0f - alpha));
            }
        }
    }
}

static void draw_quad(const wick_quad *quad, wick_tile *tile, bool matter_only)
{
    if (matter_only && !hides(quad)) {
        return;
    }
    wick_tile_light(tile);
    if (hides(quad)) {
        wick_tile_cover(tile);
    }
    const wick_rectangle box = quad->pixels;
    int left = WICK_MAX(box.left - tile->left, 0) / WICK_LANES * WICK_LANES;
    int right = WICK_MIN(box.right - tile->left, WICK_TILE_WIDTH);
    patch patches[PATCHES];
    int count = 0;
    for (int row = WICK_MAX(box.top - tile->top, 0); row < WICK_MIN(box.bottom - tile->top, WICK_TILE_HEIGHT); row++) {
        for (int column = left; column < right; column += WICK_LANES) {
            const int at = row * WICK_TILE_WIDTH + column;
            wick_vf x = wick_tile_x(tile, column);
            wick_quad_view view = wick_quad_view_at(quad, x, wick_tile_y(tile, row));
            wick_mask shown = view.in_front & wick_vf_less(wick_vf_all((float)box.left), x) &
                              wick_vf_less(x, wick_vf_all((float)box.right));
            if (tile->distances) {
                shown &= wick_shows_before(wick_vf_load(tile->distances + at),
                                           view.u * quad->distance[0] + view.v * quad->distance[1] + quad->distance[2]);
            }
            wick_vf share =
                wick_vf_where(shown, share_inside(view.u, view.u_width) * share_inside(view.v, view.v_width));
            if (!wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), share))) {
                continue;
            }
            patch *pixels = &patches[count++];
            pixels->u = view.u;
            pixels->v = view.v;
            pixels->level = view.level;
            pixels->share = share;
            pixels->at = at;
            if (count == PATCHES) {
                draw_patches(patches, count, quad, tile, matter_only);
                count = 0;
            }
        }
    }
    draw_patches(patches, count, quad, tile, matter_only);
}

const wick_quad_kernels WICK_KERNEL(wick_quad_kernels) = {draw_quad};
