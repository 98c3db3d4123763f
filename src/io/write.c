#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "io/printer.h"

typedef struct renaming {
    int count;
    const char *from[WICK_MAX_LAYERS];
    const char *const *to;
} renaming;

static wick_setting filter_member(wick_setting member, const void *context)
{
    // The version and a type say how to read the rest, so they stay even as defaults.
    if (member.is_default && strcmp(member.key, "wick") != 0 && strcmp(member.key, "type") != 0) {
        return wick_default();
    }
    const renaming *images = context;
    for (int i = 0; strcmp(member.key, "texture") == 0 && i < images->count; i++) {
        if (strcmp(member.as.text, images->from[i]) == 0 && images->to[i]) {
            return wick_member(member.key, wick_text(images->to[i]));
        }
    }
    return member;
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
    renaming images = {.to = def ? def->image_names : NULL};
    while (images.to && images.count < WICK_MAX_LAYERS &&
           wick_effect_image(effect, images.count, &images.from[images.count])) {
        images.count++;
    }
    wick_printer printer = {.filter = filter_member, .context = &images};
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
