#include "io/printer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool reserve(wick_printer *printer, size_t extra)
{
    size_t needed = printer->length + extra;
    if (!printer->failed && needed > printer->capacity) {
        char *grown = realloc(printer->text, 2 * needed);
        printer->failed = !grown;
        if (grown) {
            printer->text = grown;
            printer->capacity = 2 * needed;
        }
    }
    return !printer->failed;
}

void wick_print(wick_printer *printer, const char *format, ...)
{
    // The first try is with the room that there is, which is nearly always enough.
    for (size_t length = 0; reserve(printer, length + 1);) {
        size_t room = printer->capacity - printer->length;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)vsnprintf(printer->text + printer->length, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            printer->length += length;
            return;
        }
    }
}

void wick_print_bytes(wick_printer *printer, const void *bytes, size_t size)
{
    if (size > 0 && reserve(printer, size + 1)) {
        memcpy(printer->text + printer->length, bytes, size);
        printer->length += size;
        printer->text[printer->length] = '\0';
    }
}

char *wick_printer_finish(wick_printer *printer, wick_error *error)
{
    if (printer->failed) {
        free(printer->text);
        (void)wick_fail_memory(error);
        return NULL;
    }
    return printer->text;
}
