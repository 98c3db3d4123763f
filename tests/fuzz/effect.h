// The input is an effect file, in any format, then any number of PATH=VALUE, each after a zero byte.
#ifndef WICK_TESTS_FUZZ_EFFECT_H
#define WICK_TESTS_FUZZ_EFFECT_H

#include "fuzz/trial.h"

// These stand in for every asset, so that no name in the input reaches the file system.
static inline bool any_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    static const uint8_t pixels[] = {255, 255, 255, 255, 40, 80, 0, 128};
    asset->image = (wick_image){2, 1, pixels};
    return true;
}

static inline bool any_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    *font = (wick_font){"font", 4};
    return true;
}

static inline bool any_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    ptrdiff_t pitch = 0;
    uint8_t *levels = request->create_bitmap(request, (int)strlen(request->text), 1, &pitch, error);
    if (levels) {
        memset(levels, 255, strlen(request->text));
    }
    return levels != NULL;
}

static inline bool any_mesh(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    static const wick_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    *triangles = (wick_triangles){corners, 3, NULL, 1};
    return true;
}

// The bytes before the next zero.
static inline size_t field_size(const uint8_t *data, size_t size)
{
    const uint8_t *zero = data ? memchr(data, 0, size) : NULL;
    return zero ? (size_t)(zero - data) : size;
}

static inline bool fuzz_effect(const uint8_t *data, size_t size)
{
    wick_load_def def =
        trial_def((wick_assets){.texture = any_texture, .font = any_font, .text = any_text, .mesh = any_mesh});
    wick_error error = {0};
    size_t at = field_size(data, size);
    wick_effect *effect = wick_effect_load_memory(data, at, &def, &error);
    while (effect && ++at < size) {
        char assignment[512];
        size_t length = field_size(data + at, size - at);
        (void)snprintf(assignment, sizeof assignment, "%.*s", (int)length, (const char *)data + at);
        if (!wick_effect_assign(effect, assignment, &def, &error)) {
            check_refusal(&error);
        }
        at += length;
    }
    return try_effect(effect, &def, &error);
}

#endif
