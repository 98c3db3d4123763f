// How the live particles of a chunk look: place, size, color, rotation and stretch. For kernels only.
#ifndef WICK_PARTICLES_APPEARANCE_H
#define WICK_PARTICLES_APPEARANCE_H

#include "particles/sifting.h"
#include "space/curves.h"

// Where a vector's three components go, on the effect's axes, and how they are scaled and shifted on the way.
typedef struct wick_vector_output {
    float *to[3];
    float scale[3], offset[3];
} wick_vector_output;

// The three columns from `a` on, plus `factor` times the three from `b` on, plus `shift`.
WICK_INLINE void wick_write_vectors(const wick_sieve *sieve, wick_column a, wick_column b, float factor,
                                    wick_vec3 shift, wick_vector_output out)
{
    const float shifts[3] = {shift.x, shift.y, shift.z};
    wick_column_sum sums[3];
    for (int axis = 0; axis < 3; axis++) {
        float scale = out.scale[axis];
        sums[axis] = (wick_column_sum){wick_sieve_column(sieve, a + axis), wick_sieve_column(sieve, b + axis), scale,
                                       scale * factor, out.offset[axis] + scale * shifts[axis]};
    }
    wick_sieve_sums(sieve, 3, sums, out.to);
}

WICK_INLINE void wick_write_positions(const wick_sieve *sieve, wick_vector_output out)
{
    wick_write_vectors(sieve, WICK_COLUMN_X, sieve->instant->along, sieve->instant->coast, sieve->instant->shift, out);
}

WICK_INLINE void wick_write_velocities(const wick_sieve *sieve, wick_vector_output out)
{
    wick_column heading = sieve->instant->heading;
    wick_write_vectors(sieve, heading, heading, sieve->instant->speed - 1, sieve->instant->kick, out);
}

// The velocity that sprites are drawn out along. A flame's is relative to the emitter, so that a carried torch keeps
// its tongues.
WICK_INLINE void wick_write_streaks(const wick_sieve *sieve, wick_vector_output out)
{
    bool relative = wick_particles_settings(sieve->layer)->blend == WICK_BLEND_FLAME &&
                    wick_sieve_column(sieve, WICK_COLUMN_EMITTER_VX);
    if (relative) {
        wick_write_vectors(sieve, sieve->instant->heading, WICK_COLUMN_EMITTER_VX, -1, (wick_vec3){0}, out);
    } else {
        wick_write_velocities(sieve, out);
    }
}

// 0 if there are no values.
WICK_INLINE wick_vf wick_optional(const float *values, int i)
{
    return values ? wick_vf_load(values + i) : wick_vf_all(0);
}

WICK_INLINE wick_vf wick_positive(wick_vf value)
{
    return wick_vf_max(value, wick_vf_all(0));
}

WICK_INLINE void wick_write_scaled(const wick_sieve *sieve, wick_column column, float scale, float *to)
{
    wick_dense room;
    const float *values = wick_sieve_values(sieve, column, &room);
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf_store(to + i, wick_optional(values, i) * scale);
    }
}

// In seconds.
WICK_INLINE void wick_write_ages(const wick_sieve *sieve, float *to)
{
    wick_dense room;
    const float *ages = wick_sieve_values(sieve, WICK_COLUMN_AGE, &room);
    float lead = sieve->instant->lead, tick_rate = sieve->layer->base.stage->tick_rate;
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf_store(to + i, wick_positive(wick_vf_load(ages + i) - lead) / tick_rate);
    }
}

WICK_INLINE void wick_write_rotations(const wick_sieve *sieve, float *to)
{
    wick_dense rooms[2];
    const float *starts = wick_sieve_values(sieve, WICK_COLUMN_ROTATION, &rooms[0]);
    const float *spins = wick_sieve_values(sieve, WICK_COLUMN_SPIN, &rooms[1]);
    if (spins) {
        wick_write_ages(sieve, to);
    }
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf turns =
            wick_optional(starts, i) + (spins ? wick_vf_load(spins + i) * wick_vf_load(to + i) : wick_vf_all(0));
        wick_vf_store(to + i, turns - wick_vf_round(turns));
    }
}

// A value of the live particles, as a part that all share and, if it varies, a part of their own.
typedef struct wick_varied {
    const float *deviates;
    const wick_value *value;
    float shared;
} wick_varied;

