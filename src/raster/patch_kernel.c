// Patches: sprites on any plane. A patch spans its center ± `across` ± `along`, and each pixel finds its place on that.
#include "raster/blend.h"
#include "raster/footprint.h"
#include "raster/paint_soft.h"
#include "raster/pieces.h"

#define MOST_SAMPLES 8.0f

// Pixels whose depths differ by at most this share see so nearly the same amount of a texture that they share a
// footprint.
#define EVEN_DEPTH 0.06f

// The least half-width of a patch on the screen. At this one a soft patch has the same total wherever it lies.
#define THINNEST_SOFT 1.54f
#define THINNEST_IMAGE 1.0f

// What a record's own words hold.
enum {
    ALONG_X,
    ALONG_Y,
    ALONG_W,
    GAIN,
    FRAME,
    DISTANCE,        // Of the center.
    DISTANCE_ACROSS, // How much it grows to the middle of an edge.
    DISTANCE_ALONG,
    HARDNESS = DISTANCE_ACROSS // For one that faces the camera, which has one distance.
};

static bool lies_on_plane(const wick_batch *batch)
{
    return batch->oriented && wick_texture_get_type(batch->texture) != WICK_TEXTURE_POINT;
}

static wick_vf3 find_along(const wick_records *patches)
{
    return (wick_vf3){patches->own[ALONG_X], patches->own[ALONG_Y], patches->own[ALONG_W]};
}

WICK_INLINE wick_vf3 step_in_plane(const wick_batch *batch, wick_vf right, wick_vf up)
{
    return (wick_vf3){right * batch->right.x + up * batch->up.x, right * batch->right.y + up * batch->up.y,
                      right * batch->right.z + up * batch->up.z};
}

// Returns which have a size.
WICK_INLINE wick_mask lay_on_plane(const wick_screen *screen, const wick_batch *batch, size_t first,
                                   wick_records *patches, wick_vf3 *along)
{
    const wick_vf half_width = wick_vf_load(batch->size + first) * 0.5f;
    const wick_vf half_height = batch->height ? wick_vf_load(batch->height + first) * 0.5f : half_width;
    wick_vf cosine = wick_vf_all(1.0f), sine = wick_vf_all(0.0f);
    if (batch->rotation) {
        cosine = wick_cos(wick_vf_load(batch->rotation + first));
        sine = wick_sin(wick_vf_load(batch->rotation + first));
    }
    patches->center = wick_corner_at(screen, wick_load_vectors(batch->x, batch->y, batch->z, first));
    wick_vf3 to_right = step_in_plane(batch, cosine * half_width, sine * half_width);
    wick_vf3 to_top = step_in_plane(batch, -(sine * half_height), cosine * half_height);
    patches->across = wick_corner_step(screen, to_right);
    *along = wick_corner_step(screen, to_top);
    if (screen->has_solids) {
        patches->own[DISTANCE] = wick_center_distances(screen, batch, first);
        patches->own[DISTANCE_ACROSS] = wick_distance_step(screen, to_right);
        patches->own[DISTANCE_ALONG] = wick_distance_step(screen, to_top);
    }
    return wick_vf_less(wick_vf_all(0.0f), half_width) & wick_vf_less(wick_vf_all(0.0f), half_height);
}

WICK_INLINE wick_mask face_camera(const wick_screen *screen, const wick_batch *batch, size_t first,
                                  wick_records *patches, wick_vf3 *along)
{
    wick_ellipses sprites = wick_project_sprites(screen, batch, first);
    const wick_vf zero = wick_vf_all(0.0f), w = wick_vf_all(WICK_MAX(2.0f * screen->near_w, 1.0f));
    if (wick_texture_get_type(batch->texture) == WICK_TEXTURE_POINT) {
        sprites.across_x = sprites.along_y = wick_vf_all(sqrtf(1.0f / WICK_SOFT_TOTAL));
        sprites.across_y = sprites.along_x = zero;
    }
    patches->center = (wick_vf3){sprites.x * w, sprites.y * w, w};
    patches->across = (wick_vf3){sprites.across_x * w, sprites.across_y * w, zero};
    *along = (wick_vf3){sprites.along_x * w, sprites.along_y * w, zero};
    if (screen->has_solids) {
        patches->own[DISTANCE] = wick_center_distances(screen, batch, first);
        patches->own[HARDNESS] = wick_hardness_of(wick_vf_load(batch->size + first));
    }
    return sprites.visible;
}

