// Checking text that claims to be UTF-8.
#ifndef WICK_BASE_UTF8_H
#define WICK_BASE_UTF8_H

#include <wick/base.h>

WICK_API bool wick_utf8_is_valid(const char *text);

// Turns each byte of a control character, and each that is not UTF-8, into `substitute`. Returns whether there were
// none.
WICK_API bool wick_utf8_clean(char *text, char substitute);

#endif
