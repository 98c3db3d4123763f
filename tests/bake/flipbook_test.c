#include <limits.h>

#include <wick/wick.h>

#include "base/hash.h"
#include "support/scene.h"
#include "support/sweep.h"

enum {
    WIDTH = 37,
    HEIGHT = 29,
    MOST_FRAMES = 70,
};

typedef struct picture {
    uint8_t at[HEIGHT][WIDTH][4];
} picture;

// A random rectangle of random pixels, which may be empty, on a hidden color.
static picture random_frame(uint64_t key)
{
    int left = (int)(wick_hash_add(key, 0) % WIDTH), right = (int)(wick_hash_add(key, 1) % (2 * WIDTH));
    int top = (int)(wick_hash_add(key, 2) % HEIGHT), bottom = (int)(wick_hash_add(key, 3) % (2 * HEIGHT));
    picture frame;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        uint32_t random = (uint32_t)wick_hash_add(key, 4 + (uint64_t)i);
        memcpy(frame.at[y][x], &random, 4);
        frame.at[y][x][3] = x >= left && x < right && y >= top && y < bottom ? frame.at[y][x][3] | 1 : 0;
    }
    return frame;
}

static wick_flipbook_def def_for(int count)
{
    wick_flipbook_def def = wick_default_flipbook_def();
    def.surface = (wick_surface){.width = WIDTH, .height = HEIGHT, .transparent = true};
    def.frame_count = count;
    return def;
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

// Padding that overlapped another frame's would not be this frame's edge.
static void assert_holds(wick_image image, wick_flipbook_cell cell, int padding, const picture *frame)
{
    assert_true(cell.x >= padding && cell.x + cell.width + padding <= image.width);
    assert_true(cell.y >= padding && cell.y + cell.height + padding <= image.height);
    for (int y = -padding; y < cell.height + padding; y++) {
        for (int x = -padding; x < cell.width + padding; x++) {
            assert_memory_equal(
                image.pixels + 4 * ((cell.y + y) * image.width + cell.x + x),
                frame->at[cell.top + clamp(y, 0, cell.height - 1)][cell.left + clamp(x, 0, cell.width - 1)], 4);
        }
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        bool has_rim = clamp(x - 1, 0, WIDTH) >= cell.left && clamp(x + 2, 0, WIDTH) <= cell.left + cell.width &&
                       clamp(y - 1, 0, HEIGHT) >= cell.top && clamp(y + 2, 0, HEIGHT) <= cell.top + cell.height;
        assert_true(frame->at[y][x][3] == 0 || has_rim);
    }
}

TEST(packed_frames_are_whole_padded_and_close_together)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        wick_flipbook_def def = def_for(1 + (int)(seed * 7 % MOST_FRAMES));
        def.padding = (int)(seed % 4);
        wick_flipbook *book = wick_flipbook_create(&def, NULL);
        static picture frames[MOST_FRAMES];
        for (int i = def.frame_count - 1; i >= 0; i--) {
            frames[i] = random_frame(seed << 32 | (uint64_t)i << 16);
            assert_true(wick_flipbook_add(book, i, frames[i].at[0][0], NULL));
        }
        wick_image image = {0};
        assert_true(wick_flipbook_finish(book, &image, NULL));
        double used = 0;
        for (int i = 0; i < def.frame_count; i++) {
            wick_flipbook_cell cell = wick_flipbook_get_cell(book, i);
            assert_holds(image, cell, def.padding, &frames[i]);
            used += (cell.width + 2 * def.padding) * (cell.height + 2 * def.padding);
        }
        assert_true(image.width % 4 == 0 && image.height % 4 == 0);
        assert_true(def.frame_count < 30 || used > 0.7 * image.width * image.height);
        wick_flipbook_destroy(book);
    }
}

TEST(spare_cells_of_a_grid_show_the_background)
{
    wick_flipbook_def def = def_for(1);
    def.surface = (wick_surface){.width = WIDTH, .height = HEIGHT, .background = {1, 2, 3}};
    def.columns = def.rows = 2;
    wick_flipbook *book = wick_flipbook_create(&def, NULL);
    wick_image image = {0};
    wick_error error;
    assert_false(wick_flipbook_finish(book, &image, &error));
    assert_contains(error.message, "lacks frame 0");
    picture frame = random_frame(1);
    assert_true(wick_flipbook_add(book, 0, frame.at[0][0], NULL) && wick_flipbook_finish(book, &image, NULL));
    assert_false(wick_flipbook_add(book, 0, frame.at[0][0], NULL) || wick_flipbook_add(book, 1, frame.at[0][0], NULL));
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        int x = i % (2 * WIDTH), y = i / (2 * WIDTH);
        assert_memory_equal(image.pixels + 4 * i,
                            x < WIDTH && y < HEIGHT ? frame.at[y][x] : (const uint8_t *)"\1\2\3\377", 4);
    }
    wick_flipbook_destroy(book);
}

