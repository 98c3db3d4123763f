// Plain triangles, painted as a host would paint them, against the CPU renderer.
#include "flat_painter.h"
#include "support/allocator.h"
#include "support/puff.h"
#include "support/races.h"

enum {
    SIDE = 160,
    BYTES = 4 * SIDE * SIDE
};

static const wick_flat_target black = {SIDE, SIDE, {0}}, sky = {SIDE, SIDE, {150, 180, 220}};

typedef struct stage {
    scene scene;
    const wick_draw_list *list;
} stage;

static stage stage_with(wick_effect *effect)
{
    stage made = {.scene.world = wick_world_create(NULL, NULL), .scene.view = wick_view_create(NULL, NULL)};
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 3}, (wick_vec3){0, 0, 0}, 40);
    wick_effect_camera(effect, made.scene.world, &camera);
    assert_true(wick_spawn(made.scene.world, effect, NULL, NULL));
    wick_effect_destroy(effect);
    wick_world_advance(made.scene.world, 0.5);
    made.list = wick_view_draw(made.scene.view, made.scene.world, &camera);
    return made;
}

static uint8_t *paint_list(const wick_draw_list *list, const wick_flat_target *target, const wick_flat_def *def)
{
    wick_flat *flat = wick_flat_create(def, NULL);
    uint8_t *pixels = paint_frame(wick_flat_draw(flat, list, target, NULL), target);
    wick_flat_destroy(flat);
    return pixels;
}

// Also checks that drawing nothing would be far worse.
static void assert_agrees(const char *name, const wick_draw_list *list, const wick_flat_target *target,
                          const wick_flat_def *def, double decibels)
{
    const int bytes = 4 * target->width * target->height;
    uint8_t *painted = paint_list(list, target, def), *expected = malloc((size_t)bytes);
    assert_non_null(expected);
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_surface surface = {.pixels = expected, .width = target->width, .height = target->height};
    memcpy(surface.background, target->background, 3);
    assert_true(wick_raster_draw(raster, list, &surface, NULL));
    double error = 0, signal = 0;
    for (int i = 0; i < bytes; i++) {
        error += (painted[i] - expected[i]) * (painted[i] - expected[i]);
        const int light = i % 4 < 3 ? expected[i] - target->background[i % 4] : 0;
        signal += light * light;
    }
    double psnr = 10 * log10(255.0 * 255 * 0.75 * bytes / error);
    print_message("%s: %.1f dB, and %.1f dB above a blank picture\n", name, psnr, 10 * log10(signal / error));
    assert_true(psnr >= decibels);
    assert_true(signal > 8 * error);
    wick_raster_destroy(raster);
    free(painted);
    free(expected);
}

TEST(built_in_effects_look_as_on_the_cpu)
{
    static const struct {
        const char *name;
        double decibels;
    } effects[] = {{"torch", 40}, {"campfire", 35}, {"candle", 31}, {"classic", 26}, {"explosion", 24},
                   {"smoke", 25}, {"fountain", 21}, {"portal", 20}, {"wall", 32},    {"ripples", 35}};
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++) {
        stage shown = stage_with(built_in(effects[i].name));
        assert_agrees(effects[i].name, shown.list, &black, NULL, effects[i].decibels);
        scene_end(&shown.scene);
    }
}

TEST(each_kind_of_sprite_looks_as_on_the_cpu)
{
#define SPRITE(keys) LAYER(ONE "'life': 9, 'speed': 0, 'size': 1.5, 'color': '#ff8030', " keys)
    static const char *const kinds[] = {
        SPRITE("'blend': 'add'"),
        SPRITE("'texture': 'tongue', 'rotation': 70"),
        SPRITE("'texture': 'square', 'blend': 'alpha', 'rotation': 20"),
        SPRITE("'texture': 'square', 'blend': 'multiply'"),
        SPRITE("'texture': 'tongue', 'height': 0.5, 'rotation': 30"),
        SPRITE("'texture': 'square', 'blend': 'alpha', 'height': 0.5, 'facing': 'fixed', 'normal': [0.3, 0.2, 1]"),
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        stage shown = stage_with(effect_from(kinds[i]));
        assert_agrees("sprite", shown.list,
                      &(wick_flat_target){SIDE, SIDE, {i == 3 ? 200 : 0, i == 3 ? 180 : 0, i == 3 ? 160 : 0}}, NULL,
                      27);
        scene_end(&shown.scene);
    }
}

