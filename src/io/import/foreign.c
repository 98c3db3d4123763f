#include "io/import/foreign.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "effect/edit.h"
#include "io/document.h"
#include "io/import/camera.h"
#include "io/import/search.h"
#include "io/import/state.h"

// A hundred pixels to the meter, as most 2D engines have it.
#define PIXEL 0.01

// A libGDX file starts with a name, which may look like anything. The .pex importer takes any XML that is left.
static const wick_importer *const importers[] = {&wick_libgdx_importer, &wick_plist_importer, &wick_pex_importer,
                                                 &wick_pixi_importer, NULL};

const wick_importer *wick_foreign_importer(const char *text, size_t size)
{
    const wick_importer *const *importer = importers;
    while (*importer && !(*importer)->claims(text, size)) {
        importer++;
    }
    return *importer;
}

static void describe_stage(wick_import *import, const char *path)
{
    const char *file = wick_search_base_name(path), *extension = strrchr(file, '.');
    char name[WICK_MAX_NAME + 1];
    (void)snprintf(name, sizeof name, "%.*s", extension ? (int)(extension - file) : WICK_MAX_NAME, file);
    wick_utf8_clean(name, '_');
    wick_import_set(import, import->effect, "name", json_object_new_string(name));
    wick_import_set(import, import->effect, "unit", wick_import_number(PIXEL));
    wick_import_set(import, import->effect, "planar", json_object_new_boolean(true));
    json_object *post = wick_import_object(import, import->effect, "post");
    wick_import_set(import, post, "bloom", wick_import_number(0));
    wick_import_set(import, post, "tonemap", json_object_new_string("none"));
    wick_import_set(import, post, "blending", json_object_new_string("srgb"));
}

static bool validate(wick_import *import, wick_effect *effect)
{
    wick_assets assets = wick_import_textures_assets(&import->textures);
    wick_edit edit = {.path = "",
                      .setting = wick_document_setting(&(wick_document){.root = import->effect}),
                      .strict = true,
                      .assets = &assets};
    wick_error cause;
    if (wick_effect_edit(effect, &edit, &(wick_place){.error = &cause})) {
        return true;
    }
    if (cause.status != WICK_ERROR_MEMORY) {
        wick_error_set(&cause, cause.status, "it asks for more than Wick can play; in Wick's terms, %s", cause.message);
    }
    return wick_import_fail(import, 0, &cause);
}

bool wick_foreign_load(wick_effect *effect, const wick_foreign_file *file, int *line, wick_error *error)
{
    wick_import import = {
        .effect = json_object_new_object(), .notes = json_object_new_object(), .textures = file->textures};
    describe_stage(&import, file->path);
    bool loaded = (import.notes || wick_import_fail_memory(&import)) &&
                  file->importer->read(&import, file->text, file->size) && import.error.status == WICK_OK &&
                  validate(&import, effect) && wick_import_fit_camera(effect, PIXEL, file->allocator, &import.error);
    if (loaded) {
        wick_error notes;
        wick_import_summarize_notes(&import, &notes);
        wick_effect_set_warning(effect, &notes);
    } else {
        wick_import_refuse(&import, 0, "it cannot be read");
        wick_error_set(error, import.error.status, "%s", import.error.message);
    }
    *line = import.error_line;
    json_object_put(import.effect);
    json_object_put(import.notes);
    return loaded;
}
