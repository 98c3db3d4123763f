#include "cli/source.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include <wick/io.h>

#include "cli/builtin.h"

typedef struct input {
    dev_t device;
    ino_t number;
} input;

static bool note_input(wick_source *source, const char *path, wick_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    if (!wick_buffer_reserve(&source->inputs, source->input_count + 1, sizeof(input), NULL)) {
        return wick_fail_memory(error);
    }
    ((input *)source->inputs.data)[source->input_count++] = (input){status.st_dev, status.st_ino};
    return true;
}

static bool note_named_file(wick_source *source, const char *name, wick_error *error)
{
    char path[WICK_PATH_SIZE];
    return !wick_path_beside(path, source->folder, name) || note_input(source, path, error);
}

static bool note_named_files(wick_source *source, wick_error *error)
{
    const char *name = NULL;
    bool noted = true;
    for (int i = 0; noted && wick_effect_image(source->effect, i, &name); i++) {
        noted = note_named_file(source, name, error);
    }
    for (int i = 0; noted && wick_effect_font(source->effect, i, &name); i++) {
        noted = note_named_file(source, name, error);
    }
    for (int i = 0; noted && wick_effect_mesh(source->effect, i, &name); i++) {
        noted = note_named_file(source, name, error);
    }
    for (int i = 0; noted && wick_effect_model(source->effect, i, &name); i++) {
        noted = note_named_file(source, name, error);
    }
    return noted;
}

static wick_effect *load(wick_source *source, const char *name, wick_error *error)
{
    struct stat status;
    bool exists = stat(name, &status) == 0;
    for (const wick_builtin *builtin = wick_builtins; builtin->name; builtin++) {
        if (strcmp(name, builtin->name) == 0 && (!exists || S_ISDIR(status.st_mode))) {
            wick_load_def def = wick_default_load_def();
            def.name = name;
            return wick_effect_load_memory(builtin->text, strlen(builtin->text), &def, error);
        }
    }
    if (!exists && !strpbrk(name, "./")) {
        wick_fail(error, WICK_ERROR_INVALID, "%s: no such file or built-in effect; see wick list", name);
        return NULL;
    }
    return note_input(source, name, error) ? wick_effect_load(name, NULL, error) : NULL;
}

// Those that come before --state, or those that come after it.
static bool apply_changes(wick_source *source, const wick_options *options, bool early, wick_error *error)
{
    wick_load_def def = wick_default_load_def();
    def.folder = source->folder;
    for (int i = 0; i < options->change_count; i++) {
        const char *change = options->changes[i];
        bool is_early = !options->state || strncmp(change, "states.", 7) == 0 || strncmp(change, "states=", 7) == 0;
        if (is_early == early && !wick_effect_assign(source->effect, change, &def, error)) {
            return false;
        }
    }
    return wick_effect_check(source->effect, error);
}

bool wick_source_open(wick_source *source, const char *name, const wick_options *options, wick_error *error)
{
    source->inputs = (wick_buffer){0};
    source->input_count = 0;
    source->effect = load(source, name, error);
    if (!source->effect) {
        return false;
    }
    if (!wick_path_beside(source->folder, name, wick_file_name(name) == name ? "./" : "")) {
        return wick_fail(error, WICK_ERROR_LIMIT, "the effect's path is too long");
    }
    if (!note_named_files(source, error)) {
        return false;
    }

    bool done = apply_changes(source, options, true, error);
    if (done && options->state && !wick_effect_apply_state(source->effect, options->state, error)) {
        return wick_fail(error, error->status, "%s: --state: %s", name, error->message);
    }
    if (!done || !apply_changes(source, options, false, error)) {
        return wick_fail(error, error->status, "%s: --set: %s", name, error->message);
    }
    if (!note_named_files(source, error)) {
        return false;
    }

    wick_error warning;
    if (wick_effect_warning(source->effect, &warning)) {
        (void)fprintf(stderr, "wick: %s: warning: %s\n", name, warning.message);
    }
    return true;
}

void wick_source_close(wick_source *source)
{
    wick_effect_destroy(source->effect);
    wick_buffer_release(&source->inputs, NULL);
}

bool wick_source_check_output(const wick_source *source, const char *path, wick_error *error)
{
    struct stat status;
    bool exists = !wick_file_is_stream(path) && stat(path, &status) == 0;
    for (size_t i = 0; exists && i < source->input_count; i++) {
        const input *file = (const input *)source->inputs.data + i;
        if (file->device == status.st_dev && file->number == status.st_ino) {
            return wick_fail(error, WICK_ERROR_INVALID, "%s is an input, so it is not replaced", path);
        }
    }
    return wick_file_check(path, error);
}
