// Gathers a tile's sprites from a batch's slices, and paints each in the way that suits its size.
#include "raster/sprites.h"

#include "raster/paint_image.h"
#include "raster/paint_soft.h"
#include "raster/paint_speck.h"
#include "raster/paint_upright.h"

#define QUEUE_LENGTH 64

// Up to this squared radius a soft sprite spreads its light no wider than a speck does.
#define LARGEST_SOFT_SPECK (4.0f / 3.0f)

enum {
    X,
    Y,
    RED_GREEN,
    BLUE_ALPHA,
    ACROSS_X,
    ACROSS_Y,
    ALONG_X,
    ALONG_Y,
    FRAME,
    DISTANCE, // These two only in a tile with solids.
    HARDNESS,
    FIELD_COUNT
};

// Sprites that are known to be near the tile, packed into whole vectors.
typedef struct queue {
    _Alignas(64) uint32_t fields[FIELD_COUNT][QUEUE_LENGTH + 2 * WICK_MAX_LANES];
    wick_tile *tile;
    const wick_screen *screen;
    wick_texture_type type;
    const wick_mipmaps *mipmaps;
    int frame_count;    // 0 if the sprites have no frames.
    wick_mixing filter; // For images that multiply or screen. Otherwise WICK_MIX_NOTHING.
    bool matter_only;
} queue;

// The lanes of a vector of sprites, a bit each.
typedef struct lane_sets {
    unsigned drawn, specks, covering;
    unsigned veiled; // Those that a solid may fade.
} lane_sets;

WICK_INLINE wick_vf load_field(const queue *waiting, int field, int first)
{
    return wick_vf_from_bits(wick_vu_load(waiting->fields[field] + first));
}

WICK_INLINE wick_sprites unpack(const queue *waiting, int first, bool round)
{
    wick_vu red_green = wick_vu_load(waiting->fields[RED_GREEN] + first);
    wick_vu blue_alpha = wick_vu_load(waiting->fields[BLUE_ALPHA] + first);
    wick_sprites sprites = {
        .x = load_field(waiting, X, first) - ((float)waiting->tile->left + 0.5f),
        .y = load_field(waiting, Y, first) - wick_tile_y(waiting->tile, 0),
        .across_x = load_field(waiting, ACROSS_X, first),
        .color = {wick_vf_from_half(red_green), wick_vf_from_half(red_green >> 16), wick_vf_from_half(blue_alpha),
                  wick_vf_min(wick_vf_from_half(blue_alpha >> 16), wick_vf_all(1.0f))},
    };
    if (!round) {
        sprites.across_y = load_field(waiting, ACROSS_Y, first);
        sprites.along_x = load_field(waiting, ALONG_X, first);
        sprites.along_y = load_field(waiting, ALONG_Y, first);
    }
    return sprites;
}

WICK_INLINE wick_frame_pair find_frames(const queue *waiting, int sprite)
{
    float frame;
    memcpy(&frame, &waiting->fields[FRAME][sprite], sizeof frame);
    return wick_find_frames(waiting->mipmaps, waiting->frame_count, frame);
}

WICK_NOINLINE static void scale_by_frame_means(const queue *waiting, int first, wick_vf totals[4])
{
    float means[4][WICK_LANES];
    for (int lane = 0; lane < WICK_LANES; lane++) {
        wick_frame_pair frames = find_frames(waiting, first + lane);
        wick_color from = frames.first->mean, to = frames.second->mean;
        means[WICK_RED][lane] = from.r + (to.r - from.r) * frames.fade;
        means[WICK_GREEN][lane] = from.g + (to.g - from.g) * frames.fade;
        means[WICK_BLUE][lane] = from.b + (to.b - from.b) * frames.fade;
        means[WICK_COVERAGE][lane] = from.a + (to.a - from.a) * frames.fade;
    }
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        totals[plane] *= wick_vf_load(means[plane]);
    }
}

