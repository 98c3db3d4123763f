#include "raster/quad.h"

#include "raster/veil.h"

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

static wick_texels sample(const wick_quad *quad, wick_vi level, wick_vf u, wick_vf v)
{
    int32_t records[WICK_LANES];
    wick_vu words[4];
    wick_vi_store(records, level * 4);
    wick_vu_gather_quads((const uint32_t *)quad->levels, records, words);
    wick_vi width = (wick_vi)words[1];
    neighbors column = neighbors_of(u, width), row = neighbors_of(v, (wick_vi)words[2]);
    wick_vi above = (wick_vi)words[0] + row.first * width + column.first, below = above + (width & row.has_second);
    wick_vi next = column.has_second & 1;
    const float *texels = quad->texels;
    return mix_texels(
        mix_texels(wick_texels_gather(texels, above), wick_texels_gather(texels, above + next), column.share),
        mix_texels(wick_texels_gather(texels, below), wick_texels_gather(texels, below + next), column.share),
        row.share);
}

WICK_INLINE wick_texels sample_between_levels(const wick_quad *quad, const wick_quad_view *view)
{
    wick_vf level = wick_vf_clamp(view->level, (float)quad->finest, (float)quad->coarsest);
    wick_vi finer = wick_vf_to_int(level);
    wick_vf share = level - wick_vi_to_float(finer);
    wick_texels texels = sample(quad, finer, view->u, view->v);
    wick_mask between = wick_vf_less(wick_vf_all(0.0f), share);
    return wick_mask_bits(between) ? mix_texels(texels, sample(quad, finer + (between & 1), view->u, view->v), share)
                                   : texels;
}

static void draw_quad(const wick_quad *quad, wick_tile *tile, bool matter_only)
{
    const bool hides = quad->grid->covers || quad->grid->overlay_count > 0;
    if (matter_only && !hides) {
        return;
    }
    wick_tile_light(tile);
    if (hides) {
        wick_tile_cover(tile);
    }
    const wick_rectangle box = quad->pixels;
    int left = WICK_MAX(box.left - tile->left, 0) / WICK_LANES * WICK_LANES;
    int right = WICK_MIN(box.right - tile->left, WICK_TILE_WIDTH);
    for (int row = WICK_MAX(box.top - tile->top, 0); row < WICK_MIN(box.bottom - tile->top, WICK_TILE_HEIGHT); row++) {
        for (int column = left; column < right; column += WICK_LANES) {
            wick_vf x = wick_tile_x(tile, column);
            wick_quad_view view = wick_quad_view_at(quad, x, wick_tile_y(tile, row));
            wick_mask shown = view.in_front & wick_vf_less(wick_vf_all((float)box.left), x) &
                              wick_vf_less(x, wick_vf_all((float)box.right));
            if (tile->distances) {
                shown &= wick_shows_before(wick_vf_load(tile->distances + row * WICK_TILE_WIDTH + column),
                                           view.u * quad->distance[0] + view.v * quad->distance[1] + quad->distance[2]);
            }
            wick_vf share =
                wick_vf_where(shown, share_inside(view.u, view.u_width) * share_inside(view.v, view.v_width));
            if (!wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), share))) {
                continue;
            }
            wick_texels texels = sample_between_levels(quad, &view);
            wick_vf alpha = wick_vf_min(texels.channels[3] * share, wick_vf_all(1.0f));
            // Of a grid that glows, only the overlays are matter.
            wick_vf gain = matter_only && !quad->grid->covers ? alpha : share;
            for (int plane = 0; plane < (hides ? WICK_PLANE_COUNT : WICK_COVERAGE); plane++) {
                float *at = &tile->planes[plane][row * WICK_TILE_WIDTH + column];
                wick_vf own = plane == WICK_COVERAGE ? alpha : texels.channels[plane] * gain;
                wick_vf_store(at, own + wick_vf_load(at) * (1.0f - alpha));
            }
        }
    }
}

const wick_quad_kernels WICK_KERNEL(wick_quad_kernels) = {draw_quad};
