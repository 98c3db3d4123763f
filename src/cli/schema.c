#include <string.h>

#include <wick/io.h>

#include "cli/command.h"
#include "cli/output/file.h"

static wick_exit schema(const wick_options *options, wick_error *error)
{
    (void)options;
    char *json = wick_schema_json(error);
    bool done = json && wick_file_write(WICK_STANDARD_OUTPUT, json, strlen(json), error);
    wick_json_destroy(json);
    return wick_exit_of(done);
}

const wick_command wick_schema_command = {
    .name = "schema",
    .synopsis = "",
    .summary = "Print the JSON Schema of effect files",
    .details = "With it, an editor completes and checks the keys as you type.\n",
    .examples = {"schema > wick.schema.json"},
    .run = schema,
};
