#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "effect/meshes.h"
#include "io/printer.h"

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

static wick_setting rename_file(wick_setting name, const renaming *files)
{
    for (int i = 0; i < files->count; i++) {
        if (strcmp(name.as.text, files->from[i]) == 0 && files->to[i]) {
            name.as.text = files->to[i];
            break;
        }
    }
    return name;
}

static wick_setting filter_member(wick_setting member, const void *context)
{
    if (wick_member_goes_unsaid(member)) {
        return wick_default();
    }
    const renamings *files = context;
    if (strcmp(member.key, "texture") == 0 || strcmp(member.key, "image") == 0 ||
        strcmp(member.key, "background") == 0) {
        return rename_file(member, &files->images);
    }
    if (strcmp(member.key, "file") == 0) {
        wick_setting image = rename_file(member, &files->images);
        return image.as.text != member.as.text ? image : rename_file(member, &files->meshes);
    }
    if (strcmp(member.key, "mesh") == 0) {
        return rename_file(member, &files->models);
    }
    if (strcmp(member.key, "textures") == 0) {
        for (int i = 0; i < member.count; i++) {
            files->set[i] = rename_file(wick_setting_item(member, i), &files->images);
        }
        return wick_member(member.key, wick_list(files->set, member.count));
    }
    return strcmp(member.key, "font") == 0 ? rename_file(member, &files->fonts) : member;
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
    wick_printer printer = {.filter = filter_member, .context = &files};
    printer.failed = !list_names(&files.images, names.image_names, effect, next_image) ||
                     !list_names(&files.fonts, names.font_names, effect, next_font) ||
                     !list_names(&files.meshes, names.mesh_names, effect, next_mesh) ||
                     !list_names(&files.models, names.model_names, effect, next_model);
    if (!printer.failed) {
        wick_print_document(&printer, whole);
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