static wick_flipbook *one_frame(wick_surface surface, const picture *frame)
{
    wick_flipbook_def def = def_for(1);
    def.surface = surface;
    def.surface.width = WIDTH;
    def.surface.height = HEIGHT;
    wick_flipbook *book = wick_flipbook_create(&def, NULL);
    wick_image image;
    assert_true(wick_flipbook_add(book, 0, frame->at[0][0], NULL) && wick_flipbook_finish(book, &image, NULL));
    return book;
}

TEST(what_counts_as_empty_follows_the_surface)
{
    // Glow with no alpha, on the top edge.
    picture frame = {0};
    memset(frame.at[0][10], 200, 3);
    memset(frame.at[0][11], 200, 3);
    memset(frame.at[0][12], 200, 3);
    const struct {
        wick_surface surface;
        int width;
        bool cut;
    } cases[] = {{{.transparent = true}, 1, false},
                 {{.transparent = true, .premultiplied = true}, 5, true},
                 {{.transparent = false}, 5, true},
                 {{.background = {0, 0, 1}}, WIDTH, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_flipbook *book = one_frame(cases[i].surface, &frame);
        assert_int_equal(wick_flipbook_get_cell(book, 0).width, cases[i].width);
        assert_int_equal(wick_flipbook_is_cut(book), cases[i].cut);
        const char *text = wick_flipbook_describe(book, &(wick_atlas_def){.image = "a", .name = "b", .fps = 1}, NULL);
        assert_contains(text, i == 1 ? "\"premultipliedAlpha\": true" : "\"premultipliedAlpha\": false");
        assert_contains(text, i == 3 ? "\"trimmed\": false" : "\"trimmed\": true");
        wick_flipbook_destroy(book);
    }
}

TEST(only_json_has_the_images_path_as_a_url)
{
    wick_flipbook *book = one_frame((wick_surface){.background = {9}}, &(picture){0});
    wick_atlas_def def = {.image = "50% #1?/é.png", .name = "#1", .fps = 1};
    assert_contains(wick_flipbook_describe(book, &def, NULL), "\"image\": \"50%25 %231%3F/é.png\"");
    assert_contains(wick_flipbook_describe(book, &def, NULL), "\"animations\": {\"#1\"");
    def.format = WICK_ATLAS_GODOT;
    assert_contains(wick_flipbook_describe(book, &def, NULL), "path=\"50% #1?/é.png\"");
    wick_flipbook_destroy(book);
}

TEST(each_limit_holds_from_both_sides)
{
    const struct {
        int width, height, frames, columns, rows, padding;
        const char *refusal;
    } cases[] = {
        {1, 1, WICK_MAX_FLIPBOOK_FRAMES, 0, 0, 0, NULL},
        {1, 1, WICK_MAX_FLIPBOOK_FRAMES + 1, 0, 0, 0, "at most 65536 frames, not 65537"},
        {1, 1, 1, 0, 0, WICK_MAX_PADDING, NULL},
        {1, 1, 1, 0, 0, WICK_MAX_PADDING + 1, "the padding is 65"},
        {1, 1, 1, 0, 0, -1, "the padding is -1"},
        {8188, 16380, 2, 0, 0, 2, NULL},
        {8189, 16380, 2, 0, 0, 2, "room for 1 frames of 8189x16380, not 2"},
        {INT_MAX, INT_MAX, 1, 0, 0, 2, "room for 0 frames"},
        {4096, 1, 4, 4, 1, 0, NULL},
        {4097, 1, 4, 4, 1, 0, "make 16388x1 pixels"},
        {1, 4096, 4, 1, 4, 0, NULL},
        {1, INT_MAX, 4, 1, INT_MAX, 0, "the limit is 16384 a side"},
        {1, 1, 5, 2, 2, 0, "no room for 5 frames"},
        {0, 1, 1, 0, 0, 0, "cannot have 1 frames of 0x1"},
        {1, -1, 1, 0, 0, 0, "cannot have 1 frames of 1x-1"},
        {1, 1, 0, 0, 0, 0, "cannot have 0 frames"},
        {1, 1, 1, 0, 1, 0, "in a grid of 0x1"},
        {1, 1, 1, 1, -1, 0, "in a grid of 1x-1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wick_flipbook_def def = {.surface = {.width = cases[i].width, .height = cases[i].height},
                                       .frame_count = cases[i].frames,
                                       .columns = cases[i].columns,
                                       .rows = cases[i].rows,
                                       .padding = cases[i].padding};
        wick_error error = {0};
        wick_flipbook *book = wick_flipbook_create(&def, &error);
        assert_contains(error.message, cases[i].refusal ? cases[i].refusal : "");
        assert_int_equal(book == NULL, cases[i].refusal != NULL);
        wick_flipbook_destroy(book);
    }
}

TEST(bad_calls_are_refused_by_name)
{
    const picture frame = {0};
    wick_error error;
    wick_image image;
    const wick_atlas_def good = {.image = "a", .name = "b", .fps = 1};
    wick_flipbook *open = wick_flipbook_create(NULL, NULL), *book = one_frame((wick_surface){0}, &frame);
    assert_false(wick_flipbook_add(NULL, 0, frame.at[0][0], NULL) || wick_flipbook_add(open, 0, NULL, &error));
    assert_contains(error.message, "NULL");
    assert_false(wick_flipbook_add(open, -1, frame.at[0][0], &error));
    assert_string_equal(error.message, "the frame is -1; it must be from 0 to 63");
    assert_false(wick_flipbook_add(book, 0, frame.at[0][0], &error));
    assert_string_equal(error.message, "the flipbook already has frame 0");
    assert_false(wick_flipbook_finish(NULL, &image, NULL) || wick_flipbook_finish(book, NULL, NULL));
    assert_false(wick_flipbook_is_cut(NULL));
    assert_int_equal(wick_flipbook_get_cell(NULL, 0).width + wick_flipbook_get_cell(open, 0).width +
                         wick_flipbook_get_cell(book, -1).width + wick_flipbook_get_cell(book, 1).width,
                     0);

    assert_false(wick_flipbook_describe(NULL, &good, NULL) || wick_flipbook_describe(book, NULL, NULL) ||
                 wick_flipbook_describe(open, &good, &error));
    assert_contains(error.message, "needs a finished flipbook");
    wick_atlas_def bad[] = {good, good, good, good, good, good, good};
    bad[0].image = bad[1].name = NULL;
    bad[2].format = (wick_atlas_format)2;
    bad[3].fps = 0;
    bad[4].fps = INFINITY;
    bad[5].anchor_x = bad[6].anchor_y = NAN;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_null(wick_flipbook_describe(book, &bad[i], &error));
        assert_contains(error.message, i < 2 ? "an image's path and a name" : "an atlas cannot have");
    }
    wick_flipbook_destroy(open);
    wick_flipbook_destroy(book);
}

