#include "base/lanes_pack.h"
#include "layer/fields.h"
#include "particles/kernels.h"
#include "space/decay.h"

// A factor of exp(-this) leaves any sensible value, and its square, a normal float.
#define SAFE_DECAY 30

// What one step of some length does to a particle with some drag and cooling.
typedef struct step {
    wick_vf keep, speed_up; // What velocity and acceleration add to the velocity...
    wick_vf coast, push;    // ...and to the stored position, or in a steered layer to the drift.
    wick_vf seconds;
    wick_vf heat_kept, heat_mean;
} step;

// Some particles of a block on their way through a step. A local copy, which stores cannot change.
typedef struct movers {
    step shared;
    float *x;           // The other basic columns follow at `stride`.
    const float *ahead; // NULL, or the same in the block that is moved next, to fetch meanwhile.
    ptrdiff_t stride;
    float *temperature;
    const float *drag, *cooling;
    const float *own; // NULL, or the first column of their own acceleration.
    wick_vec3 air;
    const wick_particles_description *settings;
    wick_uniform_force uniform;
    float tick_seconds, tick_rate;
    bool drag_varies;
    wick_sweep *sweep; // These two only if it is steered.
    float *drift;
} movers;

// Which loop to make. Each is a constant where it matters, so a plain layer pays for nothing else.
typedef struct variant {
    bool newborn; // Each moves by its own age, which stays as it is.
    bool varied;  // Each has its own step.
    bool heated;  // They have a temperature.
    bool placed;  // Forces depend on the place.
    bool steered; // They are the particles of a sweep.
} variant;

// The stored position goes from the middle of this step to the middle of the next tick.
WICK_INLINE step make_step(wick_vf seconds, float half_tick, wick_vf drag, wick_vf cooling, variant loop)
{
    wick_decay motion = wick_decay_over(drag * seconds);
    wick_vf travel = motion.mean * seconds;
    step made = {motion.keep,
                 travel,
                 (travel - seconds * 0.5f) + motion.keep * half_tick,
                 motion.drift * (seconds * seconds) + travel * half_tick,
                 seconds,
                 wick_vf_all(1),
                 wick_vf_all(1)};
    if (loop.steered) {
        made.coast = motion.mean;
        made.push = motion.drift * seconds;
    }
    if (loop.heated) {
        wick_decay heat = wick_decay_over(cooling * seconds);
        made.heat_kept = heat.keep;
        made.heat_mean = heat.mean;
    }
    return made;
}

WICK_INLINE float *column(const movers *group, wick_column which, int i)
{
    return group->x + which * group->stride + i;
}

WICK_INLINE wick_vf value_of(const wick_value *value, const float *deviates, int i)
{
    return deviates ? wick_value_at(value, wick_vf_load(deviates + i)) : wick_vf_all(wick_value_typical(value));
}

WICK_INLINE wick_vf duration(const movers *group, variant loop, int i)
{
    wick_vf tick = wick_vf_all(1);
    return (loop.newborn ? wick_vf_min(wick_vf_load(column(group, WICK_COLUMN_AGE, i)), tick) : tick) *
           group->tick_seconds;
}

WICK_INLINE step step_for(const movers *group, variant loop, int i, wick_vf extra_drag)
{
    if (!loop.varied) {
        return group->shared;
    }
    wick_vf drag = value_of(&group->settings->drag, group->drag, i) + group->uniform.drag + extra_drag;
    return make_step(duration(group, loop, i), 0.5f * group->tick_seconds, drag,
                     value_of(&group->settings->cooling, group->cooling, i), loop);
}

WICK_INLINE wick_vf mean_temperature(const movers *group, variant loop, const step *by, int i)
{
    return loop.heated ? wick_vf_load(group->temperature + i) * by->heat_mean : wick_vf_all(0);
}

// Forces are taken in the middle of a step. That makes this the leapfrog method, whose orbits neither grow nor shrink.
WICK_INLINE void find_middles(const movers *group, variant loop, int first, int end, float *to, ptrdiff_t stride)
{
    for (int i = first; i < end; i += WICK_LANES) {
        wick_vf half = duration(group, loop, i) * 0.5f;
        for (int axis = 0; axis < 3; axis++) {
            wick_vf_store(to + axis * stride + (i - first),
                          wick_vf_load(column(group, WICK_COLUMN_X + axis, i)) +
                              wick_vf_load(column(group, WICK_COLUMN_VX + axis, i)) * half);
        }
    }
}

