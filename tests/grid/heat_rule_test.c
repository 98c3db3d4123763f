// The layer against a plain loop written from the rule in docs/heat.md.
#include "base/compiler.h"
#include "base/hash.h"
#include "support/scene.h"

typedef struct picture {
    int width, height;
    uint8_t *levels, *rgba;
} picture;

typedef struct trial {
    int width, height, rise;
    bool wrap;
    int cooling; // If negative, `map` is used.
    int steps;
    picture map, mask;
} trial;

static picture random_picture(int width, int height, uint64_t seed, unsigned most, unsigned one_in)
{
    picture made = {width, height, malloc((size_t)width * height), malloc((size_t)width * height * 4)};
    assert_true(made.levels && made.rgba);
    for (int i = 0; i < width * height; i++) {
        uint64_t random = wick_hash_add(seed, (uint64_t)i);
        made.levels[i] = i == height / 2 * width + width / 2 ? (uint8_t)most
                         : (random >> 32) % one_in == 0      ? (uint8_t)(random % (most + 1))
                                                             : 0;
        memset(made.rgba + 4 * i, made.levels[i], 3);
        made.rgba[4 * i + 3] = 255;
    }
    return made;
}

static bool find_picture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    const trial *test = user;
    const picture *found = strcmp(name, "map.png") == 0 ? &test->map : &test->mask;
    asset->image = (wick_image){found->width, found->height, found->rgba};
    return true;
}

