// The renderer's promises: the same bits, bounded memory, any surface, and clear errors.
#include "raster/strips.h"

#include "support/allocator.h"
#include "support/races.h"

#define TEXTURE_COUNT 5

// Soft, point, and a white, a gray and a colored image.
static wick_texture *make_texture(int kind)
{
    if (kind <= STOCK_POINT) {
        return stock_texture(kind);
    }
    uint8_t image[37 * 20 * 4];
    for (uint32_t i = 0; i < sizeof image; i++) {
        image[i] = i % 4 == 3 || kind == 4 ? (uint8_t)wick_scramble(i)
                   : kind == 3             ? (uint8_t)wick_scramble(i / 4)
                                           : 255;
    }
    return image_texture(37, 20, image);
}

static void add_random(scene *stage, int kind, orientation turn, size_t count, float largest)
{
    sprite *sprites = calloc(count, sizeof *sprites);
    assert_non_null(sprites);
    uint32_t seed = (uint32_t)stage->list.batch_count << 20;
    for (size_t i = 0; i < count; i++) {
        float share = random_between(&seed, 0, 1), alpha = i / 40 % 2 ? random_between(&seed, 0, 1) : 0;
        sprites[i] = (sprite){.size = share * share * share * largest, .color = {share, 0.1f, alpha, alpha}};
        sprites[i].x = random_between(&seed, -9, (float)stage->width + 9);
        sprites[i].y = random_between(&seed, -9, (float)stage->height + 9);
        sprites[i].rotation = random_between(&seed, -0.5f, 0.5f);
        sprites[i].stretch_x = random_between(&seed, -9, 9);
        sprites[i].stretch_y = random_between(&seed, -9, 9);
    }
    wick_texture *texture = make_texture(kind);
    scene_add(stage, texture, turn, sprites, count);
    wick_texture_release(texture);
    free(sprites);
}

// Lays the last batch on a plane, gives it frames, or threads a ribbon through it.
static void vary_last_batch(scene *stage, int variety, wick_batch_blend blend)
{
    wick_batch *batch = last_batch(stage);
    batch->blend = blend;
    if (variety == 1) {
        batch->stretch_x = batch->stretch_y = batch->stretch_z = NULL;
        lay_last_batch(stage, (wick_vec3){0.8f, 0.6f, 0}, (wick_vec3){0.168f, -0.224f, 0.96f});
    } else if (variety == 2 && batch->stretch_x) {
        *batch = as_ribbon(*batch);
    }
    if (variety < 2 && wick_texture_get_type(batch->texture) == WICK_TEXTURE_IMAGE) {
        wick_texture **kept = &stage->textures[stage->list.batch_count - 1], *whole = *kept;
        batch->texture = *kept =
            wick_texture_create_for(wick_texture_image(whole), 0, (wick_texture_use){.frames = {3, 2, 5}}, NULL, NULL);
        batch->frame = batch->size;
        wick_texture_release(whole);
    }
}

static scene *mixed_scene(int width, int height)
{
    scene *stage = scene_create(width, height);
    add_random(stage, STOCK_SOFT, UPRIGHT, WICK_SLICE_SPRITES + 77, 3);
    add_random(stage, STOCK_SOFT, UPRIGHT, 301, 90);
    add_random(stage, 2, ROTATED, 150, 70);
    add_random(stage, STOCK_SOFT, STRETCHED, 303, 30);
    add_random(stage, 3, STRETCHED, 61, 50);
    add_random(stage, STOCK_POINT, UPRIGHT, 500, 1);
    add_random(stage, 4, ROTATED, 70, 60);
    for (int i = 0; i < 3 * 3 * TEXTURE_COUNT; i++) {
        add_random(stage, i % TEXTURE_COUNT, i / TEXTURE_COUNT % 3 == 2 ? STRETCHED : ROTATED, i % 7 == 0 ? 50 : 9, 30);
        vary_last_batch(stage, i / TEXTURE_COUNT % 3, (wick_batch_blend)(i / (3 * TEXTURE_COUNT)));
    }
    stage->list.post = (wick_post){1.5f, 0.2f, WICK_TONEMAP_EXPONENTIAL, WICK_BLENDING_LINEAR};
    stage->surface.background[1] = 40;
    return stage;
}

