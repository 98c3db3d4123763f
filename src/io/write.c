#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "effect/meshes.h"
#include "io/notation.h"

typedef struct renaming {
    int count;
    const char **from;
    const char *const *to;
} renaming;

typedef struct renamings {
    renaming images, fonts, meshes, models;
    wick_setting *set; // Room for the items of the `textures` that are being printed.
} renamings;

static const void *next_image(const wick_effect *effect, int index, const char **name)
{
    return wick_effect_image(effect, index, name);
}

static const void *next_font(const wick_effect *effect, int index, const char **name)
{
    return wick_effect_font(effect, index, name);
}

static const void *next_mesh(const wick_effect *effect, int index, const char **name)
{
    return wick_effect_mesh(effect, index, name);
}

static const void *next_model(const wick_effect *effect, int index, const char **name)
{
    return wick_effect_model(effect, index, name);
}

static bool list_names(renaming *files, const char *const *to, const wick_effect *effect,
                       const void *(*next)(const wick_effect *, int, const char **))
{
    files->to = to;
    while (to && next(effect, files->count, NULL)) {
        files->count++;
    }
    files->from = calloc((size_t)files->count + 1, sizeof *files->from);
    for (int i = 0; files->from && i < files->count; i++) {
        next(effect, i, &files->from[i]);
    }
    return files->from != NULL;
}

// By the first of the two that has the name. `others` may be NULL.
static wick_setting rename_file(wick_setting name, const renaming *files, const renaming *others)
{
    for (int i = 0; name.type == WICK_SETTING_TEXT && i < files->count; i++) {
        if (strcmp(name.as.text, files->from[i]) == 0 && files->to[i]) {
            name.as.text = files->to[i];
            return name;
        }
    }
    return others ? rename_file(name, others, NULL) : name;
}

// A state's keys are paths, and each ends in a property or an item. Only the items of `textures` are files.
static const char *property_of(const char *key)
{
    const char *dot = strrchr(key, '.');
    size_t list = strlen(".textures");
    if (dot && (size_t)(dot - key) >= list && strncmp(dot - list, ".textures", list) == 0) {
        return "texture";
    }
    return dot ? dot + 1 : key;
}

static wick_setting rename_textures(wick_setting list, const renamings *files)
{
    bool is_set = list.type == WICK_SETTING_LIST && list.count <= WICK_MAX_TEXTURE_SET;
    for (int i = 0; is_set && i < list.count; i++) {
        is_set = wick_setting_item(list, i).type == WICK_SETTING_TEXT;
    }
    for (int i = 0; is_set && i < list.count; i++) {
        files->set[i] = rename_file(wick_setting_item(list, i), &files->images, NULL);
    }
    return is_set ? wick_member(list.key, wick_list(files->set, list.count)) : list;
}

// Nothing is certain of its value: a state's change to a scene that has been taken away is never checked.
static wick_setting filter_member(wick_setting member, const void *context)
{
    const renamings *files = context;
    const char *property = property_of(member.key);
    if (!wick_drop_default(wick_member(property, member), NULL).key) {
        return wick_default();
    }
    if (strcmp(property, "texture") == 0 || strcmp(property, "image") == 0 || strcmp(property, "background") == 0) {
        return rename_file(member, &files->images, NULL);
    }
    if (strcmp(property, "file") == 0) {
        return rename_file(member, &files->images, &files->meshes);
    }
    if (strcmp(property, "mesh") == 0) {
        return rename_file(member, &files->models, &files->meshes);
    }
    if (strcmp(property, "textures") == 0) {
        return rename_textures(member, files);
    }
    return strcmp(property, "font") == 0 ? rename_file(member, &files->fonts, NULL) : member;
}

wick_write_def wick_default_write_def(void)
{
    return (wick_write_def){0};
}

char *wick_effect_to_json(const wick_effect *effect, const wick_write_def *def, wick_error *error)
{
    wick_setting whole;
    if (!wick_effect_check(effect, error) || !wick_effect_get(effect, "", &whole, error)) {
        return NULL;
    }
    wick_write_def names = def ? *def : wick_default_write_def();
    wick_setting set[WICK_MAX_TEXTURE_SET];
    renamings files = {.set = set};
    wick_notation notation = wick_json_notation();
    notation.filter = filter_member;
    notation.context = &files;
    wick_printer printer = {0};
    printer.failed = !list_names(&files.images, names.image_names, effect, next_image) ||
                     !list_names(&files.fonts, names.font_names, effect, next_font) ||
                     !list_names(&files.meshes, names.mesh_names, effect, next_mesh) ||
                     !list_names(&files.models, names.model_names, effect, next_model);
    if (!printer.failed) {
        wick_print_lines(&printer, &notation, whole);
        wick_print(&printer, "\n");
    }
    free(files.images.from);
    free(files.fonts.from);
    free(files.meshes.from);
    free(files.models.from);
    char *json = wick_printer_finish(&printer, error);
    if (json && printer.length > WICK_MAX_FILE_SIZE) {
        free(json);
        wick_error_set(error, WICK_ERROR_LIMIT, "as a file the effect would be over the limit of %d MiB",
                       WICK_MAX_FILE_SIZE >> 20);
        return NULL;
    }
    return json;
}

void wick_json_destroy(char *json)
{
    free(json);
}
