// The input is a text, then optionally a zero byte and a font: the name of a family, or a file if it holds a zero.
#ifndef WICK_TESTS_FUZZ_TEXT_H
#define WICK_TESTS_FUZZ_TEXT_H

#include "fuzz/effect.h"
#include "fuzz/scratch.h"

// Only the small fonts beside this file count as installed, which is quick, and the same on every machine.
static inline void install_small_fonts(void)
{
    static bool installed;
    if (!installed) {
        const char *config = "<fontconfig><dir>" WICK_SOURCE_DIR "/tests/fuzz/fonts</dir>"
                             "<cachedir prefix='xdg'>.</cachedir></fontconfig>";
        installed = setenv("FONTCONFIG_FILE", write_scratch("fonts.conf", config, strlen(config)), 1) == 0 &&
                    setenv("XDG_CACHE_HOME", scratch, 1) == 0;
    }
}

static inline bool give_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    (void)name, (void)error;
    *font = *(const wick_font *)user;
    return true;
}

static inline bool assign_bytes(wick_effect *effect, const char *path, const void *bytes, size_t size,
                                const wick_load_def *def, wick_error *error)
{
    char assignment[2 * WICK_MAX_TEXT];
    (void)snprintf(assignment, sizeof assignment, "%s=%.*s", path, (int)size, size > 0 ? (const char *)bytes : "");
    return wick_effect_assign(effect, assignment, def, error);
}

static inline bool fuzz_text(const uint8_t *data, size_t size)
{
    static const char json[] = "{\"layers\": [{\"type\": \"heat\", \"width\": 32, \"height\": 16, \"cooling\": 1, "
                               "\"sources\": [{\"text\": \"A\", \"align\": \"right\", \"solid\": true}]}]}";
    install_small_fonts();
    size_t text_size = field_size(data, size), rest = text_size + (text_size < size);
    wick_font font = {rest < size ? data + rest : NULL, size - rest};
    wick_font name = field_size(font.data, font.size) < font.size ? (wick_font){"a.ttf", 5} : font;

    wick_load_def def = trial_def((wick_assets){.font = give_font, .user = &font});
    wick_error error = {0};
    wick_effect *effect = wick_effect_load_memory(json, strlen(json), &def, &error);
    require(effect != NULL, "the small fonts are found", &error);
    if (!assign_bytes(effect, "heat.sources.0.text", data, text_size, &def, &error) ||
        !assign_bytes(effect, "heat.sources.0.font", name.data, name.size, &def, &error)) {
        wick_effect_destroy(effect);
        effect = NULL;
    }
    return try_effect(effect, &def, &error);
}

#endif