static size_t count_bytes(const scene *stage)
{
    return (size_t)stage->width * stage->height * 4;
}

static uint8_t *copy_pixels(const scene *stage)
{
    uint8_t *copy = malloc(count_bytes(stage));
    assert_non_null(copy);
    return memcpy(copy, stage->pixels, count_bytes(stage));
}

static void assert_same_light_on_every_isa(const scene *stage)
{
    wick_color *expected = scene_light(stage, WICK_ISA_SCALAR);
    for (int i = 0; i < stage->width * stage->height; i++) {
        assert_true(isfinite(expected[i].r + expected[i].g + expected[i].b + expected[i].a));
    }
    for (wick_isa isa = WICK_ISA_SSE2; isa < WICK_ISA_COUNT; isa++) {
        if (wick_isa_supported(isa)) {
            wick_color *light = scene_light(stage, isa);
            assert_memory_equal(light, expected, (size_t)stage->width * stage->height * sizeof *light);
            free(light);
        }
    }
    free(expected);
}

static void pixels_are_identical_on_every_isa_and_thread_count(void **state)
{
    (void)state;
    for (int variant = 0; variant < 3; variant++) {
        scene *stage = variant ? mixed_scene(211, 131) : mixed_scene(131, 530);
        stage->surface.transparent = variant == 1;
        stage->list.post = variant == 2 ? (wick_post){.exposure = 1, .tonemap = WICK_TONEMAP_NONE} : stage->list.post;
        if (variant < 2) { // The last has the same light as the one before.
            assert_same_light_on_every_isa(stage);
        }
        scene_draw(stage);
        uint8_t *expected = copy_pixels(stage);
        const int workers[] = {1, 2, 5};
        for (size_t i = 0; i < WICK_COUNT_OF(workers); i++) {
            wick_thread_pool *pool = wick_thread_pool_create(workers[i], NULL, NULL);
            assert_non_null(pool);
            for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
                // Over the three variants, each instruction set meets each count of threads.
                if (wick_isa_supported(isa) && (isa + variant + i) % 3 == 0) {
                    memset(stage->pixels, 1, count_bytes(stage));
                    scene_draw_with(stage, &(wick_raster_def){.tasks = wick_thread_pool_tasks(pool), .isa = isa});
                    assert_memory_equal(stage->pixels, expected, count_bytes(stage));
                }
            }
            wick_thread_pool_destroy(pool);
        }
        free(expected);
        scene_destroy(stage);
    }
}

static void count_runs(wick_task *task, void *context, int count, void *user)
{
    ++*(int *)user;
    for (int index = 0; index < count; index++) {
        task(context, index);
    }
}

static void threads_are_woken_only_for_enough_work(void **state)
{
    (void)state;
    const struct {
        int side, sprites;
        bool shared;
    } cases[] = {{128, 10, false}, {128, 5000, true}, {640, 10, true}};
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        scene *stage = scene_create(cases[i].side, cases[i].side);
        stage->list.post.bloom = 0.5f;
        add_random(stage, STOCK_SOFT, UPRIGHT, (size_t)cases[i].sprites, 20);
        int runs = 0;
        scene_draw_with(stage, &(wick_raster_def){.tasks = {.run = count_runs, .user = &runs, .workers = 2}});
        assert_int_equal(runs > 0, cases[i].shared);
        scene_destroy(stage);
    }
}

static void a_frame_does_not_depend_on_earlier_ones(void **state)
{
    (void)state;
    wick_raster *raster = wick_raster_create(NULL, NULL);
    const int sizes[][2] = {{140, 600}, {90, 70}, {90, 70}, {200, 33}};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        scene *stage = mixed_scene(sizes[i][0], sizes[i][1]);
        if (i == 2) {
            scene_clear(stage);
            add_random(stage, STOCK_POINT, UPRIGHT, 2, 1);
        }
        scene_draw(stage);
        uint8_t *expected = copy_pixels(stage);
        assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, NULL));
        assert_memory_equal(stage->pixels, expected, count_bytes(stage));
        free(expected);
        scene_destroy(stage);
    }
    wick_raster_destroy(raster);
}

