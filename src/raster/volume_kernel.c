// Marching a tile's rays through a volume. No ray depends on those that share its vector: a sample that one of them
// could have skipped adds exactly nothing to it.
#include "draw/volume_light.h"
#include "raster/pieces.h"
#include "raster/veil.h"
#include "raster/volume.h"

// The rays that are marched where not every pixel's is: they include the first of the next tiles.
#define LATTICE_PITCH (WICK_TILE_WIDTH / 2 + 1)
#define LATTICE_SIZE (LATTICE_PITCH * (WICK_TILE_HEIGHT / 2 + 1) + WICK_MAX_LANES)

// Of a square of the lattice that is marched together.
#define PATCH 4

// Each step of a sample is one long chain. Taking several planes through it in turn lets the processor overlap them.
#define PLANES_AT_ONCE 8

#define COLUMN_BLOCKS (WICK_TILE_HEIGHT / WICK_BLOCK_HEIGHT)

typedef struct lattice {
    float values[LATTICE_SIZE][4]; // Those of wick_gathered, and padding.
} lattice;

typedef struct rays {
    wick_vf3 start, stride;
} rays;

WICK_INLINE wick_vf at_pixel(const float row[3], wick_vf x, wick_vf y)
{
    return x * row[0] + (y * row[1] + row[2]);
}

WICK_INLINE rays aim(const wick_volume_rays *all, wick_vf x, wick_vf y)
{
    return (rays){{at_pixel(all->start[0], x, y), at_pixel(all->start[1], x, y), at_pixel(all->start[2], x, y)},
                  {at_pixel(all->stride[0], x, y), at_pixel(all->stride[1], x, y), at_pixel(all->stride[2], x, y)}};
}

WICK_INLINE wick_vf3 place_on(const rays *ray, wick_vf plane)
{
    return (wick_vf3){ray->start.x + ray->stride.x * plane, ray->start.y + ray->stride.y * plane,
                      ray->start.z + ray->stride.z * plane};
}

WICK_INLINE wick_mask is_between(wick_vf place, int side)
{
    return wick_vf_at_most(wick_vf_all(0.0f), place) & wick_vf_less(place, wick_vf_all((float)side));
}

WICK_INLINE wick_gathered nothing(void)
{
    return (wick_gathered){wick_vf_all(0.0f), wick_vf_all(0.0f), wick_vf_all(1.0f)};
}

// A sample with neither flame nor smoke adds exactly nothing.
WICK_INLINE wick_mask holds_gas(const wick_volume *volume, const wick_vf gas[4])
{
    return wick_vf_less(wick_vf_all(1.0f), gas[WICK_VOLUME_FUEL]) |
           wick_vf_less(wick_vf_all(wick_volume_thinnest(volume)), gas[WICK_VOLUME_DENSITY]);
}

// Steps through the planes of a beam's runs.
typedef struct plane_cursor {
    uint64_t runs; // Bit 0 is the run that holds `next`.
    int next, run_end;
} plane_cursor;

// Returns how many it listed.
WICK_INLINE int take_planes(plane_cursor *cursor, int planes_per_bit, int planes[PLANES_AT_ONCE])
{
    int count = 0;
    while (cursor->runs && count < PLANES_AT_ONCE) {
        planes[count] = cursor->next;
        count += (int)(cursor->runs & 1U);
        cursor->next = cursor->runs & 1U ? cursor->next + 1 : cursor->run_end;
        if (cursor->next == cursor->run_end) {
            cursor->runs >>= 1;
            cursor->run_end += planes_per_bit;
        }
    }
    return count;
}