// Finds the sum of each sprite over all pixels, and returns which are small enough to be specks.
WICK_INLINE wick_mask find_totals(const queue *waiting, int first, const wick_sprites *sprites, bool round,
                                  wick_vf totals[4])
{
    wick_vf squared_radius = sprites->across_x * sprites->across_x, area = squared_radius;
    if (!round) {
        squared_radius = wick_vf_max(squared_radius + sprites->across_y * sprites->across_y,
                                     sprites->along_x * sprites->along_x + sprites->along_y * sprites->along_y);
        area = wick_vf_abs(wick_quarter_area(sprites));
    }
    bool image = !round && waiting->type == WICK_TEXTURE_IMAGE;
    area *= waiting->type == WICK_TEXTURE_SOFT ? WICK_SOFT_TOTAL : 4.0f; // A point is a square of one pixel.
    wick_color mean = image && !waiting->frame_count ? waiting->mipmaps->mean : (wick_color){1.0f, 1.0f, 1.0f, 1.0f};
    totals[WICK_RED] = sprites->color[WICK_RED] * (area * mean.r);
    totals[WICK_GREEN] = sprites->color[WICK_GREEN] * (area * mean.g);
    totals[WICK_BLUE] = sprites->color[WICK_BLUE] * (area * mean.b);
    totals[WICK_COVERAGE] = sprites->color[WICK_COVERAGE] * (area * mean.a);
    if (image && waiting->frame_count) {
        scale_by_frame_means(waiting, first, totals);
    }

    // A speck can fall on one pixel, which cannot be hidden more than wholly.
    float largest = image ? WICK_THINNEST_IMAGE * WICK_THINNEST_IMAGE : LARGEST_SOFT_SPECK;
    return wick_vf_at_most(squared_radius, wick_vf_all(largest)) &
           wick_vf_at_most(totals[WICK_COVERAGE], wick_vf_all(1.0f));
}

WICK_NOINLINE static void paint_speck(wick_tile *tile, const wick_specks *specks, int lane, bool covering)
{
    if (covering) {
        wick_paint_speck(tile, specks, lane, true);
    } else {
        wick_paint_speck(tile, specks, lane, false);
    }
}

WICK_INLINE wick_veil find_veil(const queue *waiting, int sprite)
{
    wick_veil veil;
    memcpy(&veil.distance, &waiting->fields[DISTANCE][sprite], sizeof(float));
    memcpy(&veil.hardness, &waiting->fields[HARDNESS][sprite], sizeof(float));
    return veil;
}

WICK_NOINLINE static void paint_softs(wick_tile *tile, const wick_softs *softs, const wick_specks *specks,
                                      lane_sets lanes)
{
    for (int lane = 0; lane < WICK_LANES; lane++) {
        if (lanes.specks >> lane & 1) {
            paint_speck(tile, specks, lane, lanes.covering >> lane & 1);
        } else if (lanes.covering >> lane & 1) {
            wick_paint_soft(tile, softs, lane, true, NULL);
        } else if (lanes.drawn >> lane & 1) {
            wick_paint_soft(tile, softs, lane, false, NULL);
        }
    }
}

// A whole vector of small discs of light, which needs no test for each.
WICK_NOINLINE static void paint_glowing_windows(wick_tile *tile, const wick_softs *softs)
{
    for (int lane = 0; lane < WICK_LANES; lane++) {
        wick_paint_soft_window(tile, softs, lane, WICK_WINDOW_SIZE, true, false, NULL);
    }
}

// A veil that hides nothing changes no bit, so it does not matter which sprites share a vector.
WICK_NOINLINE static void paint_veiled_softs(const queue *waiting, int first, const wick_softs *softs,
                                             const wick_specks *specks, lane_sets lanes)
{
    for (int lane = 0; lane < WICK_LANES; lane++) {
        const wick_veil veil = find_veil(waiting, first + lane);
        if (lanes.specks >> lane & 1) {
            paint_speck(waiting->tile, specks, lane, lanes.covering >> lane & 1);
        } else if (lanes.covering >> lane & 1) {
            wick_paint_soft(waiting->tile, softs, lane, true, &veil);
        } else if (lanes.drawn >> lane & 1) {
            wick_paint_soft(waiting->tile, softs, lane, false, &veil);
        }
    }
}

WICK_NOINLINE static void paint_general(wick_tile *tile, const wick_images *images, int lane, wick_frame_pair frames,
                                        wick_mixing mixing, const wick_veil *veil)
{
    wick_paint_image(tile, images, lane, &frames, mixing, true, veil);
}

WICK_NOINLINE static void paint_upright(wick_tile *tile, const wick_images *images, int lane,
                                        const wick_mipmaps *mipmaps, bool covering)
{
    if (mipmaps->channels == 1) {
        wick_paint_upright(tile, images, lane, mipmaps, 1, covering);
    } else if (mipmaps->channels == 2) {
        wick_paint_upright(tile, images, lane, mipmaps, 2, covering);
    } else {
        wick_paint_upright(tile, images, lane, mipmaps, 4, covering);
    }
}

