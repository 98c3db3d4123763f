// Builds the JSON tree of an imported effect.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "io/import/state.h"
#include "io/letters.h"

// Digits beyond these change no double that matters, and an exponent beyond this gives 0 or infinity.
#define MOST_DIGITS 40
#define LARGEST_EXPONENT 100000000

// The point moves into the exponent, which leaves strtod nothing that a locale spells differently.
bool wick_import_parse_number(const char *text, double *number)
{
    const char *at = text + strspn(text, WICK_SPACES);
    char plain[MOST_DIGITS + 32] = {*at == '-' ? '-' : '+', '0'};
    at += *at == '-' || *at == '+';
    size_t length = 2;
    long exponent = 0;
    bool has_digits = false;
    for (bool after_point = false; (*at >= '0' && *at <= '9') || (*at == '.' && !after_point); at++) {
        if (*at == '.') {
            after_point = true;
            continue;
        }
        has_digits = true;
        bool fits = length < MOST_DIGITS;
        exponent += !fits - after_point;
        if (fits && (length > 2 || *at != '0')) {
            plain[length++] = *at;
        }
    }
    if (*at == 'e' || *at == 'E') {
        const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
        size_t count = strspn(digits, WICK_DIGITS);
        long written = count > 0 ? strtol(at + 1, NULL, 10) : 0;
        exponent += WICK_CLAMP(written, -LARGEST_EXPONENT, LARGEST_EXPONENT);
        at = count > 0 ? digits + count : at;
    }
    (void)snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *number = strtod(plain, NULL);
    return has_digits && !at[strspn(at, WICK_SPACES)] && isfinite(*number);
}

void wick_import_set(wick_import *import, json_object *object, const char *key, json_object *value)
{
    if (!object || !value || json_object_object_add(object, key, value) != 0) {
        json_object_put(value);
        wick_import_fail_memory(import);
    }
}

void wick_import_append(wick_import *import, json_object *list, json_object *value)
{
    if (!list || !value || json_object_array_add(list, value) != 0) {
        json_object_put(value);
        wick_import_fail_memory(import);
    }
}

json_object *wick_import_object(wick_import *import, json_object *object, const char *key)
{
    if (!json_object_object_get(object, key)) {
        wick_import_set(import, object, key, json_object_new_object());
    }
    return json_object_object_get(object, key);
}

json_object *wick_import_list(wick_import *import, json_object *object, const char *key)
{
    if (!json_object_object_get(object, key)) {
        wick_import_set(import, object, key, json_object_new_array());
    }
    return json_object_object_get(object, key);
}

static bool has_layer(json_object *layers, const char *name)
{
    for (size_t i = 0; i < json_object_array_length(layers); i++) {
        json_object *other = json_object_object_get(json_object_array_get_idx(layers, i), "name");
        if (other && strcmp(json_object_get_string(other), name) == 0) {
            return true;
        }
    }
    return false;
}

json_object *wick_import_add_layer(wick_import *import, const char *name)
{
    json_object *layers = wick_import_list(import, import->effect, "layers");
    if (!layers) {
        return NULL;
    }
    size_t index = json_object_array_length(layers);
    if (index == WICK_MAX_LAYERS) {
        wick_error cause;
        wick_error_set(&cause, WICK_ERROR_LIMIT, "it has more emitters than the limit of %d", WICK_MAX_LAYERS);
        wick_import_fail(import, 0, &cause);
        return NULL;
    }

    // It has room for a number, and nothing that would be awkward in `--set NAME.rate=5`.
    char stem[WICK_MAX_NAME - 11], unique[WICK_MAX_NAME + 1];
    (void)snprintf(stem, sizeof stem, "%s", name && *name ? name : "particles");
    wick_utf8_clean(stem, '_');
    for (char *at = stem; (at = strpbrk(at, " .=")); at++) {
        *at = '_';
    }
    memcpy(unique, stem, sizeof stem);
    for (int number = 2; has_layer(layers, unique); number++) {
        (void)snprintf(unique, sizeof unique, "%s_%d", stem, number);
    }

    wick_import_append(import, layers, json_object_new_object());
    json_object *layer = json_object_array_get_idx(layers, index);
    wick_import_set(import, layer, "type", json_object_new_string("particles"));
    wick_import_set(import, layer, "name", json_object_new_string(unique));
    return layer;
}

static double rounded(double number)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%.5e", number);
    return number == 0 ? 0 : strtod(text, NULL);
}

json_object *wick_import_number(double number)
{
    return json_object_new_double(rounded(number));
}

// These take over `value`, and the container too if they fail.
static json_object *with_member(json_object *object, const char *key, json_object *value)
{
    if (object && value && json_object_object_add(object, key, value) == 0) {
        return object;
    }
    json_object_put(object);
    json_object_put(value);
    return NULL;
}

static json_object *with_item(json_object *list, json_object *value)
{
    if (list && value && json_object_array_add(list, value) == 0) {
        return list;
    }
    json_object_put(list);
    json_object_put(value);
    return NULL;
}

static json_object *two_members(const char *key, double number, const char *other_key, double other)
{
    json_object *object = with_member(json_object_new_object(), key, wick_import_number(number));
    return with_member(object, other_key, wick_import_number(other));
}

json_object *wick_import_range(double a, double b)
{
    return rounded(a) == rounded(b) ? wick_import_number(a) : two_members("min", WICK_MIN(a, b), "max", WICK_MAX(a, b));
}

json_object *wick_import_around(double mean, double spread)
{
    return spread == 0 ? wick_import_number(mean) : two_members("mean", mean, "spread", fabs(spread));
}

json_object *wick_import_key(double time, json_object *value)
{
    return with_item(with_item(json_object_new_array(), wick_import_number(time)), value);
}

json_object *wick_import_vector(double x, double y)
{
    return with_item(wick_import_key(x, wick_import_number(y)), wick_import_number(0));
}

static unsigned level_of(double channel)
{
    return channel > 0 ? (unsigned)(255 * WICK_MIN(channel, 1) + 0.5) : 0;
}

json_object *wick_import_color(double red, double green, double blue)
{
    char text[32];
    (void)snprintf(text, sizeof text, "#%02x%02x%02x", level_of(red), level_of(green), level_of(blue));
    return json_object_new_string(text);
}
