#include "io/outline.h"

#include <string.h>

#include <json.h>
#include <wick/io.h>

#include "io/letters.h"

#define SEPARATORS WICK_SPACES "\v\f,:"

static bool is_quote(char letter)
{
    return letter == '"' || letter == '\'';
}

static bool opens(char letter)
{
    return letter == '{' || letter == '[';
}

// The end of the text closes everything.
static bool closes(char letter)
{
    return letter == '}' || letter == ']' || letter == '\0';
}

size_t wick_outline_string_length(const char *string)
{
    size_t length = 1;
    while (string[length] && string[length] != string[0]) {
        length += string[length] == '\\' && string[length + 1] ? 2 : 1;
    }
    return string[length] ? length + 1 : length;
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

size_t wick_outline_comment_length(const char *comment)
{
    if (!starts_comment(comment)) {
        return 0;
    }
    if (comment[1] == '/') {
        return strcspn(comment, "\r\n");
    }
    for (size_t i = 2; comment[i]; i++) {
        if (comment[i] == '*' && comment[i + 1] == '/') {
            return i + 2;
        }
    }
    return 0;
}

bool wick_outline_prepare(char *text, const char **at, wick_error *error)
{
    int containers = 0;
    while (*text) {
        *at = text;
        if (starts_comment(text)) {
            size_t length = wick_outline_comment_length(text);
            if (length == 0) {
                return wick_fail(error, WICK_ERROR_INVALID, "this comment is never closed with */");
            }
            for (; length > 0; length--, text++) {
                *text = *text == '\n' ? '\n' : ' ';
            }
        } else if (opens(*text) && ++containers > WICK_MAX_CONTAINERS) {
            return wick_fail(error, WICK_ERROR_LIMIT, "it has more lists and objects than the limit of %d",
                             WICK_MAX_CONTAINERS);
        } else {
            text += is_quote(*text) ? wick_outline_string_length(text) : 1;
        }
    }
    return true;
}

static size_t word_length(const char *word)
{
    return strcspn(word, SEPARATORS "]}");
}

// A token is a bracket, a string or a word.
static const char *first_token(const char *text)
{
    return text + strspn(text, SEPARATORS);
}

static const char *next_token(const char *token)
{
    if (is_quote(*token)) {
        return first_token(token + wick_outline_string_length(token));
    }
    if (opens(*token) || closes(*token)) {
        return *token ? first_token(token + 1) : token;
    }
    return first_token(token + word_length(token));
}

static const char *skip_value(const char *token)
{
    int depth = 0;
    do {
        depth += opens(*token) - closes(*token);
        token = next_token(token);
    } while (depth > 0);
    return token;
}

// NULL if memory runs out.
static json_object *decode_string(const char *token, json_tokener *tokener)
{
    json_tokener_reset(tokener);
    return json_tokener_parse_ex(tokener, token, (int)wick_outline_string_length(token));
}

static const char *skip_digits(const char *text)
{
    size_t count = strspn(text, WICK_DIGITS);
    return count > 0 ? text + count : NULL;
}

// json-c also reads "1e", "1." and "010" as numbers. Words such as NaN are left to the property, which can name itself.
static bool check_number(const char *token, wick_error *error)
{
    const char *digits = token + (*token == '-');
    if (!strchr("0123456789.", *digits)) {
        return true;
    }
    const char *end = *digits == '0' ? digits + 1 : skip_digits(digits);
    if (end && *end == '.') {
        end = skip_digits(end + 1);
    }
    if (end && (*end == 'e' || *end == 'E')) {
        end = skip_digits(end + 1 + (end[1] == '+' || end[1] == '-'));
    }
    size_t length = word_length(token);
    return end == token + length ||
           wick_fail(error, WICK_ERROR_INVALID, "%s is not a JSON number", wick_phrase_excerpt(token, length).text);
}

// If `keys` is not NULL, the string is a key, and joins them.
static bool check_string(const char *token, json_object *keys, json_tokener *tokener, wick_error *error)
{
    if (*token != '"') {
        return wick_fail(error, WICK_ERROR_INVALID, "JSON text needs double quotes: %s",
                         wick_phrase_excerpt(token, wick_outline_string_length(token)).text);
    }
    json_object *string = decode_string(token, tokener);
    if (!string) {
        return wick_fail_memory(error);
    }
    const char *text = json_object_get_string(string);
    bool valid = true;
    if (strlen(text) != (size_t)json_object_get_string_len(string)) {
        valid = wick_fail(error, WICK_ERROR_INVALID, "text must not hold \\u0000");
    } else if (keys && json_object_object_get_ex(keys, text, NULL)) {
        valid = wick_fail(error, WICK_ERROR_INVALID, "duplicate key \"%s\": keep one of the two",
                          wick_phrase_excerpt(text, SIZE_MAX).text);
    } else if (keys && json_object_object_length(keys) == WICK_MAX_MEMBERS) {
        valid = wick_fail(error, WICK_ERROR_LIMIT, "an object has more keys than the limit of %d", WICK_MAX_MEMBERS);
    } else if (keys && json_object_object_add(keys, text, NULL) != 0) {
        valid = wick_fail_memory(error);
    }
    json_object_put(string);
    return valid;
}

static bool check_value(const char **at, json_tokener *tokener, wick_error *error);

static bool check_items(const char **at, json_object *keys, json_tokener *tokener, wick_error *error)
{
    for (*at = next_token(*at); !closes(**at);) {
        if (keys) {
            if (!check_string(*at, keys, tokener, error)) {
                return false;
            }
            *at = next_token(*at);
        }
        if (!check_value(at, tokener, error)) {
            return false;
        }
    }
    return true;
}

// Moves `*at` past the value.
static bool check_value(const char **at, json_tokener *tokener, wick_error *error)
{
    bool valid = true;
    if (**at == '{') {
        json_object *keys = json_object_new_object();
        valid = keys ? check_items(at, keys, tokener, error) : wick_fail_memory(error);
        json_object_put(keys);
    } else if (**at == '[') {
        valid = check_items(at, NULL, tokener, error);
    } else if (is_quote(**at)) {
        valid = check_string(*at, NULL, tokener, error);
    } else {
        valid = check_number(*at, error);
    }
    if (valid) {
        *at = next_token(*at);
    }
    return valid;
}

bool wick_outline_check(const char *text, json_tokener *tokener, const char **at, wick_error *error)
{
    *at = first_token(text);
    return check_value(at, tokener, error);
}

// The key or item that `step` names in the value at `token`, or NULL.
static const char *find_step(const char *token, const wick_place_step *step, json_tokener *tokener)
{
    bool in_object = *token == '{';
    if (!in_object && (step->key || *token != '[')) {
        return NULL;
    }
    token = next_token(token);
    for (int index = 0; !closes(*token); index++) {
        json_object *key = step->key ? decode_string(token, tokener) : NULL;
        bool found = step->key ? key && strcmp(json_object_get_string(key), step->key) == 0 : index == step->index;
        json_object_put(key);
        if (found) {
            return token;
        }
        token = skip_value(in_object ? next_token(token) : token);
    }
    return NULL;
}

const char *wick_outline_find(const char *text, const wick_place *place)
{
    const char *value = first_token(text);
    const char *reached = value;
    json_tokener *tokener = json_tokener_new();
    if (!tokener) {
        return reached;
    }
    for (int i = 0; i < place->depth; i++) {
        const char *found = find_step(value, &place->steps[i], tokener);
        if (!found) {
            break;
        }
        reached = found;
        value = *value == '{' ? next_token(found) : found;
    }
    json_tokener_free(tokener);
    return reached;
}

int wick_outline_line(const char *text, const char *at)
{
    int line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}
