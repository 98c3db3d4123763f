#include "effect/path.h"

#include <stdlib.h>

#include "effect/leaf.h"
#include "effect/readback.h"
#include "effect/registry.h"
#include "effect/script.h"
#include "effect/tree.h"

// A value has up to four members, and a change may add one.
#define MOST_PARTS 5

static bool resolve_key(const wick_table *table, char *object, const char *path, wick_target *target,
                        wick_place *place);

static size_t word_length(const char *path)
{
    size_t length = 0;
    while (path[length] && path[length] != '.') {
        length++;
    }
    return length;
}

// Names may hold dots, so the longest one that `path` starts with wins. Only those shorter than `*length` count.
static int find_name(const wick_table *table, wick_items list, const char *path, size_t *length)
{
    size_t limit = *length;
    int found = -1;
    for (int i = 0; wick_table_has_names(table) && i < list.count; i++) {
        const char *name = list.items + i * table->size + table->name;
        size_t same = 0;
        while (name[same] && name[same] == path[same]) {
            same++;
        }
        bool matches = same > 0 && !name[same] && (!path[same] || path[same] == '.');
        if (matches && same < limit && (found < 0 || same > *length)) {
            found = i;
            *length = same;
        }
    }
    return found;
}

static void list_names(const wick_table *table, wick_items list, const char *names[WICK_MAX_LAYERS + 1])
{
    int count = 0;
    for (int i = 0; wick_table_has_names(table) && i < list.count; i++) {
        const char *name = list.items + i * table->size + table->name;
        if (*name) {
            names[count++] = name;
        }
    }
    names[count] = NULL;
}

// `rest` is what follows the item's name or index in the path.
static bool resolve_in_item(int index, const char *rest, wick_target *target, wick_place *place)
{
    if (!*rest) {
        target->index = index;
        return true;
    }
    const wick_table *table = wick_row_table(target->row);
    char *item = wick_items_load(target->owner + target->row->offset).items + index * table->size;
    target->given = target->row->given ? (bool *)(target->owner + target->row->given) : NULL;
    wick_place_enter_item(place, index, wick_table_has_names(table) ? item + table->name : NULL);
    return resolve_key(table, item, rest + 1, target, place);
}

static bool resolve_item(const char *path, wick_target *target, wick_place *place)
{
    const wick_table *table = wick_row_table(target->row);
    wick_items list = wick_items_load(target->owner + target->row->offset);
    size_t length = word_length(path);
    if (length > 0 && strspn(path, "0123456789") == length) {
        long index = strtol(path, NULL, 10);
        if (index < list.count || (index == list.count && !path[length])) {
            return resolve_in_item((int)index, path + length, target, place);
        }
    }
    size_t name_length = SIZE_MAX;
    int named = find_name(table, list, path, &name_length);
    if (named >= 0) {
        return resolve_in_item(named, path + name_length, target, place);
    }
    const char *names[WICK_MAX_LAYERS + 1];
    list_names(table, list, names);
    wick_phrase word = wick_phrase_excerpt(path, length);
    return wick_refuse(place, "there is no %s \"%s\" among its %d, which count from 0%s%s", table->group.name,
                       word.text, list.count, names[0] ? "; " : "",
                       names[0] ? wick_phrase_suggest(word.text, names).text : "");
}

static void report_key(const wick_table *table, const char *object, const char *path, const char *const *others,
                       wick_place *place)
{
    if (place->error) {
        wick_phrase key = wick_phrase_excerpt(path, word_length(path));
        wick_place_enter(place, key.text);
        wick_tree_report_key(table, wick_object_type(table, object), key.text, others, place);
        wick_place_leave(place);
    }
}