WICK_NOINLINE static void paint_images(const queue *waiting, int first, const wick_images *images,
                                       const wick_specks *specks, lane_sets lanes)
{
    for (int lane = 0; lane < WICK_LANES; lane++) {
        if (lanes.specks >> lane & 1) {
            paint_speck(waiting->tile, specks, lane, lanes.covering >> lane & 1);
        } else if (lanes.drawn >> lane & 1) {
            wick_frame_pair frames =
                waiting->frame_count ? find_frames(waiting, first + lane) : wick_find_frames(waiting->mipmaps, 1, 0.0f);
            wick_mixing mixing = waiting->filter              ? waiting->filter
                                 : lanes.covering >> lane & 1 ? WICK_MIX_COVER
                                                              : WICK_MIX_ADD;
            if (lanes.veiled >> lane & 1) {
                wick_veil veil = find_veil(waiting, first + lane);
                paint_general(waiting->tile, images, lane, frames, mixing, &veil);
            } else if (frames.fade > 0.0f || waiting->filter) {
                paint_general(waiting->tile, images, lane, frames, mixing, NULL);
            } else if (wick_image_is_upright(images, lane)) {
                paint_upright(waiting->tile, images, lane, frames.first, mixing == WICK_MIX_COVER);
            } else {
                wick_paint_image(waiting->tile, images, lane, &frames, mixing, false, NULL);
            }
        }
    }
}

WICK_NOINLINE static void paint_glowing_specks(wick_tile *tile, const wick_specks *specks, int vectors)
{
    for (const wick_specks *end = specks + vectors; specks < end; specks++) {
        for (int lane = 0; lane < WICK_LANES; lane++) {
            wick_paint_speck(tile, specks, lane, false);
        }
    }
}

// Vectors of nothing but specks of light pile up in `piled`, to be painted in one tight loop. Returns how many it
// holds.
WICK_INLINE int paint_vector(const queue *waiting, int first, int count, bool round, wick_specks *piled, int pile_size)
{
    wick_tile *tile = waiting->tile;
    wick_sprites sprites = unpack(waiting, first, round);
    const bool filters = !round && waiting->filter;
    wick_mask covering = filters ? wick_vi_all(0) : wick_vf_less(wick_vf_all(0.0f), sprites.color[WICK_COVERAGE]);
    lane_sets lanes = {.drawn = (1U << count) - 1};
    lanes.covering = wick_mask_bits(covering) & lanes.drawn;
    lanes.drawn = waiting->matter_only && !filters ? lanes.covering : lanes.drawn;
    tile->glows |= !filters && lanes.drawn != lanes.covering;
    if (lanes.covering) {
        wick_tile_cover(tile);
        for (int plane = 0; plane < WICK_COVERAGE; plane++) {
            sprites.color[plane] =
                wick_vf_max(sprites.color[plane], wick_vf_where(covering, wick_vf_all(WICK_DARKEST_MATTER)));
        }
    }

    wick_vf totals[WICK_PLANE_COUNT];
    wick_specks *specks = piled + pile_size;
    lanes.specks = filters ? 0 : wick_mask_bits(find_totals(waiting, first, &sprites, round, totals)) & lanes.drawn;
    if (lanes.specks) {
        wick_prepare_specks(specks, &sprites, totals, lanes.covering);
    }
    if (tile->distances) {
        wick_vf distance = load_field(waiting, DISTANCE, first), hardness = load_field(waiting, HARDNESS, first);
        wick_vf least = wick_fade_before(wick_vf_all(tile->nearest), distance, hardness);
        lanes.veiled = wick_mask_bits(wick_vf_less(least, wick_vf_all(1.0f))) & lanes.drawn;
        if (lanes.veiled & lanes.specks) {
            wick_veil_specks(specks, tile, distance, hardness, lanes.covering);
        }
    }
    if (lanes.specks == WICK_ALL_LANES && !lanes.covering) {
        return pile_size + 1;
    }
    if (pile_size > 0) {
        paint_glowing_specks(tile, piled, pile_size);
    }
    if (!round && waiting->type == WICK_TEXTURE_IMAGE) {
        wick_images images;
        wick_prepare_images(&images, sprites);
        paint_images(waiting, first, &images, specks, lanes);
    } else {
        wick_softs softs;
        wick_prepare_softs(&softs, sprites, round);
        if (lanes.veiled) {
            paint_veiled_softs(waiting, first, &softs, specks, lanes);
        } else if (round && (lanes.drawn & softs.fits_window &
                             ~(softs.fits_half_window | lanes.specks | lanes.covering)) == WICK_ALL_LANES) {
            paint_glowing_windows(tile, &softs);
        } else {
            paint_softs(tile, &softs, specks, lanes);
        }
    }
    return 0;
}

