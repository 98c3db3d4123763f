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

// Gives the run its ids and appends it. If memory runs out, its births are dropped.
void wick_emission_add(wick_particles *layer, const wick_run *run);

// Each lists the slice's runs in order of time: from the emitter, or from the particles of the parent layer.
void wick_emit_from_emitter(wick_particles *layer);
void wick_emit_from_parents(wick_particles *layer);

// Whether the emitter has births ahead of it.
bool wick_will_emit(const wick_particles *layer);

// Whether a parent's death is still ahead on the clock. Its age is rounded, so it may already count as dead.
bool wick_has_parents(const wick_particles *layer);

#endif
