// An effect in each of its states. State 0 is the base, which is the effect's own description.
#ifndef WICK_EFFECT_STATES_H
#define WICK_EFFECT_STATES_H

#include "base/memory.h"
#include "effect/sites.h"

// Immutable, and shared by reference count.
typedef struct wick_variants {
    wick_atomic references;
    wick_allocator allocator;
    int count;
    wick_description *descriptions[WICK_MAX_STATES]; // From state 1. They have no states or timeline themselves.
    wick_site_set changed[WICK_MAX_STATES + 1];      // From state 0.
    wick_buffer sites;
    int site_count;
    wick_description *library; // Of all the descriptions.
} wick_variants;

static inline wick_description *wick_description_in_state(wick_description *base, int state)
{
    return state == 0 ? base : base->states.variants->descriptions[state - 1];
}

static inline const wick_site *wick_variants_site(const wick_variants *variants, int index)
{
    return (const wick_site *)variants->sites.data + index;
}

// Checks the states and the timeline of a draft that is otherwise valid and complete, and derives its variants anew.
// On failure it keeps the old ones, whose images may be needed again.
bool wick_states_derive(wick_description *draft, const wick_assets *assets, wick_place *place);

wick_variants *wick_variants_retain(wick_variants *variants);
void wick_variants_release(wick_variants *variants);

// A private copy of a running instance's description, in which `sites` are as they are in a state of `base`.
// NULL if memory runs out, or the result is not valid.
wick_description *wick_states_impose(const wick_description *current, wick_description *base, int state,
                                     const wick_site_set *sites, const wick_allocator *allocator, wick_error *error);

#endif
