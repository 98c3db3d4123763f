#include "effect/tree.h"

#include "base/memory.h"
#include "effect/leaf.h"
#include "effect/script.h"

#define MOST_ROWS 384

static void release_lists(const wick_row *row, char *owner, const wick_allocator *allocator)
{
    const wick_table *table = wick_row_table(row);
    char *member = owner + row->offset;
    if (row->property.type == WICK_PROPERTY_OBJECT) {
        wick_tree_release_lists(table, member, allocator);
    } else if (row->property.type == WICK_PROPERTY_LIST) {
        wick_items list = wick_items_load(member);
        for (int i = 0; i < list.count; i++) {
            wick_tree_release_lists(table, list.items + i * table->size, allocator);
        }
        wick_release(allocator, list.items);
        wick_items_store(member, (wick_items){0});
    } else if (row->property.type == WICK_PROPERTY_STATES) {
        wick_script_release(*wick_row_script(row, owner));
        *wick_row_script(row, owner) = NULL;
    }
}

void wick_tree_release_lists(const wick_table *table, char *object, const wick_allocator *allocator)
{
    int type = wick_object_type(table, object);
    for (int i = 0; i < table->group.count; i++) {
        if (wick_row_belongs(&table->rows[i], type)) {
            release_lists(&table->rows[i], object, allocator);
        }
    }
}

// It goes on after a failure, so that no list is left pointing into the original.
static bool copy_list(const wick_table *table, char *member, const wick_allocator *allocator)
{
    wick_items original = wick_items_load(member);
    char *items = original.count > 0 ? wick_allocate(allocator, original.count, table->size) : NULL;
    wick_items_store(member, (wick_items){items, items ? original.count : 0});
    if (!items) {
        return original.count == 0;
    }
    memcpy(items, original.items, original.count * table->size);
    bool copied = true;
    for (int i = 0; i < original.count; i++) {
        copied = wick_tree_copy_lists(table, items + i * table->size, allocator) && copied;
    }
    return copied;
}

static bool copy_lists(const wick_row *row, char *owner, const wick_allocator *allocator)
{
    switch (row->property.type) {
    case WICK_PROPERTY_OBJECT:
        return wick_tree_copy_lists(wick_row_table(row), owner + row->offset, allocator);
    case WICK_PROPERTY_LIST:
        return copy_list(wick_row_table(row), owner + row->offset, allocator);
    case WICK_PROPERTY_STATES:
        wick_script_retain(*wick_row_script(row, owner));
        return true;
    default:
        return true;
    }
}

bool wick_tree_copy_lists(const wick_table *table, char *object, const wick_allocator *allocator)
{
    bool copied = true;
    int type = wick_object_type(table, object);
    for (int i = 0; i < table->group.count; i++) {
        if (wick_row_belongs(&table->rows[i], type)) {
            copied = copy_lists(&table->rows[i], object, allocator) && copied;
        }
    }
    return copied;
}

static void mark_given(const wick_row *row, char *owner, bool given)
{
    if (row->given) {
        *(bool *)(owner + row->given) = given;
    }
}

bool wick_tree_copy(const wick_row *row, char *owner, const char *model, const wick_allocator *allocator)
{
    release_lists(row, owner, allocator);
    memcpy(owner + row->offset, model + row->offset, row->size);
    mark_given(row, owner, row->given && model[row->given]);
    return copy_lists(row, owner, allocator);
}

void wick_tree_change_type(const wick_table *table, char *object, int type, const wick_allocator *allocator)
{
    int old_type = wick_object_type(table, object);
    for (int i = wick_table_has_type_row(table); i < table->group.count; i++) {
        const wick_row *row = &table->rows[i];
        if (wick_row_belongs(row, old_type) && !wick_row_belongs(row, type)) {
            release_lists(row, object, allocator);
            memset(object + row->offset, 0, row->size);
        }
    }
    memcpy(object, &type, sizeof type);
    for (int i = wick_table_has_type_row(table); i < table->group.count; i++) {
        const wick_row *row = &table->rows[i];
        if (wick_row_belongs(row, type) && !wick_row_belongs(row, old_type)) {
            wick_tree_reset(row, object, allocator);
        }
    }
}

bool wick_tree_retype(const wick_table *table, char *object, wick_setting type, const wick_allocator *allocator,
                      wick_place *place)
{
    int index;
    if (!wick_leaf_assign(table->rows, &index, type, place)) {
        return false;
    }
    wick_tree_change_type(table, object, index, allocator);
    return true;
}

// Gives every property but the type its default.
static void reset_members(const wick_table *table, char *object, const wick_allocator *allocator)
{
    int type = wick_object_type(table, object);
    for (int i = wick_table_has_type_row(table); i < table->group.count; i++) {
        if (wick_row_belongs(&table->rows[i], type)) {
            wick_tree_reset(&table->rows[i], object, allocator);
        }
    }
}

