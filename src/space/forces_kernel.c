#include "base/lanes.h"
#include "space/flow.h"
#include "space/forces.h"

// A flow loses its hold over this many cells at its sides.
#define FLOW_MARGIN 2.0f

// The samples' arrays, on a force's own axes.
typedef struct arrays {
    const float *x, *y, *z;
    float *sum_x, *sum_y, *sum_z;
} arrays;

// The costly start of a force: the offset from its center and the root of its falloff, or a wave's phase.
typedef struct reading {
    wick_vf3 offset;
    wick_vf amount;
} reading;

WICK_INLINE reading read_force(const wick_force *force, wick_force_type type, arrays on, int i)
{
    wick_vf3 point = {wick_vf_load(on.x + i), wick_vf_load(on.y + i), wick_vf_load(on.z + i)};
    if (type == WICK_FORCE_UNIFORM) {
        return (reading){point, point.x};
    }
    if (type == WICK_FORCE_WAVE || type == WICK_FORCE_TILTED_WAVE) {
        wick_vec3 k = force->wave.turns_per_unit;
        wick_vf turns = (point.x * k.x + point.y * k.y) + (point.z * k.z + force->wave.phase);
        return (reading){point, turns - wick_vf_round(turns)};
    }
    wick_vec3 center = force->centered.center;
    wick_vf x = center.x - point.x, y = center.y - point.y, z = center.z - point.z;
    return (reading){{x, y, z}, force->centered.width / ((force->centered.core + x * x) + (y * y + z * z))};
}

WICK_INLINE wick_vf3 push_of(const wick_force *force, wick_force_type type, reading read)
{
    if (type == WICK_FORCE_WAVE || type == WICK_FORCE_TILTED_WAVE) {
        // Two parabolas stand in for a sine: any shape of wave is free of divergence.
        wick_vf height = read.amount * (0.5f - wick_vf_abs(read.amount));
        return (wick_vf3){height * force->wave.push.x, height * force->wave.push.y, height * force->wave.push.z};
    }
    wick_vf x = read.offset.x, y = read.offset.y, z = read.offset.z, falloff = read.amount * read.amount;
    if (type == WICK_FORCE_VORTEX) {
        wick_vec3 axis = force->centered.axis;
        return (wick_vf3){(y * axis.z - z * axis.y) * falloff, (z * axis.x - x * axis.z) * falloff,
                          (x * axis.y - y * axis.x) * falloff};
    }
    if (type == WICK_FORCE_ALIGNED_VORTEX) {
        return (wick_vf3){y * falloff, -(x * falloff), wick_vf_all(0)};
    }
    falloff *= force->centered.strength;
    return (wick_vf3){x * falloff, y * falloff, z * falloff};
}

WICK_INLINE void add(float *sum, wick_vf amount)
{
    wick_vf_store(sum, wick_vf_load(sum) + amount);
}

WICK_INLINE void add_force(const wick_force *force, wick_force_type type, bool spares_one, reading read,
                           wick_samples *samples, arrays on, int i)
{
    wick_mask acts = wick_vi_all(-1);
    if (spares_one) {
        acts = ~wick_vi_equal((wick_vi)wick_vu_load(samples->ids + i), wick_vi_all((int32_t)force->spared));
    }
    wick_vf3 push;
    if (type == WICK_FORCE_UNIFORM) {
        wick_vec3 a = force->uniform.acceleration, lift = force->uniform.lift;
        wick_vf heat = wick_vf_load(samples->temperature + i);
        push = (wick_vf3){a.x + heat * lift.x, a.y + heat * lift.y, a.z + heat * lift.z};
        add(samples->drag + i, wick_vf_where(acts, wick_vf_all(force->uniform.drag)));
    } else {
        push = push_of(force, type, read);
    }
    add(on.sum_x + i, spares_one ? wick_vf_where(acts, push.x) : push.x);
    add(on.sum_y + i, spares_one ? wick_vf_where(acts, push.y) : push.y);
    if (type != WICK_FORCE_ALIGNED_VORTEX && type != WICK_FORCE_WAVE) {
        add(on.sum_z + i, spares_one ? wick_vf_where(acts, push.z) : push.z);
    }
}

