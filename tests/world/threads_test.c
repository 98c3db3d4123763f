// Threads change neither a draw list nor the state, however the work falls to them.
#include "layer/jobs.h"
#include "support/lists.h"

#define BIG "'rate': 40000, 'life': {'min': 0.05, 'max': 1.2}, 'spread': 40, 'speed': {'min': 1, 'max': 2}, "

static const char *const effects[] = {
    LAYER(BIG "'color_over_life': [[0, '#ffffff'], [1, '#ff000000']]"),
    LAYER("'rate': 70, 'life': 1"),
    LAYER(BIG "'size': {'min': 0.1, 'max': 0.2}, 'spin': 40, 'textures': ['smoke', 'ember'], 'height': 0.3"),
    LAYER(BIG "'blend': 'flame', 'stretch': 0.1"),
    LAYER(BIG "'blend': 'alpha', 'sort': 'depth'"),
    LAYER(BIG "'sort': 'reverse'"),
    // Whole blocks in which hardly any are left.
    LAYER("'bursts': [{'count': 9000}], 'life': {'min': 0.99, 'max': 1.0041}, 'speed': 1"),
    LAYER(BIG "'space': 'local', 'size_over_life': [[0, 0], [0.5, 1], [1, 0]]"),
};

static void expect_same_array(const void *a, const void *b, size_t bytes)
{
    assert_true(!a == !b);
    if (a) {
        assert_memory_equal(a, b, bytes);
    }
}

static void expect_same_batch(const wick_batch *a, const wick_batch *b)
{
    assert_int_equal(a->count, b->count);
    const float *const pairs[][2] = {{a->x, b->x},
                                     {a->y, b->y},
                                     {a->z, b->z},
                                     {a->size, b->size},
                                     {a->height, b->height},
                                     {a->rotation, b->rotation},
                                     {a->stretch_x, b->stretch_x},
                                     {a->stretch_y, b->stretch_y},
                                     {a->stretch_z, b->stretch_z},
                                     {a->frame, b->frame},
                                     {a->heat, b->heat},
                                     {a->age, b->age},
                                     {a->source_x, b->source_x},
                                     {a->source_z, b->source_z}};
    for (size_t i = 0; i < WICK_COUNT_OF(pairs); i++) {
        expect_same_array(pairs[i][0], pairs[i][1], a->count * sizeof(float));
    }
    expect_same_array(a->color, b->color, 4 * a->count * sizeof(uint16_t));
}

static scene crowd(wick_tasks tasks)
{
    wick_world_def def = wick_default_world_def();
    def.tasks = tasks;
    scene s = scene_with(effect_from(effects[0]), &def, NULL);
    for (size_t i = 1; i < WICK_COUNT_OF(effects); i++) {
        scene_add(&s, effects[i], (wick_vec3){0}, 0);
    }
    scene_run(&s, 1, 60);
    wick_world_update(s.world, 0.004);
    return s;
}

TEST(a_list_is_the_same_from_any_number_of_threads)
{
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    wick_view_def def = wick_default_view_def();
    def.tasks = wick_thread_pool_tasks(pool);
    scene alone = crowd((wick_tasks){0}), shared = crowd(def.tasks);
    assert_int_equal(wick_world_hash(alone.world), wick_world_hash(shared.world));
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 9}, (wick_vec3){0}, 60);
    const wick_draw_list *expected = scene_draw(&alone, &camera);
    assert_true(expected->sprite_count > 100000);
    for (int round = 0; round < 4; round++) {
        wick_view *view = wick_view_create(&def, NULL);
        const wick_draw_list *list = wick_view_draw(view, shared.world, &camera);
        assert_int_equal(list->batch_count, expected->batch_count);
        for (size_t i = 0; i < list->batch_count; i++) {
            expect_same_batch(&list->batches[i], &expected->batches[i]);
        }
        wick_view_destroy(view);
    }
    scene_end(&alone);
    scene_end(&shared);
    wick_thread_pool_destroy(pool);
}

// As on a machine whose other processors are all taken.
static void run_alone(wick_task *task, void *context, int count, void *runs)
{
    ++*(int *)runs;
    for (int i = 0; i < count; i++) {
        task(context, i);
    }
}

static void count_job(void *owner, void *part)
{
    (void)part;
    ++*(int *)owner;
}

TEST(threads_that_do_not_help_are_seldom_woken_but_not_forgotten)
{
    int runs = 0, done = 0;
    static wick_jobs jobs;
    jobs.tasks = (wick_tasks){run_alone, &runs, 2};
    for (int round = 0; round < 1000; round++) {
        wick_jobs_begin(&jobs);
        for (int i = 0; i < 10; i++) {
            wick_jobs_add(&jobs, count_job, &done, NULL, WICK_WORTH_THREADS);
        }
        wick_jobs_finish(&jobs);
    }
    assert_int_equal(done, 10000);
    assert_between(runs, 50, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_the_same_from_any_number_of_threads),
        cmocka_unit_test(threads_that_do_not_help_are_seldom_woken_but_not_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
