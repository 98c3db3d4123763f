// Seeded random effects, built by walking the property table, so that a new property is covered once it has a row.
#ifndef WICK_TESTS_SUPPORT_RANDOM_EFFECT_H
#define WICK_TESTS_SUPPORT_RANDOM_EFFECT_H

#include "base/hash.h"
#include "effect/check.h"
#include "support/scene.h"

#define MOST_PROPERTIES 512

typedef struct dice {
    uint64_t state;
    const wick_property *last;                  // Of the latest edit.
    const wick_property *used[MOST_PROPERTIES]; // In edits that were kept.
    int used_count;
    wick_key keys[4];
    wick_color_key color_keys[4];
    wick_setting members[4];
} dice;

static inline unsigned roll(dice *die, size_t sides)
{
    die->state = wick_hash_add(die->state, 1);
    return (unsigned)(die->state % sides);
}

// Mostly near 1, and now and then at an end of the range.
static inline double roll_number(dice *die, double low, double high)
{
    // One roll to a statement, since the order of arguments differs between compilers.
    unsigned kind = roll(die, 16);
    unsigned digits = roll(die, 64);
    double number = kind == 0 ? low : kind == 1 ? high : ldexp(digits, (int)roll(die, kind < 5 ? 14 : 4) - 7);
    number = kind > 1 && low < 0 && roll(die, 3) == 0 ? -number : number;
    return number >= low && number <= high ? number : low + (high - low) * roll(die, 9) / 8;
}

static inline const char *roll_word(dice *die, const char *const *words)
{
    size_t count = 1;
    while (words[count]) {
        count++;
    }
    return words[roll(die, count)];
}

static inline wick_setting roll_value(dice *die, double low, double high)
{
    double a = roll_number(die, low, high), b = roll_number(die, low, high);
    unsigned kind = roll(die, 6);
    if (kind < 3) {
        return kind < 2 ? wick_number(a) : wick_min_max(fmin(a, b), fmax(a, b));
    }
    die->members[0] = wick_member("mean", wick_number(a));
    die->members[1] = wick_member(kind == 5 ? "spread" : "sigma", wick_number(fabs(b)));
    die->members[2] = wick_member("speed", wick_number(1 + roll(die, 9)));
    return wick_object(die->members, kind == 4 ? 3 : 2);
}

static inline wick_setting roll_keys(dice *die, const wick_property *property)
{
    int count = 1 + (int)roll(die, 4);
    float time = 0;
    for (int i = 0; i < count; i++) {
        time += (float)roll(die, 3) / 8;
        die->keys[i] = (wick_key){time, (float)roll_number(die, property->low, property->high)};
        die->color_keys[i] = (wick_color_key){time, roll(die, UINT32_MAX)};
    }
    return property->type == WICK_PROPERTY_CURVE ? wick_keys(die->keys, count)
                                                 : wick_color_keys(die->color_keys, count);
}

static inline wick_setting roll_setting(dice *die, const wick_property *property)
{
    static const char *const layers[] = {"a", "b", "c", NULL};
    double low = property->low, high = property->high;
    double x = roll_number(die, low, high), y = roll_number(die, low, high), z = roll_number(die, low, high);
    switch (property->type) {
    case WICK_PROPERTY_FLAG:
        return wick_flag(roll(die, 3) > 0);
    case WICK_PROPERTY_INTEGER:
        return wick_number(roll(die, 3) == 0 ? low : fmin(ceil(x * 4), high));
    case WICK_PROPERTY_NUMBER:
        return wick_number(x);
    case WICK_PROPERTY_VECTOR:
    case WICK_PROPERTY_DIRECTION:
    case WICK_PROPERTY_AXIS:
        return wick_vector(x, y, z);
    case WICK_PROPERTY_POINT:
        return wick_point(x, y);
    case WICK_PROPERTY_RESOLUTION:
        return roll(die, 2) ? wick_point(4 + roll(die, 20), 4 + roll(die, 20)) : wick_vector(5, 4 + roll(die, 8), 6);
    case WICK_PROPERTY_VALUE:
        return roll_value(die, low, high);
    case WICK_PROPERTY_COLOR:
    case WICK_PROPERTY_PLAIN_COLOR:
        die->members[0] = wick_member("min", wick_rgba(roll(die, UINT32_MAX)));
        die->members[1] = wick_member("max", wick_rgba(roll(die, UINT32_MAX)));
        if (roll(die, 3) == 0) {
            die->members[0].key = "mean";
            die->members[1] = wick_member("spread", wick_rgb(roll(die, 1U << 24)));
        }
        return property->type == WICK_PROPERTY_COLOR && roll(die, 2) ? wick_object(die->members, 2) : die->members[0];
    case WICK_PROPERTY_CURVE:
    case WICK_PROPERTY_GRADIENT:
        return roll_keys(die, property);
    default:
        return wick_text(roll_word(die, property->choices ? property->choices : layers));
    }
}

static inline bool roll_in_object(dice *die, wick_effect *effect, const wick_group *group, const char *prefix);

