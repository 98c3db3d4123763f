// Ribbons and trails, as the draw list has them.
#include "base/vec3.h"
#include "support/allocator.h"
#include "support/lists.h"

#define RIBBON "'draw': 'ribbon', 'speed': 0, 'size': 0.2, "
#define TRAIL RIBBON "'on': 'a', 'rate': 60, 'life': 0.5"
#define SPARKS LAYERS("'visible': false, 'rate': 300, 'spread': 90, 'life': {'min': 0.1, 'max': 0.9}", TRAIL)

static wick_vec3 side_in(const wick_batch *batch, size_t index)
{
    return (wick_vec3){batch->side_x[index], batch->side_y[index], batch->side_z[index]};
}

// The place after the last point of the ribbon that starts at `first`.
static size_t end_of(const wick_batch *batch, size_t first)
{
    size_t end = first + 1;
    while (end < batch->count && batch->along[end] > batch->along[end - 1]) {
        end++;
    }
    return end;
}

static void expect_same_ribbons(const wick_batch *a, const wick_batch *b)
{
    assert_true(a->count > 1);
    assert_int_equal(a->count, b->count);
    const float *arrays[][2] = {{a->x, b->x},           {a->y, b->y},           {a->z, b->z},
                                {a->side_x, b->side_x}, {a->side_y, b->side_y}, {a->side_z, b->side_z},
                                {a->along, b->along}};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        assert_memory_equal(arrays[i][0], arrays[i][1], a->count * sizeof(float));
    }
    assert_memory_equal(a->color, b->color, 4 * a->count * sizeof *a->color);
}

#define BULLETS                                                                                                        \
    LAYERS("'visible': false, 'max_count': 1, 'rate': 1000, 'position': [100, 0, 0], 'direction': [1, 0, 0], "         \
           "'speed': 10",                                                                                              \
           TRAIL ", 'size_over_life': [[0, 1], [1, 0.2]], 'color_over_life': [[0, '#ffc040'], [1, '#400000']]")

TEST(a_trail_belongs_to_one_parent_and_grows_from_nothing)
{
    scene s = scene_of(BULLETS);
    int newborn = 0;
    for (int frame = 0; frame < 900; frame++) {
        wick_world_update(s.world, 0.0037);
        const wick_batch *batch = scene_draw(&s, NULL)->batches;
        assert_int_equal(batch->type, WICK_BATCH_RIBBON);
        assert_null(batch->size);
        size_t last = 0;
        for (size_t i = 0; i < batch->count; i++) {
            assert_true(batch->x[i] > 100 - 1e-4 && batch->x[i] < 110 + 1e-4);
            last = end_of(batch, last) == i ? i : last;
            assert_true(i == last || (batch->x[i] > batch->x[i - 1] - 1e-4 && batch->x[i] < batch->x[i - 1] + 0.17));
        }
        const wick_particle *parent = scene_read(&s, "a");
        if (s.count == 1) {
            assert_near(batch->x[batch->count - 1], parent->position.x, 1e-4);
            assert_near(parent->position.x - batch->x[last], fmin(10 * parent->age, 5 - 10.0 / 60), 1e-3);
            newborn += parent->age < 0.00371;
        }
    }
    assert_true(newborn >= 4);

    scene straight = scene_at(BULLETS, 0.75);
    assert_true(wick_seek(s.world, s.id, 0.75, NULL));
    const wick_batch *sought = scene_draw(&s, NULL)->batches, *played = scene_draw(&straight, NULL)->batches;
    expect_same_ribbons(sought, played);
    scene_end(&straight);
    scene_end(&s);
}

TEST(each_live_parent_has_a_head_and_ribbons_keep_their_order)
{
    scene s = scene_at(SPARKS, 1.507);
    uint64_t hash = wick_world_hash(s.world);
    const wick_batch *batch = scene_draw(&s, NULL)->batches;
    size_t found = 0, ribbons = 0;
    for (size_t first = 0, end; first < batch->count; first = end, ribbons++) {
        end = end_of(batch, first);
        assert_true(end - first >= 2);
        assert_near(batch->along[first], 0, 0);
        assert_near(batch->along[end - 1], 1, 1e-5);
        found += found < s.count &&
                 wick_vec3_length(wick_vec3_subtract(place_in(batch, end - 1), s.particles[found].position)) < 1e-5;
    }
    assert_true(s.count > 100 && ribbons > s.count + 100);
    assert_int_equal(found, s.count);
    assert_true(hash == wick_world_hash(s.world));
    scene_end(&s);
}