// `force` is a copy, so that the stores cannot change it and its numbers stay in registers. Each reading is taken one
// vector early, because a processor holds too few waiting instructions to overlap whole forces by itself.
WICK_INLINE void apply_one(wick_force force, wick_force_type type, bool spares_one, wick_samples *samples,
                           const float *wanted, ptrdiff_t stride)
{
    int x = force.axes[0], y = force.axes[1], z = force.axes[2];
    arrays on = {samples->places[x],        samples->places[y],        samples->places[z],
                 samples->accelerations[x], samples->accelerations[y], samples->accelerations[z]};
    reading read = read_force(&force, type, on, 0);
    int i = 0, count = samples->count;
    WICK_UNROLL_TWICE
    for (; i + WICK_LANES < count; i += WICK_LANES) {
        WICK_PREFETCH(wanted + i);
        WICK_PREFETCH(wanted + stride + i);
        reading next = read_force(&force, type, on, i + WICK_LANES);
        add_force(&force, type, spares_one, read, samples, on, i);
        read = next;
    }
    add_force(&force, type, spares_one, read, samples, on, i);
}

static void apply(const wick_forces *forces, wick_samples *samples, wick_upcoming upcoming)
{
    const ptrdiff_t stride = upcoming.stride;
    const wick_force *force = forces->placed.data;
    for (size_t i = 0; i < forces->count; i++, force++) {
        const float *wanted = upcoming.first + stride * WICK_MIN(2 * (int)i, upcoming.count - 2);
        if (force->spares_one) {
            apply_one(*force, force->type, true, samples, wanted, stride);
        } else if (force->type == WICK_FORCE_VORTEX) {
            apply_one(*force, WICK_FORCE_VORTEX, false, samples, wanted, stride);
        } else if (force->type == WICK_FORCE_ALIGNED_VORTEX) {
            apply_one(*force, WICK_FORCE_ALIGNED_VORTEX, false, samples, wanted, stride);
        } else if (force->type == WICK_FORCE_ATTRACTOR) {
            apply_one(*force, WICK_FORCE_ATTRACTOR, false, samples, wanted, stride);
        } else if (force->type == WICK_FORCE_WAVE) {
            apply_one(*force, WICK_FORCE_WAVE, false, samples, wanted, stride);
        } else if (force->type == WICK_FORCE_TILTED_WAVE) {
            apply_one(*force, WICK_FORCE_TILTED_WAVE, false, samples, wanted, stride);
        } else if (force->type == WICK_FORCE_UNIFORM) {
            apply_one(*force, WICK_FORCE_UNIFORM, false, samples, wanted, stride);
        }
    }
}

WICK_INLINE wick_vf depth_within(wick_vf place, int size)
{
    return wick_vf_min(place, (float)size - place);
}

static void follow(const wick_flow *flow, const wick_frame *frame, float drag, wick_samples *samples)
{
    wick_vquat to_layer = wick_vquat_all(frame->rotation),
               to_cells = wick_vquat_all(wick_quat_inverse(frame->rotation));
    for (int i = 0; i < samples->count; i += WICK_LANES) {
        wick_vf3 place = {wick_vf_load(samples->places[0] + i), wick_vf_load(samples->places[1] + i),
                          wick_vf_load(samples->places[2] + i)};
        place = wick_vf3_turn(to_cells, wick_vf3_subtract(place, wick_vf3_all(frame->position)));
        place = wick_vf3_scale(place, wick_vf_all(1 / frame->scale));
        wick_vf depth = wick_vf_min(depth_within(place.x, flow->size[0]), depth_within(place.y, flow->size[1]));
        depth = flow->size[2] > 1 ? wick_vf_min(depth, depth_within(place.z, flow->size[2])) : depth;
        wick_vf hold = wick_vf_clamp(depth * (1 / FLOW_MARGIN), 0, 1) * drag;
        wick_vf3 velocity = {wick_flow_part(flow, 0, place), wick_flow_part(flow, 1, place),
                             wick_flow_part(flow, 2, place)};
        wick_vf3 push = wick_vf3_scale(wick_vf3_turn(to_layer, velocity), hold * frame->scale);
        add(samples->accelerations[0] + i, push.x);
        add(samples->accelerations[1] + i, push.y);
        add(samples->accelerations[2] + i, push.z);
        add(samples->drag + i, hold);
    }
}

const wick_force_kernels WICK_KERNEL(wick_force_kernels) = {apply, follow};
