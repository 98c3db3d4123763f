// Finds the command, runs it, and turns its result into one message and an exit status.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/help.h"
#include "cli/output/file.h"
#include "cli/say.h"
#include "cli/system/start.h"

const wick_command *const wick_commands[] = {
    &wick_list_command, &wick_render_command, &wick_play_command,   &wick_check_command,  &wick_convert_command,
    &wick_dump_command, &wick_bench_command,  &wick_schema_command, &wick_manual_command, NULL,
};

void wick_report(const wick_error *error)
{
    wick_say("wick: %s\n", error->message);
}

static wick_exit run(const wick_command *command, const wick_options *options, wick_error *error)
{
    int effects = options->operand_count - 1;
    if (effects == 0 && command->operands != WICK_NO_OPERAND) {
        return wick_fail_usage(error, "%s needs an effect, as in: wick %s", command->name, command->examples[0]);
    }
    int most = command->operands == WICK_ONE_EFFECT;
    if (effects > most && command->operands != WICK_MANY_EFFECTS) {
        return wick_fail_usage(error, "%s does not expect \"%s\"; see wick %s --help", command->name,
                               options->operands[most + 1], command->name);
    }
    wick_exit status = wick_options_check(options, command->bit, error);
    return status == WICK_EXIT_DONE ? command->run(options, error) : status;
}

static wick_exit dispatch(const wick_options *options, wick_error *error)
{
    if (options->version) {
        printf("wick %s\n", WICK_VERSION);
        return WICK_EXIT_DONE;
    }
    bool asks_help = options->operand_count > 0 && strcmp(options->operands[0], "help") == 0;
    const char *name = options->operands[asks_help];
    asks_help |= options->help;
    if (!name && asks_help) {
        wick_print_overview();
        return WICK_EXIT_DONE;
    }
    if (!name) {
        return wick_fail_usage(error, "no command; try wick render campfire -o campfire.webp, or wick --help");
    }
    for (const wick_command *const *command = wick_commands; *command; command++) {
        if (strcmp(name, (*command)->name) != 0) {
            continue;
        }
        if (asks_help) {
            wick_print_help(*command);
            return WICK_EXIT_DONE;
        }
        return run(*command, options, error);
    }
    return wick_fail_usage(error, "unknown command \"%s\"; see wick --help", name);
}

int wick_run(int count, char **arguments)
{
    wick_error error = {0};
    wick_options options;
    wick_exit status = wick_options_parse(&options, count, arguments, &error);
    if (status == WICK_EXIT_DONE) {
        status = dispatch(&options, &error);
    }
    if (status == WICK_EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        wick_fail_write(WICK_STANDARD_OUTPUT, errno, &error);
        status = WICK_EXIT_FAILED;
    }
    if (status != WICK_EXIT_DONE && error.status != WICK_OK) {
        wick_report(&error);
    }
    wick_options_release(&options);
    return (int)status;
}