// Gives a shape whichever of these keys its type cannot do without.
static inline void complete_shape(wick_effect *effect, const char *prefix)
{
    const wick_setting corners[] = {wick_vector(0, 0, 0), wick_vector(1, 1, 0)};
    const wick_setting keys[] = {wick_member("points", wick_list(corners, 2)), wick_member("file", wick_text("ember")),
                                 wick_member("text", wick_text("W"))};
    for (size_t i = 0; i < WICK_COUNT_OF(keys); i++) {
        char path[256];
        (void)snprintf(path, sizeof path, "%.200s%s", prefix, keys[i].key);
        (void)wick_effect_set(effect, path, keys[i], NULL);
    }
}

// Adds an item, or edits one.
static inline bool roll_in_list(dice *die, wick_effect *effect, const wick_property *list, const char *path)
{
    const wick_group *group = list->group;
    wick_setting items;
    if (!wick_effect_get(effect, path, &items, NULL)) {
        return false;
    }
    int count = items.count;
    if (group->bare) {
        die->last = wick_group_property(group, 0);
        return wick_effect_add(effect, path, roll_setting(die, die->last), NULL);
    }
    if (strcmp(list->name, "layers") != 0 && (count == 0 || roll(die, 3) == 0)) {
        wick_setting burst = wick_member("count", wick_number(1 + roll(die, 40)));
        wick_setting item = group->types ? wick_text(roll_word(die, group->types))
                                         : wick_object(&burst, strcmp(list->name, "bursts") == 0);
        if (!wick_effect_add(effect, path, item, NULL)) {
            return false;
        }
        count++;
    }
    char prefix[256];
    (void)snprintf(prefix, sizeof prefix, "%.200s.%u.", path, roll(die, (size_t)count));
    return roll_in_object(die, effect, group, prefix);
}

static inline bool roll_in_object(dice *die, wick_effect *effect, const wick_group *group, const char *prefix)
{
    // The top level has few properties of its own, and the shape and the lists hold many.
    const wick_property *property = NULL;
    for (int tries = roll(die, 3) == 0 ? 8 : 1; tries > 0 && !(property && property->group); tries--) {
        property = wick_group_property(group, (int)roll(die, (size_t)group->count));
    }
    char path[256], inner[256];
    // The object takes a type that has the property.
    for (int tries = 0; property->types && strcmp(group->name, "layer") != 0 && tries < 99; tries++) {
        const char *type = roll_word(die, group->types);
        if (property->types >> wick_word_index(group->types, type) & 1) {
            (void)snprintf(path, sizeof path, "%.200stype", prefix);
            (void)wick_effect_set(effect, path, wick_text(type), NULL);
            complete_shape(effect, prefix);
            break;
        }
    }
    (void)snprintf(path, sizeof path, "%.200s%.40s", prefix, property->name);
    (void)snprintf(inner, sizeof inner, "%.250s.", path);
    if (property->type == WICK_PROPERTY_LIST) {
        return roll_in_list(die, effect, property, path);
    }
    if (property->type == WICK_PROPERTY_OBJECT) {
        return roll_in_object(die, effect, property->group, inner);
    }
    die->last = property;
    return wick_effect_set(effect, path, roll_setting(die, property), NULL);
}

static inline bool was_used(const dice *die, const wick_property *property)
{
    for (int i = 0; i < die->used_count; i++) {
        if (die->used[i] == property) {
            return true;
        }
    }
    return false;
}

static inline bool is_quick(const wick_effect *effect)
{
    wick_description *description = wick_effect_share(effect, NULL);
    bool quick = description && description->warmup < 2 && description->tick_rate < 300 &&
                 wick_description_work(description, description->warmup + 1) < 3e5;
    for (int i = 0; quick && i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        // A wide particle touches every triangle of a mesh at once.
        quick = layer->type == WICK_LAYER_PARTICLES && layer->particles.collision_radius < 0.3f &&
                (!layer->carries_field || layer->peak_count < 50);
    }
    wick_description_release(description);
    return quick;
}

static inline const wick_property *find_layers(void)
{
    int index = 0;
    while (strcmp(wick_group_property(wick_effect_group(), index)->name, "layers") != 0) {
        index++;
    }
    return wick_group_property(wick_effect_group(), index);
}

// Three particle layers, one of them riding on another, and then `edits` changes that leave it valid and quick.
static inline wick_effect *roll_effect(dice *die, int edits)
{
    static const char *const events[] = {"life", "birth", "death", "collision", NULL};
    wick_effect *effect =
        effect_from("{'layers': [{'type': 'particles', 'name': 'a', 'rate': 17, 'life': {'min': 0.1, 'max': 0.9}, "
                    "'spread': 120, 'speed': 3}, {'type': 'particles', 'name': 'b', 'rate': 900, 'life': 0.6, "
                    "'spread': 70}, {'type': 'particles', 'name': 'c', 'on': 'a', 'bursts': [{'count': 3}]}]}");
    assert_true(wick_effect_set(effect, "c.when", wick_text(roll_word(die, events)), NULL));
    while (edits > 0) {
        wick_effect *edited = wick_effect_copy(effect, NULL);
        bool set = roll(die, 6) ? roll_in_list(die, edited, find_layers(), "layers")
                                : roll_in_object(die, edited, wick_effect_group(), "");
        bool kept = set && is_quick(edited);
        wick_effect_destroy(kept ? effect : edited);
        effect = kept ? edited : effect;
        edits -= kept;
        if (kept && !was_used(die, die->last)) {
            assert_true(die->used_count < MOST_PROPERTIES);
            die->used[die->used_count++] = die->last;
        }
    }
    return effect;
}

#endif