WICK_INLINE void take_samples(const movers *group, variant loop, int first, wick_samples *samples)
{
    samples->ids = (const uint32_t *)column(group, WICK_COLUMN_ID, first);
    for (int axis = 0; axis < 3; axis++) {
        samples->places[axis] = loop.steered ? group->sweep->start[axis] : column(group, WICK_COLUMN_X + axis, first);
    }
    if (loop.steered) {
        find_middles(group, loop, first, first + samples->count, (float *)group->sweep->start, WICK_SWEEP_COUNT);
    }
    for (int at = 0, count = samples->count; at < count; at += WICK_LANES) {
        wick_vf_store(samples->accelerations[0] + at, wick_vf_all(group->uniform.acceleration.x));
        wick_vf_store(samples->accelerations[1] + at, wick_vf_all(group->uniform.acceleration.y));
        wick_vf_store(samples->accelerations[2] + at, wick_vf_all(group->uniform.acceleration.z));
        if (loop.varied && group->drag_varies) {
            step by = step_for(group, loop, first + at, wick_vf_all(0));
            wick_vf_store(samples->temperature + at, mean_temperature(group, loop, &by, first + at));
            wick_vf_store(samples->drag + at, wick_vf_all(0));
        }
    }
    const float air[3] = {group->air.x, group->air.y, group->air.z};
    for (int axis = 0; axis < 3; axis++) {
        float *sums = samples->accelerations[axis];
        for (int at = 0; group->own && at < samples->count; at += WICK_LANES) {
            wick_vf own = wick_vf_load(group->own + axis * group->stride + first + at);
            wick_vf_store(sums + at, wick_vf_load(sums + at) + own);
        }
        for (int at = 0; air[axis] != 0 && at < samples->count; at += WICK_LANES) {
            wick_vf drag = value_of(&group->settings->drag, group->drag, first + at);
            wick_vf_store(sums + at, wick_vf_load(sums + at) + drag * air[axis]);
        }
    }
}

// `at` is the place in the sweep, if there is one.
WICK_INLINE void move_along(const movers *group, variant loop, int axis, int i, int at, wick_vf acceleration,
                            const step *by)
{
    float *position = column(group, WICK_COLUMN_X + axis, i), *velocity = column(group, WICK_COLUMN_VX + axis, i);
    wick_vf start = wick_vf_load(position), speed = wick_vf_load(velocity);
    wick_vf way = speed * by->coast + acceleration * by->push;
    if (loop.steered) {
        wick_vf_store(group->sweep->start[axis] + at, start);
        wick_vf_store(group->sweep->start_velocity[axis] + at, speed);
        wick_vf_store(group->drift + axis * group->stride + i, way);
        way *= by->seconds;
    }
    wick_vf_store(position, start + way);
    wick_vf_store(velocity, speed * by->keep + acceleration * by->speed_up);
}

WICK_INLINE wick_mask has_expired(wick_vf age, const float *life, float tick_rate)
{
    return wick_vf_less(wick_vf_load(life) * tick_rate + WICK_LINGER_TICKS, age);
}