TEST(a_swipe_follows_the_emitter_and_breaks_where_it_jumps)
{
    scene s = scene_at(LAYER(RIBBON "'rate': 10, 'life': 2, 'size_over_life': [[0, 1], [0.1, 0.5]]"), 0);
    wick_move(s.world, s.id, (wick_vec3){1, 0, 0});
    wick_world_update(s.world, 0.25);
    const wick_batch *batch = scene_draw(&s, NULL)->batches;
    assert_int_equal(batch->count, 4);
    assert_near(batch->x[3], 1, 1e-6);
    assert_near(fabsf(batch->side_y[3]), 0.1, 1e-6);
    assert_near(fabsf(batch->side_y[0]), 0.05, 1e-6);

    wick_teleport(s.world, s.id, (wick_vec3){9, 0, 0});
    wick_world_update(s.world, 0.01);
    assert_int_equal(scene_draw(&s, NULL)->sprite_count, 3);
    wick_world_update(s.world, 0.1);
    batch = scene_draw(&s, NULL)->batches;
    assert_int_equal(batch->count, 5);
    assert_int_equal(end_of(batch, 0), 3);
    wick_stop(s.world, s.id);
    assert_int_equal(scene_draw(&s, NULL)->sprite_count, 3);
    scene_end(&s);
}

TEST(a_head_in_sight_keeps_its_ribbon_from_being_culled)
{
    scene s = scene_at(
        LAYERS(ONE "'visible': false, 'speed': 100, 'life': 9", RIBBON "'on': 'a', 'rate': 1, 'life': 9"), 0.5);
    wick_camera camera = wick_camera_rectangle(-1, 30, 2, 2);
    assert_int_equal(scene_draw(&s, &camera)->sprite_count, 2);
    scene_end(&s);
}

TEST(kinks_halts_and_end_on_views_keep_the_width_and_never_flip)
{
    const wick_vec3 path[] = {{0, 0, 0}, {1, 0, 0},  {0, 0, 0},  {0, 0, 0},
                              {0, 0, 1}, {0, 0, -1}, {0, 1, -1}, {0.1f, 0, -1}};
    const wick_camera cameras[] = {wick_camera_perspective((wick_vec3){0, 0, 5}, (wick_vec3){0}, 60),
                                   wick_camera_orthographic((wick_vec3){5, 0, 0}, (wick_vec3){0}, 9)};
    scene s = scene_at(LAYER(RIBBON "'rate': 30, 'life': 0.55"), 0);
    for (size_t step = 0; step < 2 * WICK_COUNT_OF(path); step++) {
        wick_move(s.world, s.id, path[step / 2]);
        wick_world_update(s.world, step % 2 ? 0 : 0.1);
        const wick_batch *batch = scene_draw(&s, &cameras[step % 2])->batches;
        assert_int_equal(end_of(batch, 0), batch->count);
        for (size_t i = 0; i < batch->count; i++) {
            assert_near(wick_vec3_length(side_in(batch, i)), 0.12, 0.0215);
            assert_true(i == 0 || wick_vec3_dot(side_in(batch, i), side_in(batch, i - 1)) > -1e-6f);
        }
    }
    scene_end(&s);
}

TEST(the_width_lies_across_the_line_of_sight_or_in_the_plane)
{
    const char *const facings[] = {"camera", "fixed", "upright"};
    const wick_vec3 expected[] = {{0, 0.08f, 0.06f}, {0, 0, 0.1f}, {0, 0.1f, 0}};
    scene s = scene_at(LAYER("'draw': 'ribbon', 'size': 0.2, 'direction': [1, 0, 0]"), 0.5);
    wick_camera camera = wick_camera_perspective((wick_vec3){1, -3, 4}, (wick_vec3){0, 1, 0}, 90);
    for (int i = 0; i < 3; i++) {
        assert_true(wick_set(s.world, s.id, "a.facing", wick_text(facings[i]), NULL));
        wick_vec3 side = side_in(scene_draw(&s, &camera)->batches, 1);
        assert_near(fabsf(wick_vec3_dot(side, expected[i])), 0.01, 1e-6);
        assert_near(wick_vec3_length(side), 0.1, 1e-5);
    }
    scene_end(&s);
}

