// The flame pass alone, on batches made by hand. Its light is read before bloom and the tone curve.
#include "support/allocator.h"
#include "support/races.h"
#include "support/test.h"

#include "base/random.h"
#include "draw/palette.h"
#include "draw/texture.h"
#include "raster/flame.h"

#define SIZE 128
#define MOST_SPRITES 600
#define MOST_COPIES 400
#define ROOM (MOST_SPRITES + WICK_BATCH_PADDING)

typedef struct frame {
    float light[SIZE][SIZE][3];
} frame;

// The camera shows x and y from -1 to 1, so a unit is SIZE / 2 pixels.
typedef struct scene {
    float x[ROOM], y[ROOM], z[ROOM], size[ROOM], heat[ROOM], age[ROOM], source_x[ROOM], source_z[ROOM];
    float stretch[3][ROOM];
    wick_flame flame;
    wick_batch batch;
    wick_projection projection;
    int copies;
    wick_palette *palette;
    wick_texture *soft, *tongue, *square;
    frame frames[2];
} scene;

static wick_texture *stock_texture(const char *name)
{
    int index = 0;
    while (strcmp(wick_stock_texture_names[index], name) != 0) {
        index++;
    }
    return wick_texture_create_stock(index, NULL, NULL);
}

static int create_scene(void **state)
{
    scene *s = *state = calloc(1, sizeof *s);
    assert_non_null(s);
    s->palette = wick_palette_create_stock(0, NULL, NULL);
    s->soft = stock_texture("soft");
    s->tongue = stock_texture("tongue");
    s->square = stock_texture("square");
    s->copies = 1;
    s->flame = (wick_flame){.sheets = 1,
                            .thickness = 0.2f,
                            .scale = 0.4f,
                            .speed = 2,
                            .threshold = 0.5f,
                            .brightness = 2,
                            .sprite_size = 0.2f,
                            .period = 5,
                            .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            .palette = s->palette};
    s->batch = (wick_batch){.type = WICK_BATCH_FLAME,
                            .texture = s->soft,
                            .x = s->x,
                            .y = s->y,
                            .z = s->z,
                            .size = s->size,
                            .heat = s->heat,
                            .age = s->age,
                            .source_x = s->source_x,
                            .source_z = s->source_z,
                            .flame = &s->flame};
    s->projection = (wick_projection){.clip_x = {1, 0, 0, 0},
                                      .clip_y = {0, 1, 0, 0},
                                      .clip_w = {0, 0, 0, 1},
                                      .right = {1, 0, 0},
                                      .up = {0, 1, 0},
                                      .forward = {0, 0, -1}};
    return 0;
}

static int destroy_scene(void **state)
{
    scene *s = *state;
    wick_palette_release(s->palette);
    wick_texture_release(s->soft);
    wick_texture_release(s->tongue);
    wick_texture_release(s->square);
    free(s);
    return 0;
}

static void add_sprite(scene *s, float size, float heat, float source_z)
{
    size_t i = s->batch.count++;
    s->size[i] = size;
    s->heat[i] = heat;
    s->source_z[i] = source_z;
}

// A cone of rising gas, with every part of the pass at work.
static void make_plume(scene *s)
{
    s->batch.count = MOST_SPRITES - 3;
    s->batch.stretch_x = s->stretch[0];
    s->batch.stretch_y = s->stretch[1];
    s->batch.stretch_z = s->stretch[2];
    s->flame.sheets = 3;
    s->flame.warp = 0.04f;
    s->flame.ridges = 1.3f;
    s->flame.onset = 0.3f;
    s->flame.phase = 0.25f;
    for (uint32_t i = 0; i < ROOM; i++) {
        uint32_t key = wick_scramble(i);
        float age = s->age[i] = wick_random(key, 0);
        s->source_x[i] = wick_random(key, 1) - 0.5f;
        s->source_z[i] = wick_random(key, 2) - 0.5f;
        s->x[i] = s->source_x[i] * (1.0f - 0.6f * age);
        s->y[i] = 1.3f * age - 0.7f;
        s->z[i] = s->source_z[i] * (1.0f - 0.6f * age);
        s->size[i] = 0.2f;
        s->heat[i] = 1.0f - 0.8f * age;
        s->stretch[0][i] = -0.2f * s->source_x[i];
        s->stretch[1][i] = 0.3f;
    }
}

static bool prepare(wick_flame_pass *pass, const scene *s, const wick_tasks *tasks, wick_error *error)
{
    static wick_batch batches[MOST_COPIES];
    for (int i = 0; i < s->copies; i++) {
        batches[i] = s->batch;
    }
    wick_draw_list list = {.batches = batches, .batch_count = (size_t)s->copies};
    wick_screen screen = wick_screen_for(&s->projection, SIZE, SIZE);
    return wick_flame_pass_prepare(pass, &list, &screen, tasks, error);
}

