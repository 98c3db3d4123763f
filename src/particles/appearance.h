// How the live particles of a chunk look: place, size, color, rotation, stretch and frame. For kernels only.
#ifndef WICK_PARTICLES_APPEARANCE_H
#define WICK_PARTICLES_APPEARANCE_H

#include "particles/changes.h"
#include "particles/sifting.h"
#include "space/colors.h"
#include "space/decay.h"

// Where a vector's three components go, on the effect's axes, and how they are scaled and shifted on the way.
typedef struct wick_vector_output {
    float *to[3];
    float scale[3], offset[3];
} wick_vector_output;

// The three columns from `a` on, plus `factor` times the three from `b` on, plus `shift`.
WICK_INLINE void wick_vector_sums(const wick_sieve *sieve, wick_column a, wick_column b, float factor, wick_vec3 shift,
                                  const wick_vector_output *out, wick_column_sum sums[3])
{
    const float shifts[3] = {shift.x, shift.y, shift.z};
    for (int axis = 0; axis < 3; axis++) {
        float scale = out->scale[axis];
        sums[axis] =
            (wick_column_sum){wick_sieve_known_column(sieve, a + axis), wick_sieve_known_column(sieve, b + axis), scale,
                              scale * factor, out->offset[axis] + scale * shifts[axis]};
    }
}

WICK_INLINE void wick_write_vectors(const wick_sieve *sieve, wick_column a, wick_column b, float factor,
                                    wick_vec3 shift, wick_vector_output out)
{
    wick_column_sum sums[3];
    wick_vector_sums(sieve, a, b, factor, shift, &out, sums);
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

// Whether the layer has any of these traits, and the keys that they need. Only a lack of memory leaves it without.
WICK_INLINE bool wick_sieve_has(const wick_sieve *sieve, unsigned traits)
{
    return wick_particles_settings(sieve->layer)->traits & traits && wick_particles_have(sieve->layer, WICK_COLUMN_KEY);
}

WICK_INLINE wick_lives wick_lives_of(const wick_sieve *sieve, wick_dense *room)
{
    return (wick_lives){(const uint32_t *)wick_sieve_values(sieve, WICK_COLUMN_KEY, room), sieve->shares.values,
                        sieve->count};
}

static inline void wick_write_varied(const wick_sieve *sieve, wick_column column, const wick_value *value, float *to)
{
    wick_dense room;
    wick_varied varied = wick_varied_for(sieve, column, value, &room);
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf_store(to + i, wick_times_own(wick_vf_all(varied.shared), &varied, i));
    }
}

static inline void wick_add_degrees(float *turns, const float *degrees, int count)
{
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vf_store(turns + i, wick_vf_load(turns + i) + wick_vf_load(degrees + i) * (1.0f / 360));
    }
}

// A propelled particle heads where it is steered, whatever its speed.
static inline void wick_add_headings(const wick_sieve *sieve, wick_lives lives, float *turns)
{
    bool propelled = wick_particles_have(sieve->layer, WICK_COLUMN_COURSE_X);
    wick_dense rooms[2];
    const float *x = wick_sieve_values(sieve, propelled ? WICK_COLUMN_COURSE_X : WICK_COLUMN_VX, &rooms[0]);
    const float *y = wick_sieve_values(sieve, propelled ? WICK_COLUMN_COURSE_Y : WICK_COLUMN_VY, &rooms[1]);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf_store(turns + i, wick_vf_load(turns + i) + wick_angle(wick_optional(x, i), wick_optional(y, i)));
    }
    const float *starts = wick_sieve_values(sieve, WICK_COLUMN_LAUNCH_ANGLE, &rooms[0]);
    if (starts) {
        wick_write_change(&wick_particles_settings(sieve->layer)->angle_change, lives, WICK_RANDOM_ANGLE_CHANGE, starts,
                          false, rooms[1].values);
        wick_add_degrees(turns, rooms[1].values, lives.count);
    }
}

static WICK_NOINLINE void wick_turn_further(const wick_sieve *sieve, float *turns)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    if (sieve->count < 1) {
        return;
    }
    wick_dense room, degrees;
    wick_lives lives = wick_lives_of(sieve, &room);
    if (settings->rotation_from == WICK_FROM_HEADING) {
        wick_add_headings(sieve, lives, turns);
    }
    if (wick_changes(&settings->rotation_change)) {
        wick_write_keyed(&settings->rotation, lives, WICK_RANDOM_ROTATION, degrees.values);
        wick_write_change(&settings->rotation_change, lives, WICK_RANDOM_ROTATION_CHANGE, degrees.values, false,
                          degrees.values);
        wick_add_degrees(turns, degrees.values, lives.count);
    }
    if (!wick_value_is_zero(&settings->spin_acceleration)) {
        wick_write_ages(sieve, degrees.values);
        for (int i = 0; i < lives.count; i += WICK_LANES) {
            wick_vf age = wick_vf_load(degrees.values + i);
            wick_vf_store(degrees.values + i,
                          wick_keyed_value(&settings->spin_acceleration, &lives, i, WICK_RANDOM_SPIN_ACCELERATION) *
                              (age * age * 0.5f));
        }
        wick_add_degrees(turns, degrees.values, lives.count);
    }
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf sum = wick_vf_load(turns + i);
        wick_vf_store(turns + i, sum - wick_vf_round(sum));
    }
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
    if (wick_sieve_has(sieve, WICK_TRAIT_TURNED)) {
        wick_turn_further(sieve, to);
    }
}

