#include "support/test.h"

#include "draw/builder.h"
#include "draw/texture.h"
#include "support/allocator.h"

static void a_grid_keeps_what_it_shows_and_parts_the_sprites_around_it(void **state)
{
    (void)state;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_builder builder = {0};
    wick_draw_needs needs = {.sprites = {2}, .batches = 4};
    needs.grid_bytes = wick_builder_grid_bytes(65, 3, 1) + wick_builder_grid_bytes(4 * 17, 2, 0);
    assert_true(wick_builder_reserve(&builder, &needs, &allocator));

    wick_texture *texture = wick_texture_create_stock(0, &allocator, NULL);
    wick_stencil *stencil = wick_stencil_create(2, 2, &allocator, NULL);
    assert_true(texture && stencil);
    stencil->levels[1] = 9;
    uint8_t colors[256][4] = {[255] = {1, 2, 3, 4}};
    wick_placement placement = {0};
    wick_builder_add(&builder, &(wick_look){.streams = 1, .texture = texture}, 1, &placement);
    wick_grid *heat = wick_builder_add_grid(&builder, &(wick_grid){65, 3, .colors = colors}, 1, &placement);
    wick_builder_add_overlay(heat, stencil, -1, 5, 0x11223344);
    wick_grid *water = wick_builder_add_grid(&builder, &(wick_grid){.width = 17, .height = 2}, 0, &placement);
    wick_builder_add(&builder, &(wick_look){.streams = 1, .texture = texture}, 1, &placement);
    wick_stencil_release(stencil);
    wick_texture_release(texture);
    memset(colors, 0, sizeof colors);
    memset((void *)heat->cells, 0xff, 3 * (size_t)heat->pitch);
    memset((void *)water->cells, 0xff, 2 * (size_t)water->pitch);

    assert_true(builder.list.batch_count == 4 && builder.list.batches[2].count == 0);
    assert_true(heat->pitch == 128 && water->pitch == 128 && (uintptr_t)water->cells % WICK_ALIGNMENT == 0);
    assert_true(heat->colors[255][3] == 4 && !water->colors && water->width == 17);
    assert_true(heat->overlay_count == 1 && heat->overlays[0].coverage[1] == 9 && heat->overlays[0].color[0] == 0x11);
    wick_builder_destroy(&builder, &allocator);
    assert_int_equal(counter.live_bytes, 0);
}

static void needs_that_creep_up_seldom_allocate(void **state)
{
    (void)state;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_builder builder = {0};
    for (size_t count = 1000; count < 2000; count++) {
        wick_draw_needs needs = {.sorted = count, .job_bytes = 16 * count};
        assert_true(wick_builder_reserve(&builder, &needs, &allocator));
    }
    assert_between(counter.calls, 2, 6);
    wick_builder_destroy(&builder, &allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_keeps_what_it_shows_and_parts_the_sprites_around_it),
        cmocka_unit_test(needs_that_creep_up_seldom_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
