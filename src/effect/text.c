#include "effect/text.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/float_mode.h"

#define LONGEST_EXCERPT 64

void wick_phrase_add(wick_phrase *phrase, const char *format, ...)
{
    size_t length = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(phrase->text + length, sizeof phrase->text - length, format, arguments);
    va_end(arguments);
}

wick_phrase wick_phrase_number(double number)
{
    char local[64];
    wick_float_mode host = wick_float_mode_enter();
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(local, sizeof local, "%.*g", digits, number);
        if (strtod(local, NULL) == number) {
            break;
        }
    }
    wick_float_mode_leave(host);
    // Whatever stands between the whole digits and the rest is the locale's decimal point.
    size_t whole = strspn(local, "-0123456789");
    wick_phrase phrase = {0};
    if (isfinite(number) && local[whole] && local[whole] != 'e') {
        wick_phrase_add(&phrase, "%.*s.%s", (int)whole, local, local + whole + strcspn(local + whole, "0123456789"));
    } else {
        wick_phrase_add(&phrase, "%s", local);
    }
    return phrase;
}

wick_phrase wick_phrase_excerpt(const char *text, size_t length)
{
    size_t kept = 0;
    while (kept < length && kept < LONGEST_EXCERPT && text[kept]) {
        kept++;
    }
    bool cut = kept < length && text[kept];
    while (cut && kept > 0 && ((unsigned char)text[kept] & 0xc0) == 0x80) {
        kept--;
    }
    wick_phrase phrase = {0};
    wick_phrase_add(&phrase, "%.*s%s", (int)kept, text, cut ? "..." : "");
    return phrase;
}

// How many letters must be added, dropped, changed or swapped to turn one word into the other.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int rows[3][LONGEST_EXCERPT + 1];
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            int changed = above[j - 1] + (wick_fold_case(a[i - 1]) != wick_fold_case(b[j - 1]));
            int shifted = WICK_MIN(above[j], row[j - 1]) + 1;
            row[j] = WICK_MIN(changed, shifted);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = WICK_MIN(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static int clipped_length(const char *word)
{
    size_t length = strlen(word);
    return (int)WICK_MIN(length, LONGEST_EXCERPT);
}

wick_phrase wick_phrase_suggest(const char *word, const char *const *words)
{
    int length = clipped_length(word);
    const char *nearest = NULL;
    int least = 0;
    for (const char *const *other = words; *other; other++) {
        int other_length = clipped_length(*other);
        int distance = edit_distance(word, length, *other, other_length);
        // One word may hold the other, as "lifetime" holds "life".
        bool contained = length > 2 && other_length > 2 && (strstr(word, *other) || strstr(*other, word));
        bool similar = distance <= 1 + length / 4 && distance < WICK_MAX(length, other_length);
        if ((contained || similar) && (!nearest || distance < least)) {
            nearest = *other;
            least = distance;
        }
    }

    wick_phrase phrase = {0};
    if (nearest) {
        wick_phrase_add(&phrase, "did you mean \"%s\"?", nearest);
        return phrase;
    }
    wick_phrase_add(&phrase, "%s", words[0] ? "expected" : "there are none");
    for (int i = 0; words[i]; i++) {
        if (strlen(phrase.text) + strlen(words[i]) + 16 > sizeof phrase.text) {
            wick_phrase_add(&phrase, ", ...");
            break;
        }
        const char *joint = words[i + 1] ? ", " : " or ";
        wick_phrase_add(&phrase, "%s%s", i == 0 ? " " : joint, words[i]);
    }
    return phrase;
}

int wick_word_index(const char *const *words, const char *word)
{
    for (int i = 0; words && words[i]; i++) {
        if (strcmp(words[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

static WICK_NOINLINE void shorten(float number, double *written)
{
    // Powers of ten are exact in a double up to the 22nd, so each quotient is what a parser would give.
    double scale = 1;
    for (int decimals = 0; decimals <= 22; decimals++) {
        *written = round(number * scale) / scale;
        if ((float)*written == number) {
            return;
        }
        scale *= 10;
    }
    *written = number;
}

// Settings work out their items only when asked, which may be by the host.
double wick_as_written(float number)
{
    double written;
    wick_float_mode host = wick_float_mode_enter();
    shorten(number, &written);
    wick_float_mode_leave(host);
    return written;
}