static wick_effect *effect_for(trial *test)
{
    char cooling[32] = "{\"image\": \"map.png\"}", json[512];
    if (test->cooling >= 0) {
        (void)snprintf(cooling, sizeof cooling, "%d", test->cooling);
    }
    int length = snprintf(
        json, sizeof json,
        "{\"wick\": 1, \"layers\": [{\"type\": \"heat\", \"name\": \"a\", \"width\": %d, \"height\": %d,"
        "\"rise\": %d, \"step_rate\": 50, \"wrap\": %s, \"cooling\": %s, \"sources\": ["
        "{\"edge\": \"bottom\", \"chance\": 1, \"heat\": 200}, {\"edge\": \"right\", \"chance\": 1, \"heat\": 90},"
        "{\"image\": \"mask.png\", \"chance\": 1}]}]}",
        test->width, test->height, test->rise, test->wrap ? "true" : "false", cooling);
    wick_load_def def = wick_default_load_def();
    def.assets = (wick_assets){.texture = find_picture, .user = test};
    wick_error error;
    wick_effect *effect = wick_effect_load_memory(json, (size_t)length, &def, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    return effect;
}

static int at(const trial *test, const uint8_t *grid, int x, int y)
{
    x = test->wrap ? (x + test->width) % test->width : WICK_CLAMP(x, 0, test->width - 1);
    return grid[WICK_CLAMP(y, 0, test->height - 1) * test->width + x];
}

static void plain_step(const trial *test, uint8_t *grid, uint8_t *next, int n)
{
    const picture *mask = &test->mask, *map = &test->map;
    for (int y = 0; y < test->height; y++) {
        for (int x = 0; x < test->width; x++) {
            int heat = y == test->height - 1 ? 200 : x == test->width - 1 ? 90 : 0;
            int mask_x = x - (test->width - mask->width) / 2, mask_y = y - (test->height - mask->height) / 2;
            if (mask_x >= 0 && mask_x < mask->width && mask_y >= 0 && mask_y < mask->height) {
                heat = WICK_MAX(heat, mask->levels[mask_y * mask->width + mask_x]);
            }
            grid[y * test->width + x] = (uint8_t)WICK_MAX(grid[y * test->width + x], heat);
        }
    }
    for (int y = 0; y < test->height; y++) {
        for (int x = 0, v = y + test->rise; x < test->width; x++) {
            int sum = at(test, grid, x, v) + at(test, grid, x - 1, v) + at(test, grid, x + 1, v) +
                      at(test, grid, x, v - 1) + at(test, grid, x, v + 1);
            int cooling = test->cooling >= 0
                              ? test->cooling
                              : map->levels[(v + n * test->rise) % map->height * map->width + x % map->width];
            next[y * test->width + x] = (uint8_t)WICK_MAX(0, sum / 5 - cooling);
        }
    }
    memcpy(grid, next, (size_t)test->width * test->height);
}

// One world for every instruction set with each of the thread counts, all in step with the plain loop.
static void run_trial(trial test, wick_thread_pool *const *pools, int pool_count)
{
    test.map = random_picture(7, 11, (uint64_t)test.width, 9, 2);
    // Of the grid's parity, so that the center is a whole cell; some are wider than the grid.
    test.mask = random_picture(test.width + (test.rise % 2 ? 4 : -test.width / 4 * 2),
                               test.height - test.height / 3 * 2, 5, 255, 6);
    wick_effect *effect = effect_for(&test);
    scene scenes[3 * WICK_ISA_COUNT];
    int count = 0;
    wick_world_def def = wick_default_world_def();
    for (def.isa = WICK_ISA_SCALAR; def.isa < WICK_ISA_COUNT; def.isa++) {
        for (int i = 0; i < pool_count && wick_isa_supported(def.isa); i++) {
            def.tasks = wick_thread_pool_tasks(pools[i]);
            scenes[count++] = scene_with(wick_effect_copy(effect, NULL), &def, NULL);
        }
    }
    uint8_t *grid = calloc(2, (size_t)test.width * test.height);
    assert_non_null(grid);
    for (int n = 0; n < test.steps; n++) {
        plain_step(&test, grid, grid + test.width * test.height, n);
        for (int i = 0; i < count; i++) {
            wick_world_update(scenes[i].world, 0.02);
            wick_heat_cells cells;
            assert_true(wick_read_heat(scenes[i].world, scenes[i].id, "a", &cells, NULL));
            for (int y = 0; y < test.height; y++) {
                if (memcmp(cells.cells + y * cells.pitch, grid + y * test.width, (size_t)test.width) != 0) {
                    fail_msg("%dx%d, rise %d, world %d: row %d differs in step %d", test.width, test.height, test.rise,
                             i, y, n);
                }
            }
        }
    }
    while (count > 0) {
        scene_end(&scenes[--count]);
    }
    wick_effect_destroy(effect);
    void *memory[] = {grid, test.map.levels, test.map.rgba, test.mask.levels, test.mask.rgba};
    for (size_t i = 0; i < WICK_COUNT_OF(memory); i++) {
        free(memory[i]);
    }
}

TEST(the_layer_follows_the_rule_byte_for_byte)
{
    const int sizes[][2] = {{1, 1}, {1, 9}, {2, 2}, {3, 1}, {16, 16}, {31, 5}, {33, 17}, {64, 8}, {65, 3}, {131, 29}};
    wick_thread_pool *pools[] = {NULL, wick_thread_pool_create(2, NULL, NULL), wick_thread_pool_create(5, NULL, NULL)};
    for (int i = 0; i < (int)WICK_COUNT_OF(sizes); i++) {
        for (int rise = 0; rise <= 4; rise++) {
            run_trial((trial){.width = sizes[i][0], .height = sizes[i][1], .rise = rise, .cooling = -1, .steps = 100},
                      pools, 3);
            run_trial((trial){.width = sizes[i][0],
                              .height = sizes[i][1],
                              .rise = rise,
                              .wrap = (i + rise) % 2,
                              .cooling = i % 4,
                              .steps = 100},
                      pools, 1);
        }
    }
    // Large enough to be cut into bands that threads really share. The mask heats their seams at once.
    run_trial((trial){.width = 947, .height = 641, .rise = 3, .cooling = -1, .steps = 15}, pools + 1, 2);
    wick_thread_pool_destroy(pools[1]);
    wick_thread_pool_destroy(pools[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layer_follows_the_rule_byte_for_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