static void many_batches_draw_what_one_does(void **state)
{
    (void)state;
    scene *one = scene_create(300, 200), *many = scene_create(300, 200);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    sprite sprites[MOST_BATCHES];
    uint32_t seed = 0;
    for (int i = 0; i < MOST_BATCHES; i++) {
        sprites[i] = (sprite){.size = 0.4f * (float)i, .color = {0.1f * (float)(i % 9), 0.3f, 0.1f, 0.9f}};
        sprites[i].x = random_between(&seed, -40, 340);
        sprites[i].y = random_between(&seed, -40, 240);
        scene_add(many, soft, UPRIGHT, &sprites[i], 1);
    }
    scene_add(one, soft, UPRIGHT, sprites, MOST_BATCHES);
    scene_draw(one);
    scene_draw(many);
    assert_memory_not_equal(one->pixels, one->pixels + count_bytes(one) / 2, count_bytes(one) / 2);
    assert_memory_equal(one->pixels, many->pixels, count_bytes(one));
    wick_texture_release(soft);
    scene_destroy(one);
    scene_destroy(many);
}

static void any_size_and_pitch_is_filled_and_no_more(void **state)
{
    (void)state;
    const int sizes[][2] = {
        {1, 1}, {1, 70}, {3, 2}, {64, 32}, {65, 33}, {WICK_MAX_SURFACE_SIZE, 1}, {1, WICK_MAX_SURFACE_SIZE}};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        scene *stage = scene_create(sizes[i][0], sizes[i][1]);
        add_random(stage, STOCK_SOFT, UPRIGHT, 100, 40);
        stage->list.post.bloom = 0.1f;
        scene_draw(stage);
        ptrdiff_t row = 4 * stage->width, pitch = row + 3;
        uint8_t *padded = malloc(pitch * stage->height);
        assert_non_null(padded);
        for (int flipped = 0; flipped < 2; flipped++) {
            memset(padded, 77, pitch * stage->height);
            stage->surface.pixels = padded + (flipped ? pitch * (stage->height - 1) : 0);
            stage->surface.pitch = flipped ? -pitch : pitch;
            scene_draw(stage);
            for (int y = 0; y < stage->height; y++) {
                const uint8_t *written = (uint8_t *)stage->surface.pixels + y * stage->surface.pitch;
                assert_memory_equal(written, scene_pixel(stage, 0, y), row);
                assert_memory_equal(written + row - 1, ((uint8_t[]){255, 77, 77, 77}), 4);
            }
        }
        free(padded);
        scene_destroy(stage);
    }
}

static void senseless_sprites_draw_nothing(void **state)
{
    (void)state;
    const wick_color white = {1, 1, 1, 1};
    const sprite sprites[] = {
        {.x = NAN, .y = 9, .size = 9, .color = white},         {.x = 9, .y = -INFINITY, .size = 9, .color = white},
        {.x = 9, .y = 9, .size = NAN, .color = white},         {.x = 9, .y = 9, .size = INFINITY, .color = white},
        {.x = 9, .y = 9, .size = 0, .color = white},           {.x = 9, .y = 9, .size = -9, .color = white},
        {.x = 3e38f, .y = 9, .size = 9, .color = white},       {.x = -500, .y = 9, .size = 9, .color = white},
        {.x = 9, .y = 9, .z = NAN, .size = 9, .color = white},
    };
    for (int kind = 0; kind < TEXTURE_COUNT; kind++) {
        scene *stage = scene_create(70, 40);
        wick_texture *texture = make_texture(kind);
        for (orientation turn = UPRIGHT; turn <= STRETCHED; turn++) {
            scene_add(stage, texture, turn, sprites, WICK_COUNT_OF(sprites));
        }
        scene_add(stage, texture, UPRIGHT, sprites, 0);
        stage->surface.transparent = true;
        scene_draw(stage);
        assert_memory_equal(stage->pixels, (uint8_t[70 * 40 * 4]){0}, count_bytes(stage));
        wick_texture_release(texture);
        scene_destroy(stage);
    }
}

