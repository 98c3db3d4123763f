#include <wick/wick.h>

#include "base/hash.h"
#include "support/allocator.h"
#include "support/scene.h"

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

TEST(running_out_of_memory_is_an_error)
{
    const wick_atlas_def atlas = {.image = "a.png", .name = "a", .fps = 30};
    for (allocation_counter counter = {.failures = 1}; counter.failures > 0;) {
        counter = (allocation_counter){.fail_at = counter.fail_at + 1};
        wick_flipbook_def def = def_for(3);
        def.allocator = counting_allocator(&counter);
        wick_error error = {0};
        wick_flipbook *book = wick_flipbook_create(&def, &error);
        bool done = book != NULL;
        for (int i = 0; done && i < def.frame_count; i++) {
            picture frame = random_frame((uint64_t)i);
            done = wick_flipbook_add(book, i, frame.at[0][0], &error);
        }
        wick_image image;
        done = done && wick_flipbook_finish(book, &image, &error) && wick_flipbook_describe(book, &atlas, &error);
        assert_true(done ? counter.failures == 0 : error.status == WICK_ERROR_MEMORY);
        wick_flipbook_destroy(book);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_frames_are_whole_padded_and_close_together),
        cmocka_unit_test(spare_cells_of_a_grid_show_the_background),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