// `solids` are their distances.
WICK_NOINLINE static wick_gathered march(const wick_marched *marched, wick_vf x, wick_vf y, wick_vf solids,
                                         uint64_t runs)
{
    const wick_volume volume = *marched->volume;
    const rays ray = aim(&marched->rays, x, y);
    const wick_vf zero = wick_vf_all(0.0f);
    const wick_vf length =
        wick_vf_sqrt(ray.stride.x * ray.stride.x + ray.stride.y * ray.stride.y + ray.stride.z * ray.stride.z);
    const wick_vf end = (solids - marched->rays.first) / marched->rays.spacing + 0.5f;
    wick_vf phases[6], rates[6];
    for (int i = 0; i < 6; i++) {
        const float *wave = volume.waves[i];
        phases[i] = wick_screen_row(wave, ray.start);
        rates[i] = wick_screen_component((wick_vec3){wave[0], wave[1], wave[2]}, ray.stride);
    }
    wick_gathered sum = nothing();
    plane_cursor cursor = {runs, 0, marched->planes_per_bit};
    int planes[PLANES_AT_ONCE];
    for (int count; (count = take_planes(&cursor, marched->planes_per_bit, planes)) > 0;) {
        if (!wick_mask_bits(wick_vf_less(zero, wick_vf_clamp(end - (float)planes[0], 0.0f, 1.0f) * sum.clear))) {
            break;
        }
        wick_vf3 places[PLANES_AT_ONCE];
        wick_vf reaches[PLANES_AT_ONCE], gas[PLANES_AT_ONCE][4];
        for (int i = 0; i < count; i++) {
            const wick_vf plane = wick_vf_all((float)planes[i]);
            const wick_vf3 place = place_on(&ray, plane);
            const wick_mask inside = is_between(place.x, volume.width) & is_between(place.y, volume.height) &
                                     is_between(place.z, volume.depth);
            wick_vf turns[6];
            WICK_UNROLL
            for (int wave = 0; wave < 6; wave++) {
                turns[wave] = phases[wave] + rates[wave] * plane;
            }
            places[i] = wick_volume_displace(&volume, place, turns);
            reaches[i] = wick_vf_where(inside, length * wick_vf_clamp(end - plane, 0.0f, 1.0f));
        }
        wick_volume_taps taps[PLANES_AT_ONCE];
        for (int i = 0; i < count; i++) {
            wick_volume_find_taps(&volume, places[i], &taps[i]);
        }
        for (int i = 0; i < count; i++) {
            wick_volume_filter(&volume, &taps[i], false, gas[i]);
        }
        for (int i = 0; i < count; i++) {
            if (wick_mask_bits(holds_gas(&volume, gas[i]))) {
                wick_volume_gather(&volume, gas[i], reaches[i], false, &sum);
            }
        }
    }
    return sum;
}

// The pixels of a block, in the frame.
typedef struct block {
    wick_vf x, y;
    wick_vf solids; // Their distances.
} block;

WICK_INLINE block block_at(const wick_tile *tile, int column, int row)
{
    return (block){wick_block_columns(column) + ((float)tile->left + 0.5f),
                   wick_block_y(row) + ((float)tile->top + 0.5f),
                   tile->distances ? wick_solids_at(tile, row * WICK_TILE_WIDTH + column) : wick_vf_all(INFINITY)};
}

// Sets `sums` for `count` blocks, down from the one at `column` and `top`. As in march, each step takes them all in
// turn.
WICK_NOINLINE static void look_at_flat(const wick_marched *marched, const wick_tile *tile, int column, int top,
                                       int count, wick_gathered *sums)
{
    const wick_volume volume = *marched->volume;
    wick_vf3 places[COLUMN_BLOCKS];
    wick_mask shown[COLUMN_BLOCKS];
    for (int i = 0; i < count; i++) {
        const block pixels = block_at(tile, column, top + i * WICK_BLOCK_HEIGHT);
        const rays ray = aim(&marched->rays, pixels.x, pixels.y);
        const wick_vf plane = (0.5f - ray.start.z) / ray.stride.z;
        places[i] = place_on(&ray, plane);
        shown[i] = is_between(places[i].x, volume.width) & is_between(places[i].y, volume.height) &
                   wick_vf_at_most(wick_vf_all(marched->rays.nearest), plane) &
                   wick_shows_before(pixels.solids, marched->rays.first + plane * marched->rays.spacing);
    }
    for (int i = 0; i < count; i++) {
        wick_vf turns[6];
        WICK_UNROLL
        for (int wave = 0; wave < 6; wave++) {
            turns[wave] = wick_screen_row(volume.waves[wave], places[i]);
        }
        places[i] = wick_volume_displace(&volume, places[i], turns);
    }
    wick_volume_taps taps[COLUMN_BLOCKS];
    for (int i = 0; i < count; i++) {
        wick_volume_find_taps(&volume, places[i], &taps[i]);
    }
    wick_vf gas[COLUMN_BLOCKS][4];
    for (int i = 0; i < count; i++) {
        wick_volume_filter(&volume, &taps[i], true, gas[i]);
    }
    for (int i = 0; i < count; i++) {
        sums[i] = nothing();
        if (wick_mask_bits(shown[i] & holds_gas(&volume, gas[i]))) {
            wick_volume_gather(&volume, gas[i], wick_vf_where(shown[i], wick_vf_all(1.0f)), true, &sums[i]);
        }
    }
}

// The runs of the beam that holds a pixel of the frame.
static uint64_t runs_at(const wick_marched *marched, int x, int y)
{
    const wick_rectangle *all = &marched->squares;
    x = WICK_CLAMP(x / WICK_BEAM_SIZE, all->left, all->right - 1) - all->left;
    y = WICK_CLAMP(y / WICK_BEAM_SIZE, all->top, all->bottom - 1) - all->top;
    return marched->beams[(size_t)y * (size_t)(all->right - all->left) + (size_t)x];
}

