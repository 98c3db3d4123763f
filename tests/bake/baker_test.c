#include "support/races.h"
#include "support/scene.h"
#include "support/sweep.h"

#define CAMERA "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'height': 2},"
#define PLAIN "'post': {'bloom': 0, 'tonemap': 'none'},"
#define PARTICLES "'type': 'particles', "
#define SPRAY PARTICLES "'rate': 300, 'life': {'min': 0.3, 'max': 0.7}, 'spread': 60, 'size': 0.2"
#define CAPPED SPRAY ", 'max_count': 50"
#define SQUARE PARTICLES "'bursts': [{'time': 0, 'count': 1}], 'life': 9, 'texture': 'square', "

enum {
    WIDTH = 43,
    MIDDLE = WIDTH / 2,
    HEIGHT = 40,
    FRAMES = 12,
};

typedef struct picture {
    uint8_t at[HEIGHT][WIDTH][4];
} picture;

static wick_effect *effect_of(const char *top, const char *layer)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "{'wick': 1, %s 'layers': [{%s}]}", top, layer);
    return effect_from(text);
}

static wick_baker_def small_def(void)
{
    wick_baker_def def = wick_default_baker_def();
    def.surface = (wick_surface){.width = WIDTH, .height = HEIGHT, .transparent = true};
    def.frames = (wick_frames){FRAMES, 1.0 / 25};
    return def;
}

static wick_baker *baker_of(const char *top, const char *layer, wick_baker_def def)
{
    wick_effect *effect = effect_of(top, layer);
    wick_baker *baker = wick_baker_create(effect, &def, NULL);
    wick_effect_destroy(effect);
    assert_non_null(baker);
    return baker;
}

static picture frame_of(wick_baker *baker, int frame)
{
    picture drawn;
    assert_true(wick_baker_draw(baker, frame, drawn.at[0][0], NULL));
    return drawn;
}

static picture first_frame(const char *top, const char *layer, wick_baker_def def)
{
    wick_baker *baker = baker_of(top, layer, def);
    picture drawn = frame_of(baker, 0);
    wick_baker_destroy(baker);
    return drawn;
}

