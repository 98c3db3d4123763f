#include "base/noise.h"
#include "base/random.h"
#include "fluid/layer_kernels.h"

#define BUMP_DENSITY 0.5f // Bumps on an outline are twice the size of the patches within it.
#define FULLY_PULLED 8.0f // 1 over the temperature and smoke from which an attractor has its whole strength.

// One copy serves both uses, which keeps this file quick to compile.
static WICK_NOINLINE wick_vf noise_at(const wick_feed *feed, const wick_vf3 *place, float density, uint32_t seed)
{
    return wick_noise(place->x * density, place->y * density + (feed->phase.period - feed->phase.cells),
                      place->z * density, feed->phase.period, seed);
}

// From the nearest point of its sweep, in radii.
WICK_INLINE wick_vf3 offset_from_center(const wick_feed *feed, wick_vf3 place)
{
    wick_vf3 offset = wick_vf3_subtract(place, wick_vf3_all(feed->center)), sweep = wick_vf3_all(feed->sweep);
    float per_square = 1 / WICK_MAX(wick_vec3_dot(feed->sweep, feed->sweep), 1e-6f);
    offset = wick_vf3_step(offset, sweep, -wick_vf_clamp(wick_vf3_dot(offset, sweep) * per_square, 0, 1));
    return (wick_vf3){offset.x * (1 / feed->radii.x), offset.y * (1 / feed->radii.y), offset.z * (1 / feed->radii.z)};
}

WICK_INLINE wick_vf share_of(const wick_feed *feed, const wick_vf3 *place, wick_vf depth)
{
    if (feed->linear) {
        return depth;
    }
    if (feed->roughness > 0) {
        wick_vf bump = noise_at(feed, place, feed->noise_density * BUMP_DENSITY, ~feed->seed);
        depth += wick_vf_clamp(bump, -WICK_ROUGHEST, WICK_ROUGHEST) * feed->roughness;
    }
    return wick_smoothstep(0, WICK_MAX(feed->softness, 1e-3f), depth);
}

WICK_INLINE void feed_cells(wick_gas *gas, const wick_feed *feed, int x, int y, int z, const float *depths)
{
    wick_vf3 place = {wick_vi_to_float(wick_vi_index() + x) + 0.5f, wick_vf_all((float)y + 0.5f),
                      wick_vf_all((float)z + 0.5f)};
    wick_vf3 offset = offset_from_center(feed, place);
    wick_vf depth = depths ? wick_vf_load(depths) : 1.0f - wick_vf_sqrt(wick_vf3_dot(offset, offset));
    wick_mask near = wick_vf_less(wick_vf_all(feed->linear ? 0 : -WICK_ROUGHEST * feed->roughness), depth);
    if (!wick_mask_bits(near)) {
        return;
    }
    wick_vf share = share_of(feed, &place, depth), given = share;
    if (feed->noise > 0) {
        wick_vf patch = noise_at(feed, &place, feed->noise_density, feed->seed);
        given *= wick_vf_clamp(1.0f + patch * feed->noise, 0, 1 + 2 * feed->noise);
    }
    size_t index = wick_gas_index(gas, x, y, z);
    if (feed->chance < 1) {
        wick_vu key = wick_scramble((wick_vu)wick_vi_index() + ((uint32_t)index + feed->tick_seed));
        given = wick_vf_where(wick_vf_less(wick_fraction(key), wick_vf_all(feed->chance)), given);
    }
    for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
        wick_vf had = wick_vf_load(gas->amounts[i] + index);
        wick_vf_store(gas->amounts[i] + index, wick_vf_select(near, wick_vf_max(given * feed->amounts[i], had), had));
    }
    // A velocity belongs to the face half a cell below the center.
    const wick_vf goals[] = {feed->velocity.x + (offset.x - 0.5f / feed->radii.x) * feed->outflow,
                             feed->velocity.y + (offset.y - 0.5f / feed->radii.y) * feed->outflow,
                             feed->velocity.z + (offset.z - 0.5f / feed->radii.z) * feed->outflow};
    for (int axis = 0; axis < (gas->size[2] > 1 ? 3 : 2); axis++) {
        wick_vf had = wick_vf_load(gas->velocity[axis] + index);
        wick_vf goal = wick_vf_clamp(goals[axis], -WICK_GAS_MAX_SPEED, WICK_GAS_MAX_SPEED);
        wick_vf_store(gas->velocity[axis] + index, wick_vf_select(near, wick_mix(had, goal, share * feed->grip), had));
    }
}

