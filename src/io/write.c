#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "io/printer.h"

// Each layer and each source names one image or font at most.
#define MOST_FILES (WICK_MAX_LAYERS + WICK_MAX_EFFECT_SOURCES)

typedef struct renaming {
    int count;
    const char *from[MOST_FILES];
    const char *const *to;
} renaming;

typedef struct renamings {
    renaming images, fonts;
} renamings;

static wick_setting rename_file(wick_setting member, const renaming *files)
{
    for (int i = 0; i < files->count; i++) {
        if (strcmp(member.as.text, files->from[i]) == 0 && files->to[i]) {
            return wick_member(member.key, wick_text(files->to[i]));
        }
    }
    return member;
}

static wick_setting filter_member(wick_setting member, const void *context)
{
    // The version and a type say how to read the rest, so they stay even as defaults.
    if (member.is_default && strcmp(member.key, "wick") != 0 && strcmp(member.key, "type") != 0) {
        return wick_default();
    }
    const renamings *files = context;
    if (strcmp(member.key, "texture") == 0 || strcmp(member.key, "image") == 0 ||
        strcmp(member.key, "background") == 0) {
        return rename_file(member, &files->images);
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
    renamings files = {.images.to = def ? def->image_names : NULL, .fonts.to = def ? def->font_names : NULL};
    while (files.images.to && wick_effect_image(effect, files.images.count, files.images.from + files.images.count)) {
        files.images.count++;
    }
    while (files.fonts.to && wick_effect_font(effect, files.fonts.count, files.fonts.from + files.fonts.count)) {
        files.fonts.count++;
    }
    wick_printer printer = {.filter = filter_member, .context = &files};
    wick_print_document(&printer, whole);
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