static bool resolve_key(const wick_table *table, char *object, const char *path, wick_target *target, wick_place *place)
{
    size_t length = word_length(path);
    const wick_row *row = wick_table_find(table, wick_object_type(table, object), path, length);
    for (int type = 0; !row && table->group.keyed && table->group.types[type]; type++) {
        if (strcmp(table->group.types[type], path) == 0) {
            row = wick_table_find(table, type, path, length);
        }
    }
    if (!row) {
        report_key(table, object, path, NULL, place);
        return false;
    }
    *target = (wick_target){.table = table, .row = row, .owner = object, .index = -1, .given = target->given};
    wick_place_enter(place, row->property.name);
    if (!path[length]) {
        return true;
    }
    const char *rest = path + length + 1;
    switch (row->property.type) {
    case WICK_PROPERTY_OBJECT:
        target->given = row->given ? (bool *)(object + row->given) : NULL;
        return resolve_key(wick_row_table(row), object + row->offset, rest, target, place);
    case WICK_PROPERTY_LIST:
        return resolve_item(rest, target, place);
    case WICK_PROPERTY_POINT:
    case WICK_PROPERTY_VECTOR:
    case WICK_PROPERTY_DIRECTION:
    case WICK_PROPERTY_AXIS:
    case WICK_PROPERTY_VALUE:
    case WICK_PROPERTY_COLOR:
    case WICK_PROPERTY_STATES:
        target->part = rest;
        return true;
    default:
        return wick_refuse(place, "it has no part \"%s\": set it as a whole", wick_phrase_excerpt(rest, SIZE_MAX).text);
    }
}

// Reads the path as starting with a top-level key if `layer` is -1, or else with `length` bytes of that layer's name.
static bool resolve_from(wick_description *description, int layer, size_t length, const char *path, wick_target *target,
                         wick_place *place)
{
    place->depth = 0;
    *target = (wick_target){0};
    return resolve_key(wick_description_table(description), (char *)description, layer < 0 ? path : "layers", target,
                       place) &&
           (layer < 0 || resolve_in_item(layer, path + length, target, place));
}

bool wick_path_resolve(wick_description *description, const char *path, wick_target *target, wick_place *place)
{
    place->depth = 0;
    if (!path) {
        return wick_refuse(place, "the path is NULL");
    }
    if (!*path) {
        *target =
            (wick_target){.row = wick_registry_root(description->registry), .owner = (char *)description, .index = -1};
        return true;
    }
    const wick_table *table =
        wick_row_table(wick_table_find(wick_description_table(description), 0, "layers", strlen("layers")));
    wick_items layers = {(char *)description->layers, description->layer_count};

    // The first reading that leads somewhere wins: a top-level key, then layers from the longest name down.
    wick_error *error = place->error;
    place->error = NULL;
    bool found = resolve_from(description, -1, 0, path, target, place);
    size_t length = SIZE_MAX;
    for (int layer; !found && (layer = find_name(table, layers, path, &length)) >= 0;) {
        found = resolve_from(description, layer, length, path, target, place);
    }
    place->error = error;
    if (found) {
        return true;
    }

    length = SIZE_MAX;
    int layer = find_name(table, layers, path, &length);
    if (layer >= 0 || wick_table_find(wick_description_table(description), 0, path, word_length(path))) {
        return resolve_from(description, layer, length, path, target, place);
    }
    const char *names[WICK_MAX_LAYERS + 1];
    list_names(table, layers, names);
    report_key(wick_description_table(description), (char *)description, path, names, place);
    return false;
}

static bool is_vector(const wick_row *row)
{
    return row->property.type != WICK_PROPERTY_VALUE && row->property.type != WICK_PROPERTY_COLOR;
}

