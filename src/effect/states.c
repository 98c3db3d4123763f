#include "effect/states.h"

#include "effect/edit.h"
#include "effect/grids.h"
#include "effect/library.h"
#include "effect/materials.h"
#include "effect/scene.h"
#include "effect/script.h"

typedef struct deriver {
    const wick_description *base;
    const wick_assets *assets;
    wick_variants *variants;
    wick_description *known;     // A library of all that has been loaded so far.
    int sites[WICK_MAX_CHANGES]; // Of each change of the state in hand, or -1.
} deriver;

wick_variants *wick_variants_retain(wick_variants *variants)
{
    if (variants) {
        wick_atomic_add(&variants->references, 1);
    }
    return variants;
}

void wick_variants_release(wick_variants *variants)
{
    if (!variants || wick_atomic_add(&variants->references, -1) > 1) {
        return;
    }
    wick_allocator allocator = variants->allocator;
    for (int i = 0; i < variants->count; i++) {
        wick_description_release(variants->descriptions[i]);
    }
    wick_buffer_release(&variants->sites, &allocator);
    wick_release(&allocator, variants->library);
    wick_release(&allocator, variants);
}

static bool enlist_site(wick_variants *variants, const wick_site *site, int *index, wick_place *place)
{
    for (*index = 0; *index < variants->site_count; ++*index) {
        const wick_site *other = wick_variants_site(variants, *index);
        if (other->depth == site->depth && wick_site_shared_steps(site, other->steps, other->depth) == site->depth) {
            return true;
        }
    }
    if (*index == WICK_MAX_CHANGES) {
        return wick_refuse_limit(place, "the states together change more properties than the limit of %d",
                                 WICK_MAX_CHANGES);
    }
    if (!wick_buffer_reserve(&variants->sites, (size_t)*index + 1, sizeof *site, &variants->allocator)) {
        return wick_fail_memory(place->error);
    }
    ((wick_site *)variants->sites.data)[variants->site_count++] = *site;
    return true;
}

static bool apply_change(deriver *self, wick_description *variant, wick_setting change, int *index, wick_place *place)
{
    wick_target target;
    // So that "scene": [] takes the scene away from every state too.
    if (wick_scene_is_struck(variant, change.key) &&
        !wick_path_resolve(variant, change.key, &target, &(wick_place){0})) {
        *index = -1;
        return true;
    }
    if (!wick_path_resolve(variant, change.key, &target, place)) {
        return false;
    }
    if (target.row->property.applies == WICK_APPLIES_ON_RESTART || target.row->size == 0) {
        return wick_refuse(place, "it applies only on restart, so a state cannot change it");
    }
    wick_site site = wick_site_of(&target, place);
    if (!enlist_site(self->variants, &site, index, place)) {
        return false;
    }
    wick_site_set_add(&self->variants->changed[self->variants->count], *index);
    return wick_target_set(&target, change, &variant->allocator, place) && wick_grids_complete(variant, place);
}

// The change that is nearest to where a rule was broken, or -1.
static int likeliest_change(const deriver *self, int count, const wick_place *flaw)
{
    int likeliest = -1, most = 0;
    for (int i = 0; i < count; i++) {
        if (self->sites[i] < 0) {
            continue;
        }
        int shared =
            wick_site_shared_steps(wick_variants_site(self->variants, self->sites[i]), flaw->steps, flaw->depth);
        likeliest = shared > most ? i : likeliest;
        most = WICK_MAX(most, shared);
    }
    return likeliest;
}

// The cause already names its path, so the change only gives the place its line.
static bool blame(int change, const wick_error *cause, wick_place *place)
{
    wick_place_report(place, cause->status, "%s%s", cause->message,
                      cause->status == WICK_ERROR_MEMORY ? "" : " (change the state to fit, or set states to null)");
    if (change >= 0) {
        wick_place_enter_item(place, change, NULL);
    }
    return false;
}

static bool add_variant(deriver *self, wick_setting changes, wick_place *place)
{
    wick_description *variant = wick_description_draft(self->base, false, &self->base->allocator, place->error);
    if (!variant) {
        return false;
    }
    self->variants->descriptions[self->variants->count++] = variant;
    wick_error cause = {0};
    wick_place flaw = {.error = &cause};
    for (int i = 0; i < changes.count; i++) {
        if (!apply_change(self, variant, wick_setting_item(changes, i), &self->sites[i], &flaw)) {
            return blame(i, &cause, place);
        }
    }
    if (!wick_description_complete(variant, self->known, self->assets, &flaw)) {
        return blame(likeliest_change(self, changes.count, &flaw), &cause, place);
    }
    wick_library_add(self->known, variant);
    wick_library_add(self->variants->library, variant);
    return true;
}

