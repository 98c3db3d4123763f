// Shows a description as settings, without copying it.
#ifndef WICK_EFFECT_READBACK_H
#define WICK_EFFECT_READBACK_H

#include "effect/table.h"

// The property `row` of the object `owner`, or wick_default() if it is absent.
wick_setting wick_readback(const wick_row *row, const char *owner);

#endif
