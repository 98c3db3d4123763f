#include "particles/coloring.h"
#include "particles/thinning.h"

// A sprite that only faces its velocity is stretched by this share of its size, which is too little to see.
#define POINTER_LENGTH 0x1p-6f

static size_t count(const wick_particles *layer, const wick_block *block, const wick_instant *instant)
{
    wick_sieve sieve;
    wick_sieve_place(&sieve, layer, block, 0, block->count, instant);
    const wick_census census = wick_census_of(&sieve);
    size_t alive = 0;
    for (int i = 0; i < block->count; i += WICK_LANES) {
        alive += (size_t)wick_count_lanes(wick_first_bits(wick_census_at(&census, i).alive, block->count - i));
    }
    return alive;
}

WICK_INLINE wick_vector_output unscaled(float *x, float *y, float *z)
{
    return (wick_vector_output){{x, y, z}, {1, 1, 1}, {0, 0, 0}};
}

static void read_bits(const wick_sieve *sieve, wick_column column, uint32_t *to)
{
    wick_dense room;
    const float *values = wick_sieve_values(sieve, column, &room);
    for (int i = 0; i < sieve->count; i += WICK_LANES) {
        wick_vu_store(to + i, wick_vf_bits(wick_optional(values, i)));
    }
}

static void read(const wick_particles *layer, const wick_block *block, int first, const wick_instant *instant,
                 wick_points *points)
{
    wick_sieve sieve;
    wick_sieve_fill(&sieve, layer, block, first, WICK_POINT_COUNT, instant);
    points->count = sieve.count;
    float(*to)[WICK_POINT_COUNT] = points->values;
    wick_write_positions(&sieve, unscaled(to[WICK_POINT_X], to[WICK_POINT_Y], to[WICK_POINT_Z]));
    wick_write_velocities(&sieve, unscaled(to[WICK_POINT_VX], to[WICK_POINT_VY], to[WICK_POINT_VZ]));
    wick_write_ages(&sieve, to[WICK_POINT_AGE]);
    wick_write_scaled(&sieve, WICK_COLUMN_LIFE, 1, to[WICK_POINT_LIFE]);
    wick_write_scaled(&sieve, WICK_COLUMN_TEMPERATURE, 1, to[WICK_POINT_TEMPERATURE]);
    wick_write_sizes(&sieve, 1, to[WICK_POINT_SIZE]);
    wick_write_rotations(&sieve, to[WICK_POINT_ROTATION]);
    read_bits(&sieve, WICK_COLUMN_ID, points->ids);
    read_bits(&sieve, WICK_COLUMN_KEY, points->keys);

    wick_tint_rooms rooms;
    wick_tint tint = wick_tint_for(&sieve, &rooms, false, false);
    for (int i = 0; i < sieve.count; i += WICK_LANES) {
        wick_vcolor color = wick_tint_at(&tint, i);
        wick_vf_store(to[WICK_POINT_RED] + i, wick_positive(color.r));
        wick_vf_store(to[WICK_POINT_GREEN] + i, wick_positive(color.g));
        wick_vf_store(to[WICK_POINT_BLUE] + i, wick_positive(color.b));
        wick_vf_store(to[WICK_POINT_ALPHA] + i, wick_positive(color.a));
        wick_vf_store(to[WICK_POINT_INTENSITY] + i,
                      wick_times_own(wick_vf_all(tint.intensity.shared), &tint.intensity, i));
    }
}

static void transform(const wick_transform *by, bool points, float *x, float *y, float *z, int count)
{
    wick_vf3 shift = wick_vf3_all(points ? by->shift : (wick_vec3){0});
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vf3 moved = wick_vf3_step(shift, wick_vf3_all(by->axes[0]), wick_vf_load(x + i));
        moved = wick_vf3_step(moved, wick_vf3_all(by->axes[1]), wick_vf_load(y + i));
        moved = wick_vf3_step(moved, wick_vf3_all(by->axes[2]), wick_vf_load(z + i));
        wick_vf_store(x + i, moved.x);
        wick_vf_store(y + i, moved.y);
        wick_vf_store(z + i, moved.z);
    }
}

