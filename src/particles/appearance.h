// How the live particles of a chunk look: place, size, color, rotation, stretch and frame. For kernels only.
#ifndef WICK_PARTICLES_APPEARANCE_H
#define WICK_PARTICLES_APPEARANCE_H

#include "particles/sifting.h"
#include "space/curves.h"
#include "space/decay.h"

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
        sums[axis] =
            (wick_column_sum){wick_sieve_known_column(sieve, a + axis), wick_sieve_known_column(sieve, b + axis), scale,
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

// A rate of decay times each one's age.
WICK_INLINE wick_vf wick_decayed(const wick_varied *rate, wick_vf age, int i)
{
    return wick_times_own(age * rate->shared, rate, i);
}

WICK_INLINE void wick_write_rotations(const wick_sieve *sieve, float *to)
{
    const wick_value *decay = &wick_particles_settings(sieve->layer)->spin_decay;
    wick_dense rooms[3];
    const float *starts = wick_sieve_values(sieve, WICK_COLUMN_ROTATION, &rooms[0]);
    const float *spins = wick_sieve_values(sieve, WICK_COLUMN_SPIN, &rooms[1]);
    if (spins) {
        wick_write_ages(sieve, to);
    }
    if (spins && decay->high > 0) {
        wick_varied rate = wick_varied_for(sieve, WICK_COLUMN_SPIN_DECAY, decay, &rooms[2]);
        for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
            wick_vf age = wick_vf_load(to + i);
            wick_vf_store(to + i, age * wick_decay_over(wick_decayed(&rate, age, i)).mean);
        }
    }
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf turns =
            wick_optional(starts, i) + (spins ? wick_vf_load(spins + i) * wick_vf_load(to + i) : wick_vf_all(0));
        wick_vf_store(to + i, turns - wick_vf_round(turns));
    }
}

// A set of textures is a flipbook that starts at random and stands still.
WICK_INLINE void wick_write_frames(const wick_sieve *sieve, float *to)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    const wick_frame_playing *book = &settings->flipbook;
    bool set = settings->textures.count > 0;
    float frames = (float)(set                ? settings->textures.count
                           : book->frames > 0 ? book->frames
                                              : book->columns * book->rows);
    float fps = set ? 0 : book->fps;
    wick_dense room;
    const float *starts = set || book->random_start ? wick_sieve_values(sieve, WICK_COLUMN_FRAME, &room) : NULL;
    if (fps >= 0) {
        wick_write_ages(sieve, to);
    }
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf played = fps >= 0 ? wick_vf_clamp(wick_vf_load(to + i) * fps, 0, 0x1p21f)
                                  : wick_vf_clamp(wick_vf_load(sieve->shares.values + i) * frames, 0, frames - 1);
        wick_vf whole = wick_vf_floor(played), fade = book->blend ? played - whole : wick_vf_all(0);
        whole += wick_vf_floor(wick_optional(starts, i) * frames);
        whole -= wick_vf_floor((whole + 0.5f) / frames) * frames;
        // The sum must not round up into a frame that is not there.
        wick_vf_store(to + i, whole + wick_vf_min(fade, wick_vf_all(1 - 0x1p-11f)));
    }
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
    const float *shares, *deviates;
    const float *remains;      // What `alpha_decay` leaves, or NULL.
    const float *inherited[3]; // All are NULL, or none is.
    wick_varied alpha, intensity;
} wick_tint;

typedef struct wick_tint_rooms {
    wick_dense color, alpha, intensity, remains, inherited[3];
} wick_tint_rooms;

// Whether a particle's color follows from its age over life alone.
WICK_INLINE bool wick_tint_is_shared(const wick_particles *layer)
{
    const wick_columns own =
        WICK_COLUMN_RANGE(WICK_COLUMN_ALPHA, WICK_COLUMN_COLOR) | WICK_COLUMN_BIT(WICK_COLUMN_PARENT_RED);
    return !(layer->storage.layout.columns & own) && wick_particles_settings(layer)->alpha_decay.high == 0;
}

static WICK_NOINLINE const float *wick_find_remains(const wick_sieve *sieve, float *to)
{
    wick_dense room;
    wick_varied rate =
        wick_varied_for(sieve, WICK_COLUMN_ALPHA_DECAY, &wick_particles_settings(sieve->layer)->alpha_decay, &room);
    wick_write_ages(sieve, to);
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf_store(to + i, wick_exp(-wick_vf_clamp(wick_decayed(&rate, wick_vf_load(to + i), i), 0, 40)));
    }
    return to;
}

// `rooms` may be a constant NULL if wick_tint_is_shared, which makes a leaner loop.
// If `bright`, red, green and blue come multiplied by the shared part of the intensity.
WICK_INLINE wick_tint wick_tint_for(const wick_sieve *sieve, wick_tint_rooms *rooms, bool bright)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    wick_tint tint;
    tint.fade = wick_curve_reader_for(&settings->alpha_over_life, 1);
    tint.fades = settings->alpha_over_life.count > 0;
    tint.color = &settings->color;
    tint.shares = sieve->shares.values;
    tint.deviates = rooms ? wick_sieve_values(sieve, WICK_COLUMN_COLOR, &rooms->color) : NULL;
    tint.remains = rooms && settings->alpha_decay.high > 0 ? wick_find_remains(sieve, rooms->remains.values) : NULL;
    for (int channel = 0; channel < 3; channel++) {
        tint.inherited[channel] =
            rooms && wick_particles_are_tinted(settings)
                ? wick_sieve_values(sieve, WICK_COLUMN_PARENT_RED + channel, &rooms->inherited[channel])
                : NULL;
    }
    tint.alpha = wick_varied_for(sieve, WICK_COLUMN_ALPHA, &settings->alpha, rooms ? &rooms->alpha : NULL);
    tint.intensity =
        wick_varied_for(sieve, WICK_COLUMN_INTENSITY, &settings->intensity, rooms ? &rooms->intensity : NULL);

    float light = bright ? tint.intensity.shared : 1;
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
    if (tint->inherited[0]) {
        color.r *= wick_vf_load(tint->inherited[0] + i);
        color.g *= wick_vf_load(tint->inherited[1] + i);
        color.b *= wick_vf_load(tint->inherited[2] + i);
    }
    if (tint->remains) {
        color.a *= wick_vf_load(tint->remains + i);
    }
    color.a = wick_times_own(tint->fades ? color.a * wick_curve_at(&tint->fade, share) : color.a, &tint->alpha, i);
    return color;
}

#endif
