// Pace, chance, wind, sources and live changes.
#include "support/frugal.h"
#include "support/scene.h"

#define HEAT(keys) "{'wick': 1, 'layers': [{'type': 'heat', 'name': 'a', " keys "}]}"
#define SMALL "'width': 64, 'height': 48, "

// Heat that only spreads.
#define FROZEN "'rise': 0, 'cooling': 0, 'step_rate': 10, "

#define BUSY                                                                                                           \
    "{'wick': 1, 'layers': [{'type': 'heat', 'name': 'a', 'width': 131, 'height': 77, 'step_rate': 47.3, 'rise': 3,"   \
    "'warp': 0.3, 'wind': -0.45, 'wrap': true, 'smooth': true, 'sources': [{'edge': 'bottom'}, {'on': 'b'}]},"         \
    "{'type': 'particles', 'name': 'b', 'rate': 30, 'spread': 60}]}"

static wick_heat_cells cells_of(const scene *s)
{
    wick_heat_cells cells;
    assert_true(wick_read_heat(s->world, s->id, "a", &cells, NULL));
    return cells;
}

typedef struct balance {
    double total, x, y; // The last two are sums of heat times the cell's center.
} balance;

static balance weigh(const scene *s)
{
    wick_heat_cells grid = cells_of(s);
    balance sum = {0};
    for (int y = 0; y < grid.height; y++) {
        int64_t heat = 0, moment = 0;
        for (int x = 0; x < grid.width; x++) {
            heat += grid.cells[y * grid.pitch + x];
            moment += (int64_t)grid.cells[y * grid.pitch + x] * (2 * x + 1);
        }
        sum = (balance){sum.total + (double)heat, sum.x + 0.5 * (double)moment, sum.y + (double)heat * (y + 0.5)};
    }
    return sum;
}

TEST(fire_burns_at_one_pace_on_every_display)
{
    const double hertz[] = {30, 60, 144, 60};
    uint64_t first = 0;
    for (int i = 0; i < 4; i++) {
        scene s = scene_of(BUSY);
        wick_set_time_scale(s.world, s.id, i == 3 ? 0.5 : 1);
        scene_run(&s, i == 3 ? 4 : 2, hertz[i]);
        assert_true(weigh(&s).total > 50000);
        first = i == 0 ? wick_world_hash(s.world) : first;
        assert_int_equal(wick_world_hash(s.world), first);
        scene_end(&s);
    }
}

// With nothing lit, a cell of 200 loses one a step, and so counts them.
static scene step_counter(const char *text)
{
    scene s = scene_of(text);
    assert_true(wick_paint(s.world, s.id, "a", (wick_brush){.radius = 9, .strength = 200 / 255.0f}, NULL));
    return s;
}

TEST(the_steps_are_the_floor_of_time_times_rate)
{
    scene s =
        step_counter(HEAT("'width': 1, 'height': 1, 'cooling': 1, 'step_rate': 140, 'start': 0.1, 'sources': []"));
    for (int milliseconds = 1; milliseconds <= 1000; milliseconds++) {
        wick_world_update(s.world, 0.001);
        assert_int_equal(200 - cells_of(&s).cells[0], milliseconds < 100 ? 0 : (milliseconds - 100) * 140 / 1000);
    }
    scene_end(&s);
}

TEST(speed_changes_live_and_keeps_its_fractions)
{
    scene s = step_counter(HEAT("'width': 1, 'height': 1, 'cooling': 0.5, 'sources': []"));
    for (int frame = 0; frame < 1001; frame++) {
        assert_true(wick_set_number(s.world, s.id, "a.step_rate", frame % 2 ? 0 : 20, NULL));
        wick_world_update(s.world, 0.01);
    }
    assert_int_equal(200 - cells_of(&s).cells[0], 50);
    scene_end(&s);
}

TEST(a_source_lights_its_share_of_cells)
{
    const double chances[] = {0.2, 0.001, 0.9};
    for (int i = 0; i < 3; i++) {
        // Only the top row is ever warm, and each step moves it out, so it holds a fifth of what was just lit.
        scene s = scene_of(HEAT("'width': 4000, 'height': 3, 'rise': 1, 'step_rate': 10, 'cooling': 0, 'wrap': true,"
                                "'sources': [{'edge': 'top', 'heat': 250}]"));
        assert_true(wick_set_number(s.world, s.id, "a.sources.0.chance", chances[i], NULL));
        double lit = 0;
        for (int step = 0; step < 2000; step++) {
            wick_world_update(s.world, 0.1);
            wick_heat_cells grid = cells_of(&s);
            for (int x = 0; x < grid.width; x++) {
                lit += grid.cells[x] >= 50;
            }
        }
        assert_near(lit / (2000 * 4000.0) / chances[i], 1, i == 1 ? 0.12 : 0.005);
        scene_end(&s);
    }
}

