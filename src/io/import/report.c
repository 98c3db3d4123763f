// What an import says: why it fails, and what it cannot carry over.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "effect/text.h"
#include "io/import/state.h"

// More than one message can name.
#define MOST_NOTES 512

bool wick_import_fail(wick_import *import, int line, const wick_error *cause)
{
    if (import->error.status == WICK_OK) {
        import->error = *cause;
        import->error_line = line;
        wick_utf8_clean(import->error.message, '?');
    }
    return false;
}

bool wick_import_fail_memory(wick_import *import)
{
    wick_error cause;
    (void)wick_fail_memory(&cause);
    return wick_import_fail(import, 0, &cause);
}

bool wick_import_refuse(wick_import *import, int line, const char *format, ...)
{
    wick_error cause = {.status = WICK_ERROR_INVALID};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    return wick_import_fail(import, line, &cause);
}

void wick_import_locate(wick_import *import, int line)
{
    import->error_line = import->error_line > 0 ? import->error_line : line;
}

void wick_import_note(wick_import *import, const char *key, const char *reason)
{
    wick_phrase shown = wick_phrase_excerpt(key, SIZE_MAX);
    if (import->notes && json_object_object_length(import->notes) < MOST_NOTES &&
        !json_object_object_get_ex(import->notes, shown.text, NULL)) {
        wick_import_set(import, import->notes, shown.text, json_object_new_string(reason));
    }
}

// Gives the first `explained` keys their reasons. Returns whether it all fits.
static bool list_notes(json_object *notes, int explained, wick_error *summary)
{
    static const char more[] = " and more";
    size_t room = sizeof summary->message - strlen(more);
    size_t length = (size_t)snprintf(summary->message, room, "not carried over exactly:");
    struct json_object_iterator note = json_object_iter_begin(notes);
    for (int i = 0; i < json_object_object_length(notes); i++, json_object_iter_next(&note)) {
        char *end = summary->message + length;
        const char *joint = i > 0 ? "," : "", *key = json_object_iter_peek_name(&note);
        length += (size_t)(i < explained ? snprintf(end, room - length, "%s %s (%s)", joint, key,
                                                    json_object_get_string(json_object_iter_peek_value(&note)))
                                         : snprintf(end, room - length, "%s %s", joint, key));
        if (length >= room) {
            memcpy(end, more, sizeof more);
            return false;
        }
    }
    return true;
}

void wick_import_summarize_notes(const wick_import *import, wick_error *summary)
{
    int explained = json_object_object_length(import->notes);
    *summary = (wick_error){.status = explained > 0 ? WICK_ERROR_INVALID : WICK_OK};
    while (!list_notes(import->notes, explained, summary) && explained > 0) {
        explained--;
    }
    wick_utf8_clean(summary->message, '?');
}
