// Reads what varies: values, colors, curves and gradients.
#include <stdlib.h>

#include "base/srgb.h"
#include "effect/leaf.h"

// Keys closer than this make a step, so that no slope overflows.
#define SHORTEST_SPAN 1e-9f

enum {
    MIN,
    MAX,
    MEAN,
    SIGMA,
    SCALE,
    SPEED,
    SPREAD,
    KEY_COUNT
};

const char *const wick_value_keys[] = {"min", "max", "mean", "sigma", "scale", "speed", "spread", NULL};

// A distribution, before its two parameters are read as numbers or as colors.
typedef struct form {
    wick_distribution distribution;
    wick_setting first, second; // min and max, or mean and sigma or spread.
    float scale, speed;
    bool around;
} form;

static bool read_member(wick_setting member, double low, double high, double *number, wick_place *place)
{
    wick_place_enter(place, member.key);
    return wick_read_number(member, low, high, number, place) && wick_place_leave(place);
}

static bool read_form(wick_setting object, form *result, wick_place *place)
{
    wick_setting members[KEY_COUNT] = {0};
    for (int i = 0; i < object.count; i++) {
        wick_setting member = wick_setting_item(object, i);
        int key = wick_word_index(wick_value_keys, member.key);
        if (key < 0) {
            wick_place_enter(place, member.key);
            return wick_refuse(place, "unknown key; %s", wick_phrase_suggest(member.key, wick_value_keys).text);
        }
        members[key] = member;
    }
    bool uniform = members[MIN].key && members[MAX].key && object.count == 2;
    bool gaussian = members[MEAN].key && members[SIGMA].key && !members[MIN].key && !members[MAX].key;
    if (members[MEAN].key && members[SPREAD].key && object.count == 2) {
        *result = (form){WICK_UNIFORM, members[MEAN], members[SPREAD], .around = true};
        return true;
    }
    if ((!uniform && !gaussian) || members[SPREAD].key) {
        return wick_refuse(
            place,
            "expected either \"min\" and \"max\", \"mean\" and \"spread\", or \"mean\" and \"sigma\" with an optional "
            "\"scale\" and \"speed\"");
    }
    double scale = 0;
    double speed = 0;
    if ((members[SCALE].key && !read_member(members[SCALE], WICK_SMALLEST, WICK_LARGEST, &scale, place)) ||
        (members[SPEED].key && !read_member(members[SPEED], 0, WICK_LARGEST, &speed, place))) {
        return false;
    }
    wick_distribution bell = scale > 0 || speed > 0 ? WICK_NOISE : WICK_GAUSSIAN;
    *result = uniform ? (form){WICK_UNIFORM, members[MIN], members[MAX], .around = false}
                      : (form){bell, members[MEAN], members[SIGMA], (float)scale, (float)speed, false};
    return true;
}

static bool read_uniform(const wick_property *property, const form *given, wick_value *value, wick_place *place)
{
    if (!read_member(given->first, property->low, property->high, &value->min, place) ||
        !read_member(given->second, property->low, property->high, &value->max, place)) {
        return false;
    }
    if (value->min > value->max) {
        return wick_refuse(place, "min (%s) is above max (%s)", wick_phrase_number(value->min).text,
                           wick_phrase_number(value->max).text);
    }
    value->center = (value->min + value->max) / 2;
    value->spread = (value->max - value->min) / 2;
    value->low = (float)value->min;
    value->high = (float)value->max;
    return true;
}

static bool read_around_mean(const wick_property *property, const form *given, wick_value *value, wick_place *place)
{
    if (!read_member(given->first, property->low, property->high, &value->center, place) ||
        !read_member(given->second, 0, property->high, &value->spread, place)) {
        return false;
    }
    double reach = given->around ? value->spread : WICK_GAUSSIAN_LIMIT * value->spread;
    value->around = given->around;
    value->low = (float)WICK_MAX(value->center - reach, property->low);
    value->high = (float)WICK_MIN(value->center + reach, property->high);
    value->scale = given->scale;
    value->speed = given->speed;
    return true;
}