// Points of the lattice that wait for a vector to fill.
typedef struct queue {
    int count;
    uint64_t runs;
    int at[WICK_LANES];
    float x[WICK_LANES], y[WICK_LANES];
} queue;

static void march_queue(const wick_marched *marched, queue *waiting, lattice *points)
{
    for (int i = waiting->count; i < WICK_LANES; i++) {
        waiting->x[i] = waiting->x[0];
        waiting->y[i] = waiting->y[0];
    }
    const wick_gathered sum =
        march(marched, wick_vf_load(waiting->x), wick_vf_load(waiting->y), wick_vf_all(INFINITY), waiting->runs);
    for (int i = 0; i < waiting->count; i++) {
        const float values[4] = {WICK_LANE(sum.glow, i), WICK_LANE(sum.sun, i), WICK_LANE(sum.clear, i)};
        memcpy(points->values[waiting->at[i]], values, sizeof values);
    }
    waiting->count = 0;
    waiting->runs = 0;
}

// Of the points from `part`'s left and top up to its right and bottom.
static void march_patch(const wick_marched *marched, const wick_tile *tile, wick_rectangle part, queue *waiting,
                        lattice *points)
{
    for (int row = part.top; row < part.bottom; row++) {
        for (int column = part.left; column < part.right; column++) {
            const int x = tile->left + column * marched->gap, y = tile->top + row * marched->gap;
            const int at = row * LATTICE_PITCH + column;
            const uint64_t runs = runs_at(marched, x, y);
            memcpy(points->values[at], (const float[4]){0, 0, 1}, sizeof points->values[at]);
            if (runs) {
                waiting->runs |= runs;
                waiting->at[waiting->count] = at;
                waiting->x[waiting->count] = (float)x + 0.5f;
                waiting->y[waiting->count] = (float)y + 0.5f;
                if (++waiting->count == WICK_LANES) {
                    march_queue(marched, waiting, points);
                }
            }
        }
    }
}

// Marches the points around the pixels of `window`.
static void march_lattice(const wick_marched *marched, const wick_tile *tile, wick_rectangle window, lattice *points)
{
    const int gap = marched->gap;
    const wick_rectangle all = {window.left / gap, window.top / gap, window.right / gap, window.bottom / gap};
    queue waiting = {0};
    for (int top = all.top; top < all.bottom; top += PATCH) {
        for (int left = all.left; left < all.right; left += PATCH) {
            march_patch(
                marched, tile,
                (wick_rectangle){left, top, WICK_MIN(left + PATCH, all.right), WICK_MIN(top + PATCH, all.bottom)},
                &waiting, points);
        }
    }
    march_patch(marched, tile, (wick_rectangle){all.right, all.top, all.right + 1, all.bottom}, &waiting, points);
    march_patch(marched, tile, (wick_rectangle){all.left, all.bottom, all.right + 1, all.bottom + 1}, &waiting, points);
    if (waiting.count > 0) {
        march_queue(marched, &waiting, points);
    }
}

WICK_INLINE wick_gathered mix_gathered(wick_gathered from, wick_gathered to, wick_vf share)
{
    return (wick_gathered){wick_mix(from.glow, to.glow, share), wick_mix(from.sun, to.sun, share),
                           wick_mix(from.clear, to.clear, share)};
}

WICK_INLINE wick_gathered gather_points(const float *row, const int32_t *places)
{
    wick_vu words[4];
    wick_vu_gather_quads((const uint32_t *)row, places, words);
    return (wick_gathered){wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2])};
}

// Sets `lines` to the lattice's rows around the window, at the columns of one block.
static void interpolate_across(const lattice *points, int gap, wick_rectangle window, int column, wick_gathered *lines)
{
    const wick_vf x = wick_block_columns(column) * (1.0f / (float)gap);
    const wick_vi left = wick_vf_to_int(x);
    int32_t places[WICK_LANES];
    wick_vi_store(places, left * 4);
    for (int row = window.top / gap, last = window.bottom / gap; row <= last; row++) {
        lines[row] =
            mix_gathered(gather_points(points->values[row * LATTICE_PITCH], places),
                         gather_points(points->values[row * LATTICE_PITCH + 1], places), x - wick_vi_to_float(left));
    }
}

// The distance beyond which a solid hides none of the runs.
static float far_end(const wick_marched *marched, uint64_t runs)
{
    int count = 0;
    for (; runs; runs >>= 1) {
        count += marched->planes_per_bit;
    }
    return marched->rays.first + (float)count * marched->rays.spacing;
}

