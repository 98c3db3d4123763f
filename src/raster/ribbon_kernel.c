// Ribbons: two triangles between each point and the next, painted in one pass.
#include "raster/blend.h"
#include "raster/footprint.h"
#include "raster/paint_soft.h"
#include "raster/ribbon_points.h"

#define MOST_SAMPLES 4.0f

// Leaves no doubt that the pixels on an edge are within the box.
#define BOX_MARGIN 0x1p-6f

// In the order: start and minus, start and plus, end and minus, end and plus.
WICK_INLINE void find_corners(const wick_records *start, const wick_records *end, wick_vf3 corners[4])
{
    corners[0] = wick_corner_moved(start->center, start->across, -1);
    corners[1] = wick_corner_moved(start->center, start->across, 1);
    corners[2] = wick_corner_moved(end->center, end->across, -1);
    corners[3] = wick_corner_moved(end->center, end->across, 1);
}

static void project(const wick_slice *slice, const wick_screen *screen)
{
    // There is one more point than there are pieces. Those past it are never drawn, but must be there to read.
    int projected = 0;
    for (; projected <= slice->count; projected += WICK_LANES) {
        wick_records points = wick_project_points(screen, slice->batch, slice->first + projected);
        if (screen->has_solids) {
            const wick_batch *batch = slice->batch;
            size_t first = slice->first + projected;
            points.own[WICK_POINT_DISTANCE] = wick_center_distances(screen, batch, first);
            points.own[WICK_POINT_SIDE_DISTANCE] =
                wick_distance_step(screen, wick_load_vectors(batch->side_x, batch->side_y, batch->side_z, first));
        }
        wick_store_records(slice, projected, &points);
    }
    wick_store_records(slice, projected, &(wick_records){0});

    int32_t in_order[WICK_LANES];
    wick_vi_store(in_order, 4 * wick_vi_index());
    for (int i = 0; i < slice->count; i += WICK_LANES) {
        wick_records start = wick_gather_records(slice, i, in_order), end = wick_gather_records(slice, i + 1, in_order);
        wick_vf3 corners[4];
        find_corners(&start, &end, corners);
        wick_store_boxes(slice, screen, i, wick_vf_less(start.own[WICK_POINT_ALONG], end.own[WICK_POINT_ALONG]),
                         corners, 4, BOX_MARGIN);
    }
}

// Values at the start of each piece, and how much they have grown by its end.
typedef struct ramps {
    wick_vf start, growth;
} ramps;

// A vector of pieces in a tile. The first triangle has the corners 0, 1 and 2, and the second 3, 2 and 1.
typedef struct painting {
    wick_facets halves[2];
    wick_vf reaches[2];
    ramps span, light, color[WICK_PLANE_COUNT];
    ramps distance, side_distance;
    ramps down; // The place on the texture, whose top is where `along` is 1.
    wick_sampler sampler;
    wick_tile *tile;
    float near_w;
} painting;

WICK_INLINE wick_vf ramp_at(const ramps *ramp, int lane, wick_vf progress)
{
    return wick_lane(&ramp->start, lane) + progress * wick_lane(&ramp->growth, lane);
}

// Sums over the corners, by their weights: of 1, of 1 for those at the end, and of the distance from the middle.
typedef struct sums {
    wick_vf all, end, offset;
} sums;

WICK_INLINE sums sum_corners(const painting *job, int lane, wick_mask in_first, const wick_vf first[3],
                             const wick_vf second[3])
{
    wick_vf start_minus = wick_vf_where(in_first, first[0]), start_plus = wick_vf_select(in_first, first[1], second[2]);
    wick_vf end_minus = wick_vf_select(in_first, first[2], second[1]), end_plus = wick_vf_where(~in_first, second[0]);
    wick_vf end = end_minus + end_plus;
    return (sums){start_minus + start_plus + end, end,
                  (start_plus - start_minus) * wick_lane(&job->reaches[0], lane) +
                      (end_plus - end_minus) * wick_lane(&job->reaches[1], lane)};
}

// One piece at a block of pixels.
typedef struct view {
    wick_mask in_first, shown;
    wick_vf per_sum, per_span;
    wick_vf progress; // From 0 at its start to 1 at its end.
    wick_vf across;   // From -1 to 1 over the texture. Dividing by the span here keeps a taper from kinking it.
} view;