TEST(a_list_that_blends_srgb_values_needs_no_making_up)
{
#define CROWD "'rate': 90, 'life': 2, 'speed': 1.5, 'spread': 180, 'size': 0.6, 'color': '#ff8030', 'alpha': 0.6, "
    static const char *const kinds[] = {
        LAYER(CROWD "'height': 0.2, 'rotation': {'min': 0, 'max': 360}"),
        LAYER(CROWD "'textures': ['square', 'puff', 'puff_4x4'], 'blend': 'alpha'"),
        LAYERS(CROWD "'texture': 'puff'", CROWD "'texture': 'disc', 'blend': 'multiply'"),
    };
    const wick_flat_target target = {SIDE, SIDE, {30, 60, 120}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        stage shown = stage_with(as_in_2d(kinds[i]));
        assert_agrees("srgb", shown.list, &target, NULL, 36);
        wick_draw_list list = *shown.list;
        list.post = (wick_post){1, 0.07f, WICK_TONEMAP_EXPONENTIAL, WICK_BLENDING_SRGB};
        assert_agrees("srgb with post", &list, &target, NULL, 22);
        scene_end(&shown.scene);
    }
}

// In a 2D game's space, with the orders 1, 0, 1, 0 and so on.
static stage crowd(int count)
{
    wick_world_def world = wick_default_world_def();
    world.space = (wick_space){.up = WICK_AXIS_NEGATIVE_Y, .units_per_meter = 120};
    stage made = {.scene.world = wick_world_create(&world, NULL), .scene.view = wick_view_create(NULL, NULL)};
    wick_effect *torch = built_in("torch");
    for (int i = 0; i < count; i++) {
        wick_spawn_def def = wick_default_spawn_def();
        def.position = (wick_vec3){(float)(SIDE * i) / (float)(count - 1), 90, 0};
        def.order = 1 - i % 2;
        def.user = 100 + (uint64_t)i;
        assert_true(wick_spawn(made.scene.world, torch, &def, NULL));
    }
    wick_effect_destroy(torch);
    wick_world_advance(made.scene.world, 0.2);
    wick_camera camera = wick_camera_rectangle(0, 0, SIDE, SIDE);
    made.list = wick_view_draw(made.scene.view, made.scene.world, &camera);
    return made;
}

TEST(small_torches_look_as_on_the_cpu_over_a_background)
{
    stage shown = crowd(6);
    assert_agrees("torches", shown.list, &black, NULL, 38);
    assert_agrees("torches on gray", shown.list, &(wick_flat_target){SIDE, SIDE, {70, 80, 100}}, NULL, 36);
    assert_agrees("torches on a sky", shown.list, &sky, NULL, 38);
    scene_end(&shown.scene);
}

// Of the pixels that are bright orange on black, the share that are still redder than blue by half.
static double share_still_orange(const wick_draw_list *list, const wick_flat_target *target)
{
    uint8_t *dark = paint_list(list, &black, NULL), *bright = paint_list(list, target, NULL);
    int orange = 0, still = 0;
    for (int i = 0; i < BYTES; i += 4) {
        if (dark[i] > 200 && dark[i + 2] < 80) {
            orange++;
            still += 2 * bright[i] > 3 * bright[i + 2];
        }
    }
    assert_true(orange > 30);
    free(dark);
    free(bright);
    return (double)still / orange;
}

TEST(fire_stays_orange_on_a_sky)
{
    static const char *const effects[] = {"torch", "classic", "fluid-torch"};
    for (size_t i = 0; i < WICK_COUNT_OF(effects); i++) {
        stage shown = stage_with(built_in(effects[i]));
        assert_true(share_still_orange(shown.list, &sky) > 0.9);
        scene_end(&shown.scene);
    }
    stage grid = stage_with(effect_from("{'wick': 1, 'layers': [{'type': 'heat', 'width': 40, 'height': 40}]}"));
    assert_true(share_still_orange(grid.list, &sky) > 0.9);
    scene_end(&grid.scene);
}

TEST(fire_that_is_drawn_for_a_sky_looks_right_on_a_dark_wall)
{
    static const char *const effects[] = {"torch", "classic"};
    wick_flat *flat = wick_flat_create(NULL, NULL);
    for (size_t i = 0; i < WICK_COUNT_OF(effects); i++) {
        stage shown = stage_with(built_in(effects[i]));
        wick_draw_list list = *shown.list;
        list.post.bloom = 0;
        uint8_t *by_night = paint_list(&list, &black, NULL);
        uint8_t *by_day = paint_frame(wick_flat_draw(flat, &list, &sky, NULL), &black);
        for (int at = 0; at < BYTES; at++) {
            assert_near(by_day[at], by_night[at], 3);
        }
        free(by_night);
        free(by_day);
        scene_end(&shown.scene);
    }
    wick_flat_destroy(flat);
}

