// Words and numbers for messages and files.
#ifndef WICK_EFFECT_TEXT_H
#define WICK_EFFECT_TEXT_H

#include <wick/base.h>

#include "base/compiler.h"

// ASCII only, so the same in every locale.
static inline char wick_fold_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

// A piece of a message. Being a struct, it can be returned and used within one expression.
typedef struct wick_phrase {
    char text[512];
} wick_phrase;

// What does not fit is dropped.
WICK_API void wick_phrase_add(wick_phrase *phrase, const char *format, ...) WICK_PRINTF(2, 3);

// The fewest digits that read back as `number`, with a point in every locale.
WICK_API wick_phrase wick_phrase_number(double number);

// Up to `length` bytes of a user's text, cut short between characters if it is long.
WICK_API wick_phrase wick_phrase_excerpt(const char *text, size_t length);

// `did you mean "life"?` if one of `words`, which end in NULL, is close to `word`. Otherwise it lists them.
wick_phrase wick_phrase_suggest(const char *word, const char *const *words);

// The index of `word` in `words`, which end in NULL and may be NULL, or -1.
WICK_API int wick_word_index(const char *const *words, const char *word);

// The shortest decimal that rounds to `number`: 0.1 for 0.1f.
WICK_API double wick_as_written(float number);

#endif