// Spreads the target's value or vector over `parts`, and gives the index of the one that the path names.
// A constant counts as a distribution of no width, and a member that is not there yet is added as wick_default().
static bool split(const wick_target *target, wick_setting parts[MOST_PARTS], int *count, int *index, wick_place *place)
{
    static const char *const axes[] = {"x", "y", "z", "0", "1", "2", NULL};
    static const char *const plane_axes[] = {"x", "y", "0", "1", NULL};
    bool is_point = target->row->property.type == WICK_PROPERTY_POINT;
    const char *const *words = is_point ? plane_axes : is_vector(target->row) ? axes : wick_value_keys;
    int word = wick_word_index(words, target->part);
    if (word < 0) {
        return wick_refuse(place, "it has no part \"%s\"; %s", wick_phrase_excerpt(target->part, SIZE_MAX).text,
                           wick_phrase_suggest(target->part, words).text);
    }
    wick_setting whole = wick_readback(target->row, target->owner);
    *count = whole.count;
    for (int i = 0; i < whole.count; i++) {
        parts[i] = wick_setting_item(whole, i);
    }
    if (is_vector(target->row)) {
        *index = word % (is_point ? 2 : 3);
        return whole.count > 0 || wick_refuse(place, "\"random\" has no parts: set it as a whole");
    }
    if (whole.type != WICK_SETTING_OBJECT) {
        bool uniform = word < 2;
        parts[0] = wick_member(uniform ? "min" : "mean", whole);
        parts[1] = uniform ? wick_member("max", whole)
                           : wick_member(strcmp(words[word], "spread") == 0 ? "spread" : "sigma", wick_number(0));
        *count = 2;
    }
    for (*index = 0; *index < *count; ++*index) {
        if (strcmp(parts[*index].key, target->part) == 0) {
            return true;
        }
    }
    parts[(*count)++] = wick_member(words[word], wick_default());
    return true;
}

bool wick_target_changes_type(const wick_target *target)
{
    return target->table && !wick_row_belongs(target->row, wick_object_type(target->table, target->owner));
}

bool wick_target_get(const wick_target *target, wick_setting *setting, wick_place *place)
{
    if (wick_target_changes_type(target)) {
        *setting = wick_default();
        return true;
    }
    if (target->part && target->row->property.type == WICK_PROPERTY_STATES) {
        return wick_script_get(*wick_row_script(target->row, target->owner), target->part, setting, place);
    }
    if (target->part) {
        wick_setting parts[MOST_PARTS];
        int count;
        int index;
        if (!split(target, parts, &count, &index, place)) {
            return false;
        }
        *setting = parts[index];
        return true;
    }
    wick_setting whole = wick_readback(target->row, target->owner);
    if (target->index == whole.count) {
        return wick_refuse(place, "there is no item %d: they count from 0", target->index);
    }
    *setting = target->index < 0 ? whole : wick_setting_item(whole, target->index);
    return true;
}

static bool set_part(const wick_target *target, wick_setting setting, wick_place *place)
{
    wick_setting parts[MOST_PARTS];
    int count;
    int index;
    if (!split(target, parts, &count, &index, place)) {
        return false;
    }
    parts[index] = wick_member(parts[index].key, setting);
    if (setting.type == WICK_SETTING_DEFAULT && !is_vector(target->row)) {
        parts[index] = parts[--count];
    }
    wick_setting whole = is_vector(target->row) ? wick_list(parts, count) : wick_object(parts, count);
    return wick_tree_assign(target->row, target->owner, whole, NULL, place);
}

bool wick_target_set(const wick_target *target, wick_setting setting, const wick_allocator *allocator,
                     wick_place *place)
{
    const wick_row *row = target->row;
    bool reset = setting.type == WICK_SETTING_DEFAULT;
    if (target->given && !reset) {
        *target->given = true;
    }
    if (target->part && row->property.type == WICK_PROPERTY_STATES) {
        return wick_script_set(wick_row_script(row, target->owner), target->part, setting, allocator, place);
    }
    if (target->part) {
        return set_part(target, setting, place);
    }
    if (target->index >= 0) {
        return wick_tree_assign_item(row, target->owner, target->index, setting, allocator, place);
    }
    if (wick_target_changes_type(target)) {
        int type = wick_word_index(target->table->group.types, row->property.name);
        wick_tree_change_type(target->table, target->owner, type, allocator);
    }
    if (target->table && wick_table_has_type_row(target->table) && row == target->table->rows) {
        wick_setting type = reset ? wick_property_default(&row->property) : setting;
        return wick_tree_retype(target->table, target->owner, type, allocator, place);
    }
    if (reset && !row->property.required) {
        wick_tree_reset(row, target->owner, allocator);
        return true;
    }
    return wick_tree_assign(row, target->owner, setting, allocator, place);
}