// How the place on the texture changes from one pixel to the next, along y or else x.
WICK_INLINE wick_uv find_change(const painting *job, int lane, const view *seen, bool along_y)
{
    wick_vf slopes[2][3];
    WICK_UNROLL
    for (int i = 0; i < 6; i++) {
        const wick_slopes *weight = &job->halves[i / 3].weights[i % 3];
        slopes[i / 3][i % 3] = wick_vf_all(wick_lane(along_y ? &weight->per_y : &weight->per_x, lane));
    }
    sums change = sum_corners(job, lane, seen->in_first, slopes[0], slopes[1]);
    wick_vf span = change.all * wick_lane(&job->span.start, lane) + change.end * wick_lane(&job->span.growth, lane);
    return (wick_uv){(change.offset - seen->across * span) * (0.5f * seen->per_sum * seen->per_span),
                     (change.end - seen->progress * change.all) * (seen->per_sum * wick_lane(&job->down.growth, lane))};
}

WICK_INLINE void sample(const painting *job, int lane, const view *seen, wick_vf texel[4])
{
    // The sides of a pixel are turned to lie across and along the ribbon, which is how its texture is squeezed.
    wick_uv per_x = find_change(job, lane, seen, false), per_y = find_change(job, lane, seen, true);
    wick_vf steepest = wick_vf_sqrt(per_x.u * per_x.u + per_y.u * per_y.u), to_unit = 1.0f / steepest;
    wick_uv across = {steepest, (per_x.v * per_x.u + per_y.v * per_y.u) * to_unit};
    wick_uv along = {wick_vf_all(0.0f), (per_y.v * per_x.u - per_x.v * per_y.u) * to_unit};
    wick_footprint footprint;
    wick_find_footprint(&footprint, &job->sampler, across, along, MOST_SAMPLES);
    const wick_frame_pair frames = wick_find_frames(job->sampler.mipmaps, 1, 0.0f);
    wick_sample_footprint(&frames, &footprint,
                          (wick_uv){0.5f + 0.5f * seen->across, ramp_at(&job->down, lane, seen->progress)}, false,
                          seen->shown, texel);
}

// A block that a piece may hold some of.
typedef struct weighed_block {
    wick_mask in_first, shown;
    sums sum;
    int at;
} weighed_block;

// Returns whether the piece holds any of it.
WICK_INLINE bool weigh_block(weighed_block *block, const painting *job, int lane, int column, int row)
{
    wick_vf x = wick_block_columns(column), y = wick_block_y(row), first[3], second[3];
    const wick_mask in_first = wick_weigh_corners(&job->halves[0], lane, x, y, first);
    const wick_mask shown = in_first | wick_weigh_corners(&job->halves[1], lane, x, y, second);
    *block = (weighed_block){in_first, shown, sum_corners(job, lane, in_first, first, second),
                             row * WICK_TILE_WIDTH + column};
    return wick_mask_bits(shown);
}

WICK_INLINE void paint_block(const painting *job, int lane, const weighed_block *block, wick_mixing mixing, bool image)
{
    view seen = {.in_first = block->in_first, .shown = block->shown};
    const sums sum = block->sum;
    seen.per_sum = 1.0f / sum.all;
    seen.progress = wick_vf_clamp(sum.end * seen.per_sum, 0.0f, 1.0f);
    seen.per_span = 1.0f / ramp_at(&job->span, lane, seen.progress);
    seen.across = sum.offset * seen.per_sum * seen.per_span;
    wick_vf volume = wick_vf_select(seen.in_first, wick_vf_all(wick_lane(&job->halves[0].volume, lane)),
                                    wick_vf_all(wick_lane(&job->halves[1].volume, lane)));
    seen.shown &= wick_vf_at_most(sum.all * job->near_w, volume);
    if (job->tile->distances) {
        seen.shown &= wick_shows_before(wick_solids_at(job->tile, block->at),
                                        ramp_at(&job->distance, lane, seen.progress) +
                                            seen.across * ramp_at(&job->side_distance, lane, seen.progress));
    }
    wick_vf gain =
        wick_vf_where(seen.shown, wick_vf_clamp(ramp_at(&job->light, lane, seen.progress) * seen.per_span, 0.0f, 1.0f));

    wick_vf color[WICK_PLANE_COUNT];
    if (image) {
        sample(job, lane, &seen, color);
    } else {
        gain *= wick_soft_profile(wick_one_less_square(seen.across));
    }
    WICK_UNROLL
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        color[plane] = ramp_at(&job->color[plane], lane, seen.progress) * (image ? color[plane] * gain : gain);
    }
    wick_mix_block(job->tile, block->at, color, mixing);
}