void wick_tree_reset(const wick_row *row, char *owner, const wick_allocator *allocator)
{
    const wick_table *table = wick_row_table(row);
    mark_given(row, owner, false);
    if (row->property.type == WICK_PROPERTY_LIST || row->property.type == WICK_PROPERTY_STATES) {
        release_lists(row, owner, allocator);
    } else if (row->property.type == WICK_PROPERTY_OBJECT) {
        if (table->group.types) {
            wick_tree_change_type(table, owner + row->offset, 0, allocator);
        }
        reset_members(table, owner + row->offset, allocator);
    } else {
        wick_leaf_reset(row, owner + row->offset);
    }
}

void wick_tree_report_key(const wick_table *table, int type, const char *key, const char *const *others,
                          const wick_place *place)
{
    const char *words[MOST_ROWS + WICK_MAX_LAYERS + 1];
    int count = 0;
    for (; others && others[count]; count++) {
        words[count] = others[count];
    }
    bool of_another_type = false;
    for (int i = 0; i < WICK_MIN(table->group.count, MOST_ROWS); i++) {
        const wick_row *row = &table->rows[i];
        if (wick_row_belongs(row, type)) {
            words[count++] = row->property.name;
        } else if (strcmp(row->property.name, key) == 0) {
            of_another_type = true;
        }
    }
    words[count] = NULL;
    if (strcmp(key, "rules") == 0 && strcmp(table->group.name, "layer") == 0 && !of_another_type) {
        wick_place_report(place, WICK_ERROR_INVALID, "rules come from the host, and this program has registered none");
    } else if (of_another_type) {
        wick_place_report(place, WICK_ERROR_INVALID, "a %s of type \"%s\" has no such key; %s", table->group.name,
                          table->group.types[type], wick_phrase_suggest("", words).text);
    } else {
        wick_place_report(place, WICK_ERROR_INVALID, "unknown %s; %s", others ? "layer or key" : "key",
                          wick_phrase_suggest(key, words).text);
    }
}

static bool check_required(const wick_row *row, wick_setting object, wick_place *place)
{
    const wick_property *property = &row->property;
    if (!property->required || wick_setting_find(object, property->name).key) {
        return true;
    }
    if (property->choices) {
        return wick_refuse(place, "\"%s\" is missing; %s", property->name,
                           wick_phrase_suggest("", property->choices).text);
    }
    return wick_refuse(place, "\"%s\" is missing", property->name);
}

// The first row, a type or a version, decides what the other keys mean, wherever it stands among them.
static bool assign_first(const wick_table *table, char *object, wick_setting setting, const wick_allocator *allocator,
                         wick_place *place)
{
    const wick_row *row = table->rows;
    wick_setting first = wick_setting_find(setting, row->property.name);
    if (!first.key) {
        if (table->group.types) {
            wick_tree_change_type(table, object, 0, allocator);
        }
        return check_required(row, setting, place);
    }
    wick_place_enter(place, first.key);
    bool assigned = table->group.types ? wick_tree_retype(table, object, first, allocator, place)
                                       : wick_tree_assign(row, object, first, allocator, place);
    return assigned && wick_place_leave(place);
}

// The same for a keyed group, where a key that names a type decides.
static bool choose_type(const wick_table *table, char *object, wick_setting setting, const wick_allocator *allocator,
                        wick_place *place)
{
    const char *const *types = table->group.types;
    int chosen = -1;
    for (int type = 0; types[type]; type++) {
        if (!wick_setting_find(setting, types[type]).key) {
            continue;
        }
        if (chosen >= 0) {
            return wick_refuse(place, "a %s has \"%s\" or \"%s\", but not both", table->group.name, types[chosen],
                               types[type]);
        }
        chosen = type;
    }
    if (chosen < 0 && table->rows->property.required && wick_row_belongs(table->rows, 0)) {
        const char *stray = wick_setting_item(setting, 0).key;
        stray = stray && !wick_table_find(table, 0, stray, strlen(stray)) ? stray : "";
        return wick_refuse(place, "no key says what this %s is; %s", table->group.name,
                           wick_phrase_suggest(stray, types).text);
    }
    wick_tree_change_type(table, object, WICK_MAX(chosen, 0), allocator);
    return true;
}

