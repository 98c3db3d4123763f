#include "base/lanes_pack.h"
#include "particles/cues.h"
#include "particles/instant.h"
#include "space/colors.h"

// More than a float's rounding, as a share.
#define SLACK 0x1p-20f

WICK_INLINE wick_mask holds_whole_number(wick_vf low, wick_vf high)
{
    return wick_vf_at_most(low, wick_vf_floor(high)) & wick_vf_at_most(wick_vf_all(0), high);
}

static int find(const wick_particles *layer, const wick_block *block, int first, const wick_cues *wanted,
                uint32_t indices[WICK_CUE_COUNT + WICK_MAX_LANES])
{
    const wick_cues cues = *wanted;
    const wick_layout *layout = &layer->storage.layout;
    const float *ages = wick_column_of(layout, block, WICK_COLUMN_AGE);
    const float *lives = wick_column_of(layout, block, WICK_COLUMN_LIFE);
    const float *before = cues.per_unit > 0 ? wick_column_of(layout, block, WICK_COLUMN_TRAVEL_BEFORE) : NULL;
    float tick_rate = layer->base.stage->tick_rate;
    int count = 0;
    for (int i = first, end = WICK_MIN(block->count, first + WICK_CUE_COUNT); i < end; i += WICK_LANES) {
        wick_vf age = wick_vf_load(ages + i);
        wick_vf oldest = age * (1 + SLACK) + 0.001f, youngest = age * (1 - SLACK) - 1.001f;
        wick_mask found = wick_vi_all(cues.all ? -1 : 0);
        wick_vf life = wick_vf_load(lives + i) * tick_rate;
        if (cues.deaths) {
            found |= wick_vf_at_most(life, oldest);
        }
        for (int k = 0; k < cues.pulse_count; k++) {
            wick_pulse pulse = cues.pulses[k];
            wick_vf low = youngest - pulse.first, high = oldest - pulse.first;
            found |= pulse.per_tick > 0 ? holds_whole_number(low * pulse.per_tick, high * pulse.per_tick)
                                        : wick_vf_at_most(low, wick_vf_all(0)) & wick_vf_at_most(wick_vf_all(0), high);
        }
        if (before) {
            found |= holds_whole_number(wick_vf_load(before + i) * (cues.per_unit * (1 - SLACK)),
                                        wick_vf_load(before + layout->stride + i) * (cues.per_unit * (1 + SLACK)));
        }
        wick_squeeze squeeze = wick_squeeze_for(found & wick_vf_at_most(youngest, life) & wick_mask_first(end - i));
        wick_vu_store(indices + count, wick_vu_squeeze(squeeze, (wick_vu)(wick_vi_index() + i)));
        count += squeeze.count;
    }
    return count;
}

// Reads `count` columns from `first` on. One that the layer lacks is 0.
static void gather(const wick_particles *layer, const wick_sightings *sightings, wick_column first, int count,
                   float rows[][WICK_SIGHTING_COUNT])
{
    ptrdiff_t stride = layer->storage.layout.stride, start = layer->storage.layout.place[first] * stride;
    if (!wick_particles_have(layer, first)) {
        memset(rows, 0, (size_t)count * sizeof *rows);
        return;
    }
    for (int k = 0; k < count; k++, start += stride) {
        wick_vf_store(rows[k] + WICK_MAX(sightings->count - 1, 0) / WICK_LANES * WICK_LANES, wick_vf_all(0));
        for (int i = 0, end = sightings->count; i < end; i++) {
            memcpy(&rows[k][i], sightings->particles[i] + start, sizeof(float));
        }
    }
}