// Adds `longer` times its part along the unit vector (x, y), and `wider` times the rest, to a step whose image is
// `seen`.
WICK_INLINE void stretch_step(wick_vf3 *step, wick_vf3 seen, wick_vf x, wick_vf y, wick_vf longer, wick_vf wider,
                              wick_mask which)
{
    wick_vf lengthwise = (seen.x * x + seen.y * y) * longer, sideways = (seen.y * x - seen.x * y) * wider;
    step->x += wick_vf_where(which, lengthwise * x - sideways * y);
    step->y += wick_vf_where(which, lengthwise * y + sideways * x);
}

// Makes patches at least `least` pixels in half-width every way, and returns the factor that keeps their total.
// Those whose depth varies much are left alone, as they may be thin at their center and wide elsewhere.
WICK_INLINE wick_vf widen(wick_vf3 center, wick_vf3 *across, wick_vf3 *along, float least)
{
    const wick_vf one = wick_vf_all(1.0f), nearness = 1.0f / center.z;
    wick_vf x = center.x * nearness, y = center.y * nearness;
    wick_vf3 a = {(across->x - x * across->z) * nearness, (across->y - y * across->z) * nearness, one};
    wick_vf3 b = {(along->x - x * along->z) * nearness, (along->y - y * along->z) * nearness, one};

    // The half-axes of the ellipse that a and b span, and the direction of the longer.
    wick_vf xx = a.x * a.x + b.x * b.x, yy = a.y * a.y + b.y * b.y, xy = a.x * a.y + b.x * b.y, lean = 0.5f * (xx - yy);
    wick_vf spread = wick_vf_sqrt(lean * lean + xy * xy), major = wick_vf_sqrt(0.5f * (xx + yy) + spread);
    wick_vf minor = wick_vf_abs(a.x * b.y - a.y * b.x) / major, most = spread + wick_vf_abs(lean) + 0x1p-50f;
    wick_mask flat = wick_vf_less(yy, xx);
    wick_vf to_unit = 1.0f / wick_vf_sqrt(most * most + xy * xy);
    wick_vf major_x = wick_vf_select(flat, most, xy) * to_unit, major_y = wick_vf_select(flat, xy, most) * to_unit;

    wick_vf target = least * wick_smoothstep(0.6f, 0.3f, (wick_vf_abs(across->z) + wick_vf_abs(along->z)) * nearness);
    wick_mask thin = wick_vf_less(wick_vf_all(0.0f), center.z) & wick_vf_less(minor, target);
    wick_vf longer = wick_vf_max(target / major, one), wider = target / minor;
    stretch_step(across, a, major_x, major_y, (longer - 1.0f) * center.z, (wider - 1.0f) * center.z, thin);
    stretch_step(along, b, major_x, major_y, (longer - 1.0f) * center.z, (wider - 1.0f) * center.z, thin);
    // Seen edge on, a patch has no area that floats could tell from 0.
    wick_mask has_area = wick_vf_less(major * 0x1p-18f + WICK_SMALLEST_RADIUS, minor);
    return wick_vf_select(thin, wick_vf_where(has_area, 1.0f / (longer * wider)), one);
}