TEST(a_lower_resolution_is_only_softer)
{
    stage shown = stage_with(built_in("torch"));
    wick_flat_def def = wick_default_flat_def();
    def.resolution = 0.6f;
    assert_agrees("soft torch", shown.list, &(wick_flat_target){320, 320, {0}}, &def, 33);
    scene_end(&shown.scene);
}

// A flame and a sprite, half behind a gray block.
static stage behind_a_block(void)
{
    return stage_with(
        effect_from("{'wick': 1, 'ambient': 0.3, "
                    "'scene': [{'mesh': 'cube', 'position': [-0.5, 0.3, 0.8], 'scale': [1, 1.5, 0.1]}], 'layers': ["
                    "{'type': 'particles', 'name': 'a', 'rate': 3000, 'speed': 1, 'size': 0.2, 'blend': 'flame', "
                    "'shape': {'type': 'disc', 'radius': 0.5}}, "
                    "{'type': 'particles', 'name': 'b', " ONE
                    "'life': 9, 'speed': 0, 'size': 0.6, 'position': [-0.6, -0.3, 0]}]}"));
}

TEST(solids_show_and_hide_what_is_behind_them)
{
    stage shown = behind_a_block();
    assert_int_equal(shown.list->solid_count, 1);
    assert_agrees("solid", shown.list, &black, NULL, 36);
    scene_end(&shown.scene);
}

static bool lend_handle(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)user, (void)error;
    asset->handle = 7;
    return true;
}

TEST(veils_keep_to_their_order_and_need_daylight_and_pixels)
{
    stage shown = behind_a_block();
    wick_draw_list list = *shown.list;
    wick_solid earlier = list.solids[0];
    earlier.order = -1;
    list.solids = &earlier;
    wick_flat *flat = wick_flat_create(NULL, NULL);
    const wick_flat_frame *frame = wick_flat_draw(flat, &list, &sky, NULL);
    assert_int_equal(frame->runs[0].order, -1);
    assert_int_equal(frame->runs[1].blend, WICK_FLAT_MULTIPLY);
    frame = wick_flat_draw(flat, &list, &(wick_flat_target){SIDE, SIDE, {30, 40, 48}}, NULL);
    for (size_t i = 0; i < frame->run_count; i++) {
        assert_int_not_equal(frame->runs[i].blend, WICK_FLAT_MULTIPLY);
    }
    scene_end(&shown.scene);

    const char *text =
        "{\"layers\": [{\"type\": \"particles\", \"bursts\": [{\"count\": 1}], \"texture\": \"a.png\"}]}";
    shown =
        stage_with(wick_effect_load_memory(text, strlen(text), &(wick_load_def){.assets.texture = lend_handle}, NULL));
    frame = wick_flat_draw(flat, shown.list, &sky, NULL);
    assert_int_equal(frame->runs[0].blend, WICK_FLAT_ADD);
    // With no veil, white light can add no more than the sky's red leaves room for.
    assert_between(frame->runs[0].vertices->color[3], 1, 255 - sky.background[0]);
    scene_end(&shown.scene);
    wick_flat_destroy(flat);
}

TEST(a_solid_hides_ribbons_and_sprites_on_a_plane)
{
#define BLOCKED(keys)                                                                                                  \
    "{'wick': 1, 'post': {'bloom': 0, 'tonemap': 'none'}, 'scene': [{'mesh': 'cube', 'position': [0, 0.3, 1], "        \
    "'scale': 0.8}], "                                                                                                 \
    "'layers': [{'type': 'particles', 'life': 9, 'size': 0.3, " keys "}]}"
    const char *const kinds[] = {
        BLOCKED("'draw': 'ribbon', 'texture': 'square', 'rate': 40, 'speed': 0.6, 'position': [0, -0.2, 0]"),
        BLOCKED(ONE "'speed': 0, 'facing': 'fixed', 'normal': [0, 0, 1]"),
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        stage shown = stage_with(effect_from(kinds[i]));
        wick_draw_list list = *shown.list;
        wick_flat *flat = wick_flat_create(NULL, NULL);
        for (list.solid_count = 0; list.solid_count < 2; list.solid_count++) {
            // Either way there is one run: the light, or else the solid.
            const wick_flat_frame *frame = wick_flat_draw(flat, &list, &black, NULL);
            assert_int_equal(frame->run_count, 1);
            assert_int_equal(frame->runs->blend, list.solid_count ? WICK_FLAT_ALPHA : WICK_FLAT_ADD);
        }
        wick_flat_destroy(flat);
        scene_end(&shown.scene);
    }
}

