// Each thing that a draw list can hold, in each output, against the CPU renderer.
#include "gl/outputs.h"
#include "gl/side_by_side.h"

#define CLOUD                                                                                                          \
    "'bursts': [{'time': 0, 'count': 60}], 'life': 2, 'shape': {'type': 'box', 'size': [2, 1.5, 2]}, 'speed': 1, "     \
    "'color': '#ff9040', "
#define CROWD "'bursts': [{'time': 0, 'count': 1200}], 'life': 2, 'shape': {'type': 'box', 'size': [2, 1.5, 2]}, "
#define SPUN "'rotation': {'min': 0, 'max': 360}, "
#define SIZES "'size': {'min': 0.01, 'max': 0.5}, "
#define HEIGHTS "'height': {'min': 0.01, 'max': 0.7}, "
#define SET "'textures': ['square', 'puff', 'puff_4x4'], "

static const char *const effects[] = {
    LAYER(CLOUD SIZES "'texture': 'soft'"),
    LAYER(CLOUD "'size': {'min': 0.01, 'max': 0.1}, 'intensity': 3"),
    LAYER(CLOUD "'texture': 'point'"),
    LAYER(CROWD "'size': {'min': 0.01, 'max': 0.15}"),
    LAYER(CROWD "'size': 2.5, 'intensity': 0.02"),
    LAYER(CLOUD "'size': 0.03, 'stretch': 0.3, 'intensity': 3"),
    LAYER(CLOUD SIZES SPUN "'texture': 'square', 'blend': 'alpha'"),
    LAYER(CLOUD SIZES "'texture': 'puff_4x4', 'blend': 'alpha', 'flipbook': {'columns': 4, 'rows': 4, 'blend': true}"),
    LAYER(CLOUD SIZES SPUN "'texture': 'star', 'facing': 'fixed', 'normal': [0.3, 1, 0.3]"),
    LAYER(CLOUD SIZES "'facing': 'fixed', 'blend': 'alpha'"),
    LAYER("'rate': 30, 'life': 2, 'speed': 2, 'size': 0.2, 'draw': 'ribbon'"),
    LAYER("'rate': 30, 'life': 2, 'speed': 2, 'size': 0.3, 'draw': 'ribbon', 'texture': 'billow'"),
    LAYERS(CLOUD "'size': 0.6", CLOUD "'size': 0.5, 'texture': 'disc', 'blend': 'multiply'"),
    LAYERS(CLOUD "'size': 0.5, 'texture': 'smoke', 'blend': 'alpha'", CLOUD "'size': 0.4, 'blend': 'screen'"),
    LAYER(CLOUD SIZES SPUN HEIGHTS "'intensity': 1"),
    LAYER(CLOUD SIZES HEIGHTS "'stretch': 0.2, 'texture': 'puff', 'blend': 'alpha'"),
    LAYER(CLOUD SIZES SPUN HEIGHTS SET "'blend': 'alpha'"),
    LAYER(CLOUD SIZES SPUN HEIGHTS SET "'facing': 'fixed', 'normal': [0.3, 1, 0.9]"),
    LAYERS(CLOUD "'size': 0.8, 'texture': 'disc'",
           CLOUD "'size': 0.5, 'texture': 'disc', 'blend': 'alpha', 'alpha': 0.5"),
};

static wick_camera looking_from(float distance)
{
    return wick_camera_perspective((wick_vec3){0.2f * distance, 0.3f * distance, distance}, (wick_vec3){0, 0.3f, 0},
                                   40);
}

TEST(sprites_and_ribbons_agree)
{
    const wick_camera camera = looking_from(4);
    stage *s = stage_of(state);
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++) {
        scene world = scene_at(effects[i], 0.5);
        assert_agrees(s, scene_draw(&world, &camera), 40, effects[i]);
        scene_end(&world);
    }
}

