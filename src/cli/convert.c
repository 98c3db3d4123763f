#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "cli/command.h"
#include "cli/output/glb.h"
#include "cli/output/png.h"
#include "cli/say.h"
#include "cli/source.h"
#include "effect/fonts.h"
#include "io/disk.h"

// Where one of the effect's images, fonts, meshes or models goes.
typedef struct file_copy {
    char path[WICK_PATH_SIZE];
    bool needed;
} file_copy;

// Not so for an image that was embedded in a foreign file, or changed to suit its blending.
static bool is_file(const wick_source *source, const char *name)
{
    char path[WICK_PATH_SIZE];
    return wick_path_beside(path, source->folder, name) && wick_disk_kind(path) != WICK_DISK_NOTHING;
}

// Gives the name by which the new file refers to the file `name`, or NULL on failure. A copy's name ends in `ending`.
static const char *place_file(const wick_source *source, const char *name, const char *ending, const char *output,
                              file_copy *copy, wick_error *error)
{
    if (wick_file_is_stream(output) && !is_file(source, name)) {
        wick_say("wick: warning: \"%s\" is in no file; convert to NAME.json to have it written\n", name);
    }
    char original[WICK_PATH_SIZE];
    if (wick_file_is_stream(output) ||
        (wick_path_beside(original, source->folder, name) &&
         wick_path_beside(copy->path, output, wick_file_name(name)) && wick_file_is_same(original, copy->path))) {
        return wick_file_is_stream(output) ? name : wick_file_name(name);
    }
    // Named after the output, so that it replaces only what an earlier conversion wrote.
    int stem = (int)(strrchr(output, '.') - output);
    if (snprintf(copy->path, sizeof copy->path, "%.*s.%s", stem, output, ending) >= WICK_PATH_SIZE) {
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

// As binary PLY, which keeps every bit.
static bool write_mesh(const wick_triangles *mesh, const char *path, wick_error *error)
{
    enum {
        HEADER_ROOM = 256,
        FACE_SIZE = 1 + 3 * sizeof(uint32_t)
    };
    size_t vertex_bytes = mesh->position_count * sizeof *mesh->positions;
    char *bytes = malloc(HEADER_ROOM + vertex_bytes + mesh->triangle_count * FACE_SIZE);
    if (!bytes) {
        return wick_fail_memory(error);
    }
    char *at = bytes + snprintf(bytes, HEADER_ROOM,
                                "ply\nformat binary_little_endian 1.0\nelement vertex %zu\n"
                                "property float x\nproperty float y\nproperty float z\n"
                                "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n",
                                mesh->position_count, mesh->triangle_count);
    memcpy(at, mesh->positions, vertex_bytes);
    at += vertex_bytes;
    for (size_t i = 0; i < mesh->triangle_count; i++, at += FACE_SIZE) {
        *at = 3;
        memcpy(at + 1, mesh->indices + 3 * i, FACE_SIZE - 1);
    }
    bool done = wick_file_write(path, bytes, (size_t)(at - bytes), error);
    free(bytes);
    return done;
}

static bool write_effect(const wick_source *source, const char *output, wick_error *error)
{
    const wick_effect *effect = source->effect;
    int images = 0;
    while (wick_effect_image(effect, images, NULL)) {
        images++;
    }
    int count = images; // The fonts follow the images, and then come the meshes and the models.
    while (wick_effect_font(effect, count - images, NULL)) {
        count++;
    }
    int first_mesh = count;
    while (wick_effect_mesh(effect, count - first_mesh, NULL)) {
        count++;
    }
    int first_model = count;
    while (wick_effect_model(effect, count - first_model, NULL)) {
        count++;
    }
    file_copy *copies = calloc((size_t)count + 1, sizeof *copies);
    const char **names = calloc((size_t)count + 1, sizeof *names);
    bool done = (copies && names) || wick_fail_memory(error);
    for (int i = 0; done && i < count; i++) {
        const char *name = NULL;
        wick_phrase ending = {0};
        if (wick_effect_image(effect, i, &name)) {
            wick_phrase_add(&ending, "texture%d.png", i + 1);
        } else if (wick_effect_font(effect, i - images, &name)) {
            const char *extension = wick_font_extension(name);
            wick_phrase_add(&ending, "font%d%s", i - images + 1, extension ? extension : ".ttf");
        } else if (wick_effect_mesh(effect, i - first_mesh, &name)) {
            wick_phrase_add(&ending, "mesh%d.ply", i - first_mesh + 1);
        } else if (wick_effect_model(effect, i - first_model, &name)) {
            wick_phrase_add(&ending, "model%d.glb", i - first_model + 1);
        }
        names[i] = place_file(source, name, ending.text, output, &copies[i], error);
        done = names[i] != NULL;
    }
    wick_write_def def = wick_default_write_def();
    def.image_names = names;
    def.font_names = done ? names + images : NULL;
    def.mesh_names = done ? names + first_mesh : NULL;
    def.model_names = done ? names + first_model : NULL;
    char *json = done ? wick_effect_to_json(effect, &def, error) : NULL;

    // The effect comes last, so that it never names a file that is not there.
    done = json != NULL;
    for (int i = 0; done && i < count; i++) {
        const wick_font *font = wick_effect_font(effect, i - images, NULL);
        const wick_triangles *mesh = wick_effect_mesh(effect, i - first_mesh, NULL);
        const wick_model *model = wick_effect_model(effect, i - first_model, NULL);
        const char *path = copies[i].path;
        done = !copies[i].needed || (font    ? wick_file_write(path, font->data, font->size, error)
                                     : mesh  ? write_mesh(mesh, path, error)
                                     : model ? wick_glb_write(model, path, error)
                                             : write_image(wick_effect_image(effect, i, NULL), path, error));
    }
    done = done && wick_file_write(output, json, strlen(json), error);
    wick_json_destroy(json);
    free(names);
    free(copies);
    return done;
}

typedef char *code_writer(const wick_effect *effect, const char *name, wick_error *error);

static bool write_code(const wick_source *source, code_writer *writer, const char *output, wick_error *error)
{
    const char *file = wick_file_name(output);
    char name[WICK_PATH_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", (int)(strrchr(file, '.') - file), file);
    char *code = writer(source->effect, name, error);
    bool done = code ? wick_file_write(output, code, strlen(code), error)
                     : wick_fail(error, error->status, "%s: %s", output, error->message);
    wick_json_destroy(code);
    return done;
}

static wick_exit convert(const wick_options *options, wick_error *error)
{
    const char *output = options->output;
    if (!output) {
        return wick_fail_usage(error, "convert needs an output, as in: -o fire.json");
    }
    code_writer *writer = wick_file_has_extension(output, ".c")   ? wick_effect_to_c
                          : wick_file_has_extension(output, ".h") ? wick_effect_to_heat_header
                                                                  : NULL;
    if (!writer && !wick_file_has_extension(output, ".json") && !wick_file_is_stream(output)) {
        return wick_fail_usage(error, "%s: the output must end in .json, .c or .h, or be -", output);
    }
    wick_source source;
    bool done = wick_source_open(&source, options->operands[1], options, error) &&
                wick_source_check_output(&source, output, error) &&
                (writer ? write_code(&source, writer, output, error) : write_effect(&source, output, error));
    wick_source_close(&source);
    return wick_exit_of(done);
}

const wick_command wick_convert_command = {
    .name = "convert",
    .synopsis = "EFFECT -o OUT",
    .summary = "Write an effect as a JSON file, or as C",
    .details = "OUT is NAME.json, or - for standard output. Comments and default values are left out.\n"
               "Images, font files and meshes that are not beside it are written there: NAME.texture1.png,\n"
               "NAME.font1.ttf, NAME.mesh1.ply, NAME.model1.glb.\n"
               "NAME.c holds the effect with its images, texts and meshes, for a program that links only the\n"
               "core library and calls NAME_create. NAME.h holds one heat layer as constants for <wick/heat.h>,\n"
               "and NAME_start lights it. A comment at the top of each says how to use it.\n",
    .examples = {"convert campfire -o fire.json", "convert campfire --set flames.palette=gas -o blue.json",
                 "convert campfire -o campfire.c",
                 "convert wall --set fire.width=16 --set fire.height=16 --set fire.rise=null --set fire.cooling=null "
                 "-o fire.h"},
    .bit = WICK_IN_CONVERT,
    .operands = WICK_ONE_EFFECT,
    .run = convert,
};