static void feed_box(wick_gas *gas, const wick_feed *feed)
{
    const wick_gas_box *box = &feed->box;
    size_t done = 0;
    for (int z = box->low[2]; z < box->high[2]; z++) {
        for (int y = box->low[1]; y < box->high[1]; y++) {
            for (int x = box->low[0]; x < box->high[0]; x += WICK_LANES, done += WICK_LANES) {
                feed_cells(gas, feed, x, y, z, feed->depths ? feed->depths + done : NULL);
            }
        }
    }
}

WICK_INLINE wick_vf3 load_at(float (*rows)[WICK_SAMPLE_COUNT], int i)
{
    return (wick_vf3){wick_vf_load(rows[0] + i), wick_vf_load(rows[1] + i), wick_vf_load(rows[2] + i)};
}

WICK_INLINE void store_at(float (*rows)[WICK_SAMPLE_COUNT], int i, wick_vf3 v)
{
    wick_vf_store(rows[0] + i, v.x);
    wick_vf_store(rows[1] + i, v.y);
    wick_vf_store(rows[2] + i, v.z);
}

static void apply_some(const wick_forces *forces, size_t first, size_t end, wick_samples *samples)
{
    wick_forces some = {.placed.data = (wick_force *)forces->placed.data + first, .count = end - first};
    WICK_KERNEL(wick_force_kernels).apply(&some, samples, (wick_upcoming){samples->places[0], 0, 2});
}

// Pressure would cancel a pull on all the air alike, so attractors pull only on flames and smoke.
static void apply_forces(const wick_fluid *fluid, const wick_gas_run *run, wick_samples *samples)
{
    const wick_forces *forces = &fluid->forces;
    if (fluid->attractor_count > 0) {
        const float *smoke = fluid->gas->amounts[WICK_GAS_SMOKE] + wick_gas_index(fluid->gas, run->x, run->y, run->z);
        apply_some(forces, 0, fluid->attractor_count, samples);
        for (int i = 0; i < run->count; i += WICK_LANES) {
            wick_vf held = wick_vf_load(run->temperature + i) + wick_vf_load(smoke + i);
            wick_vf share = wick_vf_min(held * FULLY_PULLED, wick_vf_all(1));
            store_at(samples->accelerations, i, wick_vf3_scale(load_at(samples->accelerations, i), share));
        }
    }
    if (forces->count > fluid->attractor_count) {
        apply_some(forces, fluid->attractor_count, forces->count, samples);
    }
    if (forces->custom_count > 0) {
        wick_forces_apply_custom(forces, samples);
    }
}

static void push(void *context, const wick_gas_run *run)
{
    _Static_assert(WICK_GAS_MAX_RUN <= WICK_SAMPLE_COUNT, "one set of samples holds a run");
    const wick_fluid *fluid = context;
    const wick_frame *frame = &fluid->frame;
    wick_vquat rotation = wick_vquat_all(frame->rotation);
    _Alignas(WICK_ALIGNMENT) float places[3][WICK_SAMPLE_COUNT];
    wick_samples samples;
    samples.count = run->count;
    samples.ids = NULL;
    for (int axis = 0; axis < 3; axis++) {
        samples.places[axis] = places[axis];
    }
    for (int i = 0; i < run->count; i += WICK_LANES) {
        wick_vf3 cell = {wick_vi_to_float(wick_vi_index() + (run->x + i)) + 0.5f, wick_vf_all((float)run->y + 0.5f),
                         wick_vf_all((float)run->z + 0.5f)};
        wick_vf3 place =
            wick_vf3_step(wick_vf3_all(frame->position), wick_vf3_turn(rotation, cell), wick_vf_all(frame->scale));
        store_at(places, i, place);
        store_at(samples.accelerations, i, wick_vf3_all((wick_vec3){0}));
        wick_vf_store(samples.temperature + i, wick_vf_load(run->temperature + i));
        wick_vf_store(samples.drag + i, wick_vf_all(0));
    }
    apply_forces(fluid, run, &samples);
    rotation.w = -rotation.w;
    for (int i = 0; i < run->count; i += WICK_LANES) {
        wick_vf3 sum = wick_vf3_turn(rotation, load_at(samples.accelerations, i));
        const wick_vf parts[] = {sum.x, sum.y, sum.z};
        for (int axis = 0; axis < 3; axis++) {
            wick_vf_store(run->acceleration[axis] + i, wick_vf_clamp(parts[axis] * (1 / frame->scale), -1e12f, 1e12f));
        }
        wick_vf_store(run->drag + i, wick_vf_load(samples.drag + i));
    }
}

const wick_fluid_kernels WICK_KERNEL(wick_fluid_kernels) = {feed_box, push};