TEST(lists_that_blend_srgb_values_agree)
{
    const wick_camera camera = looking_from(4);
    stage *s = stage_of(state);
    // The sprites' shaders are the same. What changes is the textures, the blends and the outputs.
    static const int chosen[] = {0, 4, 7, 11, 12, 13, 16, 18};
    for (size_t i = 0; i < WICK_COUNT_OF(chosen); i++) {
        const char *effect = effects[chosen[i]];
        scene world = scene_with(as_in_2d(effect), NULL, NULL);
        wick_world_advance(world.world, 0.5);
        wick_draw_list list = *scene_draw(&world, &camera);
        // OpenGL rounds to bytes after each sprite, which shows where hundreds of faint ones overlap.
        const double least = list.sprite_count > 1000 ? 33 : 40;
        assert_agrees(s, &list, least, effect);
        list.post = (wick_post){1.5f, 0.2f, WICK_TONEMAP_EXPONENTIAL, WICK_BLENDING_SRGB};
        assert_agrees(s, &list, least, effect);
        scene_end(&world);
    }
}

// One draw call has them all, until it runs out of textures, so its shader has every part.
TEST(everything_at_once_agrees)
{
    static const char *const names[] = {"smoke", "wisp", "ember", "disc", "square", "star", "ring", "flare", "drop"};
    const wick_camera camera = looking_from(4);
    scene world = scene_of(effects[10]);
    for (size_t i = 0; i < WICK_COUNT_OF(names); i++) {
        char text[512];
        (void)snprintf(text, sizeof text, LAYER(ONE "'life': 2, 'size': 0.7, 'blend': 'alpha', 'texture': '%s'"),
                       names[i]);
        scene_add(&world, text, (wick_vec3){0.3f * ((float)i - 4), 0, 0}, 0);
    }
    static const int others[] = {7, 12, 13, 17};
    for (size_t i = 0; i < WICK_COUNT_OF(others); i++) {
        scene_add(&world, effects[others[i]], (wick_vec3){(float)i - 1.5f, 0, -3},
                  others[i] == 12 || others[i] == 13 ? -1 : 0);
    }
    wick_world_advance(world.world, 0.3);
    assert_agrees(stage_of(state), scene_draw(&world, &camera), 40, "everything");
    scene_end(&world);
}

TEST(grids_agree)
{
    static uint8_t cells[300][300], colors[256][4];
    for (int i = 0; i < 300 * 300; i++) {
        int x = i % 300, y = i / 300;
        cells[y][x] = (uint8_t)(128 + 120 * sin(x * 0.2) * cos(y * 0.13));
        memcpy(colors[i & 255], (uint8_t[4]){(uint8_t)i, (uint8_t)((i & 255) / 2), 40, (uint8_t)(128 + (i & 255) / 2)},
               4);
    }
    const wick_overlay overlay = {cells[7], 300, -3, 5, 25, 70, {20, 255, 90, 220}};
    const wick_camera camera = looking_from(4);
    scene world = scene_of(effects[0]);
    wick_draw_list list = *scene_draw(&world, &camera);
    stage *s = stage_of(state);
    for (int form = 0; form < 16; form++) {
        const wick_grid grid = {.width = form & 1 ? (form & 2 ? 299 : 75) : 41,
                                .height = form & 1 ? 200 : 30,
                                .cells = cells[0],
                                .pitch = 300,
                                .colors = form & 2 ? (const uint8_t(*)[4])colors : NULL,
                                .overlays = &overlay,
                                .overlay_count = 1,
                                .covers = form & 4,
                                .fills_target = form & 8,
                                .corner = {-1, 1.2f, 0},
                                .across = {2, 0, 0.5f},
                                .down = {0, -1.8f, 0}};
        list.batches = &(wick_batch){.type = WICK_BATCH_GRID, .grid = &grid};
        list.batch_count = 1;
        char what[32];
        (void)snprintf(what, sizeof what, "grid %d", form);
        // A quad that shrinks this fine a pattern shows that the two renderers filter it differently.
        assert_agrees(s, &list, form & 1 && !grid.fills_target ? 30 : 40, what);
    }
    scene_end(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_and_ribbons_agree),
        cmocka_unit_test(lists_that_blend_srgb_values_agree),
        cmocka_unit_test(everything_at_once_agrees),
        cmocka_unit_test(grids_agree),
    };
    // The shaders differ only in their first lines, and OpenGL ES is the stricter. agreement_test.c uses OpenGL too.
    const struct CMUnitTest few[] = {cmocka_unit_test(everything_at_once_agrees)};
    int failures = cmocka_run_group_tests_name("OpenGL ES", tests, pair_open_gles, pair_close);
    return failures + cmocka_run_group_tests_name("OpenGL", few, pair_open_opengl, pair_close);
}
