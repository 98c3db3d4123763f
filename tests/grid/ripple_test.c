#include "base/hash.h"
#include "draw/texture.h"
#include "grid/ripple.h"
#include "support/allocator.h"
#include "support/races.h"
#include "support/scene.h"
#include "world/world.h"

#define WATER(keys) "{'wick': 1, 'layers': [{'type': 'ripple', 'name': 'a', " keys "}]}"
#define POND(keys) WATER("'width': 161, 'height': 161, 'step_rate': 100, 'rain': 0, " keys)

// Every kind of disturbance but a stencil, at a rate that does not fit the ticks.
#define BUSY(size)                                                                                                     \
    "{'wick': 1, 'layers': [{'type': 'ripple', 'name': 'a', " size ", 'size': 1, 'step_rate': 83, 'rain': 40, "        \
    "'sources': [{'edge': 'right', 'chance': 1}, {'on': 'b', 'chance': 0.5}]}, {'type': 'particles', 'name': 'b', "    \
    "'visible': false, 'rate': 30, 'life': 0.3, 'speed': 3, 'spread': 40, 'size': 0.05}]}"

#define TURN 6.283185307179586

static const wick_water *water_of(const scene *self)
{
    return &((const wick_ripple *)wick_world_list(self->world)[0]->stage.layers[0])->water;
}

static double height_at(const wick_water *water, double x, double y)
{
    const int32_t *cell = water->heights + (int)y * water->pitch + (int)x;
    double across = x - floor(x), down = y - floor(y);
    return (cell[0] * (1 - across) + cell[1] * across) * (1 - down) +
           (cell[water->pitch] * (1 - across) + cell[water->pitch + 1] * across) * down;
}

static double peak_within(const wick_water *water, int left, int top, int right, int bottom)
{
    double peak = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            peak = fmax(peak, abs(water->heights[y * water->pitch + x]));
        }
    }
    return peak;
}

static double peak_of(const wick_water *water)
{
    return peak_within(water, 0, 0, water->columns, water->rows);
}

static const wick_grid *grid_of(scene *self)
{
    const wick_draw_list *list = wick_view_draw(self->view, self->world, NULL);
    assert_int_equal(list->batch_count, 1);
    return list->batches[0].grid;
}

static uint64_t picture_of(scene *self)
{
    const wick_grid *grid = grid_of(self);
    uint64_t hash = 0;
    for (int y = 0; y < grid->height; y++) {
        hash = wick_hash_bytes(hash, grid->cells + y * grid->pitch, 4 * (size_t)grid->width);
    }
    return hash;
}

static void let_fall(scene *self, float x, float y, float radius)
{
    assert_true(wick_paint(self->world, self->id, "a", (wick_brush){x, y, radius, 1, false, 0, 0}, NULL));
}

static void assert_same(scene *a, scene *b)
{
    assert_int_equal(wick_world_hash(a->world), wick_world_hash(b->world));
    assert_int_equal(picture_of(a), picture_of(b));
}

TEST(a_ring_stays_round)
{
    for (int radius = 3; radius <= 12; radius += 3) {
        scene pond = scene_of(POND("'damping': 1"));
        let_fall(&pond, 80.5f, 80.5f, (float)radius);
        wick_world_advance(pond.world, 1);
        double nearest = INFINITY, farthest = 0, weakest = INFINITY, strongest = 0;
        for (int ray = 0; ray < 48; ray++) {
            double energy = 0, moment = 0;
            for (int i = 0; i < 4 * 79; i++) {
                double distance = i / 4.0, angle = TURN * ray / 48;
                double height = height_at(water_of(&pond), 80 + distance * cos(angle), 80 + distance * sin(angle));
                energy += height * height;
                moment += height * height * distance;
            }
            nearest = fmin(nearest, moment / energy);
            farthest = fmax(farthest, moment / energy);
            weakest = fmin(weakest, sqrt(energy));
            strongest = fmax(strongest, sqrt(energy));
        }
        assert_near(nearest / (100 * WICK_WAVE_SPEED), 0.9, 0.1); // Short waves lag a little.
        assert_near(farthest / nearest, 1, 0.02);
        assert_near(weakest / strongest, 1, 0.06);
        scene_end(&pond);
    }
}

TEST(a_ring_fades_at_the_rate_of_the_damping)
{
    scene free_pond = scene_of(POND("'damping': 0")), damped = scene_of(POND("'damping': 2"));
    let_fall(&free_pond, 80, 80, 10);
    let_fall(&damped, 80, 80, 10);
    wick_world_advance(free_pond.world, 0.8);
    wick_world_advance(damped.world, 0.8);
    assert_near(peak_of(water_of(&damped)) / peak_of(water_of(&free_pond)), exp(-2 * 0.8), 0.005);
    scene_end(&free_pond);
    scene_end(&damped);
}

