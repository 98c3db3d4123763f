// Shorthand for the tests of effects and their files.
#ifndef WICK_TESTS_EFFECT_HELPERS_H
#define WICK_TESTS_EFFECT_HELPERS_H

#include <wick/io.h>

#include "base/compiler.h"
#include "support/test.h"

// One layer named "a", with more keys after its name.
#define LAYER(keys) "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", " keys "}]}"

static inline wick_effect *load_with(const char *json, const wick_load_def *def)
{
    wick_error error;
    wick_effect *effect = wick_effect_load_memory(json, strlen(json), def, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    return effect;
}

static inline wick_effect *load(const char *json)
{
    return load_with(json, NULL);
}

static inline void assign(wick_effect *effect, const char *assignment)
{
    wick_error error;
    if (!wick_effect_assign(effect, assignment, NULL, &error)) {
        fail_msg("%s: %s", assignment, error.message);
    }
}

static inline wick_setting get(const wick_effect *effect, const char *path)
{
    wick_error error;
    wick_setting setting = wick_default();
    if (!wick_effect_get(effect, path, &setting, &error)) {
        fail_msg("%s: %s", path, error.message);
    }
    return setting;
}

static inline double get_number(const wick_effect *effect, const char *path)
{
    wick_setting setting = get(effect, path);
    return setting.type == WICK_SETTING_NUMBER ? setting.as.number : NAN;
}

static inline void assert_same_effect(const wick_effect *a, const wick_effect *b)
{
    char *a_json = wick_effect_to_json(a, NULL, NULL);
    char *b_json = wick_effect_to_json(b, NULL, NULL);
    assert_non_null(a_json);
    assert_non_null(b_json);
    assert_string_equal(a_json, b_json);
    wick_json_destroy(a_json);
    wick_json_destroy(b_json);
}

#endif
