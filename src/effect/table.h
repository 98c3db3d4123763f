// The property table, with where each property lives in a description.
#ifndef WICK_EFFECT_TABLE_H
#define WICK_EFFECT_TABLE_H

#include <string.h>

#include "effect/description.h"

// These two ranges keep every product and quotient in the simulation finite.
#define WICK_LARGEST 1e6
#define WICK_SMALLEST 1e-6

#define WICK_DEFAULT_RATE 50

typedef struct wick_row {
    wick_property property;
    size_t offset, size;       // Within its owner. A size of 0 means that it is checked but not kept.
    size_t given;              // If not 0, the offset of a bool that says whether it was set.
    double fallback[3];        // The default number, vector, flag or index of a choice.
    const char *fallback_text; // The default texture.
    bool optional;             // It has no default: `fallback` is a mark outside its range.
    bool cuts;                 // A texture is cut up by this number.
    bool multiline;            // The text may hold line feeds.
} wick_row;

// The first row is read before the others, as it decides what they mean. If the group has types and is not keyed,
// it is the type. In a keyed group whose first type has a key of its own, that key comes first.
typedef struct wick_table {
    wick_group group;
    const wick_row *rows;
    size_t size; // Of one object.
    size_t name; // The offset of the name by which a path can pick it from a list, if it has one.
} wick_table;

extern const wick_table wick_effect_table;

// By wick_layer_type, ending in NULL.
extern const char *const wick_layer_type_names[];

// The effect as a whole, as if it were a property of something.
extern const wick_row wick_effect_row;

// The property that `length` bytes of `key` name in an object of this type, or NULL.
const wick_row *wick_table_find(const wick_table *table, int type, const char *key, size_t length);

static inline const wick_table *wick_row_table(const wick_row *row)
{
    return (const wick_table *)row->property.group;
}

static inline bool wick_row_belongs(const wick_row *row, int type)
{
    return row->property.types == 0 || (row->property.types >> type & 1) != 0;
}

static inline bool wick_table_has_type_row(const wick_table *table)
{
    return table->group.types && !table->group.keyed;
}

static inline bool wick_table_has_names(const wick_table *table)
{
    // An offset of 0 is also what a table without names has.
    return table->name > 0 || (table->rows->offset == 0 && strcmp(table->rows->property.name, "name") == 0);
}

static inline int wick_object_type(const wick_table *table, const char *object)
{
    int type = 0;
    if (table->group.types) {
        memcpy(&type, object, sizeof type);
    }
    return type;
}

// Only for the row of the states.
static inline struct wick_script **wick_row_script(const wick_row *row, const char *owner)
{
    return (struct wick_script **)(owner + row->offset);
}

// Any of a description's lists.
typedef struct wick_items {
    char *items;
    int count;
} wick_items;

static inline wick_items wick_items_load(const char *list)
{
    wick_items loaded;
    memcpy(&loaded.items, list, sizeof loaded.items);
    memcpy(&loaded.count, list + offsetof(wick_items, count), sizeof loaded.count);
    return loaded;
}

static inline void wick_items_store(char *list, wick_items stored)
{
    memcpy(list, &stored.items, sizeof stored.items);
    memcpy(list + offsetof(wick_items, count), &stored.count, sizeof stored.count);
}

#endif
