#include <wick/effect.h>

#include "base/float_mode.h"
#include "base/memory.h"
#include "effect/check.h"
#include "effect/edit.h"
#include "effect/embedded_assets.h"
#include "effect/fonts.h"
#include "effect/grids.h"
#include "effect/images.h"
#include "effect/models.h"
#include "effect/path.h"
#include "effect/script.h"
#include "effect/states.h"

struct wick_effect {
    wick_effect_def def;
    const wick_embedded *embedded; // May be NULL.
    wick_description *description;
    wick_error verdict; // Worked out at each change, so that spawning only reads.
    wick_error warning; // From whatever made the effect.
};

static bool check_handle(const wick_effect *effect, wick_error *error)
{
    return effect || wick_fail(error, WICK_ERROR_INVALID, "the effect is NULL");
}

// Takes over the reference to the description.
static wick_effect *create_handle(const wick_effect *content, wick_error *error)
{
    wick_effect *effect = wick_allocate(&content->def.allocator, 1, sizeof *effect);
    if (!effect) {
        wick_description_release(content->description);
        (void)wick_fail_memory(error);
        return NULL;
    }
    *effect = *content;
    return effect;
}

wick_effect_def wick_default_effect_def(void)
{
    return (wick_effect_def){0};
}

wick_effect *wick_effect_create(const wick_effect_def *def, wick_error *error)
{
    return wick_effect_create_over(NULL, def, error);
}

wick_effect *wick_effect_create_over(const wick_embedded *embedded, const wick_effect_def *def, wick_error *error)
{
    wick_effect content = {.def = def ? *def : wick_default_effect_def(), .embedded = embedded};
    if (!wick_allocator_check(&content.def.allocator, error)) {
        return NULL;
    }
    content.description = wick_description_create(content.def.registry, &content.def.allocator, error);
    return content.description ? create_handle(&content, error) : NULL;
}

wick_effect *wick_effect_copy(const wick_effect *effect, wick_error *error)
{
    if (!check_handle(effect, error)) {
        return NULL;
    }
    wick_description_retain(effect->description);
    return create_handle(effect, error);
}

void wick_effect_destroy(wick_effect *effect)
{
    if (effect) {
        wick_allocator allocator = effect->def.allocator;
        wick_description_release(effect->description);
        wick_release(&allocator, effect);
    }
}

bool wick_effect_edit(wick_effect *effect, const wick_edit *edit, wick_place *place)
{
    if (!check_handle(effect, place->error)) {
        return false;
    }
    const wick_allocator *allocator = &effect->def.allocator;
    wick_embedded_finder finder = {.embedded = effect->embedded,
                                   .host = edit->assets ? edit->assets : &effect->def.assets,
                                   .allocator = allocator};
    wick_assets assets = effect->embedded ? wick_embedded_assets(&finder) : *finder.host;
    wick_edit complete = *edit;
    complete.assets = &assets;
    bool done = wick_description_edit(&effect->description, &complete, allocator, &effect->verdict, place);
    wick_buffer_release(&finder.latest, allocator);
    return done;
}

bool wick_effect_set(wick_effect *effect, const char *path, wick_setting setting, wick_error *error)
{
    return wick_effect_edit(effect, &(wick_edit){.path = path, .setting = setting}, &(wick_place){.error = error});
}

bool wick_effect_add(wick_effect *effect, const char *path, wick_setting item, wick_error *error)
{
    wick_edit edit = {.path = path, .setting = item, .append = true};
    return wick_effect_edit(effect, &edit, &(wick_place){.error = error});
}

bool wick_effect_add_particles(wick_effect *effect, const char *name, wick_error *error)
{
    wick_setting members[] = {wick_member("type", wick_text("particles")), wick_member("name", wick_text(name))};
    return wick_effect_add(effect, "layers", wick_object(members, 2), error);
}

bool wick_effect_check(const wick_effect *effect, wick_error *error)
{
    return check_handle(effect, error) && (effect->verdict.status == WICK_OK ||
                                           wick_fail(error, effect->verdict.status, "%s", effect->verdict.message));
}

bool wick_effect_check_seek(const wick_effect *effect, double seconds, wick_error *error)
{
    return wick_description_check_seek(effect->description, 0, effect->description->warmup + seconds, error);
}

void wick_effect_set_warning(wick_effect *effect, const wick_error *warning)
{
    effect->warning = *warning;
}

