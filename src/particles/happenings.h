// The births, deaths and collisions of a layer's particles, for its children and for the host.
// They are timed in whole clock units, so each happens exactly once, however the time is sliced.
#ifndef WICK_PARTICLES_HAPPENINGS_H
#define WICK_PARTICLES_HAPPENINGS_H

#include "particles/cues.h"
#include "particles/instant.h"

// In one layer and one tick. Any more go unreported, and have no children.
#define WICK_MAX_HITS 1048576

// One particle of a layer with WICK_CARRIER_COLUMNS, live or lately dead.
typedef struct wick_life {
    const wick_particles *layer;
    const wick_block *block;
    int index;
    int64_t born, dies;
} wick_life;

typedef void wick_life_visitor(const wick_life *life, void *context);

// Visits, in birth order, those who match the cues in this tick, and perhaps others.
void wick_visit_lives(const wick_particles *layer, const wick_cues *cues, wick_life_visitor *visit, void *context);

WICK_INLINE float wick_life_value(const wick_life *life, wick_column column)
{
    return wick_column_of(&life->layer->storage.layout, life->block, column)[life->index];
}

WICK_INLINE uint32_t wick_life_bits(const wick_life *life, wick_column column)
{
    return wick_vu_load((const uint32_t *)wick_column_of(&life->layer->storage.layout, life->block, column) +
                        life->index);
}

WICK_INLINE wick_vec3 wick_life_vector(const wick_life *life, wick_column x)
{
    const wick_layout *layout = &life->layer->storage.layout;
    const float *value = wick_column_of(layout, life->block, x) + life->index;
    return (wick_vec3){value[0], value[layout->stride], value[2 * (ptrdiff_t)layout->stride]};
}

WICK_INLINE wick_vec3 wick_life_position(const wick_life *life, const wick_instant *then)
{
    wick_vec3 along = wick_life_vector(life, then->along);
    return wick_vec3_add(wick_vec3_step(wick_life_vector(life, WICK_COLUMN_X), along, then->coast), then->shift);
}

// Returns whether they are now full.
WICK_INLINE bool wick_sightings_add(wick_sightings *sightings, const wick_life *life, int64_t time)
{
    sightings->particles[sightings->count] = life->block->data + life->index;
    sightings->earlier[sightings->count] = (int32_t)(life->layer->base.stage->tick_end - time);
    sightings->ages[sightings->count] = (float)(time - life->born);
    sightings->lives[sightings->count] = (float)(life->dies - life->born);
    return ++sightings->count == WICK_SIGHTING_COUNT;
}

WICK_INLINE wick_vec3 wick_sighted(float rows[3][WICK_SIGHTING_COUNT], int i)
{
    return (wick_vec3){rows[0][i], rows[1][i], rows[2][i]};
}

// Finds their places and velocities, and their colors if asked. Returns how many there are; the next added starts anew.
int wick_sightings_locate(wick_sightings *sightings, const wick_particles *layer, bool colors);

// Whether anything wants the layer's collisions.
WICK_INLINE bool wick_particles_note_hits(const wick_particles *layer)
{
    return layer->base.description->reports_hits || layer->base.stage->events & WICK_EVENT_COLLISION;
}

// Notes that a particle hit something, `earlier` seconds before the tick's end. The caller fills in the hit's places,
// velocities and contact, and calls this before it shortens the particle's life. Only if wick_particles_note_hits.
void wick_particles_add_hit(wick_particles *layer, const wick_block *block, int index, float earlier,
                            const wick_hit *hit);

// The `report` of the layer's class.
void wick_particles_report(const wick_layer *base, wick_happening_visitor *visit, void *context);

#endif