WICK_INLINE wick_varied wick_varied_for(const wick_sieve *sieve, wick_column column, const wick_value *value,
                                        wick_dense *room)
{
    const float *deviates = room ? wick_sieve_values(sieve, column, room) : NULL;
    return (wick_varied){deviates, value, deviates ? 1 : wick_value_typical(value)};
}

WICK_INLINE wick_vf wick_times_own(wick_vf product, const wick_varied *varied, int i)
{
    return varied->deviates ? product * wick_value_at(varied->value, wick_vf_load(varied->deviates + i)) : product;
}

WICK_INLINE void wick_write_sizes(const wick_sieve *sieve, float scale, float *to)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    wick_dense room;
    wick_varied size = wick_varied_for(sieve, WICK_COLUMN_SIZE, &settings->size, &room);
    wick_curve_reader curve = wick_curve_reader_for(&settings->size_over_life, size.shared * scale);
    if (!size.deviates && curve.later >= curve.end) {
        // One line cannot round to below 0.
        for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
            wick_vf_store(to + i, wick_curve_at(&curve, wick_vf_load(sieve->shares.values + i)));
        }
        return;
    }
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf sizes = wick_curve_at(&curve, wick_vf_load(sieve->shares.values + i));
        wick_vf_store(to + i, wick_positive(wick_times_own(sizes, &size, i)));
    }
}

// All that goes into the live particles' color.
typedef struct wick_tint {
    wick_gradient_reader gradient;
    wick_curve_reader fade;
    bool fades;
    const wick_color_value *color;
    const float *shares, *deviates, *weights;
    wick_varied alpha, intensity;
} wick_tint;

#define WICK_TINT_COLUMNS                                                                                              \
    (WICK_COLUMN_BIT(WICK_COLUMN_WEIGHT) | WICK_COLUMN_RANGE(WICK_COLUMN_ALPHA, WICK_COLUMN_COLOR))

// `rooms` is four, or a constant NULL for a layer with none of WICK_TINT_COLUMNS, which makes a leaner loop.
// If `lit`, red, green and blue come multiplied by the shared part of the intensity.
WICK_INLINE wick_tint wick_tint_for(const wick_sieve *sieve, wick_dense *rooms, bool lit)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    wick_tint tint;
    tint.fade = wick_curve_reader_for(&settings->alpha_over_life, 1);
    tint.fades = settings->alpha_over_life.count > 0;
    tint.color = &settings->color;
    tint.shares = sieve->shares.values;
    tint.deviates = rooms ? wick_sieve_values(sieve, WICK_COLUMN_COLOR, &rooms[0]) : NULL;
    tint.weights = rooms ? wick_sieve_values(sieve, WICK_COLUMN_WEIGHT, &rooms[1]) : NULL;
    tint.alpha = wick_varied_for(sieve, WICK_COLUMN_ALPHA, &settings->alpha, rooms ? &rooms[2] : NULL);
    tint.intensity = wick_varied_for(sieve, WICK_COLUMN_INTENSITY, &settings->intensity, rooms ? &rooms[3] : NULL);

    float light = lit ? tint.intensity.shared : 1;
    wick_color shared = {light, light, light, tint.alpha.shared};
    tint.gradient = wick_gradient_reader_for(
        &settings->color_over_life, tint.deviates ? shared : wick_color_product(shared, settings->color.center));
    return tint;
}

WICK_INLINE wick_vcolor wick_tint_at(const wick_tint *tint, int i)
{
    wick_vf share = wick_vf_load(tint->shares + i);
    wick_vcolor color = wick_gradient_at(&tint->gradient, share);
    if (tint->deviates) {
        wick_color center = tint->color->center, spread = tint->color->spread;
        wick_vf deviate = wick_vf_load(tint->deviates + i);
        color.r *= wick_vf_clamp(center.r + deviate * spread.r, 0, 1);
        color.g *= wick_vf_clamp(center.g + deviate * spread.g, 0, 1);
        color.b *= wick_vf_clamp(center.b + deviate * spread.b, 0, 1);
        color.a *= wick_vf_clamp(center.a + deviate * spread.a, 0, 1);
    }
    color.a = wick_times_own(tint->fades ? color.a * wick_curve_at(&tint->fade, share) : color.a, &tint->alpha, i);
    return color;
}

WICK_INLINE wick_vf wick_weighted(const wick_tint *tint, wick_vf alpha, int i)
{
    return tint->weights ? alpha * wick_vf_load(tint->weights + i) : alpha;
}

#endif