static double lean(double wind, double warp)
{
    double total = 0, moment = 0;
    wick_spawn_def def = wick_default_spawn_def();
    for (def.seed = 0; def.seed < 8; def.seed++) {
        scene s = scene_with(effect_from(HEAT(SMALL "'rise': 2, 'step_rate': 60, 'sources': []")), NULL, &def);
        assert_true(wick_set_number(s.world, s.id, "a.wind", wind, NULL) &&
                    wick_set_number(s.world, s.id, "a.warp", warp, NULL));
        assert_true(wick_paint(s.world, s.id, "a", (wick_brush){32, 44, 10, 1, true, 0, 0}, NULL));
        // The cooling map comes round in 512 steps.
        for (int step = 0; step < 512; step += 4) {
            wick_world_update(s.world, 4.0 / 60);
            balance now = weigh(&s);
            total += now.total;
            moment += now.x;
        }
        scene_end(&s);
    }
    return moment / total - 32;
}

TEST(fire_leans_only_with_the_wind)
{
    assert_near(lean(0, 0), 0, 0.5);
    assert_near(lean(0, 0.2), 0, 0.5);
    const double winds[] = {0.3, 0.8};
    for (int i = 0; i < 2; i++) {
        double right = lean(winds[i], 0), left = lean(-winds[i], 0);
        assert_true(right > 1);
        assert_near(left / right, -1, 0.1);
    }
}

TEST(wind_carries_heat_by_its_share_of_the_rise)
{
    const double winds[] = {0.25, -0.25, 1.7, -1};
    for (int i = 0; i < 4; i++) {
        scene s =
            scene_of(HEAT("'width': 200, 'height': 100, 'rise': 2, 'step_rate': 10, 'cooling': 0, 'sources': []"));
        assert_true(wick_set_number(s.world, s.id, "a.wind", winds[i], NULL));
        assert_true(wick_paint(s.world, s.id, "a", (wick_brush){100, 70, 12, 1, false, 0, 0}, NULL));
        wick_world_update(s.world, 1);
        balance sum = weigh(&s);
        assert_near(sum.y / sum.total, 50, 0.01);
        assert_near(sum.x / sum.total, 100 + 20 * winds[i], 0.2);
        scene_end(&s);
    }
}

TEST(heat_that_leaves_one_side_enters_the_other_only_if_they_join)
{
    for (int wrap = 0; wrap < 2; wrap++) {
        scene s = scene_of(HEAT(SMALL FROZEN "'wind': 3.5, 'sources': []"));
        assert_true(wick_set(s.world, s.id, "a.wrap", wick_flag(wrap), NULL));
        assert_true(wick_paint(s.world, s.id, "a", (wick_brush){50, 24, 6, 1, false, 0, 0}, NULL));
        wick_world_update(s.world, 1);
        balance sum = weigh(&s);
        assert_near(wrap ? sum.x / sum.total : sum.total, wrap ? 50 + 35 - 64 : 0, 0.2);
        scene_end(&s);
    }
}

TEST(flame_height_changes_live)
{
    scene s = scene_of(HEAT("'width': 200, 'height': 200, 'flame_height': 0.2"));
    wick_world_advance(s.world, 5);
    balance low = weigh(&s);
    assert_true(wick_set_number(s.world, s.id, "a.flame_height", 0.6, NULL));
    wick_world_advance(s.world, 5);
    balance high = weigh(&s);
    assert_true(200 - high.y / high.total > 1.7 * (200 - low.y / low.total));
    scene_end(&s);
}