static bool same(picture a, picture b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static wick_bake_plan loop_plan(const char *layer)
{
    wick_baker_def def = small_def();
    def.loop = true;
    wick_baker *baker = baker_of("", layer, def);
    wick_bake_plan plan = wick_baker_plan(baker);
    wick_baker_destroy(baker);
    return plan;
}

TEST(a_loop_is_exact_unless_something_cannot_repeat)
{
    assert_int_equal(loop_plan(SPRAY).seam, WICK_SEAM_EXACT);
    assert_int_equal(loop_plan(SPRAY ", 'max_count': 5000").seam, WICK_SEAM_EXACT);
    assert_int_equal(loop_plan("'type': 'heat', 'width': 64, 'height': 48, 'warp': 0.2").seam, WICK_SEAM_EXACT);
    assert_int_equal(loop_plan(CAPPED).seam, WICK_SEAM_FADED);
    assert_int_equal(loop_plan(PARTICLES "'life': 1e6, 'bursts': [{'time': 0, 'count': 3}]").seam, WICK_SEAM_FADED);
    assert_int_equal(loop_plan(SQUARE "'size': 1").seam, WICK_SEAM_NONE);
    assert_near(loop_plan(SPRAY).frames.interval * FRAMES, 29.0 / 60, 1e-12);
}

TEST(endless_lives_do_not_pile_up_in_a_loop)
{
    wick_effect *effect = effect_of("", PARTICLES "'life': 1e6, 'bursts': [{'time': 0, 'count': 3}]");
    wick_world *world = wick_world_create(NULL, NULL);
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.period = 1;
    assert_true(wick_spawn(world, effect, &spawn, NULL));
    wick_world_advance(world, 5);
    assert_int_equal(wick_world_particle_count(world), 3);
    wick_world_destroy(world);
    wick_effect_destroy(effect);
}

// A square that crosses the frame for ever, 4 pixels a frame.
TEST(a_faded_loop_ends_in_what_came_before_its_start)
{
    wick_baker_def def = small_def();
    def.loop = true;
    def.frames.interval = 0.05;
    def.time = 0.2;
    wick_baker *baker = baker_of(CAMERA PLAIN,
                                 PARTICLES "'bursts': [{'time': 0, 'count': 1}], 'life': 1e6, 'size': 0.3,"
                                           "'texture': 'square', 'blend': 'alpha', 'position': [0, -0.95, 0],"
                                           "'speed': 2",
                                 def);
    assert_near(wick_baker_plan(baker).time, 0.2, 1e-9);
    // Its row falls by 2 a frame. The loop's own warm-up is two ticks.
    const int first_row = 29;
    for (int frame = 0; frame < FRAMES; frame++) {
        picture drawn = frame_of(baker, frame);
        double fade = frame < 9 ? 0 : (frame - 8) / 4.0;
        assert_near(drawn.at[first_row - 2 * frame][MIDDLE][3], 255 * (1 - fade), 1);
        assert_near(frame < 9 ? 0 : drawn.at[first_row - 2 * (frame - FRAMES)][MIDDLE][3], 255 * fade, 1);
    }
    wick_baker_destroy(baker);
}

TEST(a_frame_is_the_same_in_any_order_from_any_copy_on_any_instruction_set_and_threads)
{
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    for (int form = 0; form < 3; form++) {
        wick_baker_def def = small_def();
        def.surface.transparent = form > 0;
        def.surface.premultiplied = form == 2;
        def.loop = true;
        def.supersample = 1 + form;
        def.shutter = 1;
        def.blur_samples = 3;
        def.edge_fade = 0.2f;
        def.isa = WICK_ISA_SCALAR;
        wick_baker *baker = baker_of("", CAPPED, def);
        static picture expected[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            expected[frame] = frame_of(baker, frame);
        }
        assert_false(same(expected[0], expected[1]));
        wick_baker_destroy(baker);
        for (def.isa = WICK_ISA_SCALAR; def.isa < WICK_ISA_COUNT; def.isa++) {
            baker = wick_isa_supported(def.isa) ? baker_of("", CAPPED, def) : NULL;
            for (int frame = 11, turn = 0; baker && turn < 4; turn++, frame = (frame + 11) % FRAMES * 5 % FRAMES) {
                wick_baker *copy = wick_baker_copy(baker, wick_thread_pool_tasks(pool), NULL);
                assert_true(same(frame_of(baker, frame), expected[frame]));
                assert_true(same(frame_of(copy, 10), expected[10]));
                wick_baker_destroy(copy);
            }
            wick_baker_destroy(baker);
        }
    }
    wick_thread_pool_destroy(pool);
}

TEST(the_fitted_camera_holds_every_frame_and_the_anchor_is_the_origin)
{
    wick_baker_def def = small_def();
    def.frames.interval = 0.5;
    wick_baker *baker = baker_of(PLAIN, SQUARE "'size': 1, 'speed': 1, 'direction': [1, 1, 0]", def);
    wick_bake_plan plan = wick_baker_plan(baker);
    for (int frame = 0; frame < FRAMES; frame++) {
        picture drawn = frame_of(baker, frame);
        int sum = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            sum += drawn.at[y][x][3];
            assert_true(drawn.at[y][x][3] == 0 || (x > 0 && y > 0 && x < WIDTH - 1 && y < HEIGHT - 1));
        }
        assert_true(sum > 255 * 30);
        assert_int_equal(drawn.at[(int)(plan.anchor_y * HEIGHT)][(int)(plan.anchor_x * WIDTH)][3] > 200, frame < 2);
    }
    assert_true(plan.anchor_x < 0.25f && plan.anchor_y > 0.75f);
    wick_baker_destroy(baker);
}

TEST(a_fitted_camera_has_room_for_the_glow)
{
    picture drawn = first_frame("", PARTICLES "'rate': 100, 'speed': 0, 'size': 1", small_def());
    assert_true(drawn.at[0][MIDDLE][3] <= 4 && drawn.at[HEIGHT / 2][MIDDLE][3] == 255);
    assert_true(drawn.at[HEIGHT / 3][MIDDLE][3] > 100);
}

TEST(a_still_of_rare_bursts_is_not_blank)
{
    wick_baker_def def = small_def();
    def.frames.count = 1;
    picture drawn = first_frame(CAMERA, PARTICLES "'bursts': [{'count': 9, 'every': 5}], 'speed': 0, 'size': 1", def);
    assert_int_equal(drawn.at[HEIGHT / 2][MIDDLE][3], 255);
}