static void project(const wick_slice *slice, const wick_screen *screen)
{
    const wick_batch *batch = slice->batch;
    const wick_texture_type type = wick_texture_get_type(batch->texture);
    const bool on_plane = lies_on_plane(batch);
    for (int i = 0; i < slice->count; i += WICK_LANES) {
        size_t first = slice->first + i;
        wick_records patches = {0};
        wick_vf3 along;
        wick_mask shown = on_plane ? lay_on_plane(screen, batch, first, &patches, &along)
                                   : face_camera(screen, batch, first, &patches, &along);
        patches.own[GAIN] =
            widen(patches.center, &patches.across, &along, type == WICK_TEXTURE_IMAGE ? THINNEST_IMAGE : THINNEST_SOFT);
        patches.own[ALONG_X] = along.x;
        patches.own[ALONG_Y] = along.y;
        patches.own[ALONG_W] = along.z;
        patches.own[FRAME] = batch->frame ? wick_vf_load(batch->frame + first) : wick_vf_all(0.0f);
        wick_vu_load_pairs(batch->color + 4 * first, &patches.red_green, &patches.blue_alpha);
        wick_store_records(slice, i, &patches);

        wick_vf3 top = wick_corner_moved(patches.center, along, 1),
                 bottom = wick_corner_moved(patches.center, along, -1);
        const wick_vf3 corners[4] = {
            wick_corner_moved(top, patches.across, -1), wick_corner_moved(top, patches.across, 1),
            wick_corner_moved(bottom, patches.across, -1), wick_corner_moved(bottom, patches.across, 1)};
        wick_store_boxes(slice, screen, i, shown & wick_vf_less(wick_vf_all(0.0f), patches.own[GAIN]), corners, 4,
                         type == WICK_TEXTURE_IMAGE ? 0.72f : 0.0f);
    }
}

// A vector of patches in a tile. A pixel's place on one, from -1 to 1, is its first two weights over the third.
typedef struct painting {
    wick_facets frames;
    wick_vf color[WICK_PLANE_COUNT];
    wick_vf frame;
    wick_vf distance, distance_across, distance_along, hardness;
    bool on_plane;
    wick_sampler sampler;
    wick_tile *tile;
    float near_w;
    int frame_count;
} painting;

// One patch at a block of pixels.
typedef struct view {
    wick_mask in_front;
    wick_vf right, up, per_depth;
} view;

WICK_INLINE view look_at(const painting *job, int lane, wick_vf x, wick_vf y)
{
    wick_vf weights[3];
    (void)wick_weigh_corners(&job->frames, lane, x, y, weights);
    wick_vf per_depth = 1.0f / weights[2];
    return (view){wick_vf_at_most(wick_vf_all(job->near_w), per_depth * wick_lane(&job->frames.volume, lane)),
                  weights[0] * per_depth, weights[1] * per_depth, per_depth};
}

// How much of the patch the tile's solids let through.
WICK_INLINE wick_vf unhidden(const painting *job, int lane, ptrdiff_t at, const view *seen)
{
    const float center = wick_lane(&job->distance, lane);
    if (!job->on_plane) {
        return wick_veil_at(job->tile, at, (wick_veil){center, wick_lane(&job->hardness, lane)});
    }
    wick_vf distance = center + (seen->right * wick_lane(&job->distance_across, lane) +
                                 seen->up * wick_lane(&job->distance_along, lane));
    return wick_vf_where(wick_shows_before(wick_solids_at(job->tile, at), distance), wick_vf_all(1.0f));
}

WICK_NOINLINE static void paint_soft(const painting *job, int lane, wick_rectangle window, wick_mixing mixing)
{
    const wick_color tint = wick_lane_color(job->color, lane);
    for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
        for (int row = window.top; row < window.bottom; row += WICK_BLOCK_HEIGHT) {
            view seen = look_at(job, lane, wick_block_columns(column), wick_block_y(row));
            wick_vf inside = wick_one_less_square(seen.right) - seen.up * seen.up;
            wick_vf weight = wick_vf_where(seen.in_front, wick_soft_profile(inside));
            if (job->tile->distances) {
                weight *= unhidden(job, lane, row * WICK_TILE_WIDTH + column, &seen);
            }
            if (wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), weight))) {
                const wick_vf color[4] = {weight * tint.r, weight * tint.g, weight * tint.b, weight * tint.a};
                wick_mix_block(job->tile, row * WICK_TILE_WIDTH + column, color, mixing);
            }
        }
    }
}