TEST(a_grid_by_itself_fills_the_target)
{
    scene s = scene_of("{'wick': 1, 'layers': [{'type': 'heat', 'width': 20, 'height': 20}]}");
    wick_world_advance(s.world, 1);
    assert_agrees("grid", scene_draw(&s, NULL), &(wick_flat_target){40, 40, {0, 30, 60}}, NULL, 45);
    scene_end(&s);
}

TEST(a_volume_shines_and_covers_as_on_the_cpu)
{
    puff *gas = puff_create();
    gas->list.batch_count = 1;
    gas->list.sprite_count = 0;
    assert_agrees("volume", &gas->list, &black, NULL, 36);
    assert_agrees("volume on a sky", &gas->list, &sky, NULL, 36);
    puff_fill(gas, 1);
    assert_agrees("flat volume", &gas->list, &sky, NULL, 36);
    puff_destroy(gas);
}

static void assert_runs_in_order(const wick_flat_target *target)
{
    stage shown = crowd(6);
    wick_flat *flat = wick_flat_create(NULL, NULL);
    const wick_flat_frame *frame = wick_flat_draw(flat, shown.list, target, NULL);
    assert_non_null(frame);
    unsigned users = 0;
    for (size_t i = 0; i + 1 < frame->run_count; i++) {
        const wick_flat_run *run = &frame->runs[i];
        assert_true(run->order <= run[1].order);
        assert_int_equal(run->order, 1 - run->user % 2);
        users |= 1U << (run->user - 100);
    }
    assert_int_equal(users, 63);
    assert_int_equal(frame->runs[frame->run_count - 1].order, INT32_MAX);

    const size_t count = frame->image_count;
    const uint64_t atlas = frame->images[0].version, sheet = frame->images[1].version;
    frame = wick_flat_draw(flat, shown.list, target, NULL);
    assert_int_equal(frame->image_count, count);
    assert_int_not_equal(frame->images[0].version, atlas);
    assert_int_equal(frame->images[1].version, sheet);
    wick_flat_destroy(flat);
    scene_end(&shown.scene);
}

TEST(runs_keep_orders_and_users_and_only_the_atlas_changes)
{
    assert_runs_in_order(&black);
    assert_runs_in_order(&sky);
}

TEST(long_batches_are_cut_into_runs)
{
    stage shown = stage_with(effect_from(
        LAYER("'bursts': [{'time': 0, 'count': 20000}], 'life': 9, 'speed': 0, 'size': 0.1, 'blend': 'alpha'")));
    wick_flat *flat = wick_flat_create(NULL, NULL);
    const wick_flat_frame *frame = wick_flat_draw(flat, shown.list, &black, NULL);
    assert_non_null(frame);
    assert_int_equal(frame->runs[0].vertex_count, WICK_MAX_FLAT_VERTICES);
    assert_int_equal(frame->runs[0].indices[frame->runs[0].index_count - 1], WICK_MAX_FLAT_VERTICES - 1);
    assert_int_equal(frame->runs[1].vertex_count, 4 * 20000 - WICK_MAX_FLAT_VERTICES);
    wick_flat_destroy(flat);
    scene_end(&shown.scene);
}

TEST(what_overflows_the_atlas_is_drawn_more_coarsely)
{
    stage shown = stage_with(built_in("torch"));
    wick_flat_def def = wick_default_flat_def();
    def.max_image_size = 256;
    const wick_flat_target large = {300, 600, {0}};
    assert_agrees("coarse torch", shown.list, &large, &def, 31);
    wick_flat *flat = wick_flat_create(&def, NULL);
    const wick_flat_frame *frame = wick_flat_draw(flat, shown.list, &large, NULL);
    for (size_t i = 0; i < frame->image_count; i++) {
        assert_true(frame->images[i].width <= 256 && frame->images[i].height <= 256);
    }
    assert_non_null(wick_flat_draw(flat, shown.list, &(wick_flat_target){1, 1, {0}}, NULL));
    assert_non_null(wick_flat_draw(flat, shown.list, &(wick_flat_target){16384, 3, {0}}, NULL));
    wick_flat_destroy(flat);
    scene_end(&shown.scene);
}

