// Who is born in a slice, and when. The result is a list of runs, which jobs then turn into particles.
#ifndef WICK_PARTICLES_EMISSION_H
#define WICK_PARTICLES_EMISSION_H

#include "particles/particles.h"

// Slower than this, in births a second, counts as 0.
#define WICK_LEAST_RATE 1e-9

WICK_INLINE int64_t wick_cadence_time(const wick_cadence *cadence, uint64_t beat)
{
    return cadence->anchor + (int64_t)(((double)(int64_t)beat + cadence->lead) * cadence->interval + 0.5);
}

// The first beat, from `beat` on, that is not before `time`. The interval is above 0.
uint64_t wick_cadence_reach(const wick_cadence *cadence, uint64_t beat, int64_t time);

// Thinning keeps an even share of each family. This is how many of its first `number` births are kept...
WICK_INLINE uint64_t wick_kept_before(uint64_t number, uint64_t family, uint32_t keep)
{
    return (number * keep + family % WICK_KEEP_ALL) / WICK_KEEP_ALL;
}

// ...and this is the number of the one that has `kept` before it.
WICK_INLINE uint64_t wick_kept_number(uint64_t kept, uint64_t family, uint32_t keep)
{
    return keep == WICK_KEEP_ALL ? kept : ((kept + 1) * WICK_KEEP_ALL - family % WICK_KEEP_ALL - 1) / keep;
}

// Leaves only the counts of births, and the room for more.
WICK_INLINE void wick_emission_forget_rate(wick_emission *emission)
{
    *emission = (wick_emission){.number = emission->number,
                                .id = emission->id,
                                .topped_up = emission->topped_up,
                                .room = emission->room,
                                .over_budget = emission->over_budget};
}

// What `rate_over_cycle` is, this long after the cycles began.
float wick_cycle_factor(const wick_particles_description *settings, wick_moment moment);

// How long after its first firing a burst fires next, from `elapsed` on; or WICK_NEVER. A period above 0 repeats it.
int64_t wick_burst_next(const wick_burst *burst, int64_t elapsed, int64_t period);

// When a tick begins. Those who die in it make room only in the next, so that its slices make no difference.
void wick_emission_find_room(wick_particles *layer);

// Within a tick, once the allowance has fallen below the room.
void wick_emission_limit_room(wick_particles *layer);

// The `emit` of the layer's class.
bool wick_particles_request(wick_layer *base, const wick_request *request);

// Appends a run and gives it its ids; the caller says when and where its births are. Beyond the room, or if memory runs
// out, they are dropped. NULL if none is kept.
wick_run *wick_emission_add(wick_particles *layer, uint64_t family, uint64_t number, uint64_t count);

// Each lists the slice's runs in order of time: from the emitter, or from the particles of the parent layer.
void wick_emit_from_emitter(wick_particles *layer);
void wick_emit_from_parents(wick_particles *layer);

// Whether the emitter has births ahead of it.
bool wick_will_emit(const wick_particles *layer);

// Whether a parent's death is still ahead on the clock. Its age is rounded, so it may already count as dead.
bool wick_has_parents(const wick_particles *layer);

#endif
