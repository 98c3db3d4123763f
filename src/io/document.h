// JSON text, parsed by json-c and shown as a setting.
#ifndef WICK_IO_DOCUMENT_H
#define WICK_IO_DOCUMENT_H

#include <wick/effect.h>

typedef struct wick_document {
    char *text; // With its comments blanked out.
    struct json_object *root;
    int error_line; // From 1, or 0 if the error has none.
} wick_document;

// A file's content without its byte-order mark, and with a final zero. Returns memory from malloc.
char *wick_document_copy_text(const char *bytes, size_t *size, wick_error *error);

// Before version 0.17, json-c's parser crashes or silently drops values when memory runs out. So this first asks for
// as much as it may need for the text.
bool wick_document_check_room(const char *text, size_t size, wick_error *error);

// Release the document whether or not this succeeds.
bool wick_document_parse(wick_document *document, const char *bytes, size_t size, wick_error *error);
void wick_document_release(wick_document *document);

// It lasts as long as the document.
wick_setting wick_document_setting(const wick_document *document);

#endif
