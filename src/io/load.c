#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/float_mode.h"
#include "base/utf8.h"
#include "effect/edit.h"
#include "io/assets.h"
#include "io/document.h"
#include "io/file.h"
#include "io/import/foreign.h"
#include "io/letters.h"
#include "io/outline.h"
#include "io/path.h"

// A longer name is shown by its end, which leaves room in the message for the cause.
#define LONGEST_NAME 300

wick_load_def wick_default_load_def(void)
{
    return (wick_load_def){0};
}

// Puts the source in front of the message. A line of 0 is left out.
static void name_source(wick_error *error, const char *name, int line)
{
    if (!error) {
        return;
    }
    size_t length = strlen(name);
    const char *shown = length > LONGEST_NAME ? name + length - LONGEST_NAME : name;
    while (shown > name && ((unsigned char)*shown & 0xc0) == 0x80) {
        shown++;
    }
    wick_error_set(error, error->status, "%s%s%s%s: %s", shown > name ? "..." : "", shown, line > 0 ? ":" : "",
                   line > 0 ? wick_phrase_number(line).text : "", error->message);
}

static wick_assets host_assets(const wick_load_def *def)
{
    wick_assets assets = def->assets;
    assets.text = assets.text ? assets.text : wick_draw_text;
    return assets;
}

// Without a folder in `def`, they lie beside the file `path`.
static wick_asset_files asset_files(const wick_load_def *def, const char *path)
{
    return (wick_asset_files){.host = host_assets(def),
                              .confined = def->confined,
                              .on_read = def->on_read,
                              .on_read_user = def->on_read_user,
                              .folder = def->folder ? def->folder : path,
                              .folder_length = def->folder ? strlen(def->folder) : wick_path_folder_length(path)};
}

static bool host_finds_assets(const wick_load_def *def)
{
    return def->assets.texture || def->assets.font || def->assets.mesh || def->assets.model;
}

static bool edit_with_files(wick_effect *effect, wick_edit edit, const wick_load_def *def, const char *path,
                            wick_place *place)
{
    wick_asset_files files = asset_files(def, path);
    wick_assets assets = host_finds_assets(def) ? files.host : wick_asset_files_assets(&files);
    edit.assets = &assets;
    bool done = wick_effect_edit(effect, &edit, place);
    wick_asset_files_release(&files);
    return done;
}

static WICK_NOINLINE bool load_own(wick_effect *effect, const char *json, size_t size, const wick_load_def *def,
                                   const char *path, int *line, wick_error *error)
{
    wick_document document;
    bool loaded = wick_document_parse(&document, json, size, error);
    *line = document.error_line;
    if (loaded) {
        wick_edit edit = {.path = "", .setting = wick_document_setting(&document), .strict = true};
        wick_place place = {.error = error};
        // As a setting, null would ask for the defaults.
        loaded = edit.setting.type == WICK_SETTING_DEFAULT
                     ? wick_fail(error, WICK_ERROR_INVALID, "expected an object, {...}, not null")
                     : edit_with_files(effect, edit, def, path, &place);
        *line = loaded ? 0 : wick_outline_line(document.text, wick_outline_find(document.text, &place));
    }
    wick_document_release(&document);
    return loaded;
}

static WICK_NOINLINE bool load_foreign(wick_effect *effect, wick_foreign_file file, const wick_load_def *def,
                                       const char *path, int *line, wick_error *error)
{
    wick_asset_files files = asset_files(def, path);
    file.path = *path || !def->name ? path : def->name;
    file.textures =
        (wick_import_textures){.files = &files, .host_only = host_finds_assets(def), .substitute = def->texture};
    file.allocator = def->allocator;
    bool loaded = wick_foreign_load(effect, &file, line, error);
    wick_asset_files_release(&files);
    return loaded;
}