static bool add_variants(deriver *self, wick_setting states, wick_place *place)
{
    const wick_description *base = self->base;
    const wick_variants *old = base->states.variants;
    int layers = states.count * base->layer_count, old_layers = old ? old->library->layer_count : 0;
    if (layers > WICK_MAX_STATE_LAYERS) {
        return wick_refuse_limit(place, "%d states times %d layers are over the limit of %d", states.count,
                                 base->layer_count, WICK_MAX_STATE_LAYERS);
    }
    self->variants->library = wick_library_create(states.count, layers, &base->allocator);
    self->known = wick_library_create(states.count + 1, base->layer_count + old_layers + layers, &base->allocator);
    if (!self->variants->library || !self->known) {
        return wick_fail_memory(place->error);
    }
    wick_library_add(self->known, base);
    if (old) {
        wick_library_add(self->known, old->library);
    }
    for (int i = 0; i < states.count; i++) {
        wick_setting state = wick_setting_item(states, i);
        wick_place_enter_item(place, i, state.key);
        if (!add_variant(self, state, place)) {
            return false;
        }
        wick_place_leave(place);
    }
    return true;
}

static bool link_timeline(wick_description *draft, wick_place *place)
{
    for (int i = 0; i < draft->timeline.count; i++) {
        wick_cue *cue = &draft->timeline.items[i];
        place->depth = 0;
        wick_place_enter(place, "timeline");
        wick_place_enter_item(place, i, NULL);
        if (i > 0 && cue->time < cue[-1].time) {
            wick_place_enter(place, "time");
            return wick_refuse(place, "%s is before the previous entry: entries must be in order of time",
                               wick_phrase_number(cue->time).text);
        }
        wick_place_enter(place, "state");
        if (!wick_script_find(draft->states.script, cue->name, &cue->state, place)) {
            return false;
        }
    }
    return true;
}

bool wick_states_derive(wick_description *draft, const wick_assets *assets, wick_place *place)
{
    if (!link_timeline(draft, place)) {
        return false;
    }
    deriver self = {.base = draft, .assets = assets};
    if (draft->states.script) {
        self.variants = wick_allocate_zeroed(&draft->allocator, 1, sizeof *self.variants);
        if (!self.variants) {
            return wick_fail_memory(place->error);
        }
        wick_atomic_store(&self.variants->references, 1);
        self.variants->allocator = draft->allocator;
        place->depth = 0;
        wick_place_enter(place, "states");
        bool done = add_variants(&self, wick_script_states(draft->states.script), place);
        wick_release(&draft->allocator, self.known);
        if (!done) {
            wick_variants_release(self.variants);
            return false;
        }
    }
    wick_variants_release(draft->states.variants);
    draft->states.variants = self.variants;
    return true;
}

wick_description *wick_states_impose(const wick_description *current, wick_description *base, int state,
                                     const wick_site_set *sites, const wick_allocator *allocator, wick_error *error)
{
    const wick_variants *variants = base->states.variants;
    const wick_description *model = wick_description_in_state(base, state);
    wick_description *draft = wick_description_draft(current, false, allocator, error);
    if (!draft) {
        return NULL;
    }
    wick_description *known = wick_library_create(2, 2 * current->layer_count, allocator);
    bool done = known != NULL;
    for (int i = 0; done && i < variants->site_count; i++) {
        done = !wick_site_set_has(sites, i) || wick_site_copy(wick_variants_site(variants, i), draft, model);
    }
    wick_materials_forget(draft);
    if (done) {
        // The instance's own come first, as the host may have replaced a mesh or an image.
        wick_library_add(known, current);
        wick_library_add(known, model);
        done = wick_description_complete(draft, known, NULL, &(wick_place){.error = error});
    } else {
        (void)wick_fail_memory(error);
    }
    wick_release(allocator, known);
    if (!done) {
        wick_description_release(draft);
        return NULL;
    }
    return draft;
}
