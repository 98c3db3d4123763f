// Effect files turned into C, for builds that have the core alone.
#ifndef WICK_TESTS_DETERMINISM_EFFECTS_H
#define WICK_TESTS_DETERMINISM_EFFECTS_H

#include <wick/effect.h>

typedef struct test_effect {
    const char *file;
    wick_effect *(*create)(const wick_effect_def *def, wick_error *error);
} test_effect;

// Ends with a NULL `file`.
extern const test_effect test_effects[];

#endif