static wick_effect *load(const char *bytes, size_t size, const wick_load_def *def, const char *path, int *line,
                         wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    wick_foreign_file file = {.size = size};
    char *text = wick_document_copy_text(bytes, &file.size, error);
    wick_effect_def settings = {.allocator = def->allocator, .assets = host_assets(def), .registry = def->registry};
    wick_effect *effect = text ? wick_effect_create(&settings, error) : NULL;
    file.text = text;
    file.importer = effect ? wick_foreign_importer(text, file.size) : NULL;
    if (effect && !(file.importer ? load_foreign(effect, file, def, path, line, error)
                                  : load_own(effect, bytes, size, def, path, line, error))) {
        wick_effect_destroy(effect);
        effect = NULL;
    }
    free(text);
    wick_float_mode_leave(host);
    return effect;
}

wick_effect *wick_effect_load_memory(const void *json, size_t size, const wick_load_def *def, wick_error *error)
{
    wick_load_def settings = def ? *def : wick_default_load_def();
    int line = 0;
    wick_effect *effect = load(json ? json : "", json ? size : 0, &settings, "", &line, error);
    if (!effect) {
        name_source(error, settings.name ? settings.name : "effect", line);
    }
    return effect;
}

wick_effect *wick_effect_load(const char *path, const wick_load_def *def, wick_error *error)
{
    if (!path) {
        wick_error_set(error, WICK_ERROR_INVALID, "the effect's path is NULL");
        return NULL;
    }
    wick_load_def settings = def ? *def : wick_default_load_def();
    int line = 0;
    size_t size;
    char *json = wick_file_read(path, WICK_MAX_FILE_SIZE, &size, error);
    wick_effect *effect = json ? load(json, size, &settings, path, &line, error) : NULL;
    free(json);
    if (!effect) {
        name_source(error, settings.name ? settings.name : path, line);
    }
    return effect;
}

// A word is held to the same rule as text in a file, or the effect could be written and not read back.
static bool check_word(const char *word, wick_error *error)
{
    return wick_utf8_is_valid(word) || wick_fail(error, WICK_ERROR_INVALID, "it is not valid UTF-8");
}

static bool assign(wick_effect *effect, const char *path, const char *value, const wick_load_def *def,
                   wick_error *error)
{
    wick_document document;
    wick_error cause;
    bool is_json = wick_document_parse(&document, value, strlen(value), &cause);
    char first = value[strspn(value, WICK_SPACES)];
    wick_setting json = is_json ? wick_document_setting(&document) : wick_default();
    bool is_word = !is_json && cause.status == WICK_ERROR_INVALID && first != '{' && first != '[' && first != '"';
    if (wick_effect_takes_text(effect, path) && (is_json || cause.status != WICK_ERROR_MEMORY)) {
        // Words such as 2027 or [Hot] mean themselves.
        is_word = !is_json || (json.type != WICK_SETTING_TEXT && json.type != WICK_SETTING_DEFAULT);
    }
    bool done;
    if (is_word ? check_word(value, &cause) : is_json) {
        wick_edit edit = {.path = path, .setting = is_word ? wick_text(value) : json};
        done = edit_with_files(effect, edit, def, "", &(wick_place){.error = error});
    } else {
        done = wick_fail(error, cause.status, "%s: %s", wick_phrase_excerpt(path, SIZE_MAX).text, cause.message);
    }
    wick_document_release(&document);
    return done;
}

bool wick_effect_assign(wick_effect *effect, const char *assignment, const wick_load_def *def, wick_error *error)
{
    const char *equals = assignment ? strchr(assignment, '=') : NULL;
    if (!equals || equals == assignment) {
        return wick_fail(error, WICK_ERROR_INVALID, "expected PATH=VALUE, such as flames.rate=800, not \"%s\"",
                         wick_phrase_excerpt(assignment ? assignment : "", SIZE_MAX).text);
    }
    size_t length = (size_t)(equals - assignment);
    char *path = calloc(length + 1, 1);
    if (!path) {
        return wick_fail_memory(error);
    }
    memcpy(path, assignment, length);
    wick_load_def settings = def ? *def : wick_default_load_def();
    wick_float_mode host = wick_float_mode_enter();
    bool done = assign(effect, path, equals + 1, &settings, error);
    wick_float_mode_leave(host);
    free(path);
    return done;
}
