#include "io/c_printer.h"

#include <stdio.h>
#include <string.h>

#include "effect/text.h"

#define SAFE_START "effect_"

static bool is_letter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

// Whether the identifier's first word is `word`, in either case.
static bool starts_with_word(const char *identifier, const char *word)
{
    for (; *word; word++, identifier++) {
        if (!is_letter(*identifier) || (*identifier | ('a' - 'A')) != *word) {
            return false;
        }
    }
    return *identifier == '\0' || *identifier == '_';
}

static bool is_free(const char *identifier)
{
    // The C library has timer_create, pthread_create and so on.
    static const char *const taken[] = {"wick", "timer", "timerfd", "pthread", "thrd", "tss", "epoll", "memfd"};
    for (size_t i = 0; i < WICK_COUNT_OF(taken); i++) {
        if (starts_with_word(identifier, taken[i])) {
            return false;
        }
    }
    return true;
}

wick_identifier wick_identifier_from(const char *name)
{
    name = name && *name ? name : "effect";
    char plain[WICK_IDENTIFIER_SIZE - sizeof SAFE_START] = {0};
    size_t length = 0;
    for (const char *at = name; *at && length + 2 < sizeof plain; at++) {
        if (is_letter(*at) || (*at >= '0' && *at <= '9')) {
            plain[length++] = *at;
        } else if (strchr("_-. ", *at)) {
            plain[length++] = '_';
        } else {
            // So that names in other scripts stay apart.
            length += (size_t)snprintf(plain + length, 3, "%02x", (unsigned char)*at);
        }
    }
    wick_identifier identifier;
    (void)snprintf(identifier.text, sizeof identifier.text, "%s%s",
                   is_letter(name[0]) && is_free(plain) ? "" : SAFE_START, plain);
    return identifier;
}

void wick_print_c_string(wick_printer *printer, const char *text)
{
    wick_print(printer, "\"");
    for (const char *at = text; *at; at++) {
        unsigned char letter = (unsigned char)*at;
        if (letter == '\n') {
            wick_print(printer, "\\n");
        } else if (letter < ' ' || letter > '~') {
            wick_print(printer, "\\%03o", letter);
        } else {
            // Two question marks would start a trigraph.
            bool special = letter == '"' || letter == '\\' || (letter == '?' && at > text && at[-1] == '?');
            wick_print(printer, "%s%c", special ? "\\" : "", letter);
        }
    }
    wick_print(printer, "\"");
}

void wick_print_c_float(wick_printer *printer, float number)
{
    wick_phrase digits = wick_phrase_number(wick_as_written(number));
    wick_print(printer, "%s%s", digits.text, strpbrk(digits.text, ".e") ? "f" : ".0f");
}

void wick_print_c_gap(wick_printer *printer, size_t index, size_t per_line, int indent)
{
    if (index % per_line == 0) {
        wick_print(printer, "\n%*s", indent, "");
    } else {
        wick_print(printer, " ");
    }
}