// The square is 10 pixels high, and moves by 20 while the shutter is open.
TEST(motion_blur_spreads_a_sprite_over_its_path)
{
    wick_baker_def def = small_def();
    def.time = 0;
    def.frames.interval = 0.5;
    def.shutter = 0.5f;
    def.blur_samples = 40;
    const char *moving = SQUARE "'size': 0.5, 'speed': 4, 'position': [0, -0.5, 0], 'blend': 'alpha'";
    picture cut_out = first_frame(CAMERA PLAIN, moving, def);
    assert_near(cut_out.at[20][MIDDLE][3], 128, 12);
    assert_true(cut_out.at[20][MIDDLE][0] == 255 && cut_out.at[2][MIDDLE][3] == 0);
    def.surface.transparent = false;
    assert_near(first_frame(CAMERA PLAIN, moving, def).at[20][MIDDLE][0], 188, 8); // Half the light.
}

TEST(supersampling_averages_a_larger_picture)
{
    wick_baker_def def = small_def();
    def.surface.premultiplied = true;
    def.supersample = 3;
    picture small = first_frame(CAMERA, SPRAY, def);
    def.supersample = 1;
    def.surface.width *= 3;
    def.surface.height *= 3;
    static uint8_t large[3 * HEIGHT][3 * WIDTH][4];
    wick_baker *baker = baker_of(CAMERA, SPRAY, def);
    assert_true(wick_baker_draw(baker, 0, large[0][0], NULL));
    wick_baker_destroy(baker);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH, column = i % WIDTH, sum = 0;
        for (int k = 0; k < 9; k++) {
            sum += large[row * 3 + k / 3][column * 3 + k % 3][0];
        }
        assert_near(small.at[row][column][0], sum / 9.0, 0.51);
    }
    assert_true(small.at[HEIGHT / 2 - 2][MIDDLE][0] > 100);
}

TEST(edges_fade_only_when_asked)
{
    const char *wall = SQUARE "'size': 9, 'speed': 0, 'blend': 'alpha'";
    wick_baker_def def = small_def();
    assert_int_equal(first_frame(CAMERA PLAIN, wall, def).at[0][0][3], 255);
    def.edge_fade = 0.2f;
    picture faded = first_frame(CAMERA PLAIN, wall, def);
    assert_true(faded.at[0][20][3] == 0 && faded.at[20][WIDTH - 1][3] == 0 && faded.at[8][20][3] == 255);
    assert_near(faded.at[HEIGHT - 5][20][3], 128, 1);
    def.surface = (wick_surface){.width = WIDTH, .height = HEIGHT, .background = {10, 120, 250}};
    faded = first_frame(CAMERA PLAIN, wall, def);
    assert_memory_equal(faded.at[0][20], ((uint8_t[]){10, 120, 250, 255}), 4);
    assert_memory_equal(faded.at[20][20], ((uint8_t[]){255, 255, 255, 255}), 4);
}

TEST(an_empty_pixel_has_the_color_of_a_nearest_visible_one)
{
    wick_baker_def def = small_def();
    for (def.seed = 0; def.seed < 6; def.seed++) {
        picture drawn = first_frame(CAMERA PLAIN,
                                    PARTICLES "'rate': 12, 'speed': 0, 'shape': {'type': 'box', 'size': [2, 2, 0]},"
                                              "'size': 0.2, 'color': {'min': '#ff0040', 'max': '#00ffc0'}",
                                    def);
        int visible[WIDTH * HEIGHT], count = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            visible[count] = i;
            count += drawn.at[i / WIDTH][i % WIDTH][3] > 0;
        }
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int nearest = INT32_MAX, alike = INT32_MAX;
            for (const int *k = visible; k < visible + count; k++) {
                int steps = abs(*k / WIDTH - i / WIDTH) + abs(*k % WIDTH - i % WIDTH);
                if (steps <= nearest) {
                    nearest = steps;
                    alike = memcmp(drawn.at[*k / WIDTH][*k % WIDTH], drawn.at[i / WIDTH][i % WIDTH], 3) ? alike : steps;
                }
            }
            assert_true(alike == nearest && nearest < INT32_MAX);
        }
    }
}

TEST(a_one_shot_is_over_when_it_has_faded)
{
    wick_effect *effect = effect_of("", SQUARE "'alpha_over_life': [[0, 1], [0.5, 0], [1, 0]]");
    double seconds = 0;
    assert_true(wick_bake_length(effect, 0, NULL, &seconds, NULL));
    assert_near(seconds, 4.5, 0.05);
    wick_effect_destroy(effect);
}

