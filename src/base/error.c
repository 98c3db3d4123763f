#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

static bool has_fractions(const char *format)
{
    while ((format = strchr(format, '%'))) {
        format += 1 + strspn(format + 1, "0123456789.*");
        if (*format == 'g' || *format == 'f') {
            return true;
        }
    }
    return false;
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

// Puts a period wherever the locale's decimal point, which may be several bytes, stands between two digits.
static void use_periods(char *message)
{
    char half[16];
    size_t length = (size_t)snprintf(half, sizeof half, "%.1f", 0.5) - 2;
    for (char *at = message; *at; at++) {
        if (is_digit(*at) && strncmp(at + 1, half + 1, length) == 0 && is_digit(at[1 + length])) {
            at[1] = '.';
            memmove(at + 2, at + 1 + length, strlen(at + 1 + length) + 1);
        }
    }
}

void wick_error_set(wick_error *error, wick_status status, const char *format, ...)
{
    if (!error) {
        return;
    }
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (has_fractions(format)) {
        use_periods(message);
    }

    // Names from a file may hold line breaks, terminal escapes or anything else, and the end may be cut off.
    (void)wick_utf8_clean(message, '?');
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}
