#include "base/lanes.h"
#include "space/forces.h"

WICK_INLINE wick_vf3 centered(const wick_centered_force *force, bool vortex, wick_vf3 point)
{
    wick_vf x = force->center.x - point.x, y = force->center.y - point.y, z = force->center.z - point.z;
    wick_vf root = force->width / ((force->core + x * x) + (y * y + z * z));
    wick_vf falloff = root * root;
    if (vortex) {
        wick_vec3 axis = force->axis;
        return (wick_vf3){(y * axis.z - z * axis.y) * falloff, (z * axis.x - x * axis.z) * falloff,
                          (x * axis.y - y * axis.x) * falloff};
    }
    falloff *= force->pull;
    return (wick_vf3){x * falloff, y * falloff, z * falloff};
}

WICK_INLINE wick_vf3 wave(const wick_wave_force *force, wick_vf3 point)
{
    wick_vec3 k = force->turns_per_unit;
    wick_vf turns = (point.x * k.x + point.y * k.y) + (point.z * k.z + force->phase);
    turns -= wick_vf_round(turns);
    // Two parabolas stand in for a sine: any shape of wave is free of divergence.
    wick_vf height = turns * (0.5f - wick_vf_abs(turns));
    return (wick_vf3){height * force->push.x, height * force->push.y, height * force->push.z};
}

WICK_INLINE void add(float *sum, wick_vf amount)
{
    wick_vf_store(sum, wick_vf_load(sum) + amount);
}

// `force` is a copy, so that the stores cannot change it and its numbers stay in registers.
WICK_INLINE void apply_one(wick_force force, wick_force_type type, bool spares_one, wick_samples *samples)
{
    for (int i = 0, count = samples->count; i < count; i += WICK_LANES) {
        wick_mask acts = wick_vi_all(-1);
        if (spares_one) {
            acts = ~wick_vi_equal((wick_vi)wick_vu_load(samples->ids + i), wick_vi_all((int32_t)force.spared));
        }
        wick_vf3 point = {wick_vf_load(samples->x + i), wick_vf_load(samples->y + i), wick_vf_load(samples->z + i)};
        wick_vf3 push;
        if (type == WICK_FORCE_UNIFORM) {
            wick_vec3 a = force.uniform.acceleration;
            wick_vf lift = wick_vf_load(samples->temperature + i) * force.uniform.lift;
            push = (wick_vf3){wick_vf_all(a.x), a.y + lift, wick_vf_all(a.z)};
            add(samples->drag + i, wick_vf_where(acts, wick_vf_all(force.uniform.drag)));
        } else if (type == WICK_FORCE_WAVE) {
            push = wave(&force.wave, point);
        } else {
            push = centered(&force.centered, type == WICK_FORCE_VORTEX, point);
        }
        add(samples->ax + i, wick_vf_where(acts, push.x));
        add(samples->ay + i, wick_vf_where(acts, push.y));
        add(samples->az + i, wick_vf_where(acts, push.z));
    }
}

static void apply(const wick_forces *forces, wick_samples *samples)
{
    const wick_force *force = forces->placed.data;
    for (size_t i = 0; i < forces->count; i++, force++) {
        if (force->spares_one) {
            apply_one(*force, force->type, true, samples);
        } else if (force->type == WICK_FORCE_VORTEX) {
            apply_one(*force, WICK_FORCE_VORTEX, false, samples);
        } else if (force->type == WICK_FORCE_ATTRACTOR) {
            apply_one(*force, WICK_FORCE_ATTRACTOR, false, samples);
        } else {
            apply_one(*force, WICK_FORCE_WAVE, false, samples);
        }
    }
}

const wick_force_kernels WICK_KERNEL(wick_force_kernels) = {apply};