static void extreme_values_are_harmless(void **state)
{
    (void)state;
    const float values[] = {0,    1e-42f, 1e-20f, 1e-5f, 0.7f,     9,   33, -33,
                            4e6f, -4e6f,  1e19f,  3e38f, INFINITY, NAN, 20, 2};
    for (int round = 0; round < TEXTURE_COUNT * 3 * 3 * 2; round++) {
        scene *stage = scene_create(40, 36);
        if (round % 2) {
            scene_use_perspective(stage, 30, 0.1f);
        }
        wick_texture *texture = make_texture(round / 18);
        uint32_t seed = (uint32_t)round << 16;
        for (orientation turn = UPRIGHT; turn <= STRETCHED; turn++) {
            sprite sprites[300];
            for (size_t i = 0; i < WICK_COUNT_OF(sprites); i++) {
                uint32_t picks = wick_scramble(++seed);
                sprites[i] = (sprite){.x = values[picks & 15],
                                      .y = values[picks >> 4 & 15],
                                      .z = round % 2 ? values[picks >> 24 & 15] : 0,
                                      .size = values[picks >> 8 & 15],
                                      .rotation = values[picks >> 12 & 15],
                                      .stretch_x = values[picks >> 16 & 15],
                                      .stretch_y = values[picks >> 20 & 15]};
            }
            scene_add(stage, texture, turn, sprites, WICK_COUNT_OF(sprites));
            uint16_t *colors = (uint16_t *)stage->batches[turn].color;
            for (size_t i = 0; i < 4 * WICK_COUNT_OF(sprites); i++) {
                colors[i] = i % 8 == 3 ? 0 : (uint16_t)wick_scramble(++seed);
            }
            vary_last_batch(stage, round / 2 % 3, (wick_batch_blend)(round / 6 % 3));
        }
        assert_same_light_on_every_isa(stage);
        stage->list.post = (wick_post){3e38f, 3e38f, WICK_TONEMAP_EXPONENTIAL, WICK_BLENDING_LINEAR};
        scene_draw(stage);
        stage->surface.transparent = true;
        scene_draw(stage);
        wick_texture_release(texture);
        scene_destroy(stage);
    }
}

static size_t peak_bytes_for_sprites_of(float size, uint8_t *red)
{
    scene *stage = scene_create(640, 320);
    sprite sprites[128];
    for (size_t i = 0; i < WICK_COUNT_OF(sprites); i++) {
        sprites[i] = (sprite){.x = 100, .y = 100, .size = size, .color = {0x1p-8f, 0, 0, 0}};
    }
    wick_texture *soft = stock_texture(STOCK_SOFT);
    scene_add(stage, soft, UPRIGHT, sprites, WICK_COUNT_OF(sprites));
    allocation_counter counter = {0};
    scene_draw_with(stage, &(wick_raster_def){.allocator = counting_allocator(&counter)});
    *red = scene_pixel(stage, 639, 319)[0];
    wick_texture_release(soft);
    scene_destroy(stage);
    return counter.peak_bytes;
}

static void sprites_that_fill_the_frame_need_no_more_memory(void **state)
{
    (void)state;
    uint8_t small_red, huge_red;
    assert_int_equal(peak_bytes_for_sprites_of(1e30f, &huge_red), peak_bytes_for_sprites_of(1, &small_red));
    assert_int_equal(small_red, 0);
    assert_near(huge_red, srgb_level(0.5), 1);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    scene *stage = mixed_scene(100, 80);
    allocation_counter counter = {0};
    wick_raster *raster = wick_raster_create(&(wick_raster_def){.allocator = counting_allocator(&counter)}, NULL);
    stage->batches[0].count -= 2000;
    assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, NULL));
    size_t calls = counter.calls;
    stage->batches[0].count += 2000;
    assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, NULL));
    assert_int_equal(counter.calls, calls);
    wick_raster_destroy(raster);
    assert_int_equal(counter.live_bytes, 0);
    scene_destroy(stage);
}

