#include "effect/description.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "effect/check.h"
#include "effect/edit.h"
#include "effect/grids.h"
#include "effect/leaf.h"
#include "effect/materials.h"
#include "effect/path.h"
#include "effect/readback.h"
#include "effect/registry.h"
#include "effect/states.h"
#include "effect/stencils.h"
#include "effect/traits.h"
#include "effect/tree.h"

static wick_description *allocate(const wick_allocator *allocator, wick_error *error)
{
    wick_description *description = wick_allocate_zeroed(allocator, 1, sizeof *description);
    if (!description) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_atomic_store(&description->references, 1);
    if (allocator) {
        description->allocator = *allocator;
    }
    return description;
}

wick_description *wick_description_create(const wick_registry *registry, const wick_allocator *allocator,
                                          wick_error *error)
{
    wick_description *description = allocate(allocator, error);
    if (description) {
        wick_float_mode host = wick_float_mode_enter();
        description->registry = registry;
        wick_tree_reset(wick_registry_root(registry), (char *)description, allocator);
        wick_float_mode_leave(host);
        description->depth_count = 1;
    }
    return description;
}

wick_description *wick_description_retain(wick_description *description)
{
    if (description) {
        wick_atomic_add(&description->references, 1);
    }
    return description;
}

void wick_description_release(wick_description *description)
{
    if (!description || wick_atomic_add(&description->references, -1) > 1) {
        return;
    }
    wick_materials_release(description);
    wick_variants_release(description->states.variants);
    wick_allocator allocator = description->allocator;
    wick_tree_release_lists(wick_description_table(description), (char *)description, &allocator);
    wick_release(&allocator, description);
}

wick_description *wick_description_draft(const wick_description *original, bool with_states,
                                         const wick_allocator *allocator, wick_error *error)
{
    wick_description *draft = allocate(allocator, error);
    if (!draft) {
        return NULL;
    }
    // Other threads may be changing the reference count, so it is not even read.
    size_t start = offsetof(wick_description, allocator) + sizeof draft->allocator;
    memcpy((char *)draft + start, (const char *)original + start, sizeof *draft - start);
    if (!with_states) {
        draft->states = (wick_states){0};
        draft->timeline = (wick_timeline){0};
    }
    bool copied = wick_tree_copy_lists(wick_description_table(draft), (char *)draft, allocator);
    draft->states.variants = with_states ? wick_variants_retain(original->states.variants) : NULL;
    wick_materials_forget(draft);
    if (!copied) {
        wick_description_release(draft);
        (void)wick_fail_memory(error);
        return NULL;
    }
    return draft;
}

static bool apply(wick_description *draft, const wick_edit *edit, wick_place *place)
{
    wick_target target;
    if (!wick_path_resolve(draft, edit->path, &target, place)) {
        return false;
    }
    if (edit->append) {
        if (target.row->property.type != WICK_PROPERTY_LIST || target.index >= 0) {
            return wick_refuse(place, "only a list, such as of layers or fields, can be added to");
        }
        // The first item takes the place of those that a list has by default.
        if (wick_readback(target.row, target.owner).is_default) {
            wick_tree_reset(target.row, target.owner, &draft->allocator);
        }
        target.index = wick_items_load(target.owner + target.row->offset).count;
    }
    return wick_target_set(&target, edit->setting, &draft->allocator, place);
}

static bool judge(wick_description *draft, wick_place *place)
{
    return wick_description_link(draft, place) && wick_description_measure(draft, place);
}

static bool derive_from_assets(wick_description *draft, const wick_description *original, const wick_assets *assets,
                               wick_place *place)
{
    if (!wick_stencils_resolve(draft, original, assets, place)) {
        return false;
    }
    wick_grids_derive(draft);
    wick_traits_derive(draft);
    return wick_grids_check_ink(draft, place);
}

bool wick_description_complete(wick_description *draft, const wick_description *known, const wick_assets *assets,
                               wick_place *place)
{
    return wick_grids_complete(draft, place) && judge(draft, place) &&
           wick_materials_resolve(draft, known, assets, place) && derive_from_assets(draft, known, assets, place);
}

