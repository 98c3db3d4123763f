// From the tokens of an embedded effect to the effect.
#include <wick/embed.h>

#include "effect/edit.h"
#include "effect/embedded_assets.h"

typedef struct reader {
    const wick_token *next;
    wick_setting *room; // For the items of the lists and objects to come.
} reader;

static bool opens(const wick_token *token)
{
    return token->type == WICK_TOKEN_LIST || token->type == WICK_TOKEN_OBJECT;
}

// The token after a setting, with its key and all its items.
static const wick_token *skip_setting(const wick_token *token)
{
    token += token->type == WICK_TOKEN_KEY;
    int depth = 0;
    do {
        depth += opens(token) - (token->type == WICK_TOKEN_END);
        token++;
    } while (depth > 0);
    return token;
}

static wick_setting read_setting(reader *self);

static wick_setting read_items(reader *self, bool is_object)
{
    int count = 0;
    for (const wick_token *token = self->next; token->type != WICK_TOKEN_END; token = skip_setting(token)) {
        count++;
    }
    wick_setting *items = self->room;
    self->room += count;
    for (int i = 0; i < count; i++) {
        items[i] = read_setting(self);
    }
    self->next++;
    return is_object ? wick_object(items, count) : wick_list(items, count);
}

static wick_setting read_setting(reader *self)
{
    const wick_token *token = self->next++;
    switch (token->type) {
    case WICK_TOKEN_FLAG:
        return wick_flag(token->number != 0);
    case WICK_TOKEN_NUMBER:
        return wick_number(token->number);
    case WICK_TOKEN_TEXT:
        return wick_text(token->text);
    case WICK_TOKEN_COLOR:
        return wick_rgba((uint32_t)token->number);
    case WICK_TOKEN_LIST:
    case WICK_TOKEN_OBJECT:
        return read_items(self, token->type == WICK_TOKEN_OBJECT);
    case WICK_TOKEN_KEY:
        return wick_member(token->text, read_setting(self));
    default:
        return wick_default();
    }
}

wick_effect *wick_effect_create_embedded(const wick_embedded *embedded, const wick_effect_def *def, wick_error *error)
{
    if (!embedded || !embedded->tokens) {
        wick_error_set(error, WICK_ERROR_INVALID, "the embedded effect is NULL");
        return NULL;
    }
    wick_effect *effect = wick_effect_create_over(embedded, def, error);
    if (!effect) {
        return NULL;
    }
    const wick_allocator *allocator = def ? &def->allocator : NULL;
    size_t count = (size_t)(skip_setting(embedded->tokens) - embedded->tokens);
    wick_setting *settings = wick_allocate(allocator, count, sizeof *settings);
    bool done = settings || wick_fail_memory(error);
    if (done) {
        wick_edit edit = {.path = "", .setting = read_setting(&(reader){embedded->tokens, settings}), .strict = true};
        done = wick_effect_edit(effect, &edit, &(wick_place){.error = error});
    }
    wick_release(allocator, settings);
    if (!done) {
        wick_effect_destroy(effect);
        return NULL;
    }
    return effect;
}
