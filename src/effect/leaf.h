// Checks and stores properties that are neither objects nor lists of objects.
#ifndef WICK_EFFECT_LEAF_H
#define WICK_EFFECT_LEAF_H

#include "effect/place.h"
#include "effect/table.h"

// Room for any of them.
typedef union wick_leaf {
    wick_value value;
    wick_palette_choice palette;
    wick_cooling_description cooling;
    char text[WICK_MAX_TEXT + 1];
} wick_leaf;

// `member` is where the property lives. On failure its content is undefined.
bool wick_leaf_assign(const wick_row *row, void *member, wick_setting setting, wick_place *place);

// Stores the default.
void wick_leaf_reset(const wick_row *row, void *member);

// What a value's object can hold: min, max, mean, sigma, scale and speed. It ends in NULL.
extern const char *const wick_value_keys[];

bool wick_read_number(wick_setting setting, double low, double high, double *number, wick_place *place);
bool wick_read_value(const wick_property *property, wick_setting setting, wick_value *value, wick_place *place);
bool wick_read_color(wick_setting setting, uint32_t *code, wick_place *place);
bool wick_read_color_value(wick_setting setting, wick_color_value *value, wick_place *place);
bool wick_read_curve(const wick_property *property, wick_setting setting, wick_curve *curve, wick_place *place);
bool wick_read_gradient(wick_setting setting, wick_gradient *gradient, wick_place *place);

// Each appends a key, which must fit, and derives the slope that leads to it.
void wick_curve_add_key(wick_curve *curve, float time, float value);
void wick_gradient_add_key(wick_gradient *gradient, float time, wick_color value, uint32_t code);

#endif
