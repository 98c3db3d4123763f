// Several descriptions seen as one, in which materials can be found by name.
// A library borrows all that they hold, and is good for nothing else. Free it with wick_release.
#ifndef WICK_EFFECT_LIBRARY_H
#define WICK_EFFECT_LIBRARY_H

#include "effect/description.h"

// An empty one, with room for this many descriptions, which have this many layers together. NULL if memory runs out.
wick_description *wick_library_create(int descriptions, int layers, const wick_allocator *allocator);

// Where two have a material of the same name, the earlier one's is found.
void wick_library_add(wick_description *library, const wick_description *description);

#endif