// Draws the last copy.
static void draw_with(frame *result, const scene *s, wick_isa isa, wick_tasks tasks)
{
    static wick_tile tile;
    wick_flame_pass *pass = wick_flame_pass_create(NULL, isa);
    assert_true(prepare(pass, s, &tasks, NULL));
    size_t flame = (size_t)s->copies - 1;
    for (tile.top = 0; tile.top < SIZE; tile.top += WICK_TILE_HEIGHT) {
        for (tile.left = 0; tile.left < SIZE; tile.left += WICK_TILE_WIDTH) {
            memset(tile.planes, 0, sizeof tile.planes);
            if (wick_rectangle_meets_tile(wick_flame_pass_rectangle(pass, flame), &tile)) {
                wick_flame_pass_shade(pass, flame, &tile);
            }
            for (int i = 0; i < WICK_TILE_WIDTH * WICK_TILE_HEIGHT * 3; i++) {
                int pixel = i / 3, x = tile.left + pixel % WICK_TILE_WIDTH, y = tile.top + pixel / WICK_TILE_WIDTH;
                result->light[y][x][i % 3] = tile.planes[i % 3][pixel];
            }
        }
    }
    wick_flame_pass_destroy(pass);
}

static void draw(frame *result, const scene *s)
{
    draw_with(result, s, wick_isa_best(), (wick_tasks){0});
}

static double total_red(const frame *image)
{
    double sum = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        sum += image->light[i / SIZE][i % SIZE][0];
    }
    return sum;
}

// How much the second frame, moved left by `shift` pixels, differs from the first, as a share of the first's light.
static double difference(const scene *s, int shift)
{
    double sum = 0;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x + shift < SIZE; x++) {
            sum += fabsf(s->frames[0].light[y][x][0] - s->frames[1].light[y][x + shift][0]);
        }
    }
    return sum / total_red(&s->frames[0]);
}

// The red light of one sheet, for a threshold of 0.5 and a brightness of 2.
static double red_for(double heat)
{
    heat /= hypot(1, heat / 5);
    double edge = fmin(fmax((heat - 0.5) / 0.2, 0), 1);
    return 2 * edge * edge * (3 - 2 * edge) * (0.016 + pow(1 - exp(-fmax(heat - 0.5, 0) / 4), 1.9));
}

static void a_sprite_gives_the_light_of_its_heat(void **state)
{
    scene *s = *state;
    add_sprite(s, 2, 5, 0);
    draw(&s->frames[0], s);
    for (int x = 0; x < SIZE; x++) {
        double distance = hypot(x + 0.5 - 64, 0.5) / 64;
        double expected = red_for(5 * pow(1 - distance * distance, 2));
        assert_near(s->frames[0].light[64][x][0], expected, expected > 0 ? 0.01 : 0);
    }
}

static void heat_adds_up_before_the_threshold(void **state)
{
    scene *s = *state;
    add_sprite(s, 2, 0.45f, 0);
    draw(&s->frames[0], s);
    assert_near(total_red(&s->frames[0]), 0, 0);
    add_sprite(s, 2, 0.45f, 0);
    draw(&s->frames[0], s);
    assert_near(s->frames[0].light[64][64][0], red_for(0.9), 0.002);
}

static void sheets_are_colored_apart_and_then_added(void **state)
{
    scene *s = *state;
    s->flame.sheets = 2;
    add_sprite(s, 2, 3, -0.1f);
    add_sprite(s, 2, 3, 0.1f);
    draw(&s->frames[0], s);
    assert_near(s->frames[0].light[64][64][0], 2 * red_for(3), 0.015);

    s->source_z[0] = 0.1f;
    draw(&s->frames[0], s);
    assert_near(s->frames[0].light[64][64][0], red_for(6), 0.015);
}

static void new_gas_is_dark_until_it_kindles(void **state)
{
    scene *s = *state;
    s->flame.onset = 1;
    add_sprite(s, 2, 3, 0);
    s->age[0] = 0.09f;
    draw(&s->frames[0], s);
    assert_near(total_red(&s->frames[0]), 0, 0);
    s->age[0] = 0.56f;
    draw(&s->frames[0], s);
    assert_near(s->frames[0].light[64][64][0], red_for(3), 0.01);
}

// Four times as long as it is wide, so it gets back a factor of 2.
static void a_streak_seen_end_on_is_hotter(void **state)
{
    scene *s = *state;
    s->batch.stretch_x = s->stretch[0];
    s->batch.stretch_y = s->stretch[1];
    s->batch.stretch_z = s->stretch[2];
    add_sprite(s, 2, 1.5f, 0);
    s->stretch[2][0] = 2 * sqrtf(15);
    draw(&s->frames[0], s);
    assert_near(s->frames[0].light[64][64][0], red_for(3), 0.01);
}

