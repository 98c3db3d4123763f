#include "cli/output/pattern.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct place {
    const char *start, *end; // NULL if there is none.
    int digits;
} place;

static place find_place(const char *text)
{
    for (const char *mark = strchr(text, '%'); mark; mark = strchr(mark + 1, '%')) {
        size_t length = strspn(mark + 1, "0123456789");
        const char *letter = mark + 1 + length;
        // Neither "100%done" nor "my%20dog" is a pattern.
        bool padded = mark[1] == '0' && length <= 3;
        if (*letter == 'd' && (padded || (length == 0 && !isalpha((unsigned char)letter[1])))) {
            return (place){mark, letter + 1, (int)strtol(mark + 1, NULL, 10)};
        }
    }
    return (place){0};
}

int wick_pattern_count(const char *pattern)
{
    int count = 0;
    for (place found = find_place(wick_file_name(pattern)); found.start; found = find_place(found.end)) {
        count++;
    }
    return count;
}

bool wick_pattern_fill(const char *pattern, int number, char path[WICK_PATH_SIZE])
{
    place found = find_place(wick_file_name(pattern));
    return snprintf(path, WICK_PATH_SIZE, "%.*s%0*d%s", (int)(found.start - pattern), pattern, found.digits, number,
                    found.end) < WICK_PATH_SIZE;
}
