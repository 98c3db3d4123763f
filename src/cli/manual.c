// Prints the tables of commands and flags as a manual page.
#include <stdio.h>
#include <string.h>

#include "cli/flags.h"
#include "cli/help.h"

// Roff would turn hyphens and quotes into typographer's ones, which a shell does not take.
static void print_escaped(const char *text, size_t length)
{
    for (const char *letter = text; letter < text + length; letter++) {
        switch (*letter) {
        case '-':
            printf("\\-");
            break;
        case '\'':
            printf("\\(aq");
            break;
        case '\\':
            printf("\\e");
            break;
        default:
            putchar(*letter);
        }
    }
}

// `before` and `after` are roff.
static void print_between(const char *before, const char *text, const char *after)
{
    printf("%s", before);
    print_escaped(text, strlen(text));
    printf("%s", after);
}

// An indented line is a term, two spaces and its meaning. The others are paragraphs.
static void print_details(const char *text)
{
    bool in_list = false;
    for (size_t length = 0; *text; text += length + 1) {
        length = strcspn(text, "\n");
        const char *start = text + strspn(text, " ");
        const char *gap = strstr(start, "  ");
        bool is_term = start > text && gap && gap < text + length;
        if (is_term) {
            printf(".TP\n\\fB");
            print_escaped(start, (size_t)(gap - start));
            printf("\\fR\n");
            start = gap + strspn(gap, " ");
        } else if (length == 0 || in_list) {
            printf(".PP\n");
        }
        if (length > 0) {
            printf("\\&");
            print_escaped(start, (size_t)(text + length - start));
            putchar('\n');
        }
        in_list = is_term;
    }
}

static void print_flag(const wick_flag_row *flag)
{
    printf(".TP\n");
    if (flag->letter) {
        printf("\\fB\\-%c\\fR, ", flag->letter);
    }
    print_between("\\fB\\-\\-", flag->name, "\\fR");
    if (flag->value) {
        print_between(" \\fI", flag->value, "\\fR");
    }
    print_between("\n\\&", flag->help, ".");
    const char *separator = "\nFor ";
    for (const wick_command *const *command = wick_commands; *command && flag->commands != WICK_IN_ANY; command++) {
        if ((*command)->bit & flag->commands) {
            printf("%s\\fB%s\\fR", separator, (*command)->name);
            separator = ", ";
        }
    }
    printf("%s\n", flag->commands == WICK_IN_ANY ? "" : ".");
}

static wick_exit manual(const wick_options *options, wick_error *error)
{
    (void)options;
    (void)error;
    printf(".TH WICK 1 \"\" \"Wick " WICK_VERSION "\"\n.nh\n.ad l\n"
           ".SH NAME\nwick \\- play and bake fire and particle effects\n.SH SYNOPSIS\n");
    for (const wick_command *const *command = wick_commands; *command; command++) {
        printf("\\fBwick %s\\fR", (*command)->name);
        print_between(" ", (*command)->synopsis, (*command)->bit ? " [FLAGS]\n.br\n" : "\n.br\n");
    }
    print_between(".SH DESCRIPTION\n", WICK_ABOUT_EFFECT, "\n");
    for (const wick_command *const *command = wick_commands; *command; command++) {
        printf(".SS wick %s\n", (*command)->name);
        print_between("", (*command)->summary, ".\n");
        print_details((*command)->details);
    }
    printf(".SH OPTIONS\n");
    for (const wick_flag_row *flag = wick_flags; flag->name; flag++) {
        print_flag(flag);
    }
    printf(".SH EXIT STATUS\n" WICK_ABOUT_EXITS "\n.SH EXAMPLES\n");
    for (const wick_command *const *command = wick_commands; *command; command++) {
        for (const char *const *example = (*command)->examples; *example; example++) {
            print_between("wick ", *example, "\n.br\n");
        }
    }
    printf(
        ".SH SEE ALSO\nThe guides and references in \\fIshare/doc/wick\\fR, under the same prefix as the command.\n");
    return WICK_EXIT_DONE;
}

const wick_command wick_manual_command = {
    .name = "manual",
    .synopsis = "",
    .summary = "Print the manual page",
    .details = "It is written in roff, for the man program.\n",
    .examples = {"manual > wick.1"},
    .run = manual,
};