static void each_failed_allocation_is_an_error_that_leaves_the_surface_alone(void **state)
{
    (void)state;
    scene *stage = mixed_scene(70, 40);
    scene_draw(stage);
    uint8_t *expected = copy_pixels(stage);
    allocation_counter counter = {0};
    do {
        counter = (allocation_counter){.fail_at = counter.fail_at + 1};
        memset(stage->pixels, 0, count_bytes(stage));
        wick_error error = {0};
        wick_raster *raster = wick_raster_create(&(wick_raster_def){.allocator = counting_allocator(&counter)}, &error);
        if (raster && !wick_raster_draw(raster, &stage->list, &stage->surface, &error)) {
            assert_memory_equal(stage->pixels, (uint8_t[70 * 40 * 4]){0}, count_bytes(stage));
            assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, NULL));
        }
        if (raster) {
            assert_memory_equal(stage->pixels, expected, count_bytes(stage));
        }
        assert_int_equal(error.status, counter.failures ? WICK_ERROR_MEMORY : WICK_OK);
        wick_raster_destroy(raster);
        assert_int_equal(counter.live_bytes, 0);
    } while (counter.failures);
    assert_true(counter.fail_at > 5);
    free(expected);
    scene_destroy(stage);
}

static void assert_refused(const wick_draw_list *list, wick_surface surface, wick_status status, const char *message)
{
    wick_error error = {0};
    wick_raster *raster = wick_raster_create(NULL, NULL);
    assert_false(wick_raster_draw(raster, list, &surface, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, message);
    wick_raster_destroy(raster);
}

static void bad_surfaces_and_lists_are_refused_with_the_cause(void **state)
{
    (void)state;
    scene *stage = scene_create(4, 4);
    wick_draw_list *list = &stage->list;
    assert_refused(list, (wick_surface){.width = 4, .height = 4}, WICK_ERROR_INVALID, "no pixels");
    assert_refused(list, (wick_surface){.pixels = stage->pixels, .height = 4}, WICK_ERROR_INVALID, "0x4");
    assert_refused(list, (wick_surface){.pixels = stage->pixels, .width = 4, .height = 16385}, WICK_ERROR_LIMIT,
                   "16384");
    assert_refused(list, (wick_surface){.pixels = stage->pixels, .width = 4, .height = 4, .pitch = -15},
                   WICK_ERROR_INVALID, "pitch");
    assert_refused(NULL, stage->surface, WICK_ERROR_INVALID, "NULL");
    assert_refused(&(wick_draw_list){.status = WICK_ERROR_INVALID}, stage->surface, WICK_ERROR_INVALID, "camera");
    assert_refused(&(wick_draw_list){.status = WICK_ERROR_MEMORY}, stage->surface, WICK_ERROR_MEMORY, "out of memory");
    assert_refused(&(wick_draw_list){.post.bloom = NAN}, stage->surface, WICK_ERROR_INVALID, "bloom");

    wick_texture *host = wick_texture_create((wick_image){0}, 7, NULL, NULL);
    scene_add(stage, host, UPRIGHT, &(sprite){.size = 1}, 1);
    assert_refused(list, stage->surface, WICK_ERROR_INVALID, "batch 0 has only the host's handle");
    assert_memory_equal(stage->pixels, (uint8_t[4 * 4 * 4]){0}, count_bytes(stage));
    wick_texture_release(host);
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_identical_on_every_isa_and_thread_count),
        cmocka_unit_test(threads_are_woken_only_for_enough_work),
        cmocka_unit_test(a_frame_does_not_depend_on_earlier_ones),
        cmocka_unit_test(many_batches_draw_what_one_does),
        cmocka_unit_test(any_size_and_pitch_is_filled_and_no_more),
        cmocka_unit_test(senseless_sprites_draw_nothing),
        cmocka_unit_test(extreme_values_are_harmless),
        cmocka_unit_test(sprites_that_fill_the_frame_need_no_more_memory),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(each_failed_allocation_is_an_error_that_leaves_the_surface_alone),
        cmocka_unit_test(bad_surfaces_and_lists_are_refused_with_the_cause),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
