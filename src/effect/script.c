#include "effect/script.h"

#include <string.h>

#include "base/atomic.h"
#include "base/memory.h"

// No valid change comes near these. They bound the work on one that is not.
#define DEEPEST 12
#define MOST_SETTINGS 1000000

// One block: this, then every setting of the tree, then their text.
struct wick_script {
    wick_atomic references;
    wick_allocator allocator;
    wick_setting states;
};

typedef struct extent {
    size_t settings, letters;
} extent;

typedef struct arena {
    wick_setting *settings;
    char *letters;
} arena;

static bool is_container(wick_setting setting)
{
    return setting.type == WICK_SETTING_LIST || setting.type == WICK_SETTING_OBJECT;
}

static bool measure(wick_setting setting, int depth, extent *needed)
{
    needed->letters += setting.key ? strlen(setting.key) + 1 : 0;
    needed->letters += setting.type == WICK_SETTING_TEXT ? strlen(setting.as.text) + 1 : 0;
    for (int i = 0; is_container(setting) && i < setting.count; i++) {
        if (depth == DEEPEST || ++needed->settings > MOST_SETTINGS ||
            !measure(wick_setting_item(setting, i), depth + 1, needed)) {
            return false;
        }
    }
    return true;
}

static const char *keep_text(const char *text, arena *room)
{
    size_t size = strlen(text) + 1;
    room->letters += size;
    return memcpy(room->letters - size, text, size);
}

static wick_setting keep(wick_setting setting, arena *room)
{
    wick_setting kept = setting.type == WICK_SETTING_TEXT ? wick_text(keep_text(setting.as.text, room)) : setting;
    if (is_container(setting)) {
        wick_setting *items = room->settings;
        room->settings += WICK_MAX(setting.count, 0);
        for (int i = 0; i < setting.count; i++) {
            items[i] = keep(wick_setting_item(setting, i), room);
        }
        kept = (setting.type == WICK_SETTING_LIST ? wick_list : wick_object)(items, setting.count);
    }
    kept.is_default = false; // A change to a default is still a change.
    return wick_member(setting.key ? keep_text(setting.key, room) : NULL, kept);
}

static int index_of(wick_setting object, const char *key, size_t length)
{
    for (int i = 0; i < object.count; i++) {
        const char *own = wick_setting_item(object, i).key;
        if (strncmp(own, key, length) == 0 && !own[length]) {
            return i;
        }
    }
    return -1;
}

static bool check_name(const char *name, size_t length, wick_place *place)
{
    if (length > WICK_MAX_NAME) {
        return wick_refuse_limit(place, "the name is %zu bytes long, over the limit of %d", length, WICK_MAX_NAME);
    }
    bool plain = length > 0;
    for (size_t i = 0; i < length; i++) {
        plain &= (unsigned char)name[i] >= ' ' && name[i] != 0x7f && name[i] != '.';
    }
    return plain || wick_refuse(place, "a state's name must not be empty, or hold a dot or a control character");
}

static bool check_states(wick_setting states, wick_place *place)
{
    if (states.type != WICK_SETTING_OBJECT) {
        return wick_refuse_type(place, "an object such as {\"blue\": {\"flames.palette\": \"gas\"}}", states);
    }
    if (states.count > WICK_MAX_STATES) {
        return wick_refuse_limit(place, "%d states are over the limit of %d", states.count, WICK_MAX_STATES);
    }
    for (int i = 0; i < states.count; i++) {
        wick_setting state = wick_setting_item(states, i);
        wick_place_enter_item(place, i, state.key);
        if (!check_name(state.key, strlen(state.key), place)) {
            return false;
        }
        if (index_of(states, state.key, strlen(state.key)) != i) {
            return wick_refuse(place, "an earlier state has this name");
        }
        if (state.type != WICK_SETTING_OBJECT) {
            return wick_refuse_type(place, "an object of changes, such as {\"flames.rate\": 100}", state);
        }
        if (state.count > WICK_MAX_CHANGES) {
            return wick_refuse_limit(place, "%d changes are over the limit of %d", state.count, WICK_MAX_CHANGES);
        }
        wick_place_leave(place);
    }
    return true;
}

