#include "draw/volume_light.h"
#include "fluid/fluids.h"
#include "support/lists.h"
#include "support/races.h"

#define SIDE 48

static const wick_volume *volume_of(scene *s)
{
    const wick_draw_list *list = scene_draw(s, NULL);
    assert_int_equal(list->batch_count, 1);
    assert_int_equal(list->batches[0].type, WICK_BATCH_VOLUME);
    return list->batches[0].volume;
}

static float channel_at(const wick_volume *volume, int x, int y, int z, int channel)
{
    return wick_vf_from_half(volume->cells[4 * ((z * volume->height + y) * volume->width + x) + channel]);
}

// The total, and the height of its center.
static cloud density_of(const wick_volume *volume)
{
    double total = 0, moment = 0;
    for (int i = 0; i < volume->width * volume->height * volume->depth; i++) {
        const int y = i / volume->width % volume->height;
        const double density = wick_vf_from_half(volume->cells[4 * i + WICK_VOLUME_DENSITY]);
        total += density;
        moment += density * (volume->corner.y + (y + 0.5) * volume->axes[1].y);
    }
    return (cloud){.total = total, .center.y = (float)(moment / total)};
}

static void empty_air_adds_no_batch(void **state)
{
    (void)state;
    scene s = scene_at(FLUID(DEEP "'sources': []"), 0.1);
    assert_int_equal(scene_draw(&s, NULL)->batch_count, 0);
    scene_end(&s);
}

static void a_volume_holds_all_the_smoke_in_a_cropped_box(void **state)
{
    (void)state;
    scene s = scene_at(FLUID("'resolution': [24, 24, 24], " INERT PUFF ", 'look': {'smoke_density': 12}"), 0.1);
    const wick_volume *volume = volume_of(&s);
    assert_true(volume->width < 24 && volume->height < 24 && volume->depth < 24);
    assert_near(density_of(volume).total / smoke_of(&s).total, 12.0 / 24, 0.001);
    assert_near(density_of(volume).center.y, 0.5, 0.001);
    scene_end(&s);
}

static void sunlight_falls_off_through_the_smoke_above(void **state)
{
    (void)state;
    scene s = scene_at(FLUID(DEEP INERT PUFF ", 'look': {'sun': [0, 1, 0], 'shadow': 2}"), 0.1);
    const wick_volume *volume = volume_of(&s);
    const int x = volume->width / 2, z = volume->depth / 2;
    double above = 0;
    for (int y = volume->height - 1; y >= 0; y--) {
        const double density = channel_at(volume, x, y, z, WICK_VOLUME_DENSITY);
        assert_near(channel_at(volume, x, y, z, WICK_VOLUME_SUNLIGHT), exp(-2 * (above + density / 2)), 0.002);
        above += density;
    }
    assert_true(above > 1);
    scene_end(&s);
}

static void gas_that_fills_the_grid_fades_before_its_sides(void **state)
{
    (void)state;
    scene s = scene_at(FLUID(FLAT INERT "'sources': [{'shape': {'type': 'sphere', 'radius': 2}, " SMOKY "}]"), 0.1);
    const wick_volume *volume = volume_of(&s);
    assert_near(channel_at(volume, 16, 16, 0, WICK_VOLUME_DENSITY), 1, 0.01);
    assert_true(channel_at(volume, 1, 16, 0, WICK_VOLUME_DENSITY) < 0.02f);
    assert_true(channel_at(volume, 30, 16, 0, WICK_VOLUME_DENSITY) < 0.02f);
    assert_true(channel_at(volume, 16, 30, 0, WICK_VOLUME_DENSITY) < 0.02f);
    scene_end(&s);
}