static wick_gathered look_at(const wick_marched *marched, const wick_tile *tile, const wick_gathered *lines, int column,
                             int row)
{
    const block pixels = block_at(tile, column, row);
    const uint64_t runs = runs_at(marched, tile->left + column, tile->top + row);
    if (!runs || marched->gap == 1) {
        return runs ? march(marched, pixels.x, pixels.y, pixels.solids, runs) : nothing();
    }
    const float per_gap = 1.0f / (float)marched->gap;
    const int line = (int)((float)row * per_gap);
    const wick_gathered whole = mix_gathered(lines[line], lines[line + 1], wick_block_y(row) * per_gap - (float)line);
    const wick_mask cut = wick_vf_less(pixels.solids, wick_vf_all(tile->distances ? far_end(marched, runs) : 0.0f));
    if (!wick_mask_bits(cut)) {
        return whole;
    }
    const wick_gathered part = march(marched, pixels.x, pixels.y, pixels.solids, runs);
    return (wick_gathered){wick_vf_select(cut, part.glow, whole.glow), wick_vf_select(cut, part.sun, whole.sun),
                           wick_vf_select(cut, part.clear, whole.clear)};
}

static void paint(const wick_volume *volume, wick_gathered sum, wick_tile *tile, ptrdiff_t at, bool matter_only)
{
    const wick_vf zero = wick_vf_all(0.0f);
    const bool glows = !matter_only && wick_mask_bits(wick_vf_less(zero, sum.glow));
    const bool covers = wick_mask_bits(wick_vf_less(sum.clear, wick_vf_all(1.0f)));
    if (!glows && !covers) {
        return;
    }
    wick_vf color[WICK_PLANE_COUNT];
    wick_volume_matter(volume, sum, color);
    const wick_mask hides = wick_vf_less(zero, color[WICK_COVERAGE]);
    for (int plane = 0; plane < WICK_COVERAGE; plane++) {
        color[plane] = wick_vf_where(hides, wick_vf_max(color[plane], wick_vf_all(WICK_DARKEST_MATTER)));
    }
    if (glows) {
        wick_volume_add_fire(volume, sum.glow, color);
        tile->glows = true;
    }
    wick_tile_light(tile);
    if (covers) {
        wick_tile_cover(tile);
    }
    wick_blend_block(tile, at, color, covers);
}

static bool meets_gas(const wick_marched *marched, const wick_tile *tile, wick_rectangle window)
{
    uint64_t runs = 0;
    for (int y = window.top; y < window.bottom; y += WICK_BEAM_SIZE) {
        for (int x = window.left; x < window.right; x += WICK_BEAM_SIZE) {
            runs |= runs_at(marched, tile->left + x, tile->top + y);
        }
    }
    return runs;
}

static void draw(const wick_marched *marched, wick_tile *tile, bool matter_only)
{
    const wick_rectangle *pixels = &marched->pixels;
    if (!wick_rectangle_meets_tile(*pixels, tile)) {
        return;
    }
    // Whole beams.
    const wick_rectangle window = {
        WICK_MAX(pixels->left - tile->left, 0) & -WICK_BEAM_SIZE,
        WICK_MAX(pixels->top - tile->top, 0) & -WICK_BEAM_SIZE,
        WICK_ROUND_UP(WICK_MIN(pixels->right - tile->left, WICK_TILE_WIDTH), WICK_BEAM_SIZE),
        WICK_ROUND_UP(WICK_MIN(pixels->bottom - tile->top, WICK_TILE_HEIGHT), WICK_BEAM_SIZE)};
    if (marched->volume->depth > 1 && !meets_gas(marched, tile, window)) {
        return;
    }
    lattice points;
    if (marched->gap > 1) {
        march_lattice(marched, tile, window, &points);
    }
    for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
        wick_gathered lines[WICK_TILE_HEIGHT / 2 + 1];
        if (marched->gap > 1) {
            interpolate_across(&points, marched->gap, window, column, lines);
        }
        const int count = (window.bottom - window.top) / WICK_BLOCK_HEIGHT;
        wick_gathered sums[COLUMN_BLOCKS];
        if (marched->volume->depth == 1) {
            look_at_flat(marched, tile, column, window.top, count, sums);
        } else {
            for (int i = 0; i < count; i++) {
                sums[i] = look_at(marched, tile, lines, column, window.top + i * WICK_BLOCK_HEIGHT);
            }
        }
        for (int i = 0; i < count; i++) {
            paint(marched->volume, sums[i], tile, (window.top + i * WICK_BLOCK_HEIGHT) * WICK_TILE_WIDTH + column,
                  matter_only);
        }
    }
}

const wick_volume_kernels WICK_KERNEL(wick_volume_kernels) = {draw};
