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

typedef struct wick_steering_kernels {
    // After the motion: applies the speed's limit and curve, and the orbit.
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