// How each sprite makes up for those that were thinned out: by a factor on its alpha, and one on its lengths.
typedef struct amends {
    wick_dense gains, growths;
} amends;

static WICK_NOINLINE void find_amends(const wick_sieve *sieve, amends *found)
{
    const float *weights = wick_sieve_values(sieve, WICK_COLUMN_WEIGHT, &found->gains);
    float most_gain = wick_most_gain(wick_particles_settings(sieve->layer));
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf weight = wick_vf_load(weights + i), area = wick_vf_clamp(weight / most_gain, 1, WICK_MOST_AREA);
        wick_vf_store(found->gains.values + i, weight / area);
        wick_vf_store(found->growths.values + i, wick_vf_sqrt(area));
    }
}

static void multiply(float *values, const float *factors, int count)
{
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vf_store(values + i, wick_vf_load(values + i) * wick_vf_load(factors + i));
    }
}

static WICK_NOINLINE void write_both_sides(const wick_sieve *sieve, float scale, float *widths, float *heights)
{
    if (wick_sieve_has(sieve, WICK_TRAIT_OBLONG)) {
        wick_write_sides(sieve, scale, widths, heights);
    } else {
        wick_write_sizes(sieve, scale, widths);
        memcpy(heights, widths, WICK_ROUND_UP((size_t)sieve->count, WICK_LANES) * sizeof *heights);
    }
}

// How far from its center each sprite can reach, however it is turned.
static void find_reach(const wick_sieve *sieve, float *reach)
{
    wick_dense heights;
    write_both_sides(sieve, 0.7072f, reach, heights.values);
    for (int i = 0; i < sieve->count; i += WICK_LANES) {
        wick_vf_store(reach + i, wick_vf_max(wick_vf_load(reach + i), wick_vf_load(heights.values + i)));
    }
    float stretch = wick_particles_settings(sieve->layer)->stretch;
    if (stretch > 0) {
        wick_dense x, y, z;
        wick_write_streaks(sieve, unscaled(x.values, y.values, z.values));
        for (int i = 0; i < sieve->count; i += WICK_LANES) {
            wick_vf speed = wick_vf_abs(wick_vf_load(x.values + i)) + wick_vf_abs(wick_vf_load(y.values + i)) +
                            wick_vf_abs(wick_vf_load(z.values + i));
            wick_vf_store(reach + i, wick_vf_load(reach + i) + speed * (0.5f * stretch));
        }
    }
    if (wick_is_weighted(sieve->layer)) {
        amends thinned;
        find_amends(sieve, &thinned);
        multiply(reach, thinned.growths.values, sieve->count);
    }
}

static void widen(const float *centers, const float *reach, int count, float *low, float *high)
{
    wick_vf least = wick_vf_all(*low), most = wick_vf_all(*high);
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_mask used = wick_mask_first(count - i);
        wick_vf center = wick_vf_load(centers + i), radius = wick_vf_load(reach + i);
        least = wick_vf_min(wick_vf_select(used, center - radius, wick_vf_all(INFINITY)), least);
        most = wick_vf_max(wick_vf_select(used, center + radius, wick_vf_all(-INFINITY)), most);
    }
    for (int lane = 0; lane < WICK_LANES; lane++) {
        *low = WICK_MIN(*low, WICK_LANE(least, lane));
        *high = WICK_MAX(*high, WICK_LANE(most, lane));
    }
}

static void bound(const wick_particles *layer, const wick_block *block, const wick_instant *instant, wick_box *box)
{
    for (int first = 0; first < block->count; first += WICK_CHUNK) {
        wick_sieve sieve;
        wick_dense x, y, z, reach;
        wick_sieve_fill(&sieve, layer, block, first, WICK_CHUNK, instant);
        wick_write_positions(&sieve, unscaled(x.values, y.values, z.values));
        find_reach(&sieve, reach.values);
        widen(x.values, reach.values, sieve.count, &box->low.x, &box->high.x);
        widen(y.values, reach.values, sieve.count, &box->low.y, &box->high.y);
        widen(z.values, reach.values, sieve.count, &box->low.z, &box->high.z);
    }
}