TEST(a_ring_dies_away_to_still_water)
{
    scene pond = scene_of(POND("'damping': 1.5"));
    uint64_t still = picture_of(&pond);
    let_fall(&pond, 50, 70, 8);
    assert_int_not_equal(picture_of(&pond), still);
    wick_stop(pond.world, pond.id);
    double last_peak = 0;
    for (int i = 0; i < 600 && !wick_is_finished(pond.world, pond.id); i++) {
        last_peak = peak_of(water_of(&pond));
        wick_world_advance(pond.world, 0.01);
    }
    assert_true(wick_is_finished(pond.world, pond.id));
    assert_near(last_peak, 0, WICK_WATER_ONE / 500);
    assert_near(peak_of(water_of(&pond)), 0, 0);
    assert_int_equal(picture_of(&pond), still);
    scene_end(&pond);
}

TEST(the_hardest_blows_neither_overflow_nor_last)
{
    scene pond = scene_of(WATER("'width': 37, 'height': 29, 'step_rate': 200, 'rain': 0, 'damping': 1"));
    for (int i = 0; i < 2000; i++) {
        let_fall(&pond, (float)(i * 7 % 37), (float)(i % 3), i % 50 == 0 ? 3e38f : (float)(i % 40));
        let_fall(&pond, i % 2 ? 3e38f : -3e38f, 3, 5);
        wick_world_advance(pond.world, i % 20 == 0 ? 0.005 : 0);
    }
    assert_near(peak_of(water_of(&pond)), WICK_WATER_LIMIT, 0);
    assert_non_null(grid_of(&pond));
    wick_world_advance(pond.world, 20);
    assert_false(water_of(&pond)->moving);
    scene_end(&pond);
}

TEST(an_edge_sends_waves_from_its_own_side)
{
    const char *effects[] = {
        POND("'sources': [{'edge': 'top', 'chance': 1}]"), POND("'sources': [{'edge': 'bottom', 'chance': 1}]"),
        POND("'sources': [{'edge': 'left', 'chance': 1}]"), POND("'sources': [{'edge': 'right', 'chance': 1}]")};
    for (int edge = 0; edge < 4; edge++) {
        scene pond = scene_of(effects[edge]);
        wick_world_advance(pond.world, 0.3);
        const wick_water *water = water_of(&pond);
        double sides[] = {peak_within(water, 70, 0, 90, 20), peak_within(water, 70, 141, 90, 161),
                          peak_within(water, 0, 70, 20, 90), peak_within(water, 141, 70, 161, 90)};
        for (int side = 0; side < 4; side++) {
            assert_true(side == edge ? sides[side] > WICK_WATER_ONE / 4 : sides[side] == 0);
        }
        scene_end(&pond);
    }
}

TEST(a_source_without_heat_or_chance_leaves_the_water_still)
{
    scene pond = scene_of(POND("'sources': [{'edge': 'top', 'chance': 0}, {'edge': 'left', 'heat': 0}]"));
    wick_world_advance(pond.world, 0.5);
    assert_false(water_of(&pond)->moving);
    scene_end(&pond);
}

static bool find_white_pixel(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    static const uint8_t white[] = {255, 255, 255, 255};
    asset->image = (wick_image){1, 1, white};
    return true;
}

TEST(an_image_sends_waves_from_its_outline)
{
    // A square that hangs over the top, on water with half as many rows as the picture.
    const char json[] = "{\"wick\": 1, \"layers\": [{\"type\": \"ripple\", \"width\": 800, \"height\": 720, "
                        "\"step_rate\": 100, \"rain\": 0, \"sources\": [{\"image\": \"square.png\", \"size\": 200, "
                        "\"position\": [0, 360], \"chance\": 1}]}]}";
    wick_load_def def = wick_default_load_def();
    def.assets.texture = find_white_pixel;
    scene pond = scene_with(wick_effect_load_memory(json, sizeof json - 1, &def, NULL), NULL, NULL);
    wick_world_advance(pond.world, 0.3);
    const wick_water *water = water_of(&pond);
    assert_true(peak_within(water, 130, 0, 148, 50) > WICK_WATER_ONE / 4);
    assert_true(peak_within(water, 252, 0, 270, 50) > WICK_WATER_ONE / 4);
    assert_true(peak_within(water, 150, 52, 250, 70) > WICK_WATER_ONE / 4);
    assert_near(peak_within(water, 0, 0, 115, 360) + peak_within(water, 0, 85, 400, 360), 0, 0);
    assert_near(height_at(water, 152, 2), height_at(water, 246, 46), 0);
    scene_end(&pond);
}

