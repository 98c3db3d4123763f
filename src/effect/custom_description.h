// A field, a shape or a rule of the host's, as the simulation reads it.
#ifndef WICK_EFFECT_CUSTOM_DESCRIPTION_H
#define WICK_EFFECT_CUSTOM_DESCRIPTION_H

#include <wick/extension.h>

typedef struct wick_custom {
    const wick_extension *extension; // Derived. NULL if the type is built in.
    float properties[WICK_MAX_PROPERTY_BYTES / sizeof(float)];
} wick_custom;

typedef struct wick_rule {
    int type;
    char name[WICK_MAX_NAME + 1]; // May be empty.
    wick_custom custom;
} wick_rule;

typedef struct wick_rule_list {
    wick_rule *items;
    int count;
} wick_rule_list;

#endif
