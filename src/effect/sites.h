// A site is a property that a state changes, in a form that finds it in any description of the same layers.
#ifndef WICK_EFFECT_SITES_H
#define WICK_EFFECT_SITES_H

#include "effect/path.h"

// Keys and indices, as in a place. It ends in a key.
typedef struct wick_site {
    int depth;
    wick_place_step steps[WICK_MAX_STEPS];
} wick_site;

// A set of an effect's sites, by their indices.
typedef struct wick_site_set {
    uint64_t bits[WICK_MAX_CHANGES / 64];
} wick_site_set;

static inline bool wick_site_set_has(const wick_site_set *set, int site)
{
    return set->bits[site / 64] >> site % 64 & 1;
}

static inline void wick_site_set_add(wick_site_set *set, int site)
{
    set->bits[site / 64] |= UINT64_C(1) << site % 64;
}

static inline void wick_site_set_remove(wick_site_set *set, int site)
{
    set->bits[site / 64] &= ~(UINT64_C(1) << site % 64);
}

static inline void wick_site_set_join(wick_site_set *set, const wick_site_set *other)
{
    for (size_t i = 0; i < WICK_COUNT_OF(set->bits); i++) {
        set->bits[i] |= other->bits[i];
    }
}

// All that setting a target can change. `place` is as wick_path_resolve left it.
// That is the whole object if its type changes, and the whole list if an item comes, goes, or becomes another.
wick_site wick_site_of(const wick_target *target, const wick_place *place);

// How many steps the site and this other way have in common.
int wick_site_shared_steps(const wick_site *site, const wick_place_step *steps, int depth);

// Where a site is in two descriptions.
typedef struct wick_site_pair {
    const wick_row *row;
    char *owner;
    const char *model_owner;
} wick_site_pair;

// Indices count in `model`, and an item with a name is found by that in `description`. False if either lacks the site.
bool wick_site_find(const wick_site *site, const wick_description *description, const wick_description *model,
                    wick_site_pair *pair);

// Makes the site in a draft what it is in `model`. The draft must forget its materials afterwards.
// False if memory runs out.
bool wick_site_copy(const wick_site *site, wick_description *draft, const wick_description *model);

#endif