TEST(a_particle_strikes_the_water_where_it_is)
{
    scene pond = scene_of("{'wick': 1, 'layers': [{'type': 'ripple', 'name': 'a', 'width': 100, 'height': 100, "
                          "'size': 1, 'step_rate': 100, 'rain': 0, 'sources': [{'on': 'b', 'chance': 1}]}, "
                          "{'type': 'particles', 'name': 'b', " ONE "'position': [0.3, 0.8, 0], 'speed': 0, "
                          "'size': 0.1}]}");
    wick_world_advance(pond.world, 0.1);
    assert_true(peak_within(water_of(&pond), 75, 15, 85, 25) > WICK_WATER_ONE / 4);
    assert_near(peak_within(water_of(&pond), 0, 0, 60, 100) + peak_within(water_of(&pond), 0, 40, 100, 100), 0, 0);
    scene_end(&pond);
}

TEST(without_refraction_or_shading_waves_do_not_show)
{
    scene pond = scene_of(POND("'refraction': 0, 'shading': 0"));
    uint64_t still = picture_of(&pond);
    let_fall(&pond, 80, 80, 20);
    assert_int_equal(picture_of(&pond), still);
    assert_true(wick_set_number(pond.world, pond.id, "a.refraction", 1, NULL));
    assert_int_not_equal(picture_of(&pond), still);
    assert_true(wick_set_number(pond.world, pond.id, "a.refraction", 0, NULL));
    assert_true(wick_set_number(pond.world, pond.id, "a.shading", 1, NULL));
    assert_int_not_equal(picture_of(&pond), still);
    scene_end(&pond);
}

TEST(a_background_keeps_its_pixels_and_clear_ones_lend_no_color)
{
    const uint8_t pixels[] = {200, 100, 50, 255, 0, 255, 0, 0, 10, 20, 30, 255, 30, 40, 50, 255};
    wick_texture *texture = wick_texture_create((wick_image){2, 2, pixels}, 0, NULL, NULL);
    wick_services *services = calloc(1, sizeof *services);
    assert_non_null(services);
    wick_bed bed = {0};
    assert_true(wick_bed_make(&bed, 2, 2, texture, services));
    assert_memory_equal(wick_bed_row(&bed, 0), pixels, 4);
    assert_memory_equal(wick_bed_row(&bed, 1), pixels + 8, 8);
    assert_true(wick_bed_make(&bed, 1, 2, texture, services));
    assert_memory_equal(wick_bed_row(&bed, 0), ((uint8_t[]){200, 100, 50, 128}), 4);
    assert_memory_equal(wick_bed_row(&bed, 1), ((uint8_t[]){20, 30, 40, 255}), 4);
    wick_buffer_release(&bed.pixels, &services->allocator);
    wick_texture_release(texture);
    free(services);
}

TEST(every_instruction_set_and_thread_count_gives_the_same_bits)
{
    const char *effects[] = {BUSY("'width': 1, 'height': 1"), BUSY("'width': 1, 'height': 50"),
                             BUSY("'width': 47, 'height': 2"), BUSY("'width': 67, 'height': 35"),
                             BUSY("'width': 1031, 'height': 401")};
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    for (size_t i = 0; i < WICK_COUNT_OF(effects); i++) {
        wick_world_def def = wick_default_world_def();
        def.isa = WICK_ISA_SCALAR;
        scene plain = scene_with(effect_from(effects[i]), &def, NULL);
        wick_world_advance(plain.world, 0.25);
        assert_true(water_of(&plain)->moving);
        def.tasks = wick_thread_pool_tasks(pool);
        for (def.isa = WICK_ISA_SCALAR; def.isa < WICK_ISA_COUNT; def.isa++) {
            if (wick_isa_supported(def.isa)) {
                scene other = scene_with(effect_from(effects[i]), &def, NULL);
                wick_world_advance(other.world, 0.25);
                assert_same(&plain, &other);
                scene_end(&other);
            }
        }
        scene_end(&plain);
    }
    wick_thread_pool_destroy(pool);
}

TEST(how_time_is_sliced_does_not_show)
{
    const double rates[] = {1, 24, 144, 1000};
    scene whole = scene_of(BUSY("'width': 67, 'height': 35"));
    scene_run(&whole, 1, 60);
    for (size_t i = 0; i < WICK_COUNT_OF(rates); i++) {
        scene sliced = scene_of(BUSY("'width': 67, 'height': 35"));
        scene_run(&sliced, 1, rates[i]);
        assert_same(&whole, &sliced);
        scene_end(&sliced);
    }
    scene_end(&whole);
}