static void a_texture_gives_the_sprite_its_shape(void **state)
{
    scene *s = *state;
    s->batch.texture = s->square;
    add_sprite(s, 1, 3, 0);
    draw(&s->frames[0], s);
    assert_near(s->frames[0].light[38][38][0], red_for(3), 0.01);
    assert_near(s->frames[0].light[26][64][0], 0, 0);

    s->batch.texture = s->tongue;
    draw(&s->frames[0], s);
    assert_true(s->frames[0].light[74][74][0] > 0);
    assert_near(s->frames[0].light[42][74][0], 0, 0);
}

static void light_is_identical_on_every_isa_and_thread_count(void **state)
{
    scene *s = *state;
    make_plume(s);
    s->copies = 2;
    const float sprite_sizes[] = {0.2f, 0.4f, 0.8f}; // Nodes 1, 2 and 4 pixels apart.
    for (int variant = 0; variant < 4; variant++) {
        s->flame.sprite_size = sprite_sizes[variant % 3];
        s->batch.texture = variant == 3 ? s->tongue : s->soft;
        draw_with(&s->frames[0], s, WICK_ISA_SCALAR, (wick_tasks){0});
        assert_true(total_red(&s->frames[0]) > 100);
        for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
            if (wick_isa_supported(isa)) {
                wick_thread_pool *pool = wick_thread_pool_create(2 + variant, NULL, NULL);
                draw_with(&s->frames[1], s, isa, wick_thread_pool_tasks(pool));
                wick_thread_pool_destroy(pool);
                assert_memory_equal(&s->frames[0], &s->frames[1], sizeof(frame));
            }
        }
    }
}

static void noise_repeats_after_its_period(void **state)
{
    scene *s = *state;
    make_plume(s);
    draw(&s->frames[0], s);
    s->flame.phase += 1;
    draw(&s->frames[1], s);
    assert_true(difference(s, 0) > 0.2);
    s->flame.phase += s->flame.period - 1;
    draw(&s->frames[1], s);
    assert_true(difference(s, 0) < 1e-4);
}

// Cells are 2.13 pixels wide, so each of these moves puts the flame elsewhere among its cells.
static void a_moved_flame_keeps_its_look(void **state)
{
    scene *s = *state;
    make_plume(s);
    draw(&s->frames[0], s);
    for (int shift = 1; shift <= 3; shift++) {
        s->projection.clip_x[3] = (float)shift * 2 / SIZE;
        draw(&s->frames[1], s);
        assert_near(difference(s, shift), 0, 0.05);
        assert_near(total_red(&s->frames[1]) / total_red(&s->frames[0]), 1, 0.01);
    }
}

static void the_hosts_axes_and_units_do_not_change_the_picture(void **state)
{
    scene *s = *state;
    make_plume(s);
    draw(&s->frames[0], s);

    // Up is now -z, and a unit is a hundredth as long.
    float *lengths[] = {s->x, s->y, s->z, s->size, s->source_x, s->source_z, s->stretch[0], s->stretch[1]};
    for (size_t array = 0; array < WICK_COUNT_OF(lengths); array++) {
        for (int i = 0; i < ROOM; i++) {
            lengths[array][i] *= lengths[array] == s->y || lengths[array] == s->stretch[1] ? -100.0f : 100.0f;
        }
    }
    s->batch.y = s->z;
    s->batch.z = s->y;
    s->batch.stretch_y = s->stretch[2];
    s->batch.stretch_z = s->stretch[1];
    s->flame.thickness *= 100;
    s->flame.scale *= 100;
    s->flame.warp *= 100;
    s->flame.sprite_size *= 100;
    s->flame.axes[1] = (wick_vec3){0, 0, -1};
    s->flame.axes[2] = (wick_vec3){0, 1, 0};
    s->projection = (wick_projection){.clip_x = {0.01f, 0, 0, 0},
                                      .clip_y = {0, 0, -0.01f, 0},
                                      .clip_w = {0, 0, 0, 1},
                                      .right = {1, 0, 0},
                                      .up = {0, 0, -1},
                                      .forward = {0, -1, 0}};
    draw(&s->frames[1], s);
    assert_near(difference(s, 0), 0, 1e-3);
}

