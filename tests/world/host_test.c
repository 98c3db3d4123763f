// Nothing that Wick gives depends on the host's locale, its floating-point mode or its other threads.
#include <fenv.h>
#include <locale.h>
#include <pthread.h>

#include "base/compiler.h"
#include "base/hash.h"
#include "support/folder.h"
#include "support/samples.h"

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

#define SIDE 24

// All that a host was given, by the call that gave it.
typedef struct journal {
    const wick_registry *registry;
    wick_effect *const *shared;
    int rounding; // FE_TONEAREST for a plain host.
    unsigned mode;
    struct entry {
        const char *call;
        uint64_t hash;
        bool mode_kept;
    } entries[512];
    int count;
} journal;

static unsigned read_mode(void)
{
    unsigned mode = (unsigned)fegetround();
#if defined(__SSE2__)
    mode |= (_mm_getcsr() & ~(unsigned)_MM_EXCEPT_MASK) << 16;
#endif
    return mode;
}

// Another rounding, no denormals, and a trap on whatever makes a NaN or an infinity.
static void set_mode(journal *host)
{
    if (host->rounding != FE_TONEAREST) {
        (void)fesetround(host->rounding);
#if defined(__SSE2__)
        const unsigned denormals_are_zero = 0x40, traps = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW;
        _mm_setcsr((_mm_getcsr() | _MM_FLUSH_ZERO_ON | denormals_are_zero) & ~traps);
#endif
    }
    host->mode = read_mode();
}

static void note_bytes(journal *host, const char *call, const void *bytes, size_t size)
{
    host->entries[host->count++] = (struct entry){call, wick_hash_bytes(1, bytes, size), read_mode() == host->mode};
}

// For a type that has no padding.
#define NOTE(host, type, call)                                                                                         \
    note_bytes(host, #call, (type[]){call}, sizeof(type)) // NOLINT(bugprone-macro-parentheses)

#define NOTE_REFUSAL(host, call)                                                                                       \
    do {                                                                                                               \
        wick_error error = {0};                                                                                        \
        (void)(call);                                                                                                  \
        note_bytes(host, #call, error.message, strlen(error.message));                                                 \
    } while (0)

static void note_text(journal *host, const char *call, char *text)
{
    note_bytes(host, call, text, text ? strlen(text) : 0);
    wick_json_destroy(text);
}

static void note_camera(journal *host, const char *call, wick_camera camera)
{
    note_bytes(host, call, &camera, sizeof camera);
}

static void make_and_write(journal *host, int sample)
{
    static const wick_key keys[] = {{0.1f, 0.3f}, {0.7f, 1.1f}};
    wick_effect *effect = load_sample(sample, host->registry, (wick_allocator){0}, NULL);
    NOTE(host, bool, wick_effect_assign(effect, "a.start=0.0123", NULL, NULL));
    NOTE(host, bool, wick_effect_set(effect, "a.size_over_life", wick_keys(keys, 2), NULL));
    NOTE(host, bool, wick_effect_set(effect, "a.spread", wick_number(33.3), NULL));
    wick_setting spread, curve;
    NOTE(host, bool, wick_effect_get(effect, "a.spread", &spread, NULL));
    NOTE(host, double, spread.as.number);
    NOTE(host, bool, wick_effect_get(effect, "a.size_over_life", &curve, NULL));
    NOTE(host, double, wick_setting_item(wick_setting_item(curve, 1), 1).as.number);
    note_text(host, "wick_effect_to_json", wick_effect_to_json(effect, NULL, NULL));
    note_text(host, "wick_effect_to_c", wick_effect_to_c(effect, "sample", NULL));
    NOTE_REFUSAL(host, wick_effect_warning(effect, &error));
    wick_schedule schedule;
    NOTE(host, bool, wick_bake_schedule(effect, &schedule, NULL));
    NOTE(host, double, schedule.developed);
    wick_effect_destroy(effect);
}

static void draw(journal *host, const wick_world *world, const wick_camera *camera)
{
    wick_view *view = wick_view_create(NULL, NULL);
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_flat *flat = wick_flat_create(NULL, NULL);
    const wick_draw_list *list = wick_view_draw(view, world, camera);
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    NOTE(host, bool,
         wick_raster_draw(raster, list, &(wick_surface){.pixels = pixels, .width = SIDE, .height = SIDE}, NULL));
    note_bytes(host, "the pixels", pixels, sizeof pixels);
    const wick_flat_frame *frame = wick_flat_draw(flat, list, &(wick_flat_target){.width = SIDE, .height = SIDE}, NULL);
    uint64_t hash = 0;
    for (size_t i = 0; i < frame->run_count; i++) {
        hash = wick_hash_bytes(hash, frame->runs[i].vertices,
                               (size_t)frame->runs[i].vertex_count * sizeof(wick_flat_vertex));
    }
    note_bytes(host, "wick_flat_draw", &hash, sizeof hash);
    wick_flat_destroy(flat);
    wick_raster_destroy(raster);
    wick_view_destroy(view);
}

static void play(journal *host, const wick_effect *effect)
{
    wick_world_def def = wick_default_world_def();
    def.space.units_per_meter = 1.1f;
    wick_world *world = wick_world_create(&def, NULL);
    wick_id id = wick_spawn(world, effect, NULL, NULL);
    wick_add_wind(world, (wick_vec3){0.3f, 0, 0.1f}, 0.7f, NULL, NULL);
    wick_world_update(world, 0.11);
    wick_move(world, id, (wick_vec3){0.1f, 1e-40f, 0});
    wick_rotate(world, id, wick_rotation((wick_vec3){1, 2, 3}, 17));
    wick_scale(world, id, 0.9f);
    wick_set_time_scale(world, id, 1.3);
    NOTE(host, bool, wick_set_number(world, id, "a.speed", 0.7, NULL));
    NOTE(host, bool, wick_set_state(world, id, "other", 0.3, NULL));
    NOTE(host, bool, wick_emit(world, id, "a", 3, &(wick_vec3){0.1f, 0.2f, 0.3f}, NULL));
    wick_world_update(world, 0.07);
    wick_step(world, id, 1);
    NOTE(host, bool, wick_seek(world, id, 0.27, NULL));
    NOTE(host, double, wick_get_time(world, id));
    NOTE(host, uint64_t, wick_world_hash(world));
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 3}, (wick_vec3){0}, 50);
    NOTE(host, bool, wick_effect_camera(effect, world, &camera));
    note_camera(host, "wick_effect_camera", camera);
    NOTE(host, float, wick_fit_quality(world, id, &camera, 1, 0.9f));
    draw(host, world, &camera);
    wick_world_destroy(world);
}

