#include "effect/place.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// A label is empty while it is the name that is being assigned.
static const char *label_of(const wick_place_step *step)
{
    return step->label && *step->label ? step->label : NULL;
}

static wick_phrase path_of(const wick_place *place)
{
    wick_phrase path = {0};
    // A layer's name needs no "layers." in front.
    int first = place->depth > 1 && label_of(&place->steps[1]) && strcmp(place->steps[0].key, "layers") == 0;
    for (int i = first; i < place->depth; i++) {
        const wick_place_step *step = &place->steps[i];
        const char *word = step->key ? step->key : label_of(step);
        wick_phrase part = word ? wick_phrase_excerpt(word, SIZE_MAX) : wick_phrase_number(step->index);
        wick_phrase_add(&path, "%s%s", part.text, i + 1 < place->depth ? "." : ": ");
    }
    return path;
}

void wick_place_report(const wick_place *place, wick_status status, const char *format, ...)
{
    if (!place->error) {
        return;
    }
    char cause[sizeof place->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    wick_error_set(place->error, status, "%s%s", path_of(place).text, cause);
}

void wick_place_report_type(const wick_place *place, const char *expected, wick_setting found)
{
    wick_phrase phrase = {0};
    switch (found.type) {
    case WICK_SETTING_FLAG:
        wick_phrase_add(&phrase, "%s", found.as.flag ? "true" : "false");
        break;
    case WICK_SETTING_NUMBER:
        wick_phrase_add(&phrase, "the number %s", wick_phrase_number(found.as.number).text);
        break;
    case WICK_SETTING_TEXT:
        wick_phrase_add(&phrase, "the text \"%s\"", wick_phrase_excerpt(found.as.text, SIZE_MAX).text);
        break;
    case WICK_SETTING_COLOR:
        wick_phrase_add(&phrase, "a color");
        break;
    case WICK_SETTING_LIST:
        wick_phrase_add(&phrase, "a list of %d", found.count);
        break;
    case WICK_SETTING_OBJECT:
        wick_phrase_add(&phrase, "an object");
        break;
    default:
        wick_phrase_add(&phrase, "null");
    }
    wick_place_report(place, WICK_ERROR_INVALID, "expected %s, not %s", expected, phrase.text);
}
