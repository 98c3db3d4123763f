#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "cli/command.h"
#include "cli/output/png.h"
#include "cli/source.h"

// Where one of the effect's images goes.
typedef struct image_copy {
    char path[WICK_PATH_SIZE];
    bool needed;
} image_copy;

// Gives the name by which the new file refers to image `index`, or NULL on failure.
static const char *place_image(const wick_source *source, int index, const char *output, image_copy *copy,
                               wick_error *error)
{
    const char *name = NULL;
    wick_effect_image(source->effect, index, &name);
    char original[WICK_PATH_SIZE];
    if (wick_file_is_stream(output) ||
        (wick_path_beside(original, source->folder, name) &&
         wick_path_beside(copy->path, output, wick_file_name(name)) && wick_file_is_same(original, copy->path))) {
        return wick_file_is_stream(output) ? name : wick_file_name(name);
    }
    // Named after the output, so that it replaces no picture of the user's.
    int stem = (int)(strrchr(output, '.') - output);
    if (snprintf(copy->path, sizeof copy->path, "%.*s.texture%d.png", stem, output, index + 1) >= WICK_PATH_SIZE) {
        wick_fail_write(output, ENAMETOOLONG, error);
        return NULL;
    }
    copy->needed = true;
    return wick_source_check_output(source, copy->path, error) ? wick_file_name(copy->path) : NULL;
}

static bool write_image(const wick_texture *texture, const char *path, wick_error *error)
{
    wick_bytes png = {0};
    bool done = (wick_png_encode(wick_texture_image(texture), true, &png) || wick_fail_memory(error)) &&
                wick_file_write(path, png.data, png.size, error);
    free(png.data);
    return done;
}

static bool write_effect(const wick_source *source, const char *output, wick_error *error)
{
    int count = 0;
    while (wick_effect_image(source->effect, count, NULL)) {
        count++;
    }
    image_copy *copies = calloc((size_t)count + 1, sizeof *copies);
    const char **names = calloc((size_t)count + 1, sizeof *names);
    bool done = (copies && names) || wick_fail_memory(error);
    for (int i = 0; done && i < count; i++) {
        names[i] = place_image(source, i, output, &copies[i], error);
        done = names[i] != NULL;
    }
    wick_write_def def = wick_default_write_def();
    def.image_names = names;
    char *json = done ? wick_effect_to_json(source->effect, &def, error) : NULL;

    // The effect comes last, so that it never names an image that is not there.
    done = json != NULL;
    for (int i = 0; done && i < count; i++) {
        done = !copies[i].needed || write_image(wick_effect_image(source->effect, i, NULL), copies[i].path, error);
    }
    done = done && wick_file_write(output, json, strlen(json), error);
    wick_json_destroy(json);
    free(names);
    free(copies);
    return done;
}

static wick_exit convert(const wick_options *options, wick_error *error)
{
    const char *output = options->output;
    if (!output) {
        return wick_fail_usage(error, "convert needs an output, as in: -o fire.json");
    }
    if (wick_file_has_extension(output, ".c")) {
        return wick_fail_missing(error, "%s: writing C is not in this version; use .json", output);
    }
    if (!wick_file_has_extension(output, ".json") && !wick_file_is_stream(output)) {
        return wick_fail_usage(error, "%s: the output must end in .json, or be -", output);
    }
    wick_source source;
    bool done = wick_source_open(&source, options->operands[1], options, error) &&
                wick_source_check_output(&source, output, error) && write_effect(&source, output, error);
    wick_source_close(&source);
    return wick_exit_of(done);
}

const wick_command wick_convert_command = {
    .name = "convert",
    .synopsis = "EFFECT -o OUT",
    .summary = "Write an effect as a JSON file",
    .details = "OUT is NAME.json, or - for standard output. Comments and default values are left out.\n"
               "Image textures that are not already beside it are written there as NAME.texture1.png and so on.\n",
    .examples = {"convert campfire -o fire.json", "convert campfire --set flames.palette=gas -o blue.json"},
    .bit = WICK_IN_CONVERT,
    .operands = WICK_ONE_EFFECT,
    .run = convert,
};
