// Finding, a vector at a time, the few particles that something may happen to in this tick.
#ifndef WICK_PARTICLES_CUES_H
#define WICK_PARTICLES_CUES_H

#include "particles/particles.h"

#define WICK_MAX_PULSES 4
#define WICK_CUE_COUNT 1024

// Ages of the living at which something happens: `first`, and then every 1 / `per_tick` if that is above 0. Both are in
// ticks.
typedef struct wick_pulse {
    float first, per_tick;
} wick_pulse;

// What to look for. All zeros finds no one.
typedef struct wick_cues {
    bool all, deaths;
    float per_unit; // Above 0: a whole number of 1 / this is travelled.
    int pulse_count;
    wick_pulse pulses[WICK_MAX_PULSES];
} wick_cues;

WICK_INLINE void wick_cues_add(wick_cues *cues, wick_pulse pulse)
{
    cues->all |= cues->pulse_count == WICK_MAX_PULSES || pulse.per_tick >= 1;
    if (!cues->all) {
        cues->pulses[cues->pulse_count++] = pulse;
    }
}

#define WICK_SIGHTING_COUNT 64

// Some particles of one layer, each at a time of its own within the present tick.
typedef struct wick_sightings {
    _Alignas(WICK_ALIGNMENT) float positions[3][WICK_SIGHTING_COUNT]; // In the layer's frame.
    float velocities[3][WICK_SIGHTING_COUNT];
    float colors[3][WICK_SIGHTING_COUNT]; // Without alpha or intensity.
    int32_t earlier[WICK_SIGHTING_COUNT]; // From its time to the tick's end. All three are in clock units.
    float ages[WICK_SIGHTING_COUNT], lives[WICK_SIGHTING_COUNT];
    const float *particles[WICK_SIGHTING_COUNT]; // Its value in the first column.
    int count;
} wick_sightings;

typedef struct wick_cue_kernels {
    // Fills in the positions and velocities of one or more.
    void (*locate)(const wick_particles *layer, wick_sightings *sightings);

    // Fills in their colors.
    void (*color)(const wick_particles *layer, wick_sightings *sightings);

    // Lists those among WICK_CUE_COUNT from `first` on that may match, and returns how many. It errs toward more.
    int (*find)(const wick_particles *layer, const wick_block *block, int first, const wick_cues *cues,
                uint32_t indices[WICK_CUE_COUNT + WICK_MAX_LANES]);
} wick_cue_kernels;

WICK_DECLARE_KERNELS(wick_cue_kernels)

#endif