static void bake(journal *host, const wick_effect *effect)
{
    wick_baker_def def = wick_default_baker_def();
    def.surface = (wick_surface){.width = SIDE, .height = SIDE, .transparent = true};
    def.frames = (wick_frames){3, 0.033};
    def.time = 0.1;
    wick_baker *baker = wick_baker_create(effect, &def, NULL);
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    NOTE(host, bool, wick_baker_draw(baker, 2, pixels, NULL));
    note_bytes(host, "the baked pixels", pixels, sizeof pixels);
    wick_baker_destroy(baker);
}

static void make_mistakes(journal *host, const wick_effect *effect)
{
    wick_world_def world_def = wick_default_world_def();
    wick_world *world = wick_world_create(&world_def, NULL);
    wick_spawn_def def = wick_default_spawn_def();
    wick_id id = wick_spawn(world, effect, &def, NULL), wind = wick_add_wind(world, (wick_vec3){0}, 0, NULL, NULL);
    static const char json[] = "{\"layers\": [{\"type\": \"particles\", \"life\": -0.1}]}";
    NOTE_REFUSAL(host, wick_effect_load_memory(json, sizeof json - 1, NULL, &error));
    static const struct {
        double wide;
        float narrow;
    } wrong[] = {{-0.1234567, -0.1234567f}, {-1e-310, -1e-40f}, {NAN, NAN}};
    for (size_t i = 0; i < WICK_COUNT_OF(wrong); i++) {
        world_def.max_update = def.age = wrong[i].wide;
        NOTE_REFUSAL(host, wick_world_create(&world_def, &error));
        NOTE_REFUSAL(host, wick_spawn(world, effect, &def, &error));
        NOTE_REFUSAL(host, wick_seek(world, id, wrong[i].wide, &error));
        NOTE_REFUSAL(host, wick_set_state(world, id, "other", wrong[i].wide, &error));
        NOTE_REFUSAL(host, wick_set_number(world, id, "a.life", wrong[i].wide, &error));
        NOTE_REFUSAL(host, wick_set_wind(world, wind, (wick_vec3){0}, wrong[i].narrow, &error));
        NOTE_REFUSAL(host, wick_paint(world, id, "b", (wick_brush){.strength = wrong[i].narrow}, &error));
        wick_set_time_scale(world, id, wrong[i].wide);
        wick_set_quality(world, id, wrong[i].narrow);
        wick_scale(world, id, wrong[i].narrow);
        wick_move(world, id, (wick_vec3){wrong[i].narrow, 0, 0});
        wick_resume(world, id);
        NOTE(host, float, wick_fit_quality(world, id, &(wick_camera){0}, 1, wrong[i].narrow));
        wick_world_update(world, wrong[i].wide);
        NOTE(host, uint64_t, wick_world_hash(world));
        wick_world_update(world, 0.02);
        NOTE(host, uint64_t, wick_world_hash(world));
    }
    wick_world_destroy(world);
}