TEST(a_heat_grid_is_over_when_it_is_cold)
{
    const char *layer = "'type': 'heat', 'width': 32, 'height': 32, 'duration': 1";
    wick_effect *effect = effect_of("", layer);
    double seconds = 0;
    assert_true(wick_bake_length(effect, 0, NULL, &seconds, NULL));
    wick_effect_destroy(effect);

    wick_baker_def def = small_def();
    def.frames = (wick_frames){3, 0.2};
    def.time = seconds - 0.2;
    wick_baker *baker = baker_of("", layer, def);
    assert_false(same(frame_of(baker, 0), frame_of(baker, 1)));
    assert_true(same(frame_of(baker, 1), frame_of(baker, 2)));
    wick_baker_destroy(baker);
}

#define assert_refused(change, text)                                                                                   \
    do {                                                                                                               \
        wick_baker_def def = small_def();                                                                              \
        (change);                                                                                                      \
        wick_error error;                                                                                              \
        assert_null(wick_baker_create(effect, &def, &error));                                                          \
        assert_contains(error.message, text);                                                                          \
    } while (0)

TEST(bad_definitions_are_refused_by_name)
{
    wick_effect *effect = effect_of(CAMERA, SQUARE "'size': 1");
    assert_refused(def.surface.width = 0, "the width is 0");
    assert_refused(def.surface.height = WICK_MAX_SURFACE_SIZE + 1, "the height is 16385");
    assert_refused(def.frames.count = 0, "the count of frames is 0");
    assert_refused(def.frames.interval = -1, "the length in seconds is -12");
    assert_refused(def.frames.interval = INFINITY, "the length in seconds is inf");
    assert_refused(def.time = NAN, "time is");
    assert_refused(def.supersample = 0, "supersample is 0");
    assert_refused(def.supersample = WICK_MAX_SUPERSAMPLE + 1, "supersample is 9");
    assert_refused(def.shutter = NAN, "shutter is");
    assert_refused(def.blur_samples = WICK_MAX_BLUR_SAMPLES + 1, "blur_samples is 257");
    assert_refused(def.edge_fade = 0.51f, "edge_fade is 0.51");
    assert_refused((def.surface.width = 2049, def.supersample = 8), "drawn at 16392x320");
    assert_refused((def.surface.width = 8192, def.surface.height = 8193), "67108864 in all");
    assert_refused(def.allocator.release = counting_release, "allocator");
    assert_refused(def.isa = WICK_ISA_COUNT, "instruction set");
    wick_effect_destroy(effect);
}

TEST(bad_calls_are_refused_by_name)
{
    wick_error error;
    picture drawn;
    assert_null(wick_baker_create(NULL, NULL, &error));
    assert_contains(error.message, "NULL");
    assert_null(wick_baker_copy(NULL, (wick_tasks){0}, &error));
    assert_string_equal(error.message, "the baker is NULL");
    assert_false(wick_baker_draw(NULL, 0, drawn.at[0][0], NULL));
    assert_int_equal(wick_baker_plan(NULL).frames.count, 0);

    wick_baker *baker = baker_of(CAMERA, SQUARE "'size': 1", small_def());
    assert_false(wick_baker_seek(baker, FRAMES, &error));
    assert_contains(error.message, "the frame is 12; it must be from 0 to 11");
    assert_false(wick_baker_draw(baker, -1, drawn.at[0][0], NULL));
    assert_false(wick_baker_draw(baker, 0, NULL, &error));
    assert_string_equal(error.message, "the frame has no pixels");
    wick_baker_destroy(baker);
}

static bool draw_size(const wick_draw_list *list, const wick_surface *surface, void *user, wick_error *error)
{
    (void)list;
    ++*(int *)user;
    memset(surface->pixels, 255, 4 * (size_t)surface->width * (size_t)surface->height);
    *error = (wick_error){WICK_ERROR_SYSTEM, "the device is lost"};
    return surface->width == WICK_MAX_SUPERSAMPLE && *(int *)user <= WICK_MAX_BLUR_SAMPLES;
}

TEST(the_most_samples_go_to_the_hosts_renderer_whose_failure_is_passed_on)
{
    int calls = 0;
    wick_baker_def def = small_def();
    def.surface.width = def.surface.height = 1;
    def.supersample = WICK_MAX_SUPERSAMPLE;
    def.blur_samples = WICK_MAX_BLUR_SAMPLES;
    def.shutter = 1;
    def.draw = draw_size;
    def.user = &calls;
    wick_baker *baker = baker_of(CAMERA, SQUARE "'size': 1", def);
    uint8_t pixel[4];
    wick_error error;
    assert_true(wick_baker_draw(baker, 0, pixel, &error));
    assert_int_equal(calls, WICK_MAX_BLUR_SAMPLES);
    assert_memory_equal(pixel, "\377\377\377\377", 4);
    assert_false(wick_baker_draw(baker, 1, pixel, &error));
    assert_string_equal(error.message, "the device is lost");
    wick_baker_destroy(baker);
}

