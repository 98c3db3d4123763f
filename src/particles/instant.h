// Going back from a layer's state, which stands for the end of a tick, to an instant within that tick.
#ifndef WICK_PARTICLES_INSTANT_H
#define WICK_PARTICLES_INSTANT_H

#include "particles/columns.h"
#include "space/decay.h"

// In the layer's frame, the position was x + along × coast + shift, and the velocity heading × speed + kick.
typedef struct wick_instant {
    float lead;                 // How many ticks before the state's time it is.
    wick_column along, heading; // The first of three columns.
    float coast, speed;
    wick_vec3 shift, kick;
} wick_instant;

// Whether every particle of the layer has the same acceleration and drag, so that a step back can be exact.
bool wick_forces_can_be_undone(const wick_particles *layer, float *drag);

// Such a step. `kick` and `shift` multiply the acceleration.
typedef struct wick_undoing {
    wick_vf coast, speed, kick, shift;
} wick_undoing;

WICK_INLINE wick_undoing wick_undoing_over(wick_vf seconds, float drag, float tick)
{
    wick_decay decay = wick_decay_over(drag * seconds);
    wick_vf travel = decay.mean * seconds, speed = 1.0f / decay.keep;
    return (wick_undoing){-0.5f * tick - travel * speed, speed, -travel * speed,
                          travel * travel * speed - decay.drift * seconds * seconds};
}

// Makes the instant exact, if it can be.
void wick_instant_undo_forces(const wick_particles *layer, wick_instant *instant);

// Where it cannot be exact, it steps along velocity.
WICK_INLINE wick_instant wick_instant_before(const wick_particles *layer, float lead)
{
    float tick = layer->base.stage->tick_seconds, seconds = lead * tick;
    if (wick_particles_have(layer, WICK_COLUMN_DRIFT_X)) {
        wick_column heading =
            wick_particles_stray(wick_particles_settings(layer)) || wick_particles_have(layer, WICK_COLUMN_COURSE_X)
                ? WICK_COLUMN_DRIFT_X
                : WICK_COLUMN_VX;
        return (wick_instant){
            .lead = lead, .along = WICK_COLUMN_DRIFT_X, .heading = heading, .coast = -seconds, .speed = 1};
    }
    wick_instant instant = {
        .lead = lead, .along = WICK_COLUMN_VX, .heading = WICK_COLUMN_VX, .coast = -0.5f * tick - seconds, .speed = 1};
    if (lead != 0) {
        wick_instant exact = instant;
        wick_instant_undo_forces(layer, &exact);
        return exact;
    }
    return instant;
}

#endif
