#include "particles/instant.h"

#include "space/decay.h"

// Undoing a stronger decay than this over a tick would magnify rounding errors.
#define MOST_DECAY 2

void wick_instant_undo_forces(const wick_particles *layer, wick_instant *instant)
{
    float tick = layer->base.stage->tick_seconds, seconds = instant->lead * tick;
    const wick_forces *forces = &layer->forces;
    if (wick_forces_vary_with_place(forces) || forces->uniform.lift.y != 0 ||
        wick_particles_have(layer, WICK_COLUMN_DRAG) || wick_particles_have(layer, WICK_COLUMN_AX)) {
        return;
    }
    float drag = wick_value_typical(&wick_particles_settings(layer)->drag) + forces->uniform.drag;
    if (drag * tick > MOST_DECAY) {
        return;
    }
    wick_decay decay = wick_decay_over(drag * seconds);
    float travel = decay.mean * seconds;
    instant->speed = 1 / decay.keep;
    instant->coast = -0.5f * tick - travel * instant->speed;
    instant->kick = wick_vec3_scale(forces->uniform.acceleration, -travel * instant->speed);
    instant->shift = wick_vec3_scale(forces->uniform.acceleration,
                                     travel * travel * instant->speed - decay.drift * seconds * seconds);
}