// How a pixel's place on the texture changes to the next pixel's.
typedef struct steps {
    wick_uv per_x, per_y;
} steps;

WICK_INLINE steps find_steps(const painting *job, int lane, view seen)
{
    const wick_slopes right = wick_slopes_of(&job->frames.weights[0], lane),
                      up = wick_slopes_of(&job->frames.weights[1], lane),
                      depth = wick_slopes_of(&job->frames.weights[2], lane);
    const wick_vf half = 0.5f * seen.per_depth;
    return (steps){{(right.per_x - seen.right * depth.per_x) * half, (seen.up * depth.per_x - up.per_x) * half},
                   {(right.per_y - seen.right * depth.per_y) * half, (seen.up * depth.per_y - up.per_y) * half}};
}

WICK_NOINLINE static void find_footprint(wick_footprint *footprint, const wick_sampler *sampler, const steps *sides)
{
    wick_find_footprint(footprint, sampler, sides->per_x, sides->per_y, MOST_SAMPLES);
}

// How many rows of the window are so alike in depth that one footprint serves them all. 0 if not even a block's are.
static int count_even_rows(const painting *job, int lane, wick_rectangle window)
{
    const wick_slopes *depth = &job->frames.weights[2];
    const float per_x = wick_lane(&depth->per_x, lane), per_y = wick_lane(&depth->per_y, lane);
    const float least = wick_lane(&depth->first, lane) + per_x * (float)(per_x < 0.0f ? window.right : window.left) +
                        per_y * (float)(per_y < 0.0f ? window.bottom : window.top);
    const float room = EVEN_DEPTH * least - fabsf(per_x) * (float)(window.right - window.left);
    int rows = WICK_TILE_HEIGHT;
    while (rows >= WICK_MAX_BLOCK_HEIGHT && !(fabsf(per_y) * (float)rows <= room)) {
        rows /= 2;
    }
    return rows >= WICK_MAX_BLOCK_HEIGHT ? rows : 0;
}

typedef struct shown_block {
    view seen;
    wick_mask shown;
    int at;
} shown_block;

// With `even`, all of the window has the footprint of its middle.
static void paint_image_rows(const painting *job, int lane, wick_rectangle window, wick_mixing mixing,
                             const wick_frame_pair *frames, const wick_sampler *sampler, bool even)
{
    const wick_color tint = wick_lane_color(job->color, lane);
    steps sides = find_steps(job, lane,
                             look_at(job, lane, wick_vf_all(0.5f * (float)(window.left + window.right - 1)),
                                     wick_vf_all(0.5f * (float)(window.top + window.bottom - 1))));
    wick_footprint footprint;
    if (even) {
        find_footprint(&footprint, sampler, &sides);
    }
    for (int row = window.top; row < window.bottom; row += WICK_BLOCK_HEIGHT) {
        // Listing a row's blocks first keeps the processor from waiting on each one's division.
        shown_block blocks[WICK_TILE_WIDTH / WICK_BLOCK_WIDTH], *end = blocks;
        for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
            const view seen = look_at(job, lane, wick_block_columns(column), wick_block_y(row));
            if (!even) {
                sides = find_steps(job, lane, seen);
            }
            const wick_vf reach_u = 1.0f + wick_vf_abs(sides.per_x.u) + wick_vf_abs(sides.per_y.u);
            const wick_vf reach_v = 1.0f + wick_vf_abs(sides.per_x.v) + wick_vf_abs(sides.per_y.v);
            const wick_mask shown = seen.in_front & wick_vf_less(wick_vf_abs(seen.right), reach_u) &
                                    wick_vf_less(wick_vf_abs(seen.up), reach_v);
            *end = (shown_block){seen, shown, row * WICK_TILE_WIDTH + column};
            end += wick_mask_bits(shown) != 0;
        }
        for (const shown_block *block = blocks; block < end; block++) {
            if (!even) {
                sides = find_steps(job, lane, block->seen);
                find_footprint(&footprint, sampler, &sides);
            }
            wick_vf texel[4];
            wick_sample_footprint(frames, &footprint,
                                  (wick_uv){0.5f + 0.5f * block->seen.right, 0.5f - 0.5f * block->seen.up}, true,
                                  block->shown, texel);
            if (job->tile->distances) {
                wick_vf share = unhidden(job, lane, block->at, &block->seen);
                WICK_UNROLL
                for (int plane = 0; plane < 4; plane++) {
                    texel[plane] *= share;
                }
            }
            const wick_vf color[4] = {texel[0] * tint.r, texel[1] * tint.g, texel[2] * tint.b, texel[3] * tint.a};
            wick_mix_block(job->tile, block->at, color, mixing);
        }
    }
}

