// Grey images that are shared by reference count: the shapes of sources, and cooling maps.
#ifndef WICK_DRAW_STENCIL_H
#define WICK_DRAW_STENCIL_H

#include <wick/base.h>

#include "base/atomic.h"

// Every row is followed by at least this many zeros, so that a vector can be read anywhere in it.
#define WICK_STENCIL_PADDING 64

// The part of a row outside which all is 0.
typedef struct wick_ink {
    int first, end;
} wick_ink;

// Immutable once shared.
typedef struct wick_stencil {
    wick_atomic references;
    wick_allocator allocator;
    int width, height;
    ptrdiff_t pitch;
    wick_ink *ink;                 // One for each row.
    uint64_t identity;             // A hash of the size and the levels.
    _Alignas(64) uint8_t levels[]; // Rows from the top.
} wick_stencil;

// All zeros, for the caller to fill in and then seal, which sets `ink` and `identity`.
wick_stencil *wick_stencil_create(int width, int height, const wick_allocator *allocator, wick_error *error);
void wick_stencil_seal(wick_stencil *stencil);

// Safe from any thread. Both accept NULL.
wick_stencil *wick_stencil_retain(wick_stencil *stencil);
void wick_stencil_release(wick_stencil *stencil);

// Whether anyone but the caller holds it.
static inline bool wick_stencil_is_shared(wick_stencil *stencil)
{
    return wick_atomic_load(&stencil->references) > 1;
}

#endif
