// Finds what a path such as "flames.fields.0.strength" names.
#ifndef WICK_EFFECT_PATH_H
#define WICK_EFFECT_PATH_H

#include "effect/place.h"
#include "effect/table.h"

typedef struct wick_target {
    const wick_table *table; // Of `owner`. NULL for the effect itself.
    const wick_row *row;
    char *owner;
    int index; // If the path ends at an item of the list `row`: from 0 to its count. Otherwise -1.
    const char
        *part;   // If the path goes on into a value, a vector or the states: the rest, such as "max". Otherwise NULL.
    bool *given; // If it lies in an object or a list that can be absent: whether that is there.
} wick_target;

// Leaves `place` at the target's row.
bool wick_path_resolve(wick_description *description, const char *path, wick_target *target, wick_place *place);

// Whether it is the key of another type than its owner's, so that setting it changes the type.
bool wick_target_changes_type(const wick_target *target);

bool wick_target_get(const wick_target *target, wick_setting *setting, wick_place *place);

// After a failure the target's content is undefined.
bool wick_target_set(const wick_target *target, wick_setting setting, const wick_allocator *allocator,
                     wick_place *place);

#endif
