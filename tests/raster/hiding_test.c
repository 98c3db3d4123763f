// What is drawn over a black wall is what it would be without the wall, times the share that the depth rules give.
#include "draw/palette.h"
#include "raster/models.h"

#define WIDTH 256
#define HEIGHT 96

// The wall leaves out the frame's right, and some of its tiles.
#define WALL_WIDTH 160

static double wall_distance(int x)
{
    return x < WALL_WIDTH ? 100 + (x + 0.5 - 80) / 4 : INFINITY;
}

static double between_0_and_1(double value)
{
    return fmin(fmax(value, 0), 1);
}

// The distance of what is drawn is `first` + `per_y` × y. With a `softness` of 0 it is cut hard.
typedef struct rule {
    double first, per_y, softness, bias;
} rule;

// Returns how many pixels the wall changed, and clears the scene.
static int assert_hidden(scene *stage, rule expected)
{
    static uint8_t alone[HEIGHT][WIDTH][4];
    wick_model *model = sheet_model((sheet){.side = 1});
    const wick_solid wall = {.model = model, .position = {80, 0, 100}, .axes = {{80, 0, 20}, {0, 200, 0}, {-1, 0, 4}}};
    scene_set_solids(stage, &wall, 0);
    scene_draw(stage);
    memcpy(alone, stage->pixels, sizeof alone);
    scene_set_solids(stage, &wall, 1);
    assert_same_everywhere(stage);
    int changed = 0, kept = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double solid = wall_distance(x), own = expected.first + expected.per_y * (y + 0.5);
            double share = expected.softness > 0 ? between_0_and_1((solid - own) / expected.softness + expected.bias)
                                                 : own <= 1.002 * solid;
            int drawn = scene_pixel(stage, x, y)[0];
            if (alone[y][x][0] < 255 && fabs(own - 1.002 * solid) > 1e-3) {
                assert_near(drawn, srgb_level(share * linear_light(alone[y][x][0])), x < WALL_WIDTH ? 1.8 : 0.01);
            }
            changed += drawn < alone[y][x][0];
            kept += drawn > 0;
        }
    }
    assert_true(kept > 0);
    stage->list.solid_count = 0;
    wick_model_release(model);
    scene_clear(stage);
    return changed;
}

static void sprites_that_face_the_camera_fade_into_solids(void **state)
{
    (void)state;
    const char *names[] = {"soft", "point", "tongue", "square"};
    const float sizes[] = {1.5f, 3, 7, 40};
    scene *stage = scene_create(WIDTH, HEIGHT);
    for (int i = 0; i < 4 * 4 * 4; i++) {
        const int way = i / 16;
        const float size = sizes[i / 4 % 4];
        wick_texture *texture = named_texture(names[i % 4]);
        sprite sprites[250];
        for (int k = 0; k < 250; k++) {
            // They do not overlap, so that those that cover or screen are linear too.
            const int column = k / 2, row = k % 2;
            sprites[k] = (sprite){(float)column * (1.5f * size + 3) + 2.3f, 16.4f + 63 * (float)row, size,
                                  {0.6f, 0.6f, 0.6f, way == 1 ? 0.7f : 0},  .rotation = 0.1f,        .z = 95};
        }
        scene_add(stage, texture, way == 2 ? ROTATED : UPRIGHT, sprites, 250);
        last_batch(stage)->blend = way == 3 ? WICK_BATCH_SCREEN : WICK_BATCH_OVER;
        assert_true(assert_hidden(stage, (rule){.first = 95, .softness = 0.25 * size}) > 0);
        wick_texture_release(texture);
    }
    scene_destroy(stage);
}