WICK_INLINE void paint(const painting *job, int lane, wick_rectangle window, wick_mixing mixing, bool image)
{
    // Listing the blocks first spares the processor a branch for each that it could not predict.
    weighed_block blocks[2 * WICK_TILE_HEIGHT / WICK_BLOCK_HEIGHT];
    int count = 0;
    for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
        for (int row = window.top; row < window.bottom; row += WICK_BLOCK_HEIGHT) {
            count += weigh_block(&blocks[count], job, lane, column, row);
        }
        if (count > WICK_TILE_HEIGHT / WICK_BLOCK_HEIGHT || column + WICK_BLOCK_WIDTH == window.right) {
            for (int i = 0; i < count; i++) {
                paint_block(job, lane, &blocks[i], mixing, image);
            }
            count = 0;
        }
    }
}

WICK_NOINLINE static void paint_any(const painting *job, int lane, wick_rectangle window, wick_mixing mixing,
                                    bool image)
{
    if (image) {
        paint(job, lane, window, mixing, true);
    } else {
        paint(job, lane, window, mixing, false);
    }
}

WICK_INLINE ramps ramps_between(wick_vf start, wick_vf end)
{
    return (ramps){start, end - start};
}

static void set_up(painting *job, const wick_piece_queue *queue)
{
    wick_records start = wick_gather_records(queue->slice, 0, queue->places),
                 end = wick_gather_records(queue->slice, 1, queue->places);
    wick_vf3 corners[4];
    find_corners(&start, &end, corners);
    WICK_UNROLL
    for (int i = 0; i < 4; i++) {
        corners[i] = wick_corner_in_tile(corners[i], job->tile);
    }
    wick_set_up_triangles(&job->halves[0], corners[0], corners[1], corners[2]);
    wick_set_up_triangles(&job->halves[1], corners[3], corners[2], corners[1]);
    job->reaches[0] = start.own[WICK_POINT_REACH];
    job->reaches[1] = end.own[WICK_POINT_REACH];
    job->span = ramps_between(start.own[WICK_POINT_SPAN], end.own[WICK_POINT_SPAN]);
    job->light = ramps_between(start.own[WICK_POINT_LIGHT], end.own[WICK_POINT_LIGHT]);
    job->distance = ramps_between(start.own[WICK_POINT_DISTANCE], end.own[WICK_POINT_DISTANCE]);
    job->side_distance = ramps_between(start.own[WICK_POINT_SIDE_DISTANCE], end.own[WICK_POINT_SIDE_DISTANCE]);
    job->down = ramps_between(1.0f - start.own[WICK_POINT_ALONG], 1.0f - end.own[WICK_POINT_ALONG]);

    wick_vf start_color[WICK_PLANE_COUNT], end_color[WICK_PLANE_COUNT];
    wick_unpack_colors(start.red_green, start.blue_alpha, start_color);
    wick_unpack_colors(end.red_green, end.blue_alpha, end_color);
    WICK_UNROLL
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        job->color[plane] = ramps_between(start_color[plane], end_color[plane]);
    }
}

static void draw(const wick_binned_batch *binned, const wick_screen *screen, wick_tile *tile, bool matter_only)
{
    const wick_batch *batch = binned->slices->batch;
    const bool image = wick_texture_get_type(batch->texture) == WICK_TEXTURE_IMAGE;
    painting job;
    job.tile = tile;
    job.near_w = wick_nearest_w(screen);
    wick_set_up_sampler(&job.sampler, wick_texture_mipmaps_for(batch->texture, screen->encoded));
    for (size_t i = 0; i < binned->slice_count; i++) {
        wick_piece_queue queue;
        for (wick_start_pieces(&queue, &binned->slices[i], tile); wick_take_pieces(&queue, tile);) {
            set_up(&job, &queue);
            wick_vf alpha = job.color[WICK_COVERAGE].start + 0.5f * job.color[WICK_COVERAGE].growth;
            for (int lane = 0; lane < queue.count; lane++) {
                wick_mixing mixing = wick_begin_mixing(tile, batch->blend, wick_lane(&alpha, lane), matter_only);
                if (mixing == WICK_MIX_ADD && !image) {
                    paint(&job, lane, queue.windows[lane], WICK_MIX_ADD, false);
                } else if (mixing != WICK_MIX_NOTHING) {
                    paint_any(&job, lane, queue.windows[lane], mixing, image);
                }
            }
        }
    }
}

const wick_ribbon_kernels WICK_KERNEL(wick_ribbon_kernels) = {project, draw};
