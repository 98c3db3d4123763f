#include "cli/command.h"
#include "cli/source.h"

static wick_exit check(const wick_options *options, wick_error *error)
{
    (void)error;
    wick_exit status = WICK_EXIT_DONE;
    for (int i = 1; i < options->operand_count; i++) {
        wick_source source;
        wick_error problem;
        if (!wick_source_open(&source, options->operands[i], options, &problem)) {
            wick_report(&problem);
            status = WICK_EXIT_FAILED;
        }
        wick_source_close(&source);
    }
    return status;
}

const wick_command wick_check_command = {
    .name = "check",
    .synopsis = "FILE...",
    .summary = "Validate effect files",
    .details = "It is silent when all is well, and prints one message for each file that is not.\n",
    .examples = {"check fire.json", "check effects/*.json"},
    .bit = WICK_IN_CHECK,
    .operands = WICK_MANY_EFFECTS,
    .run = check,
};