WICK_NOINLINE static bool edit_copy(wick_description **description, const wick_edit *edit,
                                    const wick_allocator *allocator, wick_error *verdict, wick_place *place)
{
    bool is_live = !edit->assets;
    wick_description *draft = wick_description_draft(*description, !is_live, allocator, place->error);
    if (!draft) {
        return false;
    }
    wick_error flaw = {0};
    wick_place *rules = edit->strict ? place : &(wick_place){.error = &flaw};
    bool done = apply(draft, edit, place) && wick_grids_complete(draft, place);
    bool valid = done && judge(draft, rules);
    done = done && (valid || !edit->strict) && wick_materials_resolve(draft, *description, edit->assets, place);
    // A stencil depends on several properties, so a text may be set before the font that it needs.
    valid = done && valid && derive_from_assets(draft, *description, edit->assets, rules) &&
            wick_states_derive(draft, edit->assets, rules);
    if (flaw.status == WICK_ERROR_MEMORY) {
        done = wick_fail_memory(place->error);
    }
    if (!done || (edit->strict && !valid)) {
        wick_description_release(draft);
        return false;
    }
    wick_description_release(*description);
    *description = draft;
    if (verdict) {
        *verdict = flaw;
    }
    return true;
}

bool wick_description_edit(wick_description **description, const wick_edit *edit, const wick_allocator *allocator,
                           wick_error *verdict, wick_place *place)
{
    wick_float_mode host = wick_float_mode_enter();
    bool done = edit_copy(description, edit, allocator, verdict, place);
    wick_float_mode_leave(host);
    return done;
}

// Whether a change is only to numbers, so that it touches no list, name or material.
static bool is_numeric(const wick_target *target, const wick_setting *setting)
{
    const wick_property *property = &target->row->property;
    if (setting->type == WICK_SETTING_DEFAULT || target->row->cuts || wick_target_changes_type(target)) {
        return false;
    }
    switch (property->type) {
    case WICK_PROPERTY_TEXT:
    case WICK_PROPERTY_CHOICE:
    case WICK_PROPERTY_TEXTURE:
    case WICK_PROPERTY_MESH:
    case WICK_PROPERTY_PALETTE:
    case WICK_PROPERTY_LIST:
        return false;
    case WICK_PROPERTY_OBJECT:
        return property->group->shorthand && setting->type == WICK_SETTING_NUMBER;
    default:
        return true;
    }
}

static bool edit_in_place(wick_description *description, const wick_target *target, wick_setting setting,
                          wick_place *place)
{
    const wick_row *row = target->row;
    bool *given = row->given ? (bool *)(target->owner + row->given) : target->given;
    bool was_given = given && *given;
    wick_leaf before;
    memcpy(&before, target->owner + row->offset, row->size);
    bool in_layer = place->depth > 0 && strcmp(place->steps[0].key, "layers") == 0;
    if (wick_target_set(target, setting, NULL, place) &&
        (in_layer ? wick_description_measure_layers : wick_description_measure)(description, place)) {
        return true;
    }
    memcpy(target->owner + row->offset, &before, row->size);
    if (given) {
        *given = was_given;
    }
    (void)wick_description_measure(description, place);
    return false;
}

WICK_NOINLINE static bool edit_live(wick_description **description, const char *path, const wick_setting *setting,
                                    const wick_allocator *allocator, wick_error *error)
{
    wick_place place = {.error = error};
    wick_target target;
    if (!wick_path_resolve(*description, path, &target, &place)) {
        return false;
    }
    if (target.row->property.applies == WICK_APPLIES_ON_RESTART) {
        return wick_refuse(&place, "it applies only on restart: set it on the effect, then spawn or replace");
    }
    bool is_private = wick_atomic_load(&(*description)->references) == 1;
    if (is_private && is_numeric(&target, setting)) {
        return edit_in_place(*description, &target, *setting, &place);
    }
    return edit_copy(description, &(wick_edit){.path = path, .setting = *setting, .strict = true}, allocator, NULL,
                     &place);
}

bool wick_description_set_live(wick_description **description, const char *path, wick_setting setting,
                               const wick_allocator *allocator, wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    bool done = edit_live(description, path, &setting, allocator, error);
    wick_float_mode_leave(host);
    return done;
}