bool wick_read_value(const wick_property *property, wick_setting setting, wick_value *value, wick_place *place)
{
    if (setting.type == WICK_SETTING_NUMBER) {
        if (!wick_read_number(setting, property->low, property->high, &value->center, place)) {
            return false;
        }
        value->low = value->high = (float)value->center;
        return true;
    }
    if (setting.type != WICK_SETTING_OBJECT) {
        return wick_refuse_type(place, "a number, {\"min\": a, \"max\": b} or {\"mean\": m, \"sigma\": s}", setting);
    }
    form given;
    if (!read_form(setting, &given, place)) {
        return false;
    }
    value->distribution = given.distribution;
    return given.distribution == WICK_UNIFORM && !given.around ? read_uniform(property, &given, value, place)
                                                               : read_around_mean(property, &given, value, place);
}

bool wick_read_color(wick_setting setting, uint32_t *code, wick_place *place)
{
    if (setting.type == WICK_SETTING_COLOR) {
        *code = setting.as.color;
        return true;
    }
    const char *text = setting.type == WICK_SETTING_TEXT ? setting.as.text : "";
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits]) {
        return wick_refuse_type(place, "a color, \"#rrggbb\" or \"#rrggbbaa\"", setting);
    }
    uint32_t number = (uint32_t)strtoul(text + 1, NULL, 16);
    *code = digits == 6 ? number << 8 | 0xff : number;
    return true;
}

static bool read_member_code(wick_setting member, uint32_t *code, wick_place *place)
{
    wick_place_enter(place, member.key);
    return wick_read_color(member, code, place) && wick_place_leave(place);
}

static float share_of(uint32_t level)
{
    return (float)(level & 0xff) / 255;
}

static float linear_channel(uint32_t level)
{
    return wick_srgb_to_linear(share_of(level));
}

static wick_color linear_color(uint32_t code)
{
    return (wick_color){linear_channel(code >> 24), linear_channel(code >> 16), linear_channel(code >> 8),
                        share_of(code)};
}

// (a + sign × b) / divisor.
static wick_color combine(wick_color a, float sign, wick_color b, float divisor)
{
    return (wick_color){(a.r + sign * b.r) / divisor, (a.g + sign * b.g) / divisor, (a.b + sign * b.b) / divisor,
                        (a.a + sign * b.a) / divisor};
}

static bool read_color_sigma(wick_setting sigma, wick_color_value *value, wick_place *place)
{
    if (sigma.type == WICK_SETTING_NUMBER) {
        double number = 0;
        bool valid = read_member(sigma, 0, 1, &number, place);
        value->spread = (wick_color){(float)number, (float)number, (float)number, 0};
        return valid;
    }
    if (!read_member_code(sigma, &value->codes[1], place)) {
        return false;
    }
    if ((value->codes[1] & 0xff) != 0xff) {
        wick_place_enter(place, sigma.key);
        return wick_refuse(place, "expected \"#rrggbb\" without alpha; to vary that, use the layer's \"alpha\"");
    }
    uint32_t code = value->codes[1];
    value->spread = value->around ? (wick_color){share_of(code >> 24), share_of(code >> 16), share_of(code >> 8), 0}
                                  : linear_color(code);
    value->spread.a = 0;
    return true;
}