// `x`, `y`, `z` and `origin` are on the host's axes.
WICK_INLINE wick_vector_output hosted(wick_axes axes, float scale, wick_vec3 origin, float *x, float *y, float *z)
{
    return (wick_vector_output){{x, axes.swapped ? z : y, axes.swapped ? y : z},
                                {scale, scale * axes.sign_y, scale * axes.sign_z},
                                {origin.x, axes.swapped ? origin.z : origin.y, axes.swapped ? origin.y : origin.z}};
}

static WICK_NOINLINE void pack_streaks(const wick_sieve *sieve, const wick_packing *packing, const float *growths,
                                       const wick_sprite_output *out, size_t at)
{
    float stretch = wick_particles_settings(sieve->layer)->stretch;
    float *x = out->stretch_x + at, *y = out->stretch_y + at, *z = out->stretch_z + at;
    float scale = stretch > 0 ? packing->placement->scale * stretch : 1;
    wick_write_streaks(sieve, hosted(packing->placement->axes, scale, (wick_vec3){0}, x, y, z));
    if (packing->local) {
        transform(&packing->to_host, false, x, y, z, sieve->count);
    }
    wick_dense pointers;
    if (stretch == 0) {
        for (int i = 0; i < sieve->count; i += WICK_LANES) {
            wick_vf sum =
                wick_vf_abs(wick_vf_load(x + i)) + wick_vf_abs(wick_vf_load(y + i)) + wick_vf_abs(wick_vf_load(z + i));
            wick_vf_store(pointers.values + i, wick_vf_load(out->size + at + i) * POINTER_LENGTH / (sum + 1e-12f));
        }
    }
    const float *factors = stretch == 0 ? pointers.values : growths;
    if (factors) {
        multiply(x, factors, sieve->count);
        multiply(y, factors, sieve->count);
        multiply(z, factors, sieve->count);
    }
}

static WICK_NOINLINE void pack_frames(const wick_sieve *sieve, float *to)
{
    wick_write_frames(sieve, to);
}

// With `straight`, size and color each follow one line from age 0 to 1, which cannot round to below 0.
WICK_INLINE size_t write_plain(const wick_sieve *sieve, const wick_packing *packing, wick_curve_reader size,
                               wick_tint tint, bool covers, bool straight, const wick_sprite_output *out, size_t at)
{
    const wick_instant *instant = sieve->instant;
    const wick_placement *placement = packing->placement;
    const wick_vector_output places =
        hosted(placement->axes, placement->scale, packing->origin, out->x, out->y, out->z);
    wick_column_sum sums[3];
    wick_vector_sums(sieve, WICK_COLUMN_X, instant->along, instant->coast, instant->shift, &places, sums);
    if (straight) {
        size.end = size.later;
        tint.gradient.end = tint.gradient.later;
        tint.fades = false;
    }
    float *sizes = out->size;
    uint16_t *colors = out->color;
    const wick_census census = wick_census_of(sieve);
    // Taken one vector early, as all else waits for its division.
    wick_tally next = wick_census_at(&census, 0);
    for (ptrdiff_t i = 0, slots = sieve->slots; i < slots; i += WICK_LANES) {
        wick_squeeze squeeze = wick_squeeze_for_bits(wick_first_bits(next.alive, slots - i));
        wick_vf share = wick_vf_squeeze(squeeze, next.shares);
        next = wick_census_at(&census, i + WICK_LANES);
        for (int axis = 0; axis < 3; axis++) {
            wick_vf_store(places.to[axis] + at, wick_vf_squeeze(squeeze, wick_column_sum_at(&sums[axis], i)));
        }
        wick_vf width = wick_curve_at(&size, share);
        wick_vf_store(sizes + at, straight ? width : wick_positive(width));
        wick_vcolor color = premultiplied(&tint, share, NULL, covers, straight, 0);
        wick_vf_store_half_quads(colors + 4 * at, color.r, color.g, color.b, color.a);
        at += (size_t)squeeze.count;
    }
    return at;
}

