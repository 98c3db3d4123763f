// One step of some particles of a steered layer, from where they were to where their columns say they are.
#ifndef WICK_PARTICLES_SWEEP_H
#define WICK_PARTICLES_SWEEP_H

#include "particles/particles.h"

// Few enough to stay in the fastest cache.
#define WICK_SWEEP_COUNT 256

// Places are in the layer's frame. Lanes past `count` hold anything, and may be written.
typedef struct wick_sweep {
    _Alignas(WICK_ALIGNMENT) float start[3][WICK_SWEEP_COUNT];
    float start_velocity[3][WICK_SWEEP_COUNT];
    float seconds[WICK_SWEEP_COUNT]; // A tick, or a newborn's age. The step ends with the tick.
    wick_particles *layer;
    wick_block *block;
    int first, count; // In the block.
    bool newborn;
} wick_sweep;

// From the sweep's first particle on. The layer has this column.
WICK_INLINE float *wick_sweep_column(const wick_sweep *sweep, wick_column column)
{
    const wick_layout *layout = &sweep->layer->storage.layout;
    int place = column <= WICK_COLUMN_ID ? (int)column : layout->place[column];
    return sweep->block->data + (ptrdiff_t)place * layout->stride + sweep->first;
}

// Three arrays in a row.
typedef struct wick_triple {
    float *x;
    ptrdiff_t stride;
} wick_triple;

WICK_INLINE wick_triple wick_sweep_triple(const wick_sweep *sweep, wick_column x)
{
    return (wick_triple){wick_sweep_column(sweep, x), sweep->layer->storage.layout.stride};
}

WICK_INLINE wick_triple wick_sweep_starts(const wick_sweep *sweep)
{
    return (wick_triple){(float *)sweep->start, WICK_SWEEP_COUNT};
}

WICK_INLINE wick_vf3 wick_triple_load(wick_triple from, int i)
{
    return (wick_vf3){wick_vf_load(from.x + i), wick_vf_load(from.x + from.stride + i),
                      wick_vf_load(from.x + 2 * from.stride + i)};
}

WICK_INLINE void wick_triple_store(wick_triple to, int i, wick_vf3 value)
{
    wick_vf_store(to.x + i, value.x);
    wick_vf_store(to.x + to.stride + i, value.y);
    wick_vf_store(to.x + 2 * to.stride + i, value.z);
}

// Age over life in the middle of a step of `seconds` that ends at `age`.
WICK_INLINE wick_vf wick_middle_share(wick_vf age, wick_vf seconds, wick_vf life)
{
    return wick_vf_clamp((age - seconds * 0.5f) / life, 0, 1);
}

typedef struct wick_propulsion_kernels {
    // After the motion: adds the radial and tangential accelerations, the launch of a propelled layer, and the slide.
    void (*push)(const wick_sweep *sweep);
} wick_propulsion_kernels;

WICK_DECLARE_KERNELS(wick_propulsion_kernels)

typedef struct wick_steering_kernels {
    // After that: applies the speed's limit and curve, and the orbit.
    void (*steer)(const wick_sweep *sweep);

    // Last of all: adds the drift to the travel.
    void (*measure)(const wick_sweep *sweep);
} wick_steering_kernels;

WICK_DECLARE_KERNELS(wick_steering_kernels)

// After `steer`: runs the host's rules.
void wick_sweep_obey(const wick_sweep *sweep);

// After that: corrects the position, velocity and drift of those that ran into the layer's obstacles, and shortens
// the life of those that are killed.
void wick_sweep_collide(const wick_sweep *sweep);

#endif