WICK_NOINLINE static void paint_image(const painting *job, int lane, wick_rectangle window, wick_mixing mixing)
{
    const wick_frame_pair frames =
        wick_find_frames(job->sampler.mipmaps, job->frame_count, wick_lane(&job->frame, lane));
    wick_sampler own;
    const wick_sampler *sampler = &job->sampler;
    if (frames.first->uneven) {
        wick_set_up_sampler(&own, frames.first);
        sampler = &own;
    }
    const int even_rows = count_even_rows(job, lane, window);
    for (wick_rectangle band = window; band.top < window.bottom; band.top = band.bottom) {
        band.bottom = even_rows ? WICK_MIN(band.top + even_rows, window.bottom) : window.bottom;
        paint_image_rows(job, lane, band, mixing, &frames, sampler, even_rows > 0);
    }
}

static void set_up(painting *job, const wick_piece_queue *queue)
{
    wick_records patches = wick_gather_records(queue->slice, 0, queue->places);
    wick_set_up_triangles(&job->frames, wick_corner_in_tile(patches.across, job->tile),
                          wick_corner_in_tile(find_along(&patches), job->tile),
                          wick_corner_in_tile(patches.center, job->tile));
    wick_unpack_colors(patches.red_green, patches.blue_alpha, job->color);
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        job->color[plane] *= patches.own[GAIN];
    }
    job->frame = patches.own[FRAME];
    job->distance = patches.own[DISTANCE];
    job->distance_across = patches.own[DISTANCE_ACROSS];
    job->distance_along = patches.own[DISTANCE_ALONG];
    job->hardness = patches.own[HARDNESS];
}

static void draw(const wick_binned_batch *binned, const wick_screen *screen, wick_tile *tile, bool matter_only)
{
    const wick_batch *batch = binned->slices->batch;
    const bool image = wick_texture_get_type(batch->texture) == WICK_TEXTURE_IMAGE;
    painting job;
    job.tile = tile;
    job.on_plane = lies_on_plane(batch);
    job.near_w = wick_nearest_w(screen);
    job.frame_count = wick_texture_frames(batch->texture).count;
    wick_set_up_sampler(&job.sampler, wick_texture_mipmaps_for(batch->texture, screen->encoded));
    for (size_t i = 0; i < binned->slice_count; i++) {
        wick_piece_queue queue;
        for (wick_start_pieces(&queue, &binned->slices[i], tile); wick_take_pieces(&queue, tile);) {
            set_up(&job, &queue);
            for (int lane = 0; lane < queue.count; lane++) {
                wick_mixing mixing =
                    wick_begin_mixing(tile, batch->blend, wick_lane(&job.color[WICK_COVERAGE], lane), matter_only);
                if (mixing != WICK_MIX_NOTHING) {
                    (image ? paint_image : paint_soft)(&job, lane, queue.windows[lane], mixing);
                }
            }
        }
    }
}

const wick_patch_kernels WICK_KERNEL(wick_patch_kernels) = {project, draw};