TEST(strands_whose_numbers_lie_far_apart_look_the_same)
{
    scene scenes[2];
    for (int k = 0; k < 2; k++) {
        scene *s = &scenes[k];
        *s = scene_of(LAYER("'draw': 'ribbon', 'rate': 60, 'life': 2"));
        scene_run(s, 0.1, 60);
        for (int strand = 0; strand < 3; strand++) {
            for (int jump = 0; jump <= 3000 * k; jump++) {
                wick_teleport(s->world, s->id, (wick_vec3){(float)(strand + jump % 2), 0, 0});
                wick_world_update(s->world, 0);
            }
            scene_run(s, 0.3, 60);
        }
    }
    expect_same_ribbons(scene_draw(&scenes[0], NULL)->batches, scene_draw(&scenes[1], NULL)->batches);
    scene_end(&scenes[0]);
    scene_end(&scenes[1]);
}

TEST(a_ribbon_is_never_thinned)
{
    scene s = scene_of(LAYER("'draw': 'ribbon', 'size': 0.2, 'rate': 100"));
    wick_set_quality(s.world, s.id, 0.25f);
    wick_world_advance(s.world, 2);
    const wick_batch *batch = scene_draw(&s, NULL)->batches;
    assert_between(batch->count, 100, 102);
    assert_near(channel_in(batch, 5, 0), 1, 0);
    assert_near(wick_vec3_length(side_in(batch, 5)), 0.1, 1e-6);
    scene_end(&s);
}

TEST(a_view_survives_each_failure_and_then_stops_allocating)
{
    scene s = scene_at(SPARKS, 0);
    scene_add(&s,
              "{'wick': 1, 'lights': [{'on': 'a'}], 'layers': [{'type': 'particles', 'name': 'a', 'sort': 'depth'}]}",
              (wick_vec3){0}, 0);
    scene_run(&s, 4, 60);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 0, 5}, (wick_vec3){0}, 60);
    allocation_counter counter = {.failures = 1};
    for (size_t failing = 2; counter.failures > 0; failing++) {
        counter = (allocation_counter){.fail_at = failing};
        wick_view_def def = {.mask = UINT32_MAX, .allocator = counting_allocator(&counter)};
        wick_view *view = wick_view_create(&def, NULL);
        wick_status status = wick_view_draw(view, s.world, &camera)->status;
        assert_int_equal(status, counter.failures > 0 ? WICK_ERROR_MEMORY : WICK_OK);
        counter.fail_at = 0;
        assert_int_equal(wick_view_draw(view, s.world, &camera)->batch_count, 2);
        size_t calls = counter.calls;
        for (int frame = 0; frame < 20; frame++) {
            wick_world_update(s.world, 0.016);
            wick_view_draw(view, s.world, &camera);
        }
        assert_int_equal(counter.calls, calls);
        wick_view_destroy(view);
        assert_int_equal(counter.live_bytes, 0);
    }
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_belongs_to_one_parent_and_grows_from_nothing),
        cmocka_unit_test(each_live_parent_has_a_head_and_ribbons_keep_their_order),
        cmocka_unit_test(a_swipe_follows_the_emitter_and_breaks_where_it_jumps),
        cmocka_unit_test(a_head_in_sight_keeps_its_ribbon_from_being_culled),
        cmocka_unit_test(kinks_halts_and_end_on_views_keep_the_width_and_never_flip),
        cmocka_unit_test(the_width_lies_across_the_line_of_sight_or_in_the_plane),
        cmocka_unit_test(strands_whose_numbers_lie_far_apart_look_the_same),
        cmocka_unit_test(a_ribbon_is_never_thinned),
        cmocka_unit_test(a_view_survives_each_failure_and_then_stops_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