TEST(a_copy_carries_on_exactly)
{
    scene original = scene_of(BUSY("'width': 67, 'height': 35")), copy = scene_of(POND("'damping': 1"));
    for (int i = 0; i < 3; i++) {
        wick_world_advance(original.world, 0.207);
        assert_true(wick_world_copy(copy.world, original.world, NULL));
        assert_same(&original, &copy);
        wick_world_advance(original.world, 0.11);
        wick_world_advance(copy.world, 0.11);
        assert_same(&original, &copy);
    }
    let_fall(&copy, 10, 10, 4);
    assert_int_not_equal(wick_world_hash(copy.world), wick_world_hash(original.world));
    scene_end(&original);
    scene_end(&copy);
}

TEST(only_a_new_size_starts_afresh)
{
    scene pond = scene_of(POND("'damping': 1"));
    let_fall(&pond, 80, 80, 8);
    wick_effect *same = effect_from(POND("'damping': 2"));
    wick_effect *smaller = effect_from(WATER("'width': 40, 'height': 30, 'rain': 0"));
    assert_true(wick_replace(pond.world, pond.id, same, NULL));
    assert_true(peak_of(water_of(&pond)) > 0);
    assert_true(wick_replace(pond.world, pond.id, smaller, NULL));
    assert_int_equal(grid_of(&pond)->width, 40);
    assert_near(peak_of(water_of(&pond)), 0, 0);
    wick_effect_destroy(same);
    wick_effect_destroy(smaller);
    scene_end(&pond);
}

TEST(steady_rain_allocates_nothing)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    scene pond = scene_with(effect_from(BUSY("'width': 67, 'height': 35")), &def, NULL);
    scene_run(&pond, 1, 60);
    size_t calls = counter.calls;
    scene_run(&pond, 2, 60);
    assert_int_equal(counter.calls, calls);
    scene_end(&pond);
}

TEST(running_out_of_memory_is_harmless)
{
    wick_effect *effect = effect_from(BUSY("'width': 20, 'height': 20"));
    wick_effect *larger = effect_from(BUSY("'width': 40, 'height': 30"));
    wick_view *view = wick_view_create(NULL, NULL);
    allocation_counter counter = {.failures = 1};
    for (size_t call = 1; counter.failures > 0; call++) {
        counter = (allocation_counter){.fail_at = call};
        wick_world_def def = wick_default_world_def();
        def.allocator = counting_allocator(&counter);
        wick_world *world = wick_world_create(&def, NULL), *copy = wick_world_create(&def, NULL);
        wick_id id = world && copy ? wick_spawn(world, effect, NULL, NULL) : 0;
        if (id != 0) {
            (void)wick_replace(world, id, larger, NULL);
            (void)wick_paint(world, id, "a", (wick_brush){5, 5, 3, 1, false, 0, 0}, NULL);
            wick_world_advance(world, 0.1);
            (void)wick_world_copy(copy, world, NULL);
            wick_world_advance(copy, 0.1);
            assert_int_equal(wick_view_draw(view, world, NULL)->status, WICK_OK);
        }
        wick_world_destroy(world);
        wick_world_destroy(copy);
        assert_int_equal(counter.live_bytes, 0);
    }
    wick_view_destroy(view);
    wick_effect_destroy(effect);
    wick_effect_destroy(larger);
}

TEST(an_edge_bobs_where_its_position_puts_it)
{
    // Waves spread by at most a cell a step, so after three the rest of the water is still.
    static const struct {
        const char *text;
        int left, top, right, bottom;
    } cases[] = {
        {POND("'sources': [{'edge': 'bottom', 'chance': 1, 'position': [30, 50]}]"), 30, 110, 161, 111},
        {POND("'sources': [{'edge': 'top', 'chance': 1, 'position': [-30, -50]}]"), 0, 50, 131, 51},
        {POND("'sources': [{'edge': 'left', 'chance': 1, 'position': [30, 50]}]"), 30, 0, 31, 111},
        {POND("'sources': [{'edge': 'right', 'chance': 1, 'position': [-30, -50]}]"), 130, 50, 131, 161},
        {WATER("'width': 720, 'height': 720, 'step_rate': 100, 'rain': 0,"
               "'sources': [{'edge': 'left', 'chance': 1, 'position': [200, 100]}]"),
         100, 0, 101, 310},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        scene pond = scene_of(cases[i].text);
        wick_world_advance(pond.world, 0.03);
        const wick_water *water = water_of(&pond);
        for (int y = 0; y < water->rows; y++) {
            for (int x = 0; x < water->columns; x++) {
                int distance = WICK_MAX(WICK_MAX(cases[i].left - x, x + 1 - cases[i].right),
                                        WICK_MAX(cases[i].top - y, y + 1 - cases[i].bottom));
                int32_t height = water->heights[y * water->pitch + x];
                assert_true(distance <= 0 ? height > 0 : distance <= 3 || height == 0);
            }
        }
        scene_end(&pond);
    }
}

