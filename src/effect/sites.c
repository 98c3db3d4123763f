#include "effect/sites.h"

#include "effect/registry.h"
#include "effect/tree.h"

wick_site wick_site_of(const wick_target *target, const wick_place *place)
{
    const wick_table *table = target->table;
    bool is_type = table && wick_table_has_type_row(table) && target->row == table->rows;
    bool is_name = table && wick_table_has_names(table) && target->row->offset == table->name;
    wick_site site = {.depth = place->depth};
    if (is_type || is_name || wick_target_changes_type(target)) {
        site.depth -= place->steps[site.depth - 2].key ? 1 : 2;
    }
    for (int i = 0; i < site.depth; i++) {
        site.steps[i] = (wick_place_step){.key = place->steps[i].key, .index = place->steps[i].index};
    }
    return site;
}

int wick_site_shared_steps(const wick_site *site, const wick_place_step *steps, int depth)
{
    int shared = 0;
    for (; shared < WICK_MIN(site->depth, depth); shared++) {
        const wick_place_step *a = &site->steps[shared], *b = &steps[shared];
        if (a->key && b->key ? strcmp(a->key, b->key) != 0 : a->key != b->key || a->index != b->index) {
            break;
        }
    }
    return shared;
}

// Goes from a list to one of its items.
static bool enter_item(wick_site_pair *pair, int index)
{
    const wick_table *table = wick_row_table(pair->row);
    wick_items own = wick_items_load(pair->owner), model = wick_items_load(pair->model_owner);
    if (index >= model.count) {
        return false;
    }
    pair->model_owner = model.items + index * table->size;
    const char *name = wick_table_has_names(table) ? pair->model_owner + table->name : "";
    for (int i = 0; i < own.count; i++) {
        pair->owner = own.items + i * table->size;
        if (*name ? strcmp(pair->owner + table->name, name) == 0 : i == index) {
            return true;
        }
    }
    return false;
}

static const wick_row *row_in(const wick_table *table, const char *object, const char *key)
{
    return wick_table_find(table, wick_object_type(table, object), key, strlen(key));
}

// With `marks`, an object or a list on the way that the model has becomes present in the description too.
static bool walk(const wick_site *site, wick_site_pair *pair, bool marks)
{
    for (int i = 0; i < site->depth; i++) {
        const wick_place_step *step = &site->steps[i];
        if (!step->key) {
            if (!enter_item(pair, step->index)) {
                return false;
            }
            continue;
        }
        const wick_table *table = wick_row_table(pair->row);
        const wick_row *row = pair->row = row_in(table, pair->owner, step->key);
        if (!row || !wick_row_belongs(row, wick_object_type(table, pair->model_owner))) {
            return false;
        }
        if (i + 1 < site->depth) {
            if (marks && row->given && pair->model_owner[row->given]) {
                pair->owner[row->given] = true;
            }
            pair->owner += row->offset;
            pair->model_owner += row->offset;
        }
    }
    return true;
}

bool wick_site_find(const wick_site *site, const wick_description *description, const wick_description *model,
                    wick_site_pair *pair)
{
    *pair = (wick_site_pair){wick_registry_root(model->registry), (char *)description, (const char *)model};
    return walk(site, pair, false);
}

bool wick_site_copy(const wick_site *site, wick_description *draft, const wick_description *model)
{
    wick_site_pair pair = {wick_registry_root(model->registry), (char *)draft, (const char *)model};
    return !walk(site, &pair, true) || wick_tree_copy(pair.row, pair.owner, pair.model_owner, &draft->allocator);
}
