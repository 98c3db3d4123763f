// Walks a description by its table: setting, copying and releasing whole objects and lists.
// After a failure the content is undefined, but can still be released.
#ifndef WICK_EFFECT_TREE_H
#define WICK_EFFECT_TREE_H

#include "effect/place.h"
#include "effect/table.h"

// `owner` is the object that has the property `row`.
bool wick_tree_assign(const wick_row *row, char *owner, wick_setting setting, const wick_allocator *allocator,
                      wick_place *place);
void wick_tree_reset(const wick_row *row, char *owner, const wick_allocator *allocator);

// Zeroes what only the old type has, and gives defaults to what only the new one has.
void wick_tree_change_type(const wick_table *table, char *object, int type, const wick_allocator *allocator);

// Changes an object's type, keeping the properties that both types have.
bool wick_tree_retype(const wick_table *table, char *object, wick_setting type, const wick_allocator *allocator,
                      wick_place *place);

// Sets an item of the list `row`. An index equal to the count appends, and wick_default() removes.
bool wick_tree_assign_item(const wick_row *row, char *owner, int index, wick_setting setting,
                           const wick_allocator *allocator, wick_place *place);

// Gives a bytewise copy of an object its own lists. Returns false if memory runs out.
bool wick_tree_copy_lists(const wick_table *table, char *object, const wick_allocator *allocator);
void wick_tree_release_lists(const wick_table *table, char *object, const wick_allocator *allocator);

// Makes one property of `owner` what it is in `model`. Returns false if memory runs out.
bool wick_tree_copy(const wick_row *row, char *owner, const char *model, const wick_allocator *allocator);

// Says why an object of this type has no property `key`. `others` are more words to suggest, and may be NULL.
void wick_tree_report_key(const wick_table *table, int type, const char *key, const char *const *others,
                          const wick_place *place);

#endif