TEST(particles_strike_the_water_after_a_stop)
{
    // The particle starts below the water, and reaches it well after the stop. The rain would fall all over.
    scene pond = scene_of("{'wick': 1, 'layers': [{'type': 'ripple', 'name': 'a', 'width': 161, 'height': 161,"
                          "'size': 1, 'step_rate': 100, 'rain': 500, 'sources': [{'on': 'b', 'chance': 1}]},"
                          "{'type': 'particles', 'name': 'b', " ONE
                          "'position': [0, -0.3, 0], 'speed': 1, 'size': 0.05, 'life': 2}]}");
    wick_world_advance(pond.world, 0.001);
    wick_stop(pond.world, pond.id);
    wick_world_advance(pond.world, 0.5);
    assert_true(peak_of(water_of(&pond)) > 1000);
    assert_near(peak_within(water_of(&pond), 0, 0, 161, 80), 0, 0);
    scene_end(&pond);
}

TEST(a_single_splash_finishes_and_rain_does_not)
{
    scene pond = scene_of("{'wick': 1, 'layers': [{'type': 'ripple', 'name': 'a', 'width': 64, 'height': 64,"
                          "'damping': 9, 'rain': 0, 'sources': [{'on': 'b', 'chance': 1}]},"
                          "{'type': 'particles', 'name': 'b', " ONE "'speed': 1, 'life': 0.2}]}");
    wick_world_advance(pond.world, 0.3);
    assert_false(wick_is_finished(pond.world, pond.id));
    wick_world_advance(pond.world, 3);
    assert_true(wick_is_finished(pond.world, pond.id));
    assert_true(wick_set_number(pond.world, pond.id, "a.rain", 0.01, NULL));
    assert_false(wick_is_finished(pond.world, pond.id));
    scene_end(&pond);
}

TEST(threads_share_a_large_picture_and_change_nothing)
{
    scene s = scene_of("{'wick': 1, 'layers': [{'type': 'ripple', 'width': 530, 'height': 301, 'rain': 200}]}");
    wick_world_advance(s.world, 0.103);
    wick_thread_pool *pool = wick_thread_pool_create(2, NULL, NULL);
    wick_view_def def = wick_default_view_def();
    def.tasks = wick_thread_pool_tasks(pool);
    wick_view *view = wick_view_create(&def, NULL);
    const wick_grid *alone = wick_view_draw(s.view, s.world, NULL)->batches[0].grid;
    const wick_grid *shared = wick_view_draw(view, s.world, NULL)->batches[0].grid;
    for (int y = 0; y < alone->height; y++) {
        assert_memory_equal(shared->cells + y * shared->pitch, alone->cells + y * alone->pitch,
                            4 * (size_t)alone->width);
    }
    wick_view_destroy(view);
    wick_thread_pool_destroy(pool);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_stays_round),
        cmocka_unit_test(a_ring_fades_at_the_rate_of_the_damping),
        cmocka_unit_test(a_ring_dies_away_to_still_water),
        cmocka_unit_test(the_hardest_blows_neither_overflow_nor_last),
        cmocka_unit_test(an_edge_sends_waves_from_its_own_side),
        cmocka_unit_test(a_source_without_heat_or_chance_leaves_the_water_still),
        cmocka_unit_test(an_image_sends_waves_from_its_outline),
        cmocka_unit_test(a_particle_strikes_the_water_where_it_is),
        cmocka_unit_test(without_refraction_or_shading_waves_do_not_show),
        cmocka_unit_test(a_background_keeps_its_pixels_and_clear_ones_lend_no_color),
        cmocka_unit_test(every_instruction_set_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(threads_share_a_large_picture_and_change_nothing),
        cmocka_unit_test(how_time_is_sliced_does_not_show),
        cmocka_unit_test(a_copy_carries_on_exactly),
        cmocka_unit_test(only_a_new_size_starts_afresh),
        cmocka_unit_test(steady_rain_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_is_harmless),
        cmocka_unit_test(an_edge_bobs_where_its_position_puts_it),
        cmocka_unit_test(particles_strike_the_water_after_a_stop),
        cmocka_unit_test(a_single_splash_finishes_and_rain_does_not),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