// It takes the steps that wick_instant_before describes.
static void locate(const wick_particles *layer, wick_sightings *sightings)
{
    wick_instant end = wick_instant_before(layer, 0);
    float drifts[3][WICK_SIGHTING_COUNT], (*along)[WICK_SIGHTING_COUNT] = sightings->velocities;
    gather(layer, sightings, WICK_COLUMN_X, 3, sightings->positions);
    gather(layer, sightings, end.heading, 3, sightings->velocities);
    if (end.along != end.heading) {
        gather(layer, sightings, end.along, 3, along = drifts);
    }
    float tick = layer->base.stage->tick_seconds, drag;
    bool exact = end.along == WICK_COLUMN_VX && wick_forces_can_be_undone(layer, &drag);
    wick_vec3 uniform = layer->forces.uniform.acceleration;
    const float pushes[3] = {uniform.x, uniform.y, uniform.z};
    float leads[WICK_SIGHTING_COUNT + WICK_LANES];
    for (int i = 0; i < sightings->count; i++) {
        leads[i] = (float)((double)sightings->earlier[i] / (double)layer->base.stage->tick);
    }
    wick_vf_store(leads + sightings->count, wick_vf_all(0));
    for (int i = 0; i < sightings->count; i += WICK_LANES) {
        wick_vf lead = wick_vf_load(leads + i);
        wick_undoing back = {end.coast - lead * tick, wick_vf_all(1), wick_vf_all(0), wick_vf_all(0)};
        wick_mask pushed = wick_vi_all(0);
        if (exact) {
            back = wick_undoing_over(lead * tick, drag, tick);
            pushed = wick_vf_less(wick_vf_all(0), wick_vf_abs(lead));
        }
        for (int axis = 0; axis < 3; axis++) {
            float *position = sightings->positions[axis] + i, *velocity = sightings->velocities[axis] + i;
            wick_vf_store(position, (wick_vf_load(position) + wick_vf_load(along[axis] + i) * back.coast) +
                                        wick_vf_where(pushed, pushes[axis] * back.shift));
            wick_vf_store(velocity,
                          wick_vf_where(pushed, pushes[axis] * back.kick) + wick_vf_load(velocity) * back.speed);
        }
    }
}

static void color(const wick_particles *layer, wick_sightings *sightings)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    bool encoded = layer->base.stage->description->post.blending == WICK_BLENDING_SRGB;
    float deviates[1][WICK_SIGHTING_COUNT], keys[1][WICK_SIGHTING_COUNT],
        (*to)[WICK_SIGHTING_COUNT] = sightings->colors;
    gather(layer, sightings, WICK_COLUMN_COLOR, 1, deviates);
    gather(layer, sightings, WICK_COLUMN_KEY, 1, keys);
    gather(layer, sightings, WICK_COLUMN_PARENT_RED, 3, to);
    wick_gradient_reader gradient = wick_gradient_reader_for(
        encoded ? &settings->encoded_gradient : &settings->color_over_life, (wick_color){1, 1, 1, 1});
    for (int i = 0; i < sightings->count; i += WICK_LANES) {
        wick_vf age = wick_vf_where(wick_mask_first(sightings->count - i), wick_vf_load(sightings->ages + i));
        wick_vf share =
            wick_vf_min(age / wick_vf_max(wick_vf_load(sightings->lives + i), wick_vf_all(1)), wick_vf_all(1));
        wick_vcolor own = wick_particle_color(settings, wick_vf_load(deviates[0] + i),
                                              wick_vf_bits(wick_vf_load(keys[0] + i)), share, encoded);
        if (wick_particles_have(layer, WICK_COLUMN_PARENT_RED)) {
            wick_vcolor inherited = {wick_vf_load(to[0] + i), wick_vf_load(to[1] + i), wick_vf_load(to[2] + i), share};
            own = wick_vcolor_product(own, encoded ? wick_vcolor_encode(inherited) : inherited);
        }
        own = wick_vcolor_product(own, wick_gradient_at(&gradient, share));
        own = encoded ? wick_vcolor_decode(own) : own;
        wick_vf_store(to[0] + i, wick_vf_max(own.r, wick_vf_all(0)));
        wick_vf_store(to[1] + i, wick_vf_max(own.g, wick_vf_all(0)));
        wick_vf_store(to[2] + i, wick_vf_max(own.b, wick_vf_all(0)));
    }
}

const wick_cue_kernels WICK_KERNEL(wick_cue_kernels) = {locate, color, find};