static void gather_three_frames(allocation_counter *memory, void *user)
{
    wick_flipbook_def def = def_for(3);
    def.columns = def.rows = *(const int *)user;
    def.allocator = counting_allocator(memory);
    wick_error error;
    wick_flipbook *book = wick_flipbook_create(&def, &error);
    if (!succeeded(book, memory, &error)) {
        return;
    }
    const picture frames[] = {random_frame(0), random_frame(1), random_frame(2)};
    for (int i = 0; i < def.frame_count; i++) {
        RETRY(wick_flipbook_add(book, i, frames[i].at[0][0], &error), memory, &error);
    }
    wick_image image;
    RETRY(wick_flipbook_finish(book, &image, &error), memory, &error);
    for (int i = 0; i < def.frame_count; i++) {
        assert_holds(image, wick_flipbook_get_cell(book, i), def.columns ? 0 : def.padding, &frames[i]);
    }
    const wick_atlas_def atlas = {.image = "a.png", .name = "a", .fps = 30};
    const char *text;
    RETRY(text = wick_flipbook_describe(book, &atlas, &error), memory, &error);
    assert_contains(text, "\"to\": 2");
    wick_flipbook_destroy(book);
}

TEST(a_call_that_runs_out_of_memory_can_be_made_again)
{
    for (int columns = 0; columns <= 2; columns += 2) {
        assert_true(sweep_allocations(gather_three_frames, &columns) > 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_frames_are_whole_padded_and_close_together),
        cmocka_unit_test(spare_cells_of_a_grid_show_the_background),
        cmocka_unit_test(what_counts_as_empty_follows_the_surface),
        cmocka_unit_test(only_json_has_the_images_path_as_a_url),
        cmocka_unit_test(each_limit_holds_from_both_sides),
        cmocka_unit_test(bad_calls_are_refused_by_name),
        cmocka_unit_test(a_call_that_runs_out_of_memory_can_be_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
