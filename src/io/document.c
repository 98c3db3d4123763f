#include "io/document.h"

#include <stdlib.h>
#include <string.h>

#include <json.h>
#include <wick/io.h>

#include "base/error.h"
#include "io/file.h"
#include "io/letters.h"
#include "io/outline.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool check_bytes(wick_document *document, size_t size, wick_error *error)
{
    const char *text = document->text;
    bool has_wide_mark = strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;
    if (has_wide_mark || (size >= 2 && !text[0] != !text[1])) {
        return wick_fail(error, WICK_ERROR_INVALID, "it looks like UTF-16 or UTF-32: save it as UTF-8");
    }
    if (strlen(text) < size) {
        document->error_line = wick_outline_line(text, text + strlen(text));
        return wick_fail(error, WICK_ERROR_INVALID, "it holds a NUL byte, so it is not JSON text");
    }
    return true;
}

bool wick_document_check_room(const char *text, size_t size, wick_error *error)
{
    uint64_t needed = 4096 + 4 * (uint64_t)size;
    for (size_t i = 0; i < size; i++) {
        needed += text[i] == '{' ? 1024 : text[i] == '[' ? 512 : text[i] == ':' ? 256 : text[i] == ',' ? 128 : 0;
    }
    void *volatile room = malloc((size_t)WICK_MIN(needed, SIZE_MAX / 2));
    bool has_room = room != NULL;
    free(room);
    return has_room || wick_fail_memory(error);
}

// `*at` is left at the cause of a failure.
static bool parse_text(wick_document *document, json_tokener *tokener, const char **at, wick_error *error)
{
    const char *text = document->text;
    if (!wick_outline_prepare(document->text, at, error)) {
        return false;
    }
    size_t length = strlen(text);
    while (length > 0 && strchr(WICK_SPACES, text[length - 1])) {
        document->text[--length] = '\0';
    }
    if (length == 0) {
        *at = NULL;
        return wick_fail(error, WICK_ERROR_INVALID, "it is empty");
    }

    if (!wick_document_check_room(text, length, error)) {
        *at = NULL;
        return false;
    }

    // The final zero tells the parser that no more is coming.
    document->root = json_tokener_parse_ex(tokener, text, (int)length + 1);
    enum json_tokener_error status = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    *at = text + WICK_MIN(end, length);
    if (status == json_tokener_error_depth) {
        return wick_fail(error, WICK_ERROR_LIMIT, "it is nested deeper than the limit of %d", WICK_MAX_NESTING);
    }
    if (status == json_tokener_error_parse_utf8_string) {
        return wick_fail(error, WICK_ERROR_INVALID, "this line is not valid UTF-8: save the file as UTF-8");
    }
    if (end >= length) {
        return status == json_tokener_success
                   ? wick_outline_check(text, tokener, at, error)
                   : wick_fail(error, WICK_ERROR_INVALID,
                               "the JSON ends early: it is cut short, or a bracket or quote is not closed");
    }
    wick_phrase rest = wick_phrase_excerpt(*at, strcspn(*at, "\r\n"));
    if (status == json_tokener_success) {
        return wick_fail(error, WICK_ERROR_INVALID, "there is more text after the end of the JSON: %s", rest.text);
    }
    return wick_fail(error, WICK_ERROR_INVALID, "not valid JSON (%s) at %s", json_tokener_error_desc(status),
                     rest.text[0] ? rest.text : "the end of the line");
}

char *wick_document_copy_text(const char *bytes, size_t *size, wick_error *error)
{
    if (!wick_file_check_size(*size, WICK_MAX_FILE_SIZE, error)) {
        return NULL;
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (*size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0) {
        bytes += mark;
        *size -= mark;
    }
    char *text = malloc(*size + 1);
    if (!text) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    memcpy(text, bytes, *size);
    text[*size] = '\0';
    return text;
}

bool wick_document_parse(wick_document *document, const char *bytes, size_t size, wick_error *error)
{
    *document = (wick_document){.text = wick_document_copy_text(bytes, &size, error)};
    if (!document->text || !check_bytes(document, size, error)) {
        return false;
    }

    // json-c counts the innermost value as a level.
    json_tokener *tokener = json_tokener_new_ex(WICK_MAX_NESTING + 1);
    if (!tokener) {
        return wick_fail_memory(error);
    }
    json_tokener_set_flags(tokener, JSON_TOKENER_VALIDATE_UTF8);
    const char *at = NULL;
    bool parsed = parse_text(document, tokener, &at, error);
    json_tokener_free(tokener);
    document->error_line = !parsed && at ? wick_outline_line(document->text, at) : 0;
    return parsed;
}

void wick_document_release(wick_document *document)
{
    json_object_put(document->root);
    free(document->text);
    *document = (wick_document){0};
}

static wick_setting setting_of(json_object *value);

static wick_setting array_item(const wick_setting *setting, int index)
{
    return setting_of(json_object_array_get_idx(setting->as.pointers[0], (size_t)index));
}

static wick_setting object_member(const wick_setting *setting, int index)
{
    struct json_object_iterator member = json_object_iter_begin((json_object *)setting->as.pointers[0]);
    for (int i = 0; i < index; i++) {
        json_object_iter_next(&member);
    }
    return wick_member(json_object_iter_peek_name(&member), setting_of(json_object_iter_peek_value(&member)));
}

static wick_setting setting_of(json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_boolean:
        return wick_flag(json_object_get_boolean(value));
    case json_type_int:
    case json_type_double:
        return wick_number(json_object_get_double(value));
    case json_type_string:
        return wick_text(json_object_get_string(value));
    case json_type_array:
        return (wick_setting){.type = WICK_SETTING_LIST,
                              .count = (int)json_object_array_length(value),
                              .as.pointers = {value},
                              .item = array_item};
    case json_type_object:
        return (wick_setting){.type = WICK_SETTING_OBJECT,
                              .count = json_object_object_length(value),
                              .as.pointers = {value},
                              .item = object_member};
    default:
        return wick_default();
    }
}

wick_setting wick_document_setting(const wick_document *document)
{
    return setting_of(document->root);
}
