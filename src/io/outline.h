// What json-c does not tell: where a key is in the text, and whether it is there twice.
// On failure, `*at` points at the cause.
#ifndef WICK_IO_OUTLINE_H
#define WICK_IO_OUTLINE_H

#include "effect/place.h"

struct json_tokener;

// With its quotes, of either kind. A string that is never closed runs to the end.
size_t wick_outline_string_length(const char *string);

// 0 if no comment starts here, or one that is never closed.
size_t wick_outline_comment_length(const char *comment);

// Before parsing: bounds the parser's memory, and turns comments into spaces. json-c reads past a comment that ends
// in two stars, and would silently drop whatever follows it.
bool wick_outline_prepare(char *text, const char **at, wick_error *error);

// After parsing: refuses duplicate keys, too many keys, and text that holds a zero.
bool wick_outline_check(const char *text, struct json_tokener *tokener, const char **at, wick_error *error);

// In checked text: the last step of `place` that is there.
const char *wick_outline_find(const char *text, const wick_place *place);

// Counts from 1.
int wick_outline_line(const char *text, const char *at);

#endif