// For sprites whose looks follow from their age alone. One pass overlaps their arithmetic with the wait for memory.
static size_t pack_plain(const wick_particles *layer, const wick_block *block, int first, int end,
                         const wick_packing *packing, const wick_sprite_output *out, size_t at)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    wick_sieve sieve;
    wick_sieve_place(&sieve, layer, block, first, end - first, &packing->instant);
    wick_curve_reader size = wick_curve_reader_for(&settings->size_over_life,
                                                   wick_value_typical(&settings->size) * packing->placement->scale);
    wick_tint tint = wick_plain_tint(&sieve, NULL, true);
    bool covers = wick_blend_covers(settings->blend);
    if (size.later < size.end || tint.fades || tint.gradient.later < tint.gradient.end ||
        tint.intensity.shared > WICK_HALF_MAX / 2) {
        return write_plain(&sieve, packing, size, tint, covers, false, out, at);
    }
    return covers ? write_plain(&sieve, packing, size, tint, true, true, out, at)
                  : write_plain(&sieve, packing, size, tint, false, true, out, at);
}

static WICK_NOINLINE size_t pack_any(const wick_particles *layer, const wick_block *block, int first, int end,
                                     const wick_packing *packing, const wick_sprite_output *out, size_t at)
{
    const wick_placement *placement = packing->placement;
    float scale = placement->scale;
    for (; first < end; first += WICK_CHUNK) {
        wick_sieve sieve;
        wick_sieve_fill(&sieve, layer, block, first, WICK_MIN(end - first, WICK_CHUNK), &packing->instant);
        wick_write_positions(&sieve,
                             hosted(placement->axes, scale, packing->origin, out->x + at, out->y + at, out->z + at));
        if (packing->local) {
            transform(&packing->to_host, true, out->x + at, out->y + at, out->z + at, sieve.count);
        }
        if (out->height) {
            write_both_sides(&sieve, scale, out->size + at, out->height + at);
        } else {
            wick_write_sizes(&sieve, scale, out->size + at);
        }
        amends thinned;
        const float *gains = NULL;
        if (wick_is_weighted(layer)) {
            find_amends(&sieve, &thinned);
            multiply(out->size + at, thinned.growths.values, sieve.count);
            if (out->height) {
                multiply(out->height + at, thinned.growths.values, sieve.count);
            }
            gains = thinned.gains.values;
        }
        if (out->heat) {
            pack_flames(&sieve, gains, scale, out, at);
        } else if (placement->light_count > 0 && wick_particles_settings(layer)->lit > 0) {
            pack_lit_colors(&sieve, gains, placement, out, at);
        } else {
            pack_colors(&sieve, gains, placement->encoded, out->color + 4 * at);
        }
        if (out->rotation) {
            wick_write_rotations(&sieve, out->rotation + at);
        }
        if (out->stretch_x) {
            pack_streaks(&sieve, packing, gains ? thinned.growths.values : NULL, out, at);
        }
        if (out->frame) {
            pack_frames(&sieve, out->frame + at);
        }
        at += (size_t)sieve.count;
    }
    return at;
}

static size_t pack(const wick_particles *layer, const wick_block *block, int first, int end,
                   const wick_packing *packing, const wick_sprite_output *out, size_t at)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_columns own = WICK_COLUMN_BIT(WICK_COLUMN_WEIGHT) | WICK_COLUMN_BIT(WICK_COLUMN_SIZE);
    bool plain = out->color && !out->rotation && !out->stretch_x && !out->frame && !out->height && !packing->local &&
                 !(layer->storage.layout.columns & own) && !(settings->traits & WICK_TRAIT_SHAPED) &&
                 settings->lit == 0 && wick_tint_is_shared(layer);
    return (plain ? pack_plain : pack_any)(layer, block, first, end, packing, out, at);
}

const wick_sprite_kernels WICK_KERNEL(wick_sprite_kernels) = {count, read, transform, bound, pack};