static void wild_sprites_give_finite_light_on_every_isa(void **state)
{
    scene *s = *state;
    make_plume(s);
    const float wild[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 1e-30f, 0};
    float *arrays[] = {s->x, s->y, s->size, s->heat, s->age, s->source_x, s->source_z, s->stretch[0]};
    for (size_t i = 0; i < WICK_COUNT_OF(wild) * WICK_COUNT_OF(arrays); i++) {
        arrays[i % WICK_COUNT_OF(arrays)][i] = wild[i / WICK_COUNT_OF(arrays)];
    }
    draw(&s->frames[0], s);
    draw_with(&s->frames[1], s, WICK_ISA_SCALAR, (wick_tasks){0});
    assert_true(isfinite(total_red(&s->frames[0])) && total_red(&s->frames[0]) > 0);
    assert_memory_equal(&s->frames[0], &s->frames[1], sizeof(frame));
}

static void an_empty_or_unseen_flame_has_no_rectangle(void **state)
{
    scene *s = *state;
    wick_flame_pass *pass = wick_flame_pass_create(NULL, wick_isa_best());
    for (int i = 0; i < 2; i++) {
        assert_true(prepare(pass, s, &(wick_tasks){0}, NULL));
        assert_int_equal(wick_flame_pass_rectangle(pass, 0).right, 0);
        make_plume(s);
        s->projection.clip_x[3] = 5;
    }
    wick_flame_pass_destroy(pass);
}

static void a_flickering_flame_allocates_only_once(void **state)
{
    scene *s = *state;
    make_plume(s);
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_flame_pass *pass = wick_flame_pass_create(&allocator, wick_isa_best());
    assert_true(prepare(pass, s, &(wick_tasks){0}, NULL));
    size_t calls = counter.calls;
    s->x[0] = s->y[0] = 0.9f;
    assert_true(prepare(pass, s, &(wick_tasks){0}, NULL));
    assert_int_equal(counter.calls, calls);
    wick_flame_pass_destroy(pass);
}

static void more_flames_share_the_same_memory(void **state)
{
    scene *s = *state;
    s->flame.sprite_size = 0.01f;
    s->flame.sheets = 3;
    for (int i = 0; i < 2; i++) {
        add_sprite(s, 0.05f, 1, 0);
        s->x[i] = s->y[i] = i ? 0.9f : -0.9f;
    }
    size_t bytes[2];
    for (int i = 0; i < 2; i++) {
        allocation_counter counter = {0};
        wick_allocator allocator = counting_allocator(&counter);
        wick_flame_pass *pass = wick_flame_pass_create(&allocator, wick_isa_best());
        s->copies = i ? MOST_COPIES : MOST_COPIES / 4;
        assert_true(prepare(pass, s, &(wick_tasks){0}, NULL));
        bytes[i] = counter.peak_bytes;
        wick_flame_pass_destroy(pass);
    }
    assert_true(bytes[1] < 2 * bytes[0]);
}

static void running_out_of_memory_is_an_error_that_passes(void **state)
{
    scene *s = *state;
    make_plume(s);
    allocation_counter counter = {.failures = 1};
    for (size_t call = 2; counter.failures > 0; call++) {
        counter = (allocation_counter){.fail_at = call};
        wick_allocator allocator = counting_allocator(&counter);
        wick_flame_pass *pass = wick_flame_pass_create(&allocator, wick_isa_best());
        wick_error error = {0};
        bool prepared = prepare(pass, s, &(wick_tasks){0}, &error);
        assert_int_equal(prepared, counter.failures == 0);
        assert_int_equal(error.status, prepared ? WICK_OK : WICK_ERROR_MEMORY);
        assert_true(prepare(pass, s, &(wick_tasks){0}, NULL));
        wick_flame_pass_destroy(pass);
        assert_int_equal(counter.live_bytes, 0);
    }
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, create_scene, destroy_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_sprite_gives_the_light_of_its_heat),
        SCENE_TEST(heat_adds_up_before_the_threshold),
        SCENE_TEST(sheets_are_colored_apart_and_then_added),
        SCENE_TEST(new_gas_is_dark_until_it_kindles),
        SCENE_TEST(a_streak_seen_end_on_is_hotter),
        SCENE_TEST(a_texture_gives_the_sprite_its_shape),
        SCENE_TEST(light_is_identical_on_every_isa_and_thread_count),
        SCENE_TEST(noise_repeats_after_its_period),
        SCENE_TEST(a_moved_flame_keeps_its_look),
        SCENE_TEST(the_hosts_axes_and_units_do_not_change_the_picture),
        SCENE_TEST(wild_sprites_give_finite_light_on_every_isa),
        SCENE_TEST(an_empty_or_unseen_flame_has_no_rectangle),
        SCENE_TEST(a_flickering_flame_allocates_only_once),
        SCENE_TEST(more_flames_share_the_same_memory),
        SCENE_TEST(running_out_of_memory_is_an_error_that_passes),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
