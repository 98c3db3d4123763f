#include "support/allocator.h"
#include "support/test.h"

#include <wick/embed.h>
#include <wick/io.h>

#include "draw/model.h"

// clang-format off
#define KEY(key) {WICK_TOKEN_KEY, 0, key}
#define TEXT(key, text) KEY(key), {WICK_TOKEN_TEXT, 0, text}
#define OPEN(TYPE) {WICK_TOKEN_##TYPE, 0, NULL}
#define END {WICK_TOKEN_END, 0, NULL}
static const wick_token tokens[] = {
    OPEN(OBJECT),
    KEY("scene"), OPEN(LIST), OPEN(OBJECT), TEXT("mesh", "sign.obj"), END, END,
    KEY("layers"), OPEN(LIST), OPEN(OBJECT), TEXT("type", "particles"), TEXT("name", "main"), TEXT("texture", "own.png"),
    END, END,
    END,
};
// clang-format on

static const char *const pieces[] = {"\x01\x02\x03\xff"};
static const wick_embedded_image image = {"own.png", {1, 1, pieces}};
static const wick_vertex vertices[] = {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
static const uint32_t indices[] = {0, 1, 2};
static const wick_embedded_part part = {{vertices, 3, indices, 1, {1, 1, 1}, NULL}, 0};
static const wick_embedded_model model = {"sign.obj", &part, 1, &image.pixels, 1};
static const wick_embedded embedded = {tokens, &image, 1, .models = &model, .model_count = 1};

static bool give_white(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)error;
    ++*(int *)user;
    asset->image = (wick_image){1, 1, (const uint8_t *)"\xff\xff\xff\xff"};
    return true;
}

static uint8_t first_byte(const wick_effect *effect)
{
    return wick_texture_image(wick_effect_image(effect, 0, NULL)).pixels[0];
}

static void the_host_is_asked_only_for_what_is_not_embedded(void **state)
{
    (void)state;
    int calls = 0;
    wick_effect_def def = {.assets = {.texture = give_white, .user = &calls}};
    wick_effect *original = wick_effect_create_embedded(&embedded, &def, NULL);
    wick_effect *effect = wick_effect_copy(original, NULL);
    wick_effect_destroy(original);
    assert_true(wick_effect_set(effect, "main.texture", wick_text("other.png"), NULL));
    assert_int_equal(first_byte(effect), 255);
    assert_true(wick_effect_set(effect, "main.texture", wick_text("own.png"), NULL));
    assert_int_equal(first_byte(effect), 1);
    assert_int_equal(calls, 1);
    wick_effect_destroy(effect);
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    for (size_t call = 1, failures = 1; failures > 0; call++) {
        allocation_counter counter = {.fail_at = call};
        wick_effect_def def = {.allocator = counting_allocator(&counter)};
        wick_error error = {0};
        wick_effect *effect = wick_effect_create_embedded(&embedded, &def, &error);
        failures = counter.failures;
        assert_int_equal(effect == NULL, failures > 0);
        assert_int_equal(error.status, effect ? WICK_OK : WICK_ERROR_MEMORY);
        wick_effect_destroy(effect);
        assert_int_equal(counter.live_bytes, 0);
    }
}

static void a_model_made_from_the_parts_of_another_has_the_same_bits(void **state)
{
    (void)state;
    static wick_vertex many[5000];
    for (size_t i = 0; i < WICK_COUNT_OF(many); i++) {
        many[i].normal = (wick_vec3){(float)(i % 17), (float)(i % 19), (float)(i % 23)};
    }
    wick_part given = {many, WICK_COUNT_OF(many), indices, 1, {1, 1, 1}, NULL};
    wick_model *first = wick_model_create(&given, 1, NULL, NULL);
    wick_model *second = wick_model_create(wick_model_part(first, 0), 1, NULL, NULL);
    assert_int_equal(wick_model_identity(first), wick_model_identity(second));
    wick_model_release(first);
    wick_model_release(second);
}

static bool give_handle(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    asset->handle = 1;
    return true;
}

static void a_texture_that_only_the_host_has_cannot_be_written(void **state)
{
    (void)state;
    wick_effect_def def = {.assets.texture = give_handle};
    wick_effect *effect = wick_effect_create_embedded(&embedded, &def, NULL);
    assert_true(wick_effect_set(effect, "main.texture", wick_text("host.png"), NULL));
    wick_error error;
    assert_null(wick_effect_to_c(effect, "fire", &error));
    assert_contains(error.message, "\"host.png\" cannot be written");
    wick_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_is_asked_only_for_what_is_not_embedded),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_model_made_from_the_parts_of_another_has_the_same_bits),
        cmocka_unit_test(a_texture_that_only_the_host_has_cannot_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
