#include "cli/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/flags.h"

// Lists the flags that any of `commands` takes.
static void print_flags(unsigned commands)
{
    printf("\nFlags:\n");
    for (const wick_flag_row *flag = wick_flags; flag->name; flag++) {
        if (flag->commands == WICK_IN_ANY || (flag->commands & commands)) {
            char letter[] = {'-', flag->letter, ',', '\0'};
            printf("  %3s --%s %-*s %s\n", flag->letter ? letter : "", flag->name, 18 - (int)strlen(flag->name),
                   flag->value ? flag->value : "", flag->help);
        }
    }
}

void wick_print_overview(void)
{
    printf("Wick makes fire, and anything else that particles can make.\n\n"
           "Usage: wick COMMAND [FLAGS]\n\nCommands:\n");
    for (const wick_command *const *command = wick_commands; *command; command++) {
        printf("  %-8s %-14s %s\n", (*command)->name, (*command)->synopsis, (*command)->summary);
    }
    printf("\n" WICK_ABOUT_EFFECT "\n");
    print_flags(WICK_IN_ANY);
    printf("\nExamples:\n");
    for (const wick_command *const *command = wick_commands; *command; command++) {
        printf("  wick %s\n", (*command)->examples[0]);
    }
    printf("\nwick COMMAND --help has more. Exit status: " WICK_ABOUT_EXITS "\n");
}

void wick_print_help(const wick_command *command)
{
    printf("Usage: wick %s %s\n\n%s.\n%s", command->name, command->synopsis, command->summary, command->details);
    print_flags(command->bit);
    printf("\nExamples:\n");
    for (const char *const *example = command->examples; *example; example++) {
        printf("  wick %s\n", *example);
    }
}
