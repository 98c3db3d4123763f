/// Effects: descriptions of what to simulate and draw, built and changed through typed settings.
#ifndef WICK_EFFECT_H
#define WICK_EFFECT_H

#include <wick/material.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wick_effect wick_effect;

typedef struct wick_setting {
    double number;
} wick_setting;

WICK_API wick_setting wick_number(double number);

WICK_API void wick_effect_destroy(wick_effect *effect);

#ifdef __cplusplus
}
#endif

#endif
