#include "cli/source.h"

#include <stdio.h>
#include <string.h>

#include <wick/io.h>

#include "cli/builtin.h"
#include "cli/say.h"
#include "io/disk.h"

static void note_input(const char *path, void *user)
{
    wick_source *source = user;
    size_t size = strlen(path) + 1;
    if (!wick_buffer_reserve_amply(&source->inputs, source->inputs_size + size, 1, NULL)) {
        source->lacks_inputs = true;
        return;
    }
    memcpy((char *)source->inputs.data + source->inputs_size, path, size);
    source->inputs_size += size;
}

const char *wick_source_next_input(const wick_source *source, const char *previous)
{
    const char *first = source->inputs.data;
    size_t at = previous ? (size_t)(previous - first) + strlen(previous) + 1 : 0;
    return at < source->inputs_size ? first + at : NULL;
}

static wick_load_def noting_inputs(wick_source *source)
{
    wick_load_def def = wick_default_load_def();
    def.on_read = note_input;
    def.on_read_user = source;
    return def;
}

static wick_effect *load(wick_source *source, const char *name, const char *texture, wick_error *error)
{
    wick_load_def def = noting_inputs(source);
    def.texture = texture;
    wick_disk_entry kind = wick_disk_kind(name);
    bool exists = kind != WICK_DISK_NOTHING;
    for (const wick_builtin *builtin = wick_builtins; builtin->name; builtin++) {
        if (strcmp(name, builtin->name) == 0 && (!exists || kind == WICK_DISK_FOLDER)) {
            def.name = name;
            return wick_effect_load_memory(builtin->text, strlen(builtin->text), &def, error);
        }
    }
    if (!exists && !strchr(name, '.') && wick_file_name(name) == name) {
        wick_fail(error, WICK_ERROR_INVALID, "%s: no such file or built-in effect; see wick list", name);
        return NULL;
    }
    note_input(name, source);
    return wick_effect_load(name, &def, error);
}

// Those that come before --state, or those that come after it.
static bool apply_changes(wick_source *source, const wick_options *options, bool early, wick_error *error)
{
    wick_load_def def = noting_inputs(source);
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
    source->inputs_size = 0;
    source->lacks_inputs = false;
    source->effect = load(source, name, options->texture, error);
    if (!source->effect) {
        return false;
    }
    if (!wick_path_beside(source->folder, name, wick_file_name(name) == name ? "./" : "")) {
        return wick_fail(error, WICK_ERROR_LIMIT, "the effect's path is too long");
    }

    bool done = apply_changes(source, options, true, error);
    if (done && options->state && !wick_effect_apply_state(source->effect, options->state, error)) {
        return wick_fail(error, error->status, "%s: --state: %s", name, error->message);
    }
    if (!done || !apply_changes(source, options, false, error)) {
        return wick_fail(error, error->status, "%s: --set: %s", name, error->message);
    }
    if (source->lacks_inputs) {
        return wick_fail_memory(error);
    }

    wick_error warning;
    if (wick_effect_warning(source->effect, &warning)) {
        wick_say("wick: %s: warning: %s\n", name, warning.message);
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
    bool exists = !wick_file_is_stream(path) && wick_disk_kind(path) == WICK_DISK_FILE;
    for (const char *input = wick_source_next_input(source, NULL); exists && input;
         input = wick_source_next_input(source, input)) {
        if (wick_file_is_same(input, path)) {
            return wick_fail(error, WICK_ERROR_INVALID, "%s is an input, so it is not replaced", path);
        }
    }
    return wick_file_check(path, error);
}
