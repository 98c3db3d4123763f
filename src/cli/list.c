#include <stdio.h>
#include <string.h>

#include "cli/builtin.h"
#include "cli/command.h"

static wick_exit list(const wick_options *options, wick_error *error)
{
    (void)options;
    (void)error;
    for (const wick_builtin *builtin = wick_builtins; builtin->name; builtin++) {
        // The file's first comment line describes it.
        const char *comment = strstr(builtin->text, "//");
        const char *description = comment ? comment + strspn(comment, "/ ") : "";
        printf("%-14s %.*s\n", builtin->name, (int)strcspn(description, "\r\n"), description);
    }
    return WICK_EXIT_DONE;
}

const wick_command wick_list_command = {
    .name = "list",
    .synopsis = "",
    .summary = "Name the built-in effects",
    .details = "Each line is a name, then a description.\n",
    .examples = {"list"},
    .run = list,
};
