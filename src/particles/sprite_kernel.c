#include "particles/appearance.h"
#include "particles/reading.h"

static size_t count(const wick_particles *layer, const wick_block *block, const wick_instant *instant)
{
    size_t alive = 0;
    for (int first = 0; first < block->count; first += WICK_CHUNK) {
        wick_sieve sieve;
        wick_sieve_fill(&sieve, layer, block, first, WICK_CHUNK, instant);
        alive += (size_t)sieve.count;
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

    wick_dense rooms[4];
    wick_tint tint = wick_tint_for(&sieve, rooms, false);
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

// How far from its center each sprite can reach, however it is turned.
static void find_reach(const wick_sieve *sieve, float *reach)
{
    wick_write_sizes(sieve, 0.7072f, reach);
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

// The first column of the next chunk, or of this one if it is the last.
WICK_INLINE const float *next_chunk(const wick_sieve *sieve)
{
    const wick_block *block = sieve->block;
    if (sieve->first + WICK_CHUNK < block->count) {
        return block->data + sieve->first + WICK_CHUNK;
    }
    return block->next ? block->next->data : block->data + sieve->first;
}

// `in_range` promises that no clamp is needed.
WICK_INLINE wick_vcolor premultiplied(const wick_tint *tint, bool covers, bool in_range, int i)
{
    wick_vcolor color = wick_tint_at(tint, i);
    wick_vf alpha = wick_weighted(tint, color.a, i);
    alpha = covers && !in_range ? wick_vf_clamp(alpha, 0, 1) : alpha;
    wick_vf gain = wick_times_own(alpha, &tint->intensity, i);
    color = (wick_vcolor){color.r * gain, color.g * gain, color.b * gain, covers ? alpha : wick_vf_all(0)};
    return in_range ? color
                    : (wick_vcolor){wick_vf_clamp(color.r, 0, WICK_HALF_MAX), wick_vf_clamp(color.g, 0, WICK_HALF_MAX),
                                    wick_vf_clamp(color.b, 0, WICK_HALF_MAX), color.a};
}

// Each color is found one vector before it is stored, so that the two can overlap.
WICK_INLINE void write_colors(const wick_sieve *sieve, const wick_tint *tint, bool covers, bool in_range, uint16_t *to)
{
    const float *next = next_chunk(sieve);
    ptrdiff_t stride = sieve->layer->storage.layout.stride;
    wick_vcolor color = premultiplied(tint, covers, in_range, 0);
    int i = 0;
    for (int count = sieve->count; i + WICK_LANES < count; i += WICK_LANES) {
        // The loops that only move data have no work to hide its latency behind, so this one fetches it for them.
        if (i % WICK_LINE_FLOATS == 0) {
            wick_prefetch_columns(next + i, stride);
        }
        wick_vcolor later = premultiplied(tint, covers, in_range, i + WICK_LANES);
        wick_vf_store_half_quads(to + 4 * i, color.r, color.g, color.b, color.a);
        color = later;
    }
    wick_vf_store_half_quads(to + 4 * i, color.r, color.g, color.b, color.a);
}

static WICK_NOINLINE void pack_colors(const wick_sieve *sieve, uint16_t *to)
{
    bool covers = wick_particles_settings(sieve->layer)->blend == WICK_BLEND_ALPHA;
    if (sieve->layer->storage.layout.columns & WICK_TINT_COLUMNS) {
        wick_dense rooms[4];
        wick_tint tint = wick_tint_for(sieve, rooms, true);
        write_colors(sieve, &tint, covers, false, to);
        return;
    }
    wick_tint tint = wick_tint_for(sieve, NULL, true);
    // One line from age 0 to 1 cannot round to below 0, and the compiler drops all else from its loop.
    if (tint.fades || tint.gradient.later < tint.gradient.end || tint.intensity.shared > WICK_HALF_MAX / 2) {
        write_colors(sieve, &tint, covers, false, to);
    } else if (covers) {
        write_colors(sieve, &tint, true, true, to);
    } else {
        write_colors(sieve, &tint, false, true, to);
    }
}

static WICK_NOINLINE void pack_flames(const wick_sieve *sieve, float scale, const wick_sprite_output *out, size_t at)
{
    // The temperature steps back in time too.
    float cooling = wick_value_typical(&wick_particles_settings(sieve->layer)->cooling);
    wick_dense rooms[5];
    wick_tint tint = wick_tint_for(sieve, rooms, false);
    wick_vf warmer =
        wick_exp(wick_vf_all(WICK_MIN(cooling * sieve->instant->lead * sieve->layer->base.stage->tick_seconds, 1))) *
        tint.intensity.shared;
    const float *temperatures = wick_sieve_values(sieve, WICK_COLUMN_TEMPERATURE, &rooms[4]);
    float *heat = out->heat + at;
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf gain = wick_times_own(wick_weighted(&tint, wick_tint_at(&tint, i).a, i), &tint.intensity, i);
        wick_vf_store(heat + i, wick_positive(gain * (wick_optional(temperatures, i) * warmer)));
    }
    wick_write_ages(sieve, out->age + at);
    wick_write_scaled(sieve, WICK_COLUMN_SOURCE_X, scale, out->source_x + at);
    wick_write_scaled(sieve, WICK_COLUMN_SOURCE_Z, scale, out->source_z + at);
}

// `x`, `y`, `z` and `origin` are on the host's axes.
WICK_INLINE wick_vector_output hosted(wick_axes axes, float scale, wick_vec3 origin, float *x, float *y, float *z)
{
    return (wick_vector_output){{x, axes.swapped ? z : y, axes.swapped ? y : z},
                                {scale, scale * axes.sign_y, scale * axes.sign_z},
                                {origin.x, axes.swapped ? origin.z : origin.y, axes.swapped ? origin.y : origin.z}};
}

static size_t pack(const wick_particles *layer, const wick_block *block, const wick_instant *instant,
                   const wick_placement *placement, const wick_sprite_output *out, size_t at)
{
    float scale = placement->scale;
    for (int first = 0; first < block->count; first += WICK_CHUNK) {
        wick_sieve sieve;
        wick_sieve_fill(&sieve, layer, block, first, WICK_CHUNK, instant);
        wick_write_positions(&sieve,
                             hosted(placement->axes, scale, placement->origin, out->x + at, out->y + at, out->z + at));
        wick_write_sizes(&sieve, scale, out->size + at);
        if (out->heat) {
            pack_flames(&sieve, scale, out, at);
        } else {
            pack_colors(&sieve, out->color + 4 * at);
        }
        if (out->rotation) {
            wick_write_rotations(&sieve, out->rotation + at);
        }
        if (out->stretch_x) {
            wick_write_streaks(&sieve,
                               hosted(placement->axes, scale * wick_particles_settings(layer)->stretch, (wick_vec3){0},
                                      out->stretch_x + at, out->stretch_y + at, out->stretch_z + at));
        }
        at += (size_t)sieve.count;
    }
    return at;
}

const wick_sprite_kernels WICK_KERNEL(wick_sprite_kernels) = {count, read, bound, pack};
