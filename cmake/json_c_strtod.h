// Put in front of json-c's files on Windows, which has no uselocale. To read a number with a point, json-c would
// switch the locale of all the host's threads. This gives strtod the locale's own mark instead.
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static inline double strtod_with_point(const char *text, char **end)
{
    const char *point = strchr(text, '.');
    char mark = *localeconv()->decimal_point;
    char *copy = point && mark != '.' ? _strdup(text) : NULL;
    if (!copy) {
        return strtod(text, end);
    }
    copy[point - text] = mark;
    double number = strtod(copy, end);
    *end = (char *)text + (*end - copy);
    free(copy);
    return number;
}

#undef strtod
#define strtod strtod_with_point