// Returns how many have expired.
WICK_INLINE int integrate(const movers *group, variant loop, int first, int end, const wick_samples *samples)
{
    wick_vi expired = wick_vi_all(0);
    wick_mask last_expired = expired;
    for (int i = first; i < end; i += WICK_LANES) {
        int at = i - first;
        if (!loop.newborn && !loop.placed && group->ahead && i % WICK_LINE_FLOATS == 0) {
            wick_prefetch_columns(group->ahead + i, group->stride);
        }
        bool own_drag = loop.varied && loop.placed && group->drag_varies;
        step by = step_for(group, loop, i, own_drag ? wick_vf_load(samples->drag + at) : wick_vf_all(0));
        wick_vec3 uniform = group->uniform.acceleration;
        wick_vf3 push = {wick_vf_all(uniform.x), wick_vf_all(uniform.y), wick_vf_all(uniform.z)};
        if (loop.placed) {
            push =
                (wick_vf3){wick_vf_load(samples->accelerations[0] + at), wick_vf_load(samples->accelerations[1] + at),
                           wick_vf_load(samples->accelerations[2] + at)};
        }
        if (loop.heated) {
            push.y += mean_temperature(group, loop, &by, i) * group->uniform.lift.y;
            wick_vf_store(group->temperature + i, wick_vf_load(group->temperature + i) * by.heat_kept);
        }
        move_along(group, loop, 0, i, at, push.x, &by);
        move_along(group, loop, 1, i, at, push.y, &by);
        move_along(group, loop, 2, i, at, push.z, &by);
        if (loop.steered) {
            wick_vf_store(group->sweep->seconds + at, by.seconds);
        }
        if (!loop.newborn) {
            wick_vf age = wick_vf_load(column(group, WICK_COLUMN_AGE, i)) + 1.0f;
            wick_vf_store(column(group, WICK_COLUMN_AGE, i), age);
            last_expired = has_expired(age, column(group, WICK_COLUMN_LIFE, i), group->tick_rate);
            expired -= last_expired;
        }
    }
    int in_last_vector = (end - first + WICK_LANES - 1) % WICK_LANES + 1;
    return wick_vi_sum(expired + (last_expired & ~wick_mask_first(in_last_vector)));
}

WICK_INLINE int move(const wick_particles *layer, wick_block *block, int first, int end, wick_sweep *sweep,
                     variant loop)
{
    const wick_layout *layout = &layer->storage.layout;
    const wick_forces *forces = &layer->forces;
    movers group;
    group.x = block->data;
    group.ahead = block->after && wick_storage_is_huge(&layer->storage) ? block->after->data : NULL;
    group.stride = layout->stride;
    group.temperature = block->data + layout->place[WICK_COLUMN_TEMPERATURE] * group.stride;
    group.drag = wick_column_of(layout, block, WICK_COLUMN_DRAG);
    group.cooling = wick_column_of(layout, block, WICK_COLUMN_COOLING);
    group.own = wick_column_of(layout, block, WICK_COLUMN_AX);
    group.sweep = sweep;
    group.drift = block->data + layout->place[WICK_COLUMN_DRIFT_X] * group.stride;
    group.air = forces->air;
    group.settings = wick_particles_settings(layer);
    group.uniform = forces->uniform;
    group.tick_seconds = layer->base.stage->tick_seconds;
    group.tick_rate = layer->base.stage->tick_rate;
    group.drag_varies = forces->drag_varies;
    if (!loop.varied) {
        group.shared = step_for(&group, (variant){.varied = true, .heated = loop.heated, .steered = loop.steered}, 0,
                                wick_vf_all(0));
    }
    if (loop.newborn && !loop.steered) {
        find_middles(&group, loop, first, end, column(&group, WICK_COLUMN_X, first), group.stride);
    }
    if (!loop.placed) {
        return integrate(&group, loop, first, end, NULL);
    }
    int expired = 0;
    for (int i = first; i < end; i += WICK_SAMPLE_COUNT) {
        wick_samples samples;
        samples.count = WICK_MIN(end - i, WICK_SAMPLE_COUNT);
        take_samples(&group, loop, i, &samples);
        bool last = i + WICK_SAMPLE_COUNT >= block->count;
        const float *next = !last ? block->data + i + WICK_SAMPLE_COUNT : (block->after ? block->after : block)->data;
        WICK_KERNEL(wick_force_kernels)
            .apply(forces, &samples, (wick_upcoming){next, group.stride, WICK_COLUMN_LIFE + 1});
        if (forces->custom_count > 0) {
            wick_forces_apply_custom(forces, &samples);
        }
        if (forces->flows) {
            wick_layer_apply_flows(&layer->base, forces, &samples);
        }
        expired += integrate(&group, loop, i, i + samples.count, &samples);
    }
    return expired;
}

WICK_INLINE bool needs_samples(const wick_particles *layer)
{
    return wick_forces_vary_with_place(&layer->forces) || wick_particles_have(layer, WICK_COLUMN_AX) ||
           !wick_vec3_equal(layer->forces.air, (wick_vec3){0});
}