typedef struct job {
    wick_effect *effect;
    wick_baker_def def;
    uint8_t expected[4 * 8 * 8];
    float anchor_y;
} job;

static void bake_last_frame(allocation_counter *memory, void *user)
{
    const job *work = user;
    wick_baker_def def = work->def;
    def.allocator = counting_allocator(memory);
    wick_error error;
    wick_baker *baker = wick_baker_create(work->effect, &def, &error), *copy = NULL;
    if (succeeded(baker, memory, &error)) {
        assert_true(wick_baker_plan(baker).anchor_y == work->anchor_y);
        RETRY(copy = wick_baker_copy(baker, (wick_tasks){0}, &error), memory, &error);
        wick_baker_destroy(baker);
        uint8_t pixels[sizeof work->expected];
        RETRY(wick_baker_draw(copy, def.frames.count - 1, pixels, &error), memory, &error);
        assert_memory_equal(pixels, work->expected, sizeof pixels);
    }
    wick_baker_destroy(copy);
}

TEST(running_out_of_memory_is_an_error_and_never_a_wrong_frame)
{
    // A faded loop, an exact one, and a still of what a world can carry on without: a field, and heat from particles.
    const char *const effects[][2] = {
        {"", PARTICLES "'rate': 60, 'life': 0.1, 'max_count': 3"},
        {CAMERA PLAIN, PARTICLES "'rate': 20, 'life': 0.1, 'size': 1"},
        {CAMERA PLAIN,
         PARTICLES "'name': 'b', 'bursts': [{'time': 0.05, 'count': 1}], 'life': 0.2, 'size': 0.5, 'speed': 0,"
                   "'fields': [{'type': 'attractor', 'position': [0, 0.5, 0], 'strength': 90}]},"
                   "{'type': 'heat', 'width': 8, 'height': 8, 'step_rate': 60, 'cooling': 9, 'sources': [{'on': 'b', "
                   "'chance': 1}]"},
    };
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++) {
        job work = {effect_of(effects[i][0], effects[i][1]), small_def(), {0}, 0};
        work.def.surface.width = work.def.surface.height = 8;
        work.def.frames.count = i < 2 ? 2 : 1;
        work.def.loop = i < 2;
        wick_baker *baker = wick_baker_create(work.effect, &work.def, NULL);
        assert_true(wick_baker_draw(baker, work.def.frames.count - 1, work.expected, NULL));
        assert_int_equal(wick_baker_plan(baker).seam,
                         ((wick_seam[]){WICK_SEAM_FADED, WICK_SEAM_EXACT, WICK_SEAM_NONE})[i]);
        work.anchor_y = wick_baker_plan(baker).anchor_y;
        wick_baker_destroy(baker);
        assert_true(sweep_allocations(bake_last_frame, &work) > 20);
        wick_effect_destroy(work.effect);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_is_exact_unless_something_cannot_repeat),
        cmocka_unit_test(endless_lives_do_not_pile_up_in_a_loop),
        cmocka_unit_test(a_faded_loop_ends_in_what_came_before_its_start),
        cmocka_unit_test(a_frame_is_the_same_in_any_order_from_any_copy_on_any_instruction_set_and_threads),
        cmocka_unit_test(the_fitted_camera_holds_every_frame_and_the_anchor_is_the_origin),
        cmocka_unit_test(a_fitted_camera_has_room_for_the_glow),
        cmocka_unit_test(a_still_of_rare_bursts_is_not_blank),
        cmocka_unit_test(motion_blur_spreads_a_sprite_over_its_path),
        cmocka_unit_test(supersampling_averages_a_larger_picture),
        cmocka_unit_test(edges_fade_only_when_asked),
        cmocka_unit_test(an_empty_pixel_has_the_color_of_a_nearest_visible_one),
        cmocka_unit_test(a_one_shot_is_over_when_it_has_faded),
        cmocka_unit_test(a_heat_grid_is_over_when_it_is_cold),
        cmocka_unit_test(bad_definitions_are_refused_by_name),
        cmocka_unit_test(bad_calls_are_refused_by_name),
        cmocka_unit_test(the_most_samples_go_to_the_hosts_renderer_whose_failure_is_passed_on),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_never_a_wrong_frame),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
