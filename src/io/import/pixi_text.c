#include "io/import/pixi_text.h"

#include <string.h>

#include "base/compiler.h"
#include "io/letters.h"
#include "io/outline.h"

#define WORD_LETTERS WICK_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$.+"

static const char *const effect_keys[] = {"wick", "layers", NULL};
static const char *const emitter_keys[] = {"behaviors",        "lifetime",      "emitterLifetime", "spawnType",
                                           "particlesPerWave", "startRotation", "addAtBack",       NULL};

static const char *skip_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, WICK_SPACES);
        size_t comment = wick_outline_comment_length(text);
        if (comment == 0) {
            return text;
        }
        text += comment;
    }
}

// Of a string, a word, a comment that is never closed, or any other byte.
static size_t token_length(const char *token)
{
    if (*token == '"' || *token == '\'') {
        return wick_outline_string_length(token);
    }
    size_t length = strncmp(token, "/*", 2) == 0 ? strlen(token) : strspn(token, WORD_LETTERS);
    return WICK_MAX(length, 1);
}

static bool is_word(const char *token)
{
    return *token && strchr(WORD_LETTERS, *token);
}

static bool is_key(const char *token, size_t length)
{
    return *skip_blanks(token + length) == ':';
}

static bool is_among(const char *token, size_t length, const char *const *keys)
{
    size_t quote = !is_word(token);
    for (; *keys; keys++) {
        if (length == strlen(*keys) + 2 * quote && strncmp(token + quote, *keys, strlen(*keys)) == 0) {
            return true;
        }
    }
    return false;
}

bool wick_pixi_claims(const char *text, size_t size)
{
    (void)size;
    text = skip_blanks(text);
    if (*text != '{') {
        return false;
    }
    bool is_emitter = false;
    ptrdiff_t depth = 0;
    do {
        size_t length = token_length(text);
        if (depth == 1 && is_key(text, length)) {
            if (is_among(text, length, effect_keys)) {
                return false;
            }
            is_emitter = is_emitter || is_among(text, length, emitter_keys);
        }
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        text = skip_blanks(text + length);
    } while (*text && depth > 0);
    return is_emitter;
}

typedef struct output {
    char *text;
    size_t size;
} output;

static void put(output *out, const char *text, size_t length)
{
    if (out->text) {
        memcpy(out->text + out->size, text, length);
    }
    out->size += length;
}

static void put_in_double_quotes(output *out, const char *string, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (string[i] == '\\' && i + 1 < length) {
            size_t needless = string[i + 1] == '\'';
            put(out, string + i + needless, 2 - needless);
            i++;
        } else if (string[i] == '"') {
            put(out, "\\\"", 2);
        } else {
            put(out, string[i] == '\'' ? "\"" : string + i, 1);
        }
    }
}

size_t wick_pixi_to_json(const char *text, size_t size, char *json)
{
    output out = {0};
    out.text = json;
    for (const char *end = text + size; text < end;) {
        size_t blanks = (size_t)(skip_blanks(text) - text);
        size_t length = blanks > 0 ? blanks : token_length(text);
        if (*text == '\'') {
            put_in_double_quotes(&out, text, length);
        } else if (is_word(text) && is_key(text, length)) {
            put(&out, "\"", 1);
            put(&out, text, length);
            put(&out, "\"", 1);
        } else if (*text != ';' || *skip_blanks(text + 1)) {
            put(&out, "0", *text == '.' && text[1] && strchr(WICK_DIGITS, text[1]));
            put(&out, text, length);
        }
        text += length;
    }
    return out.size;
}