bool wick_effect_warning(const wick_effect *effect, wick_error *warning)
{
    if (wick_effect_check(effect, NULL) && effect->warning.status != WICK_OK) {
        wick_error_set(warning, effect->warning.status, "%s", effect->warning.message);
        return true;
    }
    return wick_effect_check(effect, NULL) &&
           !wick_grids_check_seen(effect->description, &(wick_place){.error = warning});
}

bool wick_effect_get(const wick_effect *effect, const char *path, wick_setting *setting, wick_error *error)
{
    wick_place place = {.error = error};
    wick_target target;
    return check_handle(effect, error) && (setting || wick_refuse(&place, "the setting to fill in is NULL")) &&
           wick_path_resolve(effect->description, path, &target, &place) && wick_target_get(&target, setting, &place);
}

const char *wick_effect_name(const wick_effect *effect)
{
    return effect ? effect->description->name : "";
}

const char *wick_effect_state(const wick_effect *effect, int index)
{
    wick_setting states = wick_script_states(effect ? effect->description->states.script : NULL);
    return index >= 0 && index < states.count ? wick_setting_item(states, index).key : NULL;
}

bool wick_effect_apply_state(wick_effect *effect, const char *state, wick_error *error)
{
    int index;
    if (!wick_effect_check(effect, error) ||
        !wick_script_find(effect->description->states.script, state, &index, &(wick_place){.error = error})) {
        return false;
    }
    wick_description *base = effect->description;
    const wick_description *model = wick_description_in_state(base, index);
    wick_description *applied = wick_description_draft(model, false, &base->allocator, error);
    wick_float_mode host = wick_float_mode_enter();
    bool done = applied && wick_description_complete(applied, model, NULL, &(wick_place){.error = error});
    wick_float_mode_leave(host);
    effect->description = done ? applied : base;
    wick_description_release(done ? base : applied);
    return done;
}

// Gives file `index` of one kind that a description names, or NULL.
typedef const void *file_lister(const wick_description *description, int index, const char **name);

static const void *list_image(const wick_description *description, int index, const char **name)
{
    return wick_images_get(description, index, name);
}

static const void *list_font(const wick_description *description, int index, const char **name)
{
    return wick_fonts_get(description, index, name);
}

static const void *list_model(const wick_description *description, int index, const char **name)
{
    return wick_models_get(description, index, name);
}

// The effect's own come first, and then those that only its states name.
static const void *find_file(const wick_description *base, file_lister *list, int index, const char **name)
{
    const void *file = list(base, index, name);
    if (file || index < 0 || !base->states.variants) {
        return file;
    }
    const char *own, *other;
    for (int i = 0; list(base, i, &own); i++) {
        index--;
    }
    for (int next = 0; (file = list(base->states.variants->library, next, &other)); next++) {
        bool is_new = true;
        for (int i = 0; is_new && list(base, i, &own); i++) {
            is_new = strcmp(own, other) != 0;
        }
        if (is_new && index-- == 0) {
            *name = other;
            break;
        }
    }
    return file;
}

const wick_texture *wick_effect_image(const wick_effect *effect, int index, const char **name)
{
    const char *unwanted;
    return effect ? find_file(effect->description, list_image, index, name ? name : &unwanted) : NULL;
}

const wick_font *wick_effect_font(const wick_effect *effect, int index, const char **name)
{
    const char *unwanted;
    return effect ? find_file(effect->description, list_font, index, name ? name : &unwanted) : NULL;
}

const wick_model *wick_effect_model(const wick_effect *effect, int index, const char **name)
{
    const char *unwanted;
    return effect ? find_file(effect->description, list_model, index, name ? name : &unwanted) : NULL;
}

bool wick_effect_takes_text(const wick_effect *effect, const char *path)
{
    wick_target target;
    return effect && wick_path_resolve(effect->description, path, &target, &(wick_place){0}) &&
           (target.row->property.type == WICK_PROPERTY_TEXT || target.row->property.type == WICK_PROPERTY_TEXTURE ||
            target.row->property.type == WICK_PROPERTY_MESH);
}

wick_description *wick_effect_share(const wick_effect *effect, wick_error *error)
{
    return wick_effect_check(effect, error) ? wick_description_retain(effect->description) : NULL;
}

wick_camera_description wick_effect_camera_description(const wick_effect *effect, float *unit)
{
    *unit = effect->description->unit;
    return effect->description->camera;
}