static void gas_moves_evenly_between_ticks(void **state)
{
    (void)state;
    scene s = scene_at(
        "{'wick': 1, 'tick_rate': 10, 'layers': [" FLUID_LAYER(
            FLAT "'updraft': 0.4, 'damping': 1000, 'smoke_fade': 0, 'vorticity': 0, 'look': {'margin': 0}, " PUFF) "]}",
        0.3);
    float height = density_of(volume_of(&s)).center.y;
    for (int frame = 0; frame < 8; frame++) {
        wick_world_advance(s.world, 0.025);
        const float next = density_of(volume_of(&s)).center.y;
        assert_near(next - height, 0.4 * 0.025, 0.002);
        height = next;
    }
    scene_end(&s);
}

static void render(const char *text, wick_isa isa, double seconds, uint8_t *pixels)
{
    wick_world_def def = wick_default_world_def();
    def.isa = isa;
    scene s = scene_with(effect_from(text), &def, NULL);
    wick_world_advance(s.world, seconds);
    const wick_camera camera = wick_camera_perspective((wick_vec3){1, 0.6f, 1}, (wick_vec3){0, 0.3f, 0}, 30);
    scene_render(&s, &camera, SIDE, pixels);
    scene_end(&s);
}

static void light_comes_from_the_palette(void **state)
{
    (void)state;
    static uint8_t pixels[SIDE * SIDE][4];
    render(FLUID(DEEP "'palette': 'gas'"), WICK_ISA_BEST, 0.2, pixels[0]);
    int red = 0, blue = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        red += pixels[i][0];
        blue += pixels[i][2];
    }
    assert_true(blue > 10000 && blue > 2 * red);
}

static void pictures_between_ticks_are_the_same_everywhere(void **state)
{
    (void)state;
    static uint8_t expected[4 * SIDE * SIDE], pixels[sizeof expected];
    const char *const texts[] = {FLUID("'resolution': [19, 16, 11], 'look': {'margin': 0, 'sunlight': 1}"),
                                 FLUID(FLAT "'stir': 9")};
    for (size_t i = 0; i < WICK_COUNT_OF(texts); i++) {
        render(texts[i], WICK_ISA_SCALAR, 0.203, expected);
        for (int isa = WICK_ISA_SSE2; isa < WICK_ISA_COUNT; isa++) {
            if (wick_isa_supported((wick_isa)isa)) {
                render(texts[i], (wick_isa)isa, 0.203, pixels);
                assert_memory_equal(pixels, expected, sizeof pixels);
            }
        }
    }
}

static void threads_share_a_large_volume_and_change_nothing(void **state)
{
    (void)state;
    scene s = scene_of(FLUID("'resolution': [36, 36, 36], 'sources': [{'shape': {'type': 'sphere', 'radius': 0.4}, "
                             "'position': [0, 0.5, 0], 'smoke': 1}]"));
    wick_world_advance(s.world, 0.053);
    wick_thread_pool *pool = wick_thread_pool_create(5, NULL, NULL);
    wick_view_def def = wick_default_view_def();
    def.tasks = wick_thread_pool_tasks(pool);
    wick_view *view = wick_view_create(&def, NULL);
    const wick_volume *alone = volume_of(&s), *shared = wick_view_draw(view, s.world, NULL)->batches[0].volume;
    const size_t cells = (size_t)alone->width * alone->height * alone->depth;
    assert_true(cells > 30000);
    assert_memory_equal(shared->cells, alone->cells, 4 * cells * sizeof *alone->cells);
    wick_view_destroy(view);
    wick_thread_pool_destroy(pool);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_air_adds_no_batch),
        cmocka_unit_test(a_volume_holds_all_the_smoke_in_a_cropped_box),
        cmocka_unit_test(sunlight_falls_off_through_the_smoke_above),
        cmocka_unit_test(gas_that_fills_the_grid_fades_before_its_sides),
        cmocka_unit_test(gas_moves_evenly_between_ticks),
        cmocka_unit_test(light_comes_from_the_palette),
        cmocka_unit_test(pictures_between_ticks_are_the_same_everywhere),
        cmocka_unit_test(threads_share_a_large_volume_and_change_nothing),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