bool wick_read_color_value(wick_setting setting, wick_color_value *value, wick_place *place)
{
    if (setting.type != WICK_SETTING_OBJECT) {
        bool valid = wick_read_color(setting, &value->codes[0], place);
        value->center = linear_color(value->codes[0]);
        return valid;
    }
    form given;
    if (!read_form(setting, &given, place) || !read_member_code(given.first, &value->codes[0], place)) {
        return false;
    }
    wick_color first = linear_color(value->codes[0]);
    value->distribution = given.distribution;
    if (given.distribution != WICK_UNIFORM || given.around) {
        value->center = first;
        value->around = given.around;
        value->scale = given.scale;
        value->speed = given.speed;
        return read_color_sigma(given.second, value, place);
    }
    if (!read_member_code(given.second, &value->codes[1], place)) {
        return false;
    }
    wick_color second = linear_color(value->codes[1]);
    value->center = combine(second, 1, first, 2);
    value->spread = combine(second, -1, first, 2);
    return true;
}

void wick_curve_add_key(wick_curve *curve, float time, float value)
{
    struct wick_curve_key *key = &curve->keys[curve->count++];
    *key = (struct wick_curve_key){.time = time, .value = value};
    if (curve->count > 1 && time - key[-1].time >= SHORTEST_SPAN) {
        key[-1].slope = (value - key[-1].value) / (time - key[-1].time);
    }
}

void wick_gradient_add_key(wick_gradient *gradient, float time, wick_color value, uint32_t code)
{
    struct wick_gradient_key *key = &gradient->keys[gradient->count++];
    *key = (struct wick_gradient_key){.time = time, .value = value, .code = code};
    if (gradient->count > 1 && time - key[-1].time >= SHORTEST_SPAN) {
        key[-1].slope = combine(value, -1, key[-1].value, time - key[-1].time);
    }
}

static bool check_keys(wick_setting keys, const char *expected, wick_place *place)
{
    if (keys.type != WICK_SETTING_LIST || keys.count < 0) {
        return wick_refuse_type(place, expected, keys);
    }
    if (keys.count > WICK_MAX_KEYS) {
        return wick_refuse_limit(place, "it has %d keys, over the limit of %d", keys.count, WICK_MAX_KEYS);
    }
    return true;
}

// Enters key `index`, and gives its value. `time` holds the time of the key before, and gets this one's.
static bool enter_key(wick_setting keys, int index, float *time, wick_setting *value, wick_place *place)
{
    wick_setting key = wick_setting_item(keys, index);
    wick_place_enter_item(place, index, NULL);
    if (key.type != WICK_SETTING_LIST || key.count != 2) {
        return wick_refuse_type(place, "a key, [time, value]", key);
    }
    double number;
    wick_place_enter_item(place, 0, "time");
    if (!wick_read_number(wick_setting_item(key, 0), 0, 1, &number, place)) {
        return false;
    }
    if ((float)number < *time) {
        return wick_refuse(place, "%s is before the previous key: keys must be in order of time",
                           wick_phrase_number(number).text);
    }
    *time = (float)number;
    *value = wick_setting_item(key, 1);
    return wick_place_leave(place);
}

bool wick_read_curve(const wick_property *property, wick_setting setting, wick_curve *curve, wick_place *place)
{
    if (!check_keys(setting, "a curve such as [[0, 1], [1, 0]]", place)) {
        return false;
    }
    float time = 0;
    for (int i = 0; i < setting.count; i++) {
        wick_setting value;
        double number;
        if (!enter_key(setting, i, &time, &value, place) ||
            !wick_read_number(value, property->low, property->high, &number, place)) {
            return false;
        }
        wick_place_leave(place);
        wick_curve_add_key(curve, time, (float)number);
    }
    return true;
}

bool wick_read_gradient(wick_setting setting, wick_gradient *gradient, wick_place *place)
{
    if (!check_keys(setting, "a gradient such as [[0, \"#ffffff\"], [1, \"#ff0000\"]]", place)) {
        return false;
    }
    float time = 0;
    for (int i = 0; i < setting.count; i++) {
        wick_setting value;
        uint32_t code;
        if (!enter_key(setting, i, &time, &value, place) || !wick_read_color(value, &code, place)) {
            return false;
        }
        wick_place_leave(place);
        wick_gradient_add_key(gradient, time, linear_color(code), code);
    }
    return true;
}
