// The input is an effect file, in any format, then optionally a zero byte and a PATH=VALUE.
// Whatever loads must write, and that text must load and write the same again.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

// Stands in for every image, so that no name in the input reaches the file system.
static bool any_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    static const uint8_t pixels[] = {255, 255, 255, 255, 40, 80, 0, 128};
    asset->image = (wick_image){2, 1, pixels};
    return true;
}

static bool any_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    *font = (wick_font){"font", 4};
    return true;
}

static bool any_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    ptrdiff_t pitch = 0;
    uint8_t *levels = request->create_bitmap(request, (int)strlen(request->text), 1, &pitch, error);
    if (levels) {
        memset(levels, 255, strlen(request->text));
    }
    return levels != NULL;
}

static const wick_load_def def = {.assets = {.texture = any_texture, .font = any_font, .text = any_text}};

static void require(bool condition, const wick_error *error)
{
    if (!condition) {
        (void)fprintf(stderr, "last error: %s\n", error->message);
        abort();
    }
}

static void check_round_trip(const wick_effect *effect)
{
    wick_error error = {0};
    char *json = wick_effect_to_json(effect, NULL, &error);
    require(json != NULL, &error);
    wick_effect *again = wick_effect_load_memory(json, strlen(json), &def, &error);
    require(again != NULL, &error);
    char *json_again = wick_effect_to_json(again, NULL, &error);
    require(json_again && strcmp(json, json_again) == 0, &error);
    wick_json_destroy(json_again);
    wick_effect_destroy(again);
    wick_json_destroy(json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *zero = size > 0 ? memchr(data, 0, size) : NULL;
    size_t file_size = zero ? (size_t)(zero - data) : size;
    wick_error error = {0};
    wick_effect *effect = wick_effect_load_memory(data, file_size, &def, &error);
    if (!effect) {
        require(error.status == WICK_ERROR_INVALID || error.status == WICK_ERROR_LIMIT, &error);
        return 0;
    }
    char assignment[256] = {0};
    if (zero) {
        size_t length = size - file_size - 1;
        memcpy(assignment, zero + 1, length < sizeof assignment ? length : sizeof assignment - 1);
        (void)wick_effect_assign(effect, assignment, &def, &error);
    }
    if (wick_effect_check(effect, NULL)) {
        check_round_trip(effect);
    }
    wick_effect_destroy(effect);
    return 0;
}