// Unless it is played, a set of textures is a flipbook that starts at random and stands still.
WICK_INLINE void wick_write_frames(const wick_sieve *sieve, float *to)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    const wick_frame_playing *book = &settings->flipbook;
    bool set = settings->textures.count > 0;
    float frames = (float)(set                ? settings->textures.count
                           : book->frames > 0 ? book->frames
                                              : book->columns * book->rows);
    bool still = set && !book->given;
    float fps = still ? 0 : book->fps, last = book->loop ? 0x1p21f : frames - 1;
    wick_dense room;
    const float *starts = still || book->random_start ? wick_sieve_values(sieve, WICK_COLUMN_FRAME, &room) : NULL;
    if (fps >= 0) {
        wick_write_ages(sieve, to);
    }
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf played = fps >= 0 ? wick_vf_clamp(wick_vf_load(to + i) * fps, 0, last)
                                  : wick_vf_clamp(wick_vf_load(sieve->shares.values + i) * frames, 0, frames - 1);
        wick_vf whole = wick_vf_floor(played), fade = book->blend && !still ? played - whole : wick_vf_all(0);
        whole += wick_vf_floor(wick_optional(starts, i) * frames);
        whole -= wick_vf_floor((whole + 0.5f) / frames) * frames;
        // The sum must not round up into a frame that is not there.
        wick_vf_store(to + i, whole + wick_vf_min(fade, wick_vf_all(1 - 0x1p-11f)));
    }
}

// Widths, and heights unless that is NULL, in a layer that is shaped.
static WICK_NOINLINE void wick_write_sides(const wick_sieve *sieve, float scale, float *widths, float *heights)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    wick_dense room, frames;
    wick_lives lives = wick_lives_of(sieve, &room);
    wick_write_varied(sieve, WICK_COLUMN_SIZE, &settings->size, widths);
    wick_apply_change(&settings->size_change, lives, WICK_RANDOM_SIZE_CHANGE, widths);
    const bool own_height = heights && settings->height_given;
    if (own_height) {
        wick_write_keyed(&settings->height, lives, WICK_RANDOM_HEIGHT, heights);
        wick_apply_change(&settings->height_change, lives, WICK_RANDOM_HEIGHT_CHANGE, heights);
    }
    const bool differ = settings->textures.count > 1 && settings->texture_fit != WICK_FIT_SQUARE;
    if (differ) {
        wick_write_frames(sieve, frames.values);
    }
    const float *sides = &settings->proportions->width, last = (float)(settings->textures.count - 1);
    const wick_curve_reader curve = wick_curve_reader_for(&settings->size_over_life, scale);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf across = wick_vf_all(sides[0]), up = wick_vf_all(sides[1]);
        if (differ) {
            wick_vi index = wick_vf_to_int(wick_vf_clamp(wick_vf_load(frames.values + i), 0, last)) * 2;
            across = wick_vf_gather(sides, index);
            up = wick_vf_gather(sides + 1, index);
        }
        wick_vf factor = wick_positive(wick_curve_at(&curve, wick_vf_load(lives.shares + i)));
        wick_vf size = wick_positive(wick_vf_load(widths + i)) * factor;
        wick_vf_store(widths + i, size * across);
        if (heights) {
            wick_vf_store(heights + i, own_height ? wick_positive(wick_vf_load(heights + i)) * factor : size * up);
        }
    }
}

WICK_INLINE void wick_write_sizes(const wick_sieve *sieve, float scale, float *to)
{
    if (wick_sieve_has(sieve, WICK_TRAIT_SHAPED)) {
        wick_write_sides(sieve, scale, to, NULL);
        return;
    }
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
    const wick_dense *painted; // NULL, or the four channels, which stand for all but `light` and the intensity.
    float light;
} wick_tint;

typedef struct wick_tint_rooms {
    wick_dense color, alpha, intensity, remains, inherited[3], painted[4];
} wick_tint_rooms;

