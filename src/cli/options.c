#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli/flags.h"

enum {
    OPERAND = 1,      // What getopt_long returns for a word that is no flag.
    FIRST_CODE = 256, // Past every letter.
};

static int code_of(const wick_flag_row *flag)
{
    return flag->letter ? flag->letter : FIRST_CODE + (int)(flag - wick_flags);
}

static const wick_flag_row *flag_of(int code)
{
    for (const wick_flag_row *flag = wick_flags; flag->name; flag++) {
        if (code_of(flag) == code) {
            return flag;
        }
    }
    return NULL;
}

// Says why getopt_long refused `word`.
static wick_exit explain(const char *word, wick_error *error)
{
    const wick_flag_row *known = flag_of(optopt);
    if (known && known->value) {
        return wick_fail_usage(error, "--%s needs a value: --%s %s", known->name, known->name, known->value);
    }
    if (known) {
        return wick_fail_usage(error, "--%s takes no value", known->name);
    }
    return wick_fail_usage(error, "unknown flag %s; see wick --help", word);
}

static wick_exit take(wick_options *options, const wick_flag_row *taken, const char *text, wick_error *error)
{
    options->given |= UINT64_C(1) << (taken - wick_flags);
    if (taken->read && !taken->read(options, text, error)) {
        return wick_fail_usage(error, "--%s takes %s, not \"%s\"", taken->name, error->message, text);
    }
    if (taken->member) {
        *(bool *)((char *)options + taken->member) = true;
    }
    return WICK_EXIT_DONE;
}

wick_exit wick_options_parse(wick_options *options, int count, char **arguments, wick_error *error)
{
    *options = (wick_options){.time = -1, .padding = -1, .leds = wick_default_led_def(0, 0)};
    options->leds.brightness = 255; // A controller has its own brightness and current limit, as a bare strip does not.
    options->operands = calloc((size_t)count + 1, sizeof(char *));
    options->changes = calloc((size_t)count + 1, sizeof(char *));
    if (!options->operands || !options->changes) {
        wick_fail_memory(error);
        return WICK_EXIT_FAILED;
    }

    struct option names[WICK_MAX_FLAGS] = {0};
    char letters[2 * WICK_MAX_FLAGS + 3] = "-:"; // Operands come back in order, and getopt_long prints nothing.
    for (const wick_flag_row *flag = wick_flags; flag->name; flag++) {
        names[flag - wick_flags] = (struct option){flag->name, flag->value != NULL, NULL, code_of(flag)};
        if (flag->letter) {
            size_t end = strlen(letters);
            letters[end] = flag->letter;
            letters[end + 1] = flag->value ? ':' : '\0';
        }
    }

    wick_exit status = WICK_EXIT_DONE;
    while (status == WICK_EXIT_DONE && optind < count) {
        const char *word = arguments[optind];
        int code = getopt_long(count, arguments, letters, names, NULL);
        if (code == -1) {
            break;
        }
        const wick_flag_row *found = flag_of(code);
        if (code == OPERAND) {
            options->operands[options->operand_count++] = optarg;
        } else {
            status = found ? take(options, found, optarg, error) : explain(word, error);
        }
    }
    for (int i = optind; i < count; i++) { // Those after "--".
        options->operands[options->operand_count++] = arguments[i];
    }
    return status;
}

void wick_options_release(wick_options *options)
{
    free(options->operands);
    free(options->changes);
}

static const wick_flag_row *find_stray(const wick_options *options, unsigned commands)
{
    for (const wick_flag_row *flag = wick_flags; flag->name; flag++) {
        if ((options->given >> (flag - wick_flags) & 1) && !(flag->commands & commands)) {
            return flag;
        }
    }
    return NULL;
}

const char *wick_options_stray(const wick_options *options, unsigned commands)
{
    const wick_flag_row *stray = find_stray(options, commands);
    return stray ? stray->name : NULL;
}

wick_exit wick_options_check(const wick_options *options, unsigned command, wick_error *error)
{
    const wick_flag_row *stray = find_stray(options, command);
    if (stray) {
        const char *name = options->operands[0];
        return wick_fail_usage(error, "%s does not take --%s; see wick %s --help", name, stray->name, name);
    }
    if (!wick_isa_supported(options->isa)) {
        return wick_fail_missing(error, "this processor cannot run --isa %s; its best is %s",
                                 wick_isa_name(options->isa), wick_isa_name(wick_isa_best()));
    }
    return WICK_EXIT_DONE;
}
