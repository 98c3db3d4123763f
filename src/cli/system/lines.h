// Cuts what a child prints into the lines that wick_child_def promises.
#ifndef WICK_CLI_SYSTEM_LINES_H
#define WICK_CLI_SYSTEM_LINES_H

#include "cli/system/child.h"

typedef struct wick_lines {
    void (*hear)(const char *line, void *user);
    void *user;
    size_t length;
    char line[WICK_CHILD_LINE_SIZE];
} wick_lines;

static inline void wick_lines_end(wick_lines *lines)
{
    if (lines->length > 0) {
        lines->line[lines->length] = '\0';
        lines->length = 0;
        lines->hear(lines->line, lines->user);
    }
}

static inline void wick_lines_add(wick_lines *lines, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n' || text[i] == '\r') {
            wick_lines_end(lines);
        } else if (lines->length + 1 < sizeof lines->line) {
            lines->line[lines->length++] = (unsigned char)text[i] < ' ' ? ' ' : text[i];
        }
    }
}

#endif
