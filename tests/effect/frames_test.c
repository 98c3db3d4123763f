// The textures that layers get for a flipbook or a set.
#include "support/scene.h"

#include "draw/texture.h"
#include "effect/description.h"
#include "support/allocator.h"

static bool give_image(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    static const uint8_t pixels[8 * 4 * 4] = {255, 255, 255, 255};
    ++*(int *)user;
    *asset = strcmp(name, "handle.png") == 0 ? (wick_texture_asset){.handle = 5}
                                             : (wick_texture_asset){.image = {8, 4, pixels}};
    return true;
}

static wick_effect *create_effect(int *calls, wick_allocator allocator)
{
    wick_effect *effect = wick_effect_create(
        &(wick_effect_def){.allocator = allocator, .assets = {.texture = give_image, .user = calls}}, NULL);
    assert_non_null(effect);
    assert_true(wick_effect_add_particles(effect, "a", NULL));
    return effect;
}

static const wick_texture *texture_of(const wick_effect *effect)
{
    wick_description *description = wick_effect_share(effect, NULL);
    assert_non_null(description);
    const wick_texture *texture = description->layers[0].particles.texture;
    wick_description_release(description);
    return texture;
}

static void assert_grid(const wick_effect *effect, int columns, int rows, int count)
{
    wick_frame_grid grid = wick_texture_frames(texture_of(effect));
    assert_memory_equal(&grid, (&(wick_frame_grid){columns, rows, count}), sizeof grid);
}

static void a_flipbook_is_cut_again_from_the_pixels_that_it_has(void **state)
{
    (void)state;
    const char *names[] = {"sheet.png", "handle.png"};
    for (int i = 0; i < 2; i++) {
        int calls = 0;
        wick_effect *effect = create_effect(&calls, (wick_allocator){0});
        assert_true(wick_effect_set(effect, "a.texture", wick_text(names[i]), NULL));
        assert_grid(effect, 1, 1, 1);
        assert_true(wick_effect_set(effect, "a.flipbook.columns", wick_number(4), NULL));
        assert_true(wick_effect_set(effect, "a.flipbook.rows", wick_number(2), NULL));
        assert_grid(effect, 4, 2, 8);
        uint64_t identity = wick_texture_identity(texture_of(effect));
        assert_true(wick_effect_set(effect, "a.flipbook.frames", wick_number(7), NULL));
        assert_grid(effect, 4, 2, 7);
        assert_int_not_equal(wick_texture_identity(texture_of(effect)), identity);

        const wick_texture *before = texture_of(effect);
        assert_true(wick_effect_set(effect, "a.rate", wick_number(3), NULL));
        assert_ptr_equal(texture_of(effect), before);
        assert_int_equal(wick_texture_image(before).width, i ? 0 : 8);
        assert_int_equal(calls, 1);
        wick_effect_destroy(effect);
    }
}

static bool set_members(wick_effect *effect, const char *last, wick_error *error)
{
    const wick_setting names[] = {wick_text("smoke"), wick_text("one.png"), wick_text(last)};
    return wick_effect_set(effect, "a.textures", wick_list(names, 3), error);
}

static void a_set_becomes_one_sheet_that_edits_keep(void **state)
{
    (void)state;
    int calls = 0;
    wick_effect *effect = create_effect(&calls, (wick_allocator){0});
    assert_true(set_members(effect, "one.png", NULL));
    assert_grid(effect, 2, 2, 3);
    const wick_texture *before = texture_of(effect);
    assert_true(wick_effect_set(effect, "a.rate", wick_number(3), NULL));
    assert_ptr_equal(texture_of(effect), before);
    assert_int_equal(calls, 1);

    const char *name = NULL;
    assert_int_equal(wick_texture_image(wick_effect_image(effect, 0, &name)).width, 8);
    assert_string_equal(name, "one.png");
    assert_null(wick_effect_image(effect, 1, NULL));

    wick_error error;
    assert_false(set_members(effect, "handle.png", &error));
    assert_contains(error.message, "textures");
    assert_contains(error.message, "a set needs pixels");
    assert_false(set_members(effect, "point", &error));
    assert_contains(error.message, "cannot be in a set");
    assert_ptr_equal(texture_of(effect), before);
    wick_effect_destroy(effect);
}

static void a_set_survives_any_failed_allocation(void **state)
{
    (void)state;
    bool done = false;
    for (size_t call = 1; !done; call++) {
        int calls = 0;
        allocation_counter counter = {0};
        wick_effect *effect = create_effect(&calls, counting_allocator(&counter));
        counter.fail_at = counter.calls + call;
        wick_error error = {0};
        done = set_members(effect, "two.png", &error);
        assert_true(done ? counter.failures == 0 : error.status == WICK_ERROR_MEMORY);
        wick_effect_destroy(effect);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipbook_is_cut_again_from_the_pixels_that_it_has),
        cmocka_unit_test(a_set_becomes_one_sheet_that_edits_keep),
        cmocka_unit_test(a_set_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