static bool replace(wick_script **script, wick_setting states, const wick_allocator *allocator, wick_place *place)
{
    extent needed = {0};
    if (!check_states(states, place)) {
        return false;
    }
    if (!measure(states, 0, &needed)) {
        return wick_refuse_limit(place, "they are over the limit of %d values, or of %d levels of nesting",
                                 MOST_SETTINGS, DEEPEST);
    }
    wick_script *made = NULL;
    if (states.count > 0) {
        made = wick_allocate(allocator, 1, sizeof *made + needed.settings * sizeof(wick_setting) + needed.letters);
        if (!made) {
            return wick_fail_memory(place->error);
        }
        wick_setting *settings = (wick_setting *)(made + 1);
        arena room = {settings, (char *)(settings + needed.settings)};
        *made = (wick_script){.references = 1, .allocator = *allocator, .states = keep(states, &room)};
    }
    wick_script_release(*script);
    *script = made;
    return true;
}

// An object with one member replaced, added or removed.
typedef struct amendment {
    wick_setting object, member;
    int index;
} amendment;

static wick_setting amended_member(const wick_setting *setting, int index)
{
    const amendment *change = setting->as.pointers[0];
    if (change->member.type == WICK_SETTING_DEFAULT) {
        return wick_setting_item(change->object, index + (index >= change->index));
    }
    return index == change->index ? change->member : wick_setting_item(change->object, index);
}

// The result lasts as long as `change`.
static wick_setting amend(wick_setting object, wick_setting member, amendment *change)
{
    int index = index_of(object, member.key, strlen(member.key));
    *change = (amendment){object, member, index < 0 ? object.count : index};
    int count = object.count + (index < 0) - (member.type == WICK_SETTING_DEFAULT);
    return (wick_setting){.type = WICK_SETTING_OBJECT, .count = count, .as.pointers = {change}, .item = amended_member};
}

// Splits a part into a state's name and the path after it, which is NULL if there is none.
static bool split(const char *part, char name[WICK_MAX_NAME + 1], const char **path, wick_place *place)
{
    size_t length = strcspn(part, ".");
    if (!check_name(part, length, place)) {
        return false;
    }
    memcpy(name, part, length);
    name[length] = '\0';
    *path = part[length] ? part + length + 1 : NULL;
    return true;
}

bool wick_script_set(wick_script **script, const char *part, wick_setting setting, const wick_allocator *allocator,
                     wick_place *place)
{
    if (!part) {
        return replace(script, setting, allocator, place);
    }
    char name[WICK_MAX_NAME + 1];
    const char *path;
    int state;
    if (!split(part, name, &path, place) ||
        (setting.type == WICK_SETTING_DEFAULT && !wick_script_find(*script, name, &state, place))) {
        return false;
    }
    wick_setting states = wick_script_states(*script);
    amendment inner, outer;
    if (path) {
        setting = amend(wick_setting_find(states, name), wick_member(path, setting), &inner);
    }
    return replace(script, amend(states, wick_member(name, setting), &outer), allocator, place);
}

bool wick_script_get(const wick_script *script, const char *part, wick_setting *setting, wick_place *place)
{
    char name[WICK_MAX_NAME + 1];
    const char *path;
    int state;
    if (!split(part, name, &path, place) || !wick_script_find(script, name, &state, place)) {
        return false;
    }
    wick_setting changes = wick_setting_item(script->states, state - 1);
    *setting = path ? wick_setting_find(changes, path) : changes;
    return true;
}

wick_setting wick_script_states(const wick_script *script)
{
    return script ? script->states : wick_object(NULL, 0);
}

bool wick_script_find(const wick_script *script, const char *name, int *state, wick_place *place)
{
    wick_setting states = wick_script_states(script);
    *state = name && *name ? index_of(states, name, strlen(name)) + 1 : 0;
    if (*state > 0 || !name || !*name) {
        return true;
    }
    const char *names[WICK_MAX_STATES + 1] = {0};
    for (int i = 0; i < states.count; i++) {
        names[i] = wick_setting_item(states, i).key;
    }
    return wick_refuse(place, "there is no state \"%s\"; %s", wick_phrase_excerpt(name, SIZE_MAX).text,
                       script ? wick_phrase_suggest(name, names).text : "the effect has no states");
}

const char *wick_script_name(const wick_script *script, int state)
{
    return state > 0 ? wick_setting_item(script->states, state - 1).key : "";
}

void wick_script_retain(wick_script *script)
{
    if (script) {
        wick_atomic_add(&script->references, 1);
    }
}

void wick_script_release(wick_script *script)
{
    if (script && wick_atomic_add(&script->references, -1) == 1) {
        wick_allocator allocator = script->allocator;
        wick_release(&allocator, script);
    }
}
