// Writing the colors of sprites, and the heat of flames. For kernels only.
//
// `gains` is NULL, or multiplies each sprite's alpha.
#ifndef WICK_PARTICLES_COLORING_H
#define WICK_PARTICLES_COLORING_H

#include "particles/appearance.h"
#include "particles/reading.h"

// The first column of the next chunk, or of this one if it is the last.
WICK_INLINE const float *next_chunk(const wick_sieve *sieve)
{
    const wick_block *block = sieve->block;
    if (sieve->first + WICK_CHUNK < block->count) {
        return block->data + sieve->first + WICK_CHUNK;
    }
    return block->next ? block->next->data : block->data + sieve->first;
}

WICK_INLINE wick_vf times_gain(wick_vf alpha, const float *gains, int i)
{
    return gains ? alpha * wick_vf_load(gains + i) : alpha;
}

WICK_INLINE wick_vcolor within_halves(wick_vcolor color)
{
    return (wick_vcolor){wick_vf_clamp(color.r, 0, WICK_HALF_MAX), wick_vf_clamp(color.g, 0, WICK_HALF_MAX),
                         wick_vf_clamp(color.b, 0, WICK_HALF_MAX), color.a};
}

// `in_range` promises that no clamp is needed.
WICK_INLINE wick_vcolor premultiplied(const wick_tint *tint, wick_vf share, const float *gains, bool covers,
                                      bool in_range, int i)
{
    wick_vcolor color = wick_tint_of_share(tint, share, i);
    wick_vf alpha = times_gain(color.a, gains, i);
    alpha = covers && !in_range ? wick_vf_clamp(alpha, 0, 1) : alpha;
    wick_vf gain = wick_times_own(alpha, &tint->intensity, i);
    color = (wick_vcolor){color.r * gain, color.g * gain, color.b * gain, covers ? alpha : wick_vf_all(0)};
    return in_range ? color : within_halves(color);
}

// Each color is found one vector before it is stored, so that the two can overlap.
WICK_INLINE void write_colors(const wick_sieve *sieve, const wick_tint *tint, const float *gains, bool covers,
                              uint16_t *to)
{
    const float *next = next_chunk(sieve);
    ptrdiff_t stride = sieve->layer->storage.layout.stride;
    wick_vcolor color = premultiplied(tint, wick_vf_load(tint->shares), gains, covers, false, 0);
    int i = 0;
    for (int count = sieve->count; i + WICK_LANES < count; i += WICK_LANES) {
        // The loops that only move data have no work to hide its latency behind, so this one fetches it for them.
        if (i % WICK_LINE_FLOATS == 0) {
            wick_prefetch_columns(next + i, stride);
        }
        wick_vcolor later =
            premultiplied(tint, wick_vf_load(tint->shares + i + WICK_LANES), gains, covers, false, i + WICK_LANES);
        wick_vf_store_half_quads(to + 4 * i, color.r, color.g, color.b, color.a);
        color = later;
    }
    wick_vf_store_half_quads(to + 4 * i, color.r, color.g, color.b, color.a);
}

static WICK_NOINLINE void pack_colors(const wick_sieve *sieve, const float *gains, bool encoded, uint16_t *to)
{
    bool covers = wick_blend_covers(wick_particles_settings(sieve->layer)->blend);
    if (gains || !wick_tint_is_shared(sieve->layer)) {
        wick_tint_rooms rooms;
        wick_tint tint = wick_tint_for(sieve, &rooms, true, encoded);
        write_colors(sieve, &tint, gains, covers, to);
        return;
    }
    wick_tint tint = wick_plain_tint(sieve, NULL, true);
    write_colors(sieve, &tint, NULL, covers, to);
}

WICK_INLINE wick_vf3 light_at(wick_vf3 place, const wick_light *lights, size_t count)
{
    wick_vf3 sum = wick_vf3_all((wick_vec3){0});
    for (const wick_light *light = lights; light < lights + count; light++) {
        wick_vf3 away =
            wick_vf3_scale(wick_vf3_subtract(place, wick_vf3_all(light->position)), wick_vf_all(1 / light->radius));
        wick_vf near = wick_positive(1.0f - wick_vf3_dot(away, away));
        sum = wick_vf3_step(sum, wick_vf3_all(light->color), near * near);
    }
    return sum;
}

// The lights add to the intensity. The sprites' places are already written.
static WICK_NOINLINE void pack_lit_colors(const wick_sieve *sieve, const float *gains, const wick_placement *placement,
                                          const wick_sprite_output *out, size_t at)
{
    const wick_particles_description *settings = wick_particles_settings(sieve->layer);
    bool covers = wick_blend_covers(settings->blend);
    wick_tint_rooms rooms;
    wick_tint tint = wick_tint_for(sieve, &rooms, false, placement->encoded);
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES, at += WICK_LANES) {
        wick_vf3 place = {wick_vf_load(out->x + at), wick_vf_load(out->y + at), wick_vf_load(out->z + at)};
        wick_vf own = wick_times_own(wick_vf_all(tint.intensity.shared), &tint.intensity, i);
        wick_vf3 light =
            wick_vf3_step((wick_vf3){own, own, own}, light_at(place, placement->lights, placement->light_count),
                          wick_vf_all(settings->lit));
        wick_vcolor color = wick_tint_at(&tint, i);
        wick_vf alpha = times_gain(color.a, gains, i);
        alpha = covers ? wick_vf_clamp(alpha, 0, 1) : alpha;
        light = wick_vf3_scale(light, alpha);
        color = within_halves((wick_vcolor){color.r * light.x, color.g * light.y, color.b * light.z, alpha});
        wick_vf_store_half_quads(out->color + 4 * at, color.r, color.g, color.b, covers ? alpha : wick_vf_all(0));
    }
}

static WICK_NOINLINE void pack_flames(const wick_sieve *sieve, const float *gains, float scale,
                                      const wick_sprite_output *out, size_t at)
{
    // The temperature steps back in time too.
    float cooling = wick_value_typical(&wick_particles_settings(sieve->layer)->cooling);
    wick_tint_rooms rooms;
    wick_dense room;
    wick_tint tint = wick_tint_for(sieve, &rooms, false, false);
    wick_vf warmer =
        wick_exp(wick_vf_all(WICK_MIN(cooling * sieve->instant->lead * sieve->layer->base.stage->tick_seconds, 1))) *
        tint.intensity.shared;
    const float *temperatures = wick_sieve_values(sieve, WICK_COLUMN_TEMPERATURE, &room);
    float *heat = out->heat + at;
    for (int i = 0, count = sieve->count; i < count; i += WICK_LANES) {
        wick_vf gain = wick_times_own(times_gain(wick_tint_at(&tint, i).a, gains, i), &tint.intensity, i);
        wick_vf_store(heat + i, wick_positive(gain * (wick_optional(temperatures, i) * warmer)));
    }
    wick_write_ages(sieve, out->age + at);
    wick_write_scaled(sieve, WICK_COLUMN_SOURCE_X, scale, out->source_x + at);
    wick_write_scaled(sieve, WICK_COLUMN_SOURCE_Z, scale, out->source_z + at);
}

#endif