static void use_files(journal *host)
{
    static const char *const foreign[] = {"plist/gravity.plist", "pixi/pixi_old.json"};
    for (size_t i = 0; i < WICK_COUNT_OF(foreign); i++) {
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/tests/fuzz/seeds/effect/%s", WICK_SOURCE_DIR, foreign[i]);
        wick_effect *effect = wick_effect_load(path, &(wick_load_def){.texture = "soft"}, NULL);
        note_text(host, foreign[i], wick_effect_to_json(effect, NULL, NULL));
        NOTE_REFUSAL(host, wick_effect_warning(effect, &error));
        wick_effect_destroy(effect);
    }
    wick_effect *classic = wick_effect_load(WICK_SOURCE_DIR "/effects/classic-grid.json", NULL, NULL);
    note_text(host, "wick_effect_to_heat_header", wick_effect_to_heat_header(classic, "fire", NULL));
    wick_effect_destroy(classic);
    note_text(host, "wick_schema_json", wick_schema_json(NULL));
}

static void *run_host(void *user)
{
    journal *host = user;
    set_mode(host);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        make_and_write(host, i);
        play(host, host->shared[i]);
    }
    note_camera(host, "wick_camera_rectangle", wick_camera_rectangle(0.1f, 0.2f, 0.7f, 0.3f));
    bake(host, host->shared[0]);
    make_mistakes(host, host->shared[4]);
    use_files(host);
    return NULL;
}

// Builds a locale whose decimal point is a comma, in the test's folder.
static void use_decimal_comma(const char *folder)
{
    write_file("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    write_file("letters", "<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n");
    // It warns of each category that is left out, and so does not exit with 0.
    assert_int_not_equal(system("localedef -c --quiet -f ./letters -i ./source ./comma"), -1); // NOLINT(cert-env33-c)
    assert_int_equal(setenv("LOCPATH", folder, 1), 0);
    bool is_set = setlocale(LC_NUMERIC, "comma");
    assert_int_equal(unsetenv("LOCPATH"), 0);    // While it is set, glibc's newlocale leaks.
    assert_int_equal(system("rm -rf comma"), 0); // NOLINT(cert-env33-c)
    assert_true(is_set);
    assert_string_equal(localeconv()->decimal_point, ",");
}

static int count_differences(const journal *host, const journal *plain)
{
    assert_int_equal(host->count, plain->count);
    int count = 0;
    for (int i = 0; i < host->count; i++) {
        const struct entry *entry = &host->entries[i];
        if (entry->hash != plain->entries[i].hash || !entry->mode_kept) {
            print_error("%s %s\n", entry->call, entry->mode_kept ? "differs" : "changed the mode");
            count++;
        }
    }
    return count;
}

static void two_odd_hosts_at_once_get_what_a_plain_one_does(void **folder)
{
    wick_registry *registry = sample_registry(NULL, NULL);
    wick_effect *shared[SAMPLE_COUNT];
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        shared[i] = load_sample(i, registry, (wick_allocator){0}, NULL);
    }
    static journal plain, odd[2];
    plain = odd[0] = odd[1] = (journal){.registry = registry, .shared = shared, .rounding = FE_TONEAREST};
    run_host(&plain);

#ifdef __GLIBC__
    use_decimal_comma(*folder);
#endif
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        odd[i].rounding = i ? FE_UPWARD : FE_TOWARDZERO;
        assert_int_equal(pthread_create(&threads[i], NULL, run_host, &odd[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    (void)setlocale(LC_NUMERIC, "C");
    assert_int_equal(count_differences(&odd[0], &plain) + count_differences(&odd[1], &plain), 0);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        wick_effect_destroy(shared[i]);
    }
    wick_registry_destroy(registry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_odd_hosts_at_once_get_what_a_plain_one_does)};
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