static bool assign_object(const wick_table *table, char *object, wick_setting setting, const wick_allocator *allocator,
                          wick_place *place)
{
    reset_members(table, object, allocator);
    if (table->group.bare) {
        return wick_tree_assign(table->rows, object, setting, allocator, place);
    }
    const char *shorthand = table->group.shorthand;
    if (setting.type == WICK_SETTING_NUMBER && shorthand) {
        int type = wick_word_index(table->group.types, shorthand);
        wick_tree_change_type(table, object, type, allocator);
        return wick_tree_assign(wick_table_find(table, type, shorthand, strlen(shorthand)), object, setting, allocator,
                                place);
    }
    if (setting.type == WICK_SETTING_TEXT && wick_table_has_type_row(table)) {
        return wick_tree_retype(table, object, setting, allocator, place);
    }
    if (setting.type != WICK_SETTING_OBJECT) {
        return wick_refuse_type(place, shorthand ? "a number or an object, {...}" : "an object, {...}", setting);
    }
    bool keyed = table->group.keyed;
    if (!(keyed ? choose_type : assign_first)(table, object, setting, allocator, place)) {
        return false;
    }
    int type = wick_object_type(table, object);
    for (int i = 0; i < setting.count; i++) {
        wick_setting member = wick_setting_item(setting, i);
        const wick_row *row = wick_table_find(table, type, member.key, strlen(member.key));
        wick_place_enter(place, member.key);
        if (!row) {
            wick_tree_report_key(table, type, member.key, NULL, place);
            return false;
        }
        if ((keyed || row != table->rows) && !wick_tree_assign(row, object, member, allocator, place)) {
            return false;
        }
        wick_place_leave(place);
    }
    for (int i = 1; i < table->group.count; i++) {
        if (wick_row_belongs(&table->rows[i], type) && !check_required(&table->rows[i], setting, place)) {
            return false;
        }
    }
    return true;
}

// Adds zeroed items to the end of a list.
static bool grow_list(const wick_row *row, char *owner, int count, const wick_allocator *allocator, wick_place *place)
{
    if (count > row->property.high) {
        return wick_refuse_limit(place, "%d %s are over the limit of %d", count, row->property.name,
                                 (int)row->property.high);
    }
    size_t size = wick_row_table(row)->size;
    wick_items old = wick_items_load(owner + row->offset);
    char *items = wick_allocate_zeroed(allocator, count, size);
    if (!items) {
        return wick_fail_memory(place->error);
    }
    if (old.count > 0) {
        memcpy(items, old.items, old.count * size);
    }
    wick_release(allocator, old.items);
    wick_items_store(owner + row->offset, (wick_items){items, count});
    return true;
}

static bool assign_item(const wick_row *row, char *owner, int index, wick_setting setting,
                        const wick_allocator *allocator, wick_place *place)
{
    const wick_table *table = wick_row_table(row);
    wick_setting name = wick_setting_find(setting, "name");
    wick_place_enter_item(place, index,
                          wick_table_has_names(table) && name.type == WICK_SETTING_TEXT ? name.as.text : NULL);
    char *item = wick_items_load(owner + row->offset).items + index * table->size;
    return assign_object(table, item, setting, allocator, place) && wick_place_leave(place);
}

bool wick_tree_assign_item(const wick_row *row, char *owner, int index, wick_setting setting,
                           const wick_allocator *allocator, wick_place *place)
{
    const wick_table *table = wick_row_table(row);
    wick_items list = wick_items_load(owner + row->offset);
    if (index == list.count && !grow_list(row, owner, index + 1, allocator, place)) {
        return false;
    }
    mark_given(row, owner, true);
    if (index == list.count || setting.type != WICK_SETTING_DEFAULT) {
        return assign_item(row, owner, index, setting, allocator, place);
    }
    char *item = list.items + index * table->size;
    wick_tree_release_lists(table, item, allocator);
    list.count--;
    memmove(item, item + table->size, (list.count - index) * table->size);
    wick_items_store(owner + row->offset, list);
    return true;
}

static bool assign_list(const wick_row *row, char *owner, wick_setting setting, const wick_allocator *allocator,
                        wick_place *place)
{
    if (setting.type != WICK_SETTING_LIST || setting.count < 0) {
        return wick_refuse_type(place, "a list, [...]", setting);
    }
    release_lists(row, owner, allocator);
    if (setting.count > 0 && !grow_list(row, owner, setting.count, allocator, place)) {
        return false;
    }
    for (int i = 0; i < setting.count; i++) {
        if (!assign_item(row, owner, i, wick_setting_item(setting, i), allocator, place)) {
            return false;
        }
    }
    return true;
}

bool wick_tree_assign(const wick_row *row, char *owner, wick_setting setting, const wick_allocator *allocator,
                      wick_place *place)
{
    mark_given(row, owner, true);
    switch (row->property.type) {
    case WICK_PROPERTY_OBJECT:
        return assign_object(wick_row_table(row), owner + row->offset, setting, allocator, place);
    case WICK_PROPERTY_LIST:
        return assign_list(row, owner, setting, allocator, place);
    case WICK_PROPERTY_STATES:
        return wick_script_set(wick_row_script(row, owner), NULL, setting, allocator, place);
    default:
        return wick_leaf_assign(row, owner + row->offset, setting, place);
    }
}
