#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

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

    // Names from a file may hold line breaks, terminal escapes or anything else, and the end may be cut off.
    (void)wick_utf8_clean(message, '?');
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}
