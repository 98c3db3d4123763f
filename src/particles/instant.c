#include "particles/instant.h"

// Undoing a stronger decay than this over a tick would magnify rounding errors.
#define MOST_DECAY 2

bool wick_forces_can_be_undone(const wick_particles *layer, float *drag)
{
    const wick_forces *forces = &layer->forces;
    if (wick_forces_vary_with_place(forces) || forces->uniform.lift.y != 0 ||
        wick_particles_have(layer, WICK_COLUMN_DRAG) || wick_particles_have(layer, WICK_COLUMN_AX)) {
        return false;
    }
    *drag = wick_value_typical(&wick_particles_settings(layer)->drag) + forces->uniform.drag;
    return *drag * layer->base.stage->tick_seconds <= MOST_DECAY;
}

void wick_instant_undo_forces(const wick_particles *layer, wick_instant *instant)
{
    float tick = layer->base.stage->tick_seconds, drag;
    if (wick_forces_can_be_undone(layer, &drag)) {
        wick_undoing back = wick_undoing_over(instant->lead * tick, drag, tick);
        instant->speed = back.speed;
        instant->coast = back.coast;
        instant->kick = wick_vec3_scale(layer->forces.uniform.acceleration, back.kick);
        instant->shift = wick_vec3_scale(layer->forces.uniform.acceleration, back.shift);
    }
}