TEST(a_particle_lights_the_cells_under_it)
{
    // The grid is 2 high with its foot at x = 1, so the particle is 12 cells right of the middle and 12 from the top.
    scene s = scene_of("{'wick': 1, 'layers': [{'type': 'heat', 'name': 'a', " SMALL FROZEN
                       "'size': 2, 'position': [1, 0, 0],"
                       "'sources': [{'on': 'b', 'chance': 1}]}, {'type': 'particles', 'name': 'b', " ONE
                       "'position': [1.5, 1.4, 0], 'speed': 1, 'size': 0.5, 'life': 0.15}]}");
    wick_world_update(s.world, 0.1);
    balance sum = weigh(&s);
    assert_near(sum.x / sum.total, 44, 0.01);
    assert_near(sum.y / sum.total, 12, 0.01);
    assert_near(sum.total / 255, M_PI * 6 * 6, 4);
    scene_end(&s);
}

TEST(paint_burns_until_it_is_erased_and_then_the_fire_finishes)
{
    scene s = scene_of(HEAT(SMALL "'sources': []"));
    assert_true(wick_paint(s.world, s.id, "a", (wick_brush){20, 30, 5, 1, true, 0, 0}, NULL));
    wick_world_advance(s.world, 10);
    assert_near(weigh(&s).x / weigh(&s).total, 20, 1.5);
    assert_false(wick_is_finished(s.world, s.id));
    assert_true(wick_paint(s.world, s.id, "a", (wick_brush){-1e30f, 1e30f, 3e38f, 0, true, 0, 0}, NULL));
    wick_world_advance(s.world, 10);
    assert_true(wick_is_finished(s.world, s.id));

    wick_error error;
    assert_false(wick_paint(s.world, s.id, "a", (wick_brush){NAN, 0, 1, 1, false, 0, 0}, NULL));
    assert_false(wick_paint(s.world, s.id, "b", (wick_brush){0}, &error));
    assert_contains(error.message, "no layer named \"b\"");
    scene_end(&s);
}

TEST(a_fire_that_is_stopped_or_over_burns_out)
{
    scene stopped = scene_of(HEAT(SMALL "'size': 1")), over = scene_of(HEAT(SMALL "'duration': 1"));
    scene *both[] = {&stopped, &over};
    for (int i = 0; i < 2; i++) {
        wick_world_update(both[i]->world, 1);
        wick_stop(stopped.world, stopped.id);
        assert_false(wick_is_finished(both[i]->world, both[i]->id));
        wick_world_advance(both[i]->world, 20);
        assert_true(wick_is_finished(both[i]->world, both[i]->id));
    }
    scene_end(&stopped);
    scene_end(&over);
}

TEST(smooth_drawing_blends_the_last_two_steps)
{
    scene s =
        step_counter(HEAT("'width': 1, 'height': 1, 'cooling': 40, 'step_rate': 1, 'smooth': true, 'sources': []"));
    wick_world_advance(s.world, 2.25);
    const wick_grid *grid = wick_view_draw(s.view, s.world, NULL)->batches->grid;
    assert_int_equal(grid->cells[0], 150);
    assert_true(grid->fills_target);
    wick_camera camera = wick_camera_rectangle(-1, -1, 2, 2);
    assert_false(wick_view_draw(s.view, s.world, &camera)->batches->grid->fills_target);
    scene_end(&s);
}

TEST(every_instruction_set_and_a_copy_have_the_same_future)
{
    uint64_t first = 0;
    wick_world_def def = wick_default_world_def();
    for (def.isa = WICK_ISA_BEST; def.isa < WICK_ISA_COUNT; def.isa++) {
        if (!wick_isa_supported(def.isa)) {
            continue;
        }
        scene s = scene_with(effect_from(BUSY), &def, NULL);
        assert_true(wick_paint(s.world, s.id, "a", (wick_brush){9, 9, 20, 0.7f, true, 0, 0}, NULL));
        wick_world_update(s.world, 0.507);
        if (def.isa != WICK_ISA_BEST) {
            wick_world *copy = wick_world_create(&def, NULL);
            assert_true(wick_world_copy(copy, s.world, NULL));
            wick_world_destroy(s.world);
            s.world = copy;
        }
        wick_world_update(s.world, 0.5);
        first = def.isa == WICK_ISA_BEST ? wick_world_hash(s.world) : first;
        assert_int_equal(wick_world_hash(s.world), first);
        scene_end(&s);
    }
}