static void snap_decaying_values(const wick_particles *layer, wick_block *block, int first, int end)
{
    static const wick_column decaying[] = {WICK_COLUMN_VX, WICK_COLUMN_VY, WICK_COLUMN_VZ, WICK_COLUMN_TEMPERATURE};
    for (size_t k = 0; k < WICK_COUNT_OF(decaying); k++) {
        float *values = wick_column_of(&layer->storage.layout, block, decaying[k]);
        for (int i = first; values && i < end; i += WICK_LANES) {
            wick_vf_store(values + i, wick_snap(wick_vf_load(values + i)));
        }
    }
}

WICK_INLINE int move_alike(const wick_particles *layer, wick_block *block, int first, int end, wick_sweep *sweep,
                           variant loop)
{
    variant placed = loop;
    placed.placed = true;
    return needs_samples(layer) ? move(layer, block, first, end, sweep, placed)
                                : move(layer, block, first, end, sweep, loop);
}

WICK_INLINE int move_older(const wick_particles *layer, wick_block *block, int first, int count, wick_sweep *sweep,
                           bool steered)
{
    int end = first + count;
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_forces *forces = &layer->forces;
    float fastest_decay = WICK_MAX(settings->drag.high + forces->uniform.drag, settings->cooling.high);
    if (fastest_decay * settings->life.high > SAFE_DECAY || forces->drag_varies) {
        snap_decaying_values(layer, block, first, end);
    }
    bool heated = wick_particles_have(layer, WICK_COLUMN_TEMPERATURE);
    if (wick_particles_have(layer, WICK_COLUMN_DRAG) || wick_particles_have(layer, WICK_COLUMN_COOLING) ||
        forces->drag_varies) {
        return move(layer, block, first, end, sweep,
                    (variant){.varied = true, .heated = heated, .placed = needs_samples(layer), .steered = steered});
    }
    return heated ? move_alike(layer, block, first, end, sweep, (variant){.heated = true, .steered = steered})
                  : move_alike(layer, block, first, end, sweep, (variant){.steered = steered});
}

WICK_INLINE int move_newborns(const wick_particles *layer, wick_block *block, int first, int count, wick_sweep *sweep,
                              bool steered)
{
    bool heated = wick_particles_have(layer, WICK_COLUMN_TEMPERATURE), placed = needs_samples(layer);
    return move(layer, block, first, first + count, sweep,
                (variant){.newborn = true, .varied = true, .heated = heated, .placed = placed, .steered = steered});
}

static int advance(const wick_particles *layer, wick_block *block, int first, int count, bool newborn)
{
    return newborn ? move_newborns(layer, block, first, count, NULL, false)
                   : move_older(layer, block, first, count, NULL, false);
}

static int advance_sweep(wick_sweep *sweep)
{
    _Static_assert(WICK_SWEEP_COUNT <= WICK_SAMPLE_COUNT, "one set of samples holds a sweep");
    return sweep->newborn ? move_newborns(sweep->layer, sweep->block, sweep->first, sweep->count, sweep, true)
                          : move_older(sweep->layer, sweep->block, sweep->first, sweep->count, sweep, true);
}

static int compact(const wick_particles *layer, wick_block *to, int at, const wick_block *from, int count)
{
    const wick_layout *layout = &layer->storage.layout;
    const float *ages = wick_column_of(layout, from, WICK_COLUMN_AGE);
    const float *lives = wick_column_of(layout, from, WICK_COLUMN_LIFE);
    float tick_rate = layer->base.stage->tick_rate;
    ptrdiff_t stride = layout->stride, end = stride * layout->column_count;
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_mask kept = wick_mask_first(count - i) & ~has_expired(wick_vf_load(ages + i), lives + i, tick_rate);
        wick_squeeze squeeze = wick_squeeze_for(kept);
        for (ptrdiff_t start = 0; start < end; start += stride) {
            wick_vu values = wick_vu_load((const uint32_t *)from->data + start + i);
            wick_vu_store((uint32_t *)to->data + start + at, wick_vu_squeeze(squeeze, values));
        }
        at += squeeze.count;
    }
    return at;
}

const wick_motion_kernels WICK_KERNEL(wick_motion_kernels) = {advance, advance_sweep, compact};