// Paints the first `count` in the queue.
WICK_NOINLINE static void paint_queue(const queue *waiting, int count, bool round)
{
    wick_tile_light(waiting->tile);
    wick_specks piled[QUEUE_LENGTH / WICK_LANES];
    int pile_size = 0;
    for (int first = 0; first < count; first += WICK_LANES) {
        int lanes = WICK_MIN(count - first, WICK_LANES);
        pile_size = round ? paint_vector(waiting, first, lanes, true, piled, pile_size)
                          : paint_vector(waiting, first, lanes, false, piled, pile_size);
    }
    paint_glowing_specks(waiting->tile, piled, pile_size);
}

WICK_INLINE wick_mask is_near(const wick_tile *tile, const wick_vu fields[FIELD_COUNT], bool round)
{
    wick_vf reach_x = wick_round_reach(wick_vf_from_bits(fields[ACROSS_X])), reach_y = reach_x;
    if (!round) {
        reach_x = wick_oriented_reach(wick_vf_from_bits(fields[ACROSS_X]), wick_vf_from_bits(fields[ALONG_X]));
        reach_y = wick_oriented_reach(wick_vf_from_bits(fields[ACROSS_Y]), wick_vf_from_bits(fields[ALONG_Y]));
    }
    wick_vf x = wick_vf_from_bits(fields[X]) - ((float)tile->left + 0.5f * WICK_TILE_WIDTH);
    wick_vf y = wick_vf_from_bits(fields[Y]) - ((float)tile->top + 0.5f * WICK_TILE_HEIGHT);
    return wick_vf_less(wick_vf_abs(x), reach_x + 0.5f * (WICK_TILE_WIDTH - 1)) &
           wick_vf_less(wick_vf_abs(y), reach_y + 0.5f * (WICK_TILE_HEIGHT - 1));
}

// Sets the distance and hardness of `count` copies, and returns which are not behind all the tile's solids.
WICK_INLINE wick_mask find_veils(const queue *waiting, const wick_slice *slice, int copy, int count,
                                 wick_vu fields[FIELD_COUNT])
{
    int32_t numbers[WICK_LANES];
    for (int lane = 0; lane < WICK_LANES; lane++) {
        numbers[lane] = slice->numbers[copy + lane];
    }
    const wick_vi index = wick_vi_load(numbers) & wick_mask_first(count);
    const wick_batch *batch = slice->batch;
    wick_vf3 center = {wick_vf_gather(batch->x + slice->first, index), wick_vf_gather(batch->y + slice->first, index),
                       wick_vf_gather(batch->z + slice->first, index)};
    wick_vf distance = wick_screen_row(waiting->screen->depth, center);
    fields[DISTANCE] = wick_vf_bits(distance);
    fields[HARDNESS] = wick_vf_bits(wick_hardness_of(wick_vf_gather(batch->size + slice->first, index)));
    return wick_vf_less(distance, wick_vf_all(waiting->tile->farthest));
}

// Those in use are the first `field_count`, and then those of the veil.
WICK_INLINE void enqueue(queue *waiting, int count, const wick_vu fields[FIELD_COUNT], int field_count, bool veiled,
                         const wick_squeeze *squeeze)
{
    WICK_UNROLL
    for (int field = 0; field < WICK_MIN(field_count, FRAME); field++) {
        wick_vu_store(waiting->fields[field] + count,
                      squeeze ? wick_vu_squeeze(*squeeze, fields[field]) : fields[field]);
    }
    WICK_UNROLL
    for (int field = FRAME; field < FIELD_COUNT; field++) {
        if (field == FRAME ? field_count > FRAME : veiled) {
            wick_vu_store(waiting->fields[field] + count,
                          squeeze ? wick_vu_squeeze(*squeeze, fields[field]) : fields[field]);
        }
    }
}

// Steps through the same fields.
WICK_INLINE int next_field(int field, int field_count)
{
    return field + 1 == field_count ? DISTANCE : field + 1;
}