// Whether a particle's color follows from its age over life alone.
WICK_INLINE bool wick_tint_is_shared(const wick_particles *layer)
{
    const wick_columns own =
        WICK_COLUMN_RANGE(WICK_COLUMN_ALPHA, WICK_COLUMN_COLOR) | WICK_COLUMN_BIT(WICK_COLUMN_PARENT_RED);
    const wick_particles_description *settings = wick_particles_settings(layer);
    return !(layer->storage.layout.columns & own) && settings->alpha_decay.high == 0 &&
           !(settings->traits & WICK_TRAIT_PAINTED);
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
WICK_INLINE wick_tint wick_plain_tint(const wick_sieve *sieve, wick_tint_rooms *rooms, bool bright)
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

    tint.painted = NULL;
    float light = tint.light = bright ? tint.intensity.shared : 1;
    wick_color shared = {light, light, light, tint.alpha.shared};
    tint.gradient = wick_gradient_reader_for(
        &settings->color_over_life, tint.deviates ? shared : wick_color_product(shared, settings->color.center));
    return tint;
}

WICK_INLINE wick_vcolor wick_tint_of_share(const wick_tint *tint, wick_vf share, int i)
{
    if (tint->painted) {
        return (wick_vcolor){wick_vf_load(tint->painted[0].values + i) * tint->light,
                             wick_vf_load(tint->painted[1].values + i) * tint->light,
                             wick_vf_load(tint->painted[2].values + i) * tint->light,
                             wick_vf_load(tint->painted[3].values + i)};
    }
    wick_vcolor color = wick_gradient_at(&tint->gradient, share);
    if (tint->deviates) {
        wick_vf deviate = wick_vf_load(tint->deviates + i);
        color = wick_vcolor_product(color, wick_color_within(tint->color->center, tint->color->spread,
                                                             (wick_vcolor){deviate, deviate, deviate, deviate}));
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

WICK_INLINE wick_vcolor wick_tint_at(const wick_tint *tint, int i)
{
    return wick_tint_of_share(tint, wick_vf_load(tint->shares + i), i);
}

// Works out the colors of a layer that is painted, in its effect's own space, and gives them as `encoded` says.
static WICK_NOINLINE void wick_paint_colors(const wick_sieve *sieve, wick_tint rest, bool encoded,
                                            wick_dense channels[4])
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    const bool own_encoded = sieve->layer->base.stage->description->post.blending == WICK_BLENDING_SRGB;
    wick_dense room;
    const wick_lives lives = wick_lives_of(sieve, &room);
    wick_write_varied(sieve, WICK_COLUMN_ALPHA, &settings->alpha, channels[3].values);
    wick_apply_change(&settings->alpha_change, lives, WICK_RANDOM_ALPHA_CHANGE, channels[3].values);

    const float *deviates = rest.deviates, *inherited[3] = {rest.inherited[0], rest.inherited[1], rest.inherited[2]};
    const float power = settings->alpha_power;
    rest.deviates = rest.inherited[0] = rest.alpha.deviates = NULL;
    rest.gradient = wick_gradient_reader_for(own_encoded ? &settings->encoded_gradient : &settings->color_over_life,
                                             (wick_color){1, 1, 1, 1});
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vcolor color = wick_particle_color(settings, wick_optional(deviates, i), wick_vu_load(lives.keys + i),
                                                wick_vf_load(lives.shares + i), own_encoded);
        color = wick_vcolor_product(color, wick_tint_at(&rest, i));
        if (inherited[0]) {
            wick_vcolor parent = {wick_vf_load(inherited[0] + i), wick_vf_load(inherited[1] + i),
                                  wick_vf_load(inherited[2] + i), wick_vf_all(1)};
            color = wick_vcolor_product(color, own_encoded ? wick_vcolor_encode(parent) : parent);
        }
        color = own_encoded && !encoded ? wick_vcolor_decode(color) : color;
        wick_vf alpha = color.a * wick_vf_clamp(wick_vf_load(channels[3].values + i), 0, 1);
        wick_vf_store(channels[0].values + i, color.r);
        wick_vf_store(channels[1].values + i, color.g);
        wick_vf_store(channels[2].values + i, color.b);
        wick_vf_store(channels[3].values + i, power == 1 ? alpha : power == 2 ? alpha * alpha : wick_pow(alpha, power));
    }
}

// For any layer. With `encoded`, which only an effect that blends so is asked for, it gives sRGB values.
WICK_INLINE wick_tint wick_tint_for(const wick_sieve *sieve, wick_tint_rooms *rooms, bool bright, bool encoded)
{
    wick_tint tint = wick_plain_tint(sieve, rooms, bright);
    if (wick_sieve_has(sieve, WICK_TRAIT_PAINTED)) {
        wick_paint_colors(sieve, tint, encoded, rooms->painted);
        tint.painted = rooms->painted;
    }
    return tint;
}

#endif