TEST(a_steady_fire_allocates_nothing_and_survives_a_lack_of_memory)
{
    // Narrow, as making the maps is most of the work.
    const char *narrow = "{'wick': 1, 'layers': [{'type': 'heat', 'name': 'a', 'width': 3, 'height': 20, 'warp': 0.3,"
                         "'smooth': true, 'sources': [{'edge': 'bottom'}, {'on': 'b'}]}, {'type': 'particles', 'name': "
                         "'b', 'rate': 30}]}";
    assert_frugal((painted_layer){narrow, HEAT("'width': 4, 'height': 9, 'warp': 0.1"), "a.flame_height", 0.05});
}

TEST(joining_the_sides_holds_from_the_next_step)
{
    scene s = scene_of(HEAT("'width': 9, 'height': 1, " FROZEN "'sources': []"));
    assert_true(wick_paint(s.world, s.id, "a", (wick_brush){0.5f, 0.5f, 0, 1, false, 0, 0}, NULL));
    assert_true(wick_set(s.world, s.id, "a.wrap", wick_flag(true), NULL));
    wick_world_update(s.world, 0.1);
    assert_int_equal(cells_of(&s).cells[8], 255 / 5);
    scene_end(&s);
}

TEST(a_layer_added_later_keeps_the_instances_clock)
{
    // Added at 1 s, it neither makes up for the past nor starts early.
    const char *texts[] = {HEAT("'width': 1, 'height': 1, 'cooling': 1, 'step_rate': 10, 'start': 0.5, 'sources': []"),
                           HEAT("'width': 1, 'height': 1, 'cooling': 1, 'step_rate': 10, 'start': 1.5, 'sources': []")};
    for (int i = 0; i < 2; i++) {
        scene s = scene_of(LAYER("'rate': 1"));
        wick_world_update(s.world, 1);
        wick_effect *effect = effect_from(texts[i]);
        assert_true(wick_replace(s.world, s.id, effect, NULL));
        assert_true(wick_paint(s.world, s.id, "a", (wick_brush){.strength = 1}, NULL));
        wick_world_update(s.world, 1);
        assert_int_equal(255 - cells_of(&s).cells[0], i == 0 ? 10 : 5);
        wick_effect_destroy(effect);
        scene_end(&s);
    }
}

TEST(a_quad_stands_on_its_emitter_in_the_hosts_space)
{
    wick_world_def def = wick_default_world_def();
    def.space = (wick_space){WICK_AXIS_Z, true, 100};
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.position = (wick_vec3){1000, 20, 30};
    scene s = scene_with(effect_from(HEAT(SMALL "'size': 3, 'position': [1, 2, 0]")), &def, &spawn);
    wick_world_update(s.world, 0.1);
    wick_move(s.world, s.id, (wick_vec3){1500, 20, 30});
    wick_world_update(s.world, 0.1);
    const wick_grid *grid = wick_view_draw(s.view, s.world, NULL)->batches->grid;
    assert_vec3_near(grid->corner, 1500 + 100 - 200, 20, 30 + 200 + 300, 0.01);
    assert_vec3_near(grid->across, 400, 0, 0, 0.01);
    assert_vec3_near(grid->down, 0, 0, -300, 0.01);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_burns_at_one_pace_on_every_display),
        cmocka_unit_test(the_steps_are_the_floor_of_time_times_rate),
        cmocka_unit_test(speed_changes_live_and_keeps_its_fractions),
        cmocka_unit_test(a_source_lights_its_share_of_cells),
        cmocka_unit_test(fire_leans_only_with_the_wind),
        cmocka_unit_test(wind_carries_heat_by_its_share_of_the_rise),
        cmocka_unit_test(heat_that_leaves_one_side_enters_the_other_only_if_they_join),
        cmocka_unit_test(flame_height_changes_live),
        cmocka_unit_test(a_particle_lights_the_cells_under_it),
        cmocka_unit_test(paint_burns_until_it_is_erased_and_then_the_fire_finishes),
        cmocka_unit_test(a_fire_that_is_stopped_or_over_burns_out),
        cmocka_unit_test(smooth_drawing_blends_the_last_two_steps),
        cmocka_unit_test(every_instruction_set_and_a_copy_have_the_same_future),
        cmocka_unit_test(a_steady_fire_allocates_nothing_and_survives_a_lack_of_memory),
        cmocka_unit_test(joining_the_sides_holds_from_the_next_step),
        cmocka_unit_test(a_layer_added_later_keeps_the_instances_clock),
        cmocka_unit_test(a_quad_stands_on_its_emitter_in_the_hosts_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