static void assert_same_everywhere(const wick_draw_list *list, const wick_flat_target *target)
{
    wick_flat_def def = wick_default_flat_def();
    def.isa = WICK_ISA_SCALAR;
    uint8_t *expected = paint_list(list, target, &def);
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    def.tasks = wick_thread_pool_tasks(pool);
    for (def.isa = WICK_ISA_SCALAR; def.isa < WICK_ISA_COUNT; def.isa++) {
        if (wick_isa_supported(def.isa)) {
            uint8_t *pixels = paint_list(list, target, &def);
            assert_memory_equal(pixels, expected, BYTES);
            free(pixels);
        }
    }
    wick_thread_pool_destroy(pool);
    free(expected);
}

TEST(every_instruction_set_and_thread_count_agrees)
{
    stage shown = stage_with(built_in("campfire"));
    assert_same_everywhere(shown.list, &black);
    assert_same_everywhere(shown.list, &sky);
    scene_end(&shown.scene);
    puff *gas = puff_create();
    assert_same_everywhere(&gas->list, &black);
    assert_same_everywhere(&gas->list, &sky);
    puff_destroy(gas);
}

TEST(a_steady_effect_allocates_nothing)
{
    stage shown = crowd(3);
    allocation_counter counter = {0};
    wick_flat_def def = wick_default_flat_def();
    def.allocator = counting_allocator(&counter);
    wick_flat *flat = wick_flat_create(&def, NULL);
    wick_camera camera = wick_camera_rectangle(0, 0, SIDE, SIDE);
    for (int frame = 0; frame < 100; frame++) {
        counter.calls = frame == 15 ? 0 : counter.calls;
        wick_world_update(shown.scene.world, 1.0 / 30);
        assert_non_null(
            wick_flat_draw(flat, wick_view_draw(shown.scene.view, shown.scene.world, &camera), &black, NULL));
    }
    assert_int_equal(counter.calls, 0);
    wick_flat_destroy(flat);
    scene_end(&shown.scene);
}

TEST(bad_input_is_named)
{
    wick_error error;
    assert_null(wick_flat_create(&(wick_flat_def){0}, &error));
    assert_contains(error.message, "max_image_size is 0");
    assert_null(wick_flat_create(&(wick_flat_def){.max_image_size = 256, .resolution = NAN}, &error));
    assert_contains(error.message, "resolution is");
    wick_flat *flat = wick_flat_create(NULL, NULL);
    const wick_draw_list empty = {0};
    assert_null(wick_flat_draw(flat, NULL, &black, &error));
    assert_contains(error.message, "list is NULL");
    assert_null(wick_flat_draw(flat, &empty, NULL, &error));
    assert_contains(error.message, "target is NULL");
    assert_null(wick_flat_draw(flat, &empty, &(wick_flat_target){0, 5, {0}}, &error));
    assert_contains(error.message, "0x5");
    assert_int_equal(wick_flat_draw(flat, &empty, &black, &error)->run_count, 0);
    wick_flat_destroy(flat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_effects_look_as_on_the_cpu),
        cmocka_unit_test(each_kind_of_sprite_looks_as_on_the_cpu),
        cmocka_unit_test(a_list_that_blends_srgb_values_needs_no_making_up),
        cmocka_unit_test(small_torches_look_as_on_the_cpu_over_a_background),
        cmocka_unit_test(fire_stays_orange_on_a_sky),
        cmocka_unit_test(veils_keep_to_their_order_and_need_daylight_and_pixels),
        cmocka_unit_test(fire_that_is_drawn_for_a_sky_looks_right_on_a_dark_wall),
        cmocka_unit_test(a_lower_resolution_is_only_softer),
        cmocka_unit_test(solids_show_and_hide_what_is_behind_them),
        cmocka_unit_test(a_solid_hides_ribbons_and_sprites_on_a_plane),
        cmocka_unit_test(a_grid_by_itself_fills_the_target),
        cmocka_unit_test(a_volume_shines_and_covers_as_on_the_cpu),
        cmocka_unit_test(runs_keep_orders_and_users_and_only_the_atlas_changes),
        cmocka_unit_test(long_batches_are_cut_into_runs),
        cmocka_unit_test(what_overflows_the_atlas_is_drawn_more_coarsely),
        cmocka_unit_test(every_instruction_set_and_thread_count_agrees),
        cmocka_unit_test(a_steady_effect_allocates_nothing),
        cmocka_unit_test(bad_input_is_named),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
