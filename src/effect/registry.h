// The property table that an effect is read by: the built-in one, or a copy with the host's extensions.
#ifndef WICK_EFFECT_REGISTRY_H
#define WICK_EFFECT_REGISTRY_H

#include "effect/table.h"

// The effect as a whole, as if it were a property of something. Accepts NULL.
const wick_row *wick_registry_root(const wick_registry *registry);

// Points each field, shape and rule of the host's at its extension.
void wick_registry_link(wick_description *description);

static inline const wick_table *wick_description_table(const wick_description *description)
{
    return wick_row_table(wick_registry_root(description->registry));
}

#endif
