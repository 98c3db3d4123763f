#include "particles/instant.h"

#include "particles/columns.h"
#include "space/decay.h"

// Undoing a stronger decay than this over a tick would magnify rounding errors.
#define MOST_DECAY 2

wick_instant wick_instant_before(const wick_particles *layer, float lead)
{
    float tick = layer->base.stage->tick_seconds, seconds = lead * tick;
    wick_instant instant = {
        .lead = lead, .along = WICK_COLUMN_VX, .heading = WICK_COLUMN_VX, .coast = -0.5f * tick - seconds, .speed = 1};
    if (wick_particles_have(layer, WICK_COLUMN_DRIFT_X)) {
        instant.along = WICK_COLUMN_DRIFT_X;
        instant.heading = wick_particles_stray(wick_particles_settings(layer)) ? WICK_COLUMN_DRIFT_X : WICK_COLUMN_VX;
        instant.coast = -seconds;
        return instant;
    }
    const wick_forces *forces = &layer->forces;
    if (lead == 0 || wick_forces_vary_with_place(forces) || forces->uniform.lift.y != 0 ||
        wick_particles_have(layer, WICK_COLUMN_DRAG) || wick_particles_have(layer, WICK_COLUMN_AX)) {
        return instant;
    }
    float drag = wick_value_typical(&wick_particles_settings(layer)->drag) + forces->uniform.drag;
    if (drag * tick > MOST_DECAY) {
        return instant;
    }
    wick_decay decay = wick_decay_over(drag * seconds);
    float travel = decay.mean * seconds;
    instant.speed = 1 / decay.keep;
    instant.coast = -0.5f * tick - travel * instant.speed;
    instant.kick = wick_vec3_scale(forces->uniform.acceleration, -travel * instant.speed);
    instant.shift = wick_vec3_scale(forces->uniform.acceleration,
                                    travel * travel * instant.speed - decay.drift * seconds * seconds);
    return instant;
}