static void oriented_sprites_and_ribbons_are_cut_by_their_own_distance(void **state)
{
    (void)state;
    scene *stage = scene_create(WIDTH, HEIGHT);
    const wick_color gray = {0.6f, 0.6f, 0.6f, 0};
    for (int i = 0; i < 2; i++) {
        wick_texture *texture = named_texture(i ? "square" : "soft");
        scene_add(stage, texture, ROTATED, &(sprite){100, 48, 150, gray, .rotation = 0.1f, .z = 100}, 1);
        lay_last_batch(stage, (wick_vec3){1, 0, 0}, (wick_vec3){0, -0.8f, -0.6f});
        assert_true(assert_hidden(stage, (rule){.first = 64, .per_y = 0.75}) > 1000);

        const ribbon_point points[] = {{90, 0, 80, 80, 0, 0, gray}, {100, 96, 128, 80, 0, 1, gray}};
        scene_add_ribbon(stage, texture, points, 2);
        assert_true(assert_hidden(stage, (rule){.first = 80, .per_y = 0.5}) > 1000);

        // This one leans across its width.
        const ribbon_point level[] = {{0, 48, 100, 0, 40, 0, gray}, {250, 48, 100, 0, 40, 1, gray}};
        const float side_z[2 + WICK_BATCH_PADDING] = {10, 10};
        scene_add_ribbon(stage, texture, level, 2);
        last_batch(stage)->side_z = side_z;
        assert_true(assert_hidden(stage, (rule){.first = 88, .per_y = 0.25}) > 1000);
        wick_texture_release(texture);
    }
    scene_destroy(stage);
}

static void a_sprite_that_lies_on_a_solid_shows_whole(void **state)
{
    (void)state;
    scene *stage = scene_create(WIDTH, HEIGHT);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    scene_add(stage, soft, UPRIGHT, &(sprite){80, 48, 90, {0.6f, 0.6f, 0.6f, 0}, .z = 100}, 1);
    lay_last_batch(stage, wick_vec3_normalize((wick_vec3){4, 0, 1}), (wick_vec3){0, -1, 0});
    assert_int_equal(assert_hidden(stage, (rule){0}), 0);
    wick_texture_release(soft);
    scene_destroy(stage);
}

static void a_grid_is_cut_by_its_own_distance(void **state)
{
    (void)state;
    scene *stage = scene_create(WIDTH, HEIGHT);
    const wick_grid grid = {.width = 1,
                            .height = 1,
                            .cells = (const uint8_t[]){200, 200, 200, 255},
                            .pitch = 4,
                            .corner = {10, 8, 84},
                            .across = {220, 0, 0},
                            .down = {0, 80, 40}};
    stage->batches[stage->list.batch_count++] = (wick_batch){.type = WICK_BATCH_GRID, .grid = &grid};
    assert_true(assert_hidden(stage, (rule){.first = 80, .per_y = 0.5}) > 1000);
    scene_destroy(stage);
}

static void a_flame_fades_over_a_sprite_size_around_its_gas(void **state)
{
    (void)state;
    scene *stage = scene_create(WIDTH, HEIGHT);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    wick_palette *palette = wick_palette_create_stock(0, NULL, NULL);
    const wick_flame flame = {.sheets = 2,
                              .thickness = 1,
                              .scale = 1,
                              .threshold = 0.5f,
                              .brightness = 0.5f,
                              .sprite_size = 12,
                              .period = 1,
                              .axes = {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                              .palette = palette};
    // The gas leans away, and runs well past the frame, so that each cell's mean is its own distance.
    static sprite sprites[70 * 36];
    static float heat[70 * 36 + WICK_BATCH_PADDING], zeros[WICK_COUNT_OF(heat)];
    for (int i = 0; i < 70 * 36; i++) {
        const int column = i % 70, row = i / 70;
        const float y = 4 * (float)row - 24;
        sprites[i] = (sprite){4 * (float)column - 12, y, 16, .z = 90 + 0.2f * y};
        heat[i] = 1;
    }
    scene_add(stage, soft, UPRIGHT, sprites, WICK_COUNT_OF(sprites));
    wick_batch *batch = last_batch(stage);
    batch->type = WICK_BATCH_FLAME;
    batch->flame = &flame;
    batch->heat = heat;
    batch->age = batch->source_x = batch->source_z = zeros;
    assert_true(assert_hidden(stage, (rule){.first = 90, .per_y = 0.2, .softness = 12, .bias = 0.5}) > 1000);
    wick_palette_release(palette);
    wick_texture_release(soft);
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_that_face_the_camera_fade_into_solids),
        cmocka_unit_test(oriented_sprites_and_ribbons_are_cut_by_their_own_distance),
        cmocka_unit_test(a_sprite_that_lies_on_a_solid_shows_whole),
        cmocka_unit_test(a_grid_is_cut_by_its_own_distance),
        cmocka_unit_test(a_flame_fades_over_a_sprite_size_around_its_gas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