WICK_INLINE void draw_slices(const wick_binned_batch *batch, queue *waiting, int field_count, bool veiled)
{
    const bool round = field_count == ACROSS_X + 1;
    const int field_end = veiled ? FIELD_COUNT : DISTANCE;
    int count = 0;
    for (const wick_slice *slice = batch->slices; slice < batch->slices + batch->slice_count; slice++) {
        int end;
        for (int copy = wick_find_copies(slice, waiting->tile, &end); copy < end; copy += WICK_LANES) {
            // A slice has too few copies in a cell for the processor to see those of the next cell coming.
            for (int ahead = WICK_COPIES_AHEAD; ahead < WICK_COPIES_AHEAD + WICK_LANES; ahead += 4) {
                WICK_PREFETCH(slice->places + 4 * (copy + ahead));
            }
            WICK_PREFETCH(slice->shapes + (round ? 1 : 4) * (copy + WICK_COPIES_AHEAD));

            wick_vu fields[FIELD_COUNT];
            wick_vu_load_quads(slice->places + 4 * copy, fields);
            if (round) {
                fields[ACROSS_X] = wick_vf_bits(wick_vf_load(slice->shapes + copy));
            } else {
                wick_vu_load_quads((const uint32_t *)slice->shapes + 4 * copy, fields + ACROSS_X);
            }
            if (field_count > FRAME) {
                fields[FRAME] = wick_vf_bits(wick_vf_load(slice->frames + copy));
            }
            int kept = WICK_MIN(end - copy, WICK_LANES);
            if (slice->cell_shift > 0 || veiled) {
                wick_mask shown = wick_mask_first(kept);
                shown &= slice->cell_shift > 0 ? is_near(waiting->tile, fields, round) : shown;
                shown &= veiled ? find_veils(waiting, slice, copy, kept, fields) : shown;
                wick_squeeze squeeze = wick_squeeze_for(shown);
                enqueue(waiting, count, fields, field_count, veiled, &squeeze);
                kept = squeeze.count;
            } else {
                enqueue(waiting, count, fields, field_count, veiled, NULL);
            }
            count += kept;

            if (count >= QUEUE_LENGTH) {
                paint_queue(waiting, QUEUE_LENGTH, round);
                count -= QUEUE_LENGTH;
                for (int field = 0; field < field_end; field = next_field(field, field_count)) {
                    wick_vu_store(waiting->fields[field], wick_vu_load(waiting->fields[field] + QUEUE_LENGTH));
                }
            }
        }
    }
    if (count > 0) {
        for (int field = 0; field < field_end; field = next_field(field, field_count)) {
            wick_vu_store(waiting->fields[field] + count, wick_vu_all(waiting->fields[field][0]));
        }
        paint_queue(waiting, count, round);
    }
}

WICK_INLINE void draw_form(const wick_binned_batch *batch, queue *waiting, bool veiled)
{
    if (batch->slices->form == WICK_SLICE_ROUND) {
        draw_slices(batch, waiting, ACROSS_X + 1, veiled);
    } else if (waiting->frame_count) {
        draw_slices(batch, waiting, FRAME + 1, veiled);
    } else {
        draw_slices(batch, waiting, ALONG_Y + 1, veiled);
    }
}

static void draw(const wick_binned_batch *batch, const wick_screen *screen, wick_tile *tile, bool matter_only)
{
    const wick_texture *texture = batch->slices->batch->texture;
    queue waiting;
    waiting.tile = tile;
    waiting.screen = screen;
    waiting.type = wick_texture_get_type(texture);
    waiting.mipmaps = wick_texture_mipmaps_for(texture, screen->encoded);
    waiting.matter_only = matter_only;
    waiting.filter = WICK_MIX_NOTHING;
    if (batch->slices->batch->blend != WICK_BATCH_OVER) {
        waiting.filter = wick_begin_mixing(tile, batch->slices->batch->blend, 0.0f, matter_only);
        if (waiting.filter == WICK_MIX_NOTHING) {
            return;
        }
    }
    waiting.frame_count = batch->slices->form == WICK_SLICE_FRAMED ? wick_texture_frames(texture).count : 0;
    if (tile->distances) {
        draw_form(batch, &waiting, true);
    } else {
        draw_form(batch, &waiting, false);
    }
}

const wick_sprites_kernels WICK_KERNEL(wick_sprites_kernels) = {draw};
