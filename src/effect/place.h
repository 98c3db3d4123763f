// Where in an effect the work is, so that an error can name it and a reader can find its line.
#ifndef WICK_EFFECT_PLACE_H
#define WICK_EFFECT_PLACE_H

#include <wick/effect.h>

#include "base/error.h"
#include "effect/text.h"

// The table is never deeper than layers.0.fields.0.strength.min.
#define WICK_MAX_STEPS 8

typedef struct wick_place_step {
    const char *key;   // NULL for an item of a list, or a member of an object that is known by its place.
    int index;         // Of an item.
    const char *label; // An item's name, if it has one.
} wick_place_step;

// Work that fails returns without leaving its steps, so they still lead to the cause.
typedef struct wick_place {
    wick_error *error;
    int depth;
    wick_place_step steps[WICK_MAX_STEPS];
} wick_place;

static inline void wick_place_enter(wick_place *place, const char *key)
{
    place->steps[place->depth++] = (wick_place_step){.key = key};
}

static inline void wick_place_enter_item(wick_place *place, int index, const char *label)
{
    place->steps[place->depth++] = (wick_place_step){.index = index, .label = label && *label ? label : NULL};
}

// True, so that work can end in `&& wick_place_leave(place)`.
static inline bool wick_place_leave(wick_place *place)
{
    place->depth--;
    return true;
}

// Fills in the error with the path, then the cause.
WICK_API void wick_place_report(const wick_place *place, wick_status status, const char *format, ...) WICK_PRINTF(3, 4);
WICK_API void wick_place_report_type(const wick_place *place, const char *expected, wick_setting found);

// All are false, so that a check can end in `return wick_refuse(...)`.
#define wick_refuse(place, ...) (wick_place_report(place, WICK_ERROR_INVALID, __VA_ARGS__), wick_failed())
#define wick_refuse_limit(place, ...) (wick_place_report(place, WICK_ERROR_LIMIT, __VA_ARGS__), wick_failed())
#define wick_refuse_type(place, expected, found) (wick_place_report_type(place, expected, found), wick_failed())

#endif
