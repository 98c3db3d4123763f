// Each stated limit from both sides, under a cap on memory and time.
// With WICK_FULL_SIZE in the environment, the effects that take gigabytes at their limit are run too.
#include <sys/resource.h>

#include "base/compiler.h"
#include "support/allocator.h"
#include "support/samples.h"
#include "support/sanitized.h"

#define MOST_REFUSED_BYTES (100 << 20)

static bool full_size;

typedef enum weight {
    LIGHT,
    HEAVY_TO_RUN,
    HEAVY_TO_LOAD,
    HEAVY_TO_REFUSE,
} weight;

// In `text`, @ is the count. <N|...> repeats that many times, <N-3|...> three times fewer, and <3|...> three times.
// Within those, # counts from 0 and ^ from 1.
typedef struct limit {
    long count;
    weight weight;
    const char *text, *message;
} limit;

#define TOP(keys) "{'layers': ['particles'], " keys "}"
#define ONLY(type, keys) "{'layers': [{'type': '" type "', 'name': 'a', " keys "}]}"
#define SMALL "'width': 8, 'height': 8, "

static const limit limits[] = {
    {WICK_MAX_PARTICLES - 1, LIGHT, LAYER("'bursts': [{'count': @}, {'count': 1}]"), "100000001 particles at once"},
    {WICK_MAX_CARRIERS, LIGHT, LAYERS("'bursts': [{'count': @}]", "'fields': [{'type': 'vortex', 'on': 'a'}]"),
     "over the limit of 4096 that carry a field"},
    {WICK_MAX_LIGHT_CARRIERS, LIGHT,
     "{'lights': [{'on': 'a'}], 'layers': [{'type': 'particles', 'name': 'a', 'bursts': [{'count': @}]}]}",
     "over the limit of 1024 that carry a light"},
    // Each is born, for 10 steps, and lives for 990 ticks.
    {(long)(WICK_MAX_WARMUP_STEPS / 1000), HEAVY_TO_RUN,
     "{'warmup': 16.5, 'layers': [{'type': 'particles', 'life': 99, 'bursts': [{'count': @}]}]}",
     "warmup: it can take 20000001000 particle steps"},
    {WICK_MAX_LAYERS, LIGHT, "{'layers': [<N|'particles',>]}", "257 layers are over the limit of 256"},
    {WICK_MAX_CHAIN, LIGHT,
     "{'layers': [{'type': 'particles', 'name': 'n0', 'rate': 1}, "
     "<N-1|{'type': 'particles', 'name': 'n^', 'on': 'n#', 'rate': 1},>]}",
     "a chain of 9 layers is over the limit of 8"},
    {WICK_MAX_FIELDS, LIGHT, TOP("'fields': [<N|'turbulence',>]"), "65 fields are over the limit of 64"},
    {WICK_MAX_FIELDS, LIGHT, LAYER("'fields': [<N|'vortex',>]"), "a.fields: 65 fields are over"},
    {WICK_MAX_COLLIDERS, LIGHT, TOP("'colliders': [<N|'sphere',>]"), "65 colliders are over the limit of 64"},
    {WICK_MAX_COLLIDERS, LIGHT, LAYER("'colliders': [<N|'box',>]"), "a.colliders: 65 colliders are over"},
    {WICK_MAX_RULES, LIGHT, LAYER("'rules': [<N|'ceiling',>]"), "17 rules are over the limit of 16"},
    {WICK_MAX_LIGHTS, LIGHT, TOP("'lights': [<N|{},>]"), "65 lights are over the limit of 64"},
    {WICK_MAX_SCENE, LIGHT, TOP("'scene': [<N|{'mesh': '1'},>]"), "over the limit of 256"},
    {WICK_MAX_TEXTURE_SET, LIGHT, LAYER("'textures': [<N|'^x1',>]"), "65 textures are over the limit of 64"},
    {WICK_MAX_BURSTS, LIGHT, LAYER("'bursts': [<N|{'count': 1},>]"), "1025 bursts are over the limit of 1024"},
    {WICK_MAX_KEYS, LIGHT, LAYER("'size_over_life': [<N|[#e-2, 1],>]"), "65 keys, over the limit of 64"},
    {WICK_MAX_KEYS, LIGHT, LAYER("'blend': 'flame', 'palette': [<N|[#e-2, '\\u0023ff0000'],>]"), "65 keys"},
    {WICK_MAX_NAME, LIGHT, TOP("'name': '<N|x>'"), "64 bytes long, over the limit of 63"},
    {WICK_MAX_NAME, LIGHT, "{'layers': [{'type': 'particles', 'name': '<N|x>'}]}", "64 bytes long"},
    {WICK_MAX_NAME, LIGHT, TOP("'states': {'<N|x>': {}}"), "64 bytes long"},
    {WICK_MAX_TEXTURE_NAME, LIGHT, LAYER("'texture': '1x1<N-3|x>'"), "512 bytes long, over the limit of 511"},
    {WICK_MAX_TEXT, LIGHT, ONLY("heat", SMALL "'sources': [{'text': '<N|x>'}]"), "1024 bytes long"},
    {WICK_MAX_STATES, LIGHT, TOP("'states': {<N|'s#': {'quality': 0.5},>}"), "65 states are over the limit of 64"},
    {WICK_MAX_STATE_LAYERS / 64, HEAVY_TO_LOAD, "{'layers': [<N|'particles',>], 'states': {<64|'s#': {},>}}",
     "64 states times 33 layers are over the limit of 2048"},
    {WICK_MAX_CHANGES, LIGHT,
     "{'layers': [<3|{'type': 'particles', 'name': 'n#', 'bursts': [<200|{'count': 1},>]},>], 'states': {"
     "'s': {<200|'n0.bursts.#.count': 2,>}, 't': {<200|'n1.bursts.#.count': 2,>}, "
     "'u': {<N-400|'n2.bursts.#.count': 2,>}}}",
     "change more properties than the limit of 512"},
    {WICK_MAX_TIMELINE, LIGHT, TOP("'states': {'s': {}}, 'timeline': [<N|{'time': #, 'state': 's'},>]"),
     "over the limit of 4096"},
    {WICK_MAX_MESHES, LIGHT,
     "{'layers': [<4|{'type': 'particles', 'colliders': [<64|{'type': 'mesh', 'file': '1 %'},>]},>], "
     "'colliders': [<N-256|{'type': 'mesh', 'file': '2'},>]}",
     "over the limit of 256 different meshes"},
    {WICK_MAX_MESH_TRIANGLES, HEAVY_TO_LOAD, LAYER("'shape': {'type': 'mesh', 'file': '@'}"), "4194305 triangles"},
    {WICK_MAX_MODEL_PARTS, LIGHT, TOP("'scene': [{'mesh': '@'}]"), "4097 parts, but the limit is 4096"},
    {WICK_MAX_POLYLINE_POINTS, LIGHT, LAYER("'shape': {'type': 'polyline', 'points': [<N|[#, 0, 0],>]}"),
     "4097 points are over the limit of 4096"},
    {WICK_MAX_TEXTURE_SIZE, LIGHT, LAYER("'texture': '@x1'"), "each side must be from 1 to 8192"},
    {4096, HEAVY_TO_REFUSE, LAYER("'shape': {'type': 'image', 'file': '8192x@'}"), "33554432 in all"},
    {WICK_MAX_GRID_SIZE, LIGHT, ONLY("heat", "'width': @, 'height': 2"), "it must be from 1 to 8192"},
    {WICK_MAX_GRID_SIZE, LIGHT, ONLY("ripple", "'width': 2, 'height': @"), "it must be from 1 to 8192"},
    {WICK_MAX_GRID_CELLS / 8192, HEAVY_TO_RUN, ONLY("heat", "'width': 8192, 'height': @"),
     "over the limit of 33554432"},
    {WICK_MAX_SOURCES, LIGHT, ONLY("heat", SMALL "'sources': [<N|{'edge': 'top'},>]"), "65 sources are over"},
    {WICK_MAX_EFFECT_SOURCES, LIGHT,
     "{'layers': [<4|{'type': 'heat', " SMALL "'sources': [<64|{'edge': 'top'},>]},> "
     "{'type': 'ripple', " SMALL "'sources': [<N-256|{'edge': 'top'},>]}]}",
     "sources together are over the limit of 256"},
    {WICK_MAX_SOURCE_CELLS / 8192 / 8192, HEAVY_TO_REFUSE,
     ONLY("heat", SMALL "'sources': [<N|{'image': '8192x8192 #'},>]"), "over the limit of 134217728"},
    {WICK_MAX_FLUID_SIZE, LIGHT, ONLY("fluid", "'resolution': [@, 4]"), "a side is over the limit of 4096"},
    {WICK_MAX_FLUID_CELLS / 256 / 256, HEAVY_TO_RUN, ONLY("fluid", "'resolution': [256, @, 256]"),
     "the limit is 33554432 cells"},
    {1000, LIGHT, TOP("'tick_rate': @"), "tick_rate: 1001 is out of range"},
    {600, LIGHT, "{'warmup': @, 'tick_rate': 2, 'layers': ['particles']}", "warmup: 601 is out of range"},
    {WICK_FORMAT_VERSION, LIGHT, TOP("'wick': @"), "format version 2 needs a newer Wick"},
};

typedef struct expansion {
    char text[200000];
    int length;
    long count, serial; // % is a new number each time.
} expansion;

// Writes up to the end of the text or of a repeated part, and returns that end.
static const char *expand(expansion *out, const char *text, long index, bool writes)
{
    for (; *text && *text != '>'; text++) {
        if (*text == '<') {
            char *bar;
            long times = (text[1] == 'N' ? out->count : 0) + strtol(text + 1 + (text[1] == 'N'), &bar, 10);
            for (long i = 0; i == 0 || i < times; i++) {
                text = expand(out, bar + 1, i, writes && i < times);
            }
        } else if (writes && strchr("@#^%", *text)) {
            long number = *text == '@' ? out->count : *text == '%' ? out->serial++ : index + (*text == '^');
            out->length += snprintf(out->text + out->length, 24, "%ld", number);
        } else if (writes) {
            out->text[out->length++] = *text == '\'' ? '"' : *text;
        }
    }
    return text;
}

// An asset's name begins with its size. `user` holds the latest.
static void *renew(void **held, size_t bytes)
{
    free(*held);
    *held = calloc(bytes, 1);
    assert_non_null(*held);
    return *held;
}

static bool sized_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    char *rest;
    int width = (int)strtol(name, &rest, 10), height = (int)strtol(rest + 1, NULL, 10);
    asset->image = (wick_image){width, height, memset(renew(user, (size_t)4 * width * height), 255, (size_t)4 * width)};
    return true;
}

static bool sized_mesh(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    (void)error;
    size_t count = strtoul(name, NULL, 10);
    uint32_t *indices = memcpy(renew(user, count * 3 * sizeof *indices), sample_indices, 3 * sizeof *indices);
    *triangles = (wick_triangles){sample_corners, 4, indices, count};
    return true;
}

static bool sized_model(const char *name, wick_model_asset *asset, void *user, wick_error *error)
{
    int count = (int)strtol(name, NULL, 10);
    wick_part *parts = renew(user, (size_t)count * sizeof *parts);
    sample_model(name, asset, NULL, error);
    for (int i = 0; i < count; i++) {
        parts[i] = *asset->parts;
    }
    *asset = (wick_model_asset){parts, count, NULL};
    return true;
}

static wick_effect *load_with_count(const limit *row, long count, const wick_registry *registry,
                                    allocation_counter *memory, wick_error *error)
{
    static expansion json;
    json.length = 0;
    json.count = count;
    expand(&json, row->text, 0, true);
    void *held = NULL;
    wick_load_def def = {.allocator = counting_allocator(memory),
                         .assets = {sized_texture, &held, sample_font, sample_text, sized_mesh, sized_model},
                         .registry = registry};
    wick_effect *effect = wick_effect_load_memory(json.text, (size_t)json.length, &def, error);
    free(held);
    return effect;
}

static void run_and_draw(wick_effect *effect)
{
    wick_world_def def = wick_default_world_def();
    def.max_particles = full_size ? def.max_particles : 10000;
    scene s = scene_with(effect, &def, NULL);
    wick_world_update(s.world, 0.02);
    const wick_draw_list *list = wick_view_draw(s.view, s.world, NULL);
    assert_int_equal(list->status, WICK_OK);
    assert_true(list->batch_count > 0);
    assert_int_equal(wick_world_get_stats(s.world).failed_allocations, 0);
    scene_end(&s);
}

TEST(an_effect_runs_at_each_limit_and_is_refused_past_it)
{
    wick_registry *registry = sample_registry(NULL, NULL);
    weight most = full_size ? HEAVY_TO_REFUSE : LIGHT;
    for (const limit *row = limits; row < limits + WICK_COUNT_OF(limits); row++) {
        allocation_counter memory = {0};
        wick_error error;
        if (row->weight <= WICK_MAX(most, HEAVY_TO_LOAD)) {
            assert_null(load_with_count(row, row->count + 1, registry, &memory, &error));
            assert_contains(error.message, row->message);
            assert_true(row->weight == HEAVY_TO_REFUSE || memory.peak_bytes < MOST_REFUSED_BYTES);
        }
        if (row->weight <= WICK_MAX(most, HEAVY_TO_RUN)) {
            wick_effect *effect = load_with_count(row, row->count, registry, &memory, &error);
            if (!effect) {
                fail_msg("%s", error.message);
            }
            (row->weight <= most ? run_and_draw : wick_effect_destroy)(effect);
        }
        assert_int_equal(memory.live_bytes, 0);
    }
    wick_registry_destroy(registry);
}

TEST(a_later_version_is_named_whatever_comes_before_it)
{
    static const char json[] = "{\"novelty\": 1, \"layers\": [{\"type\": \"plasma\"}], \"unit\": \"cm\", \"wick\": 2}";
    wick_error error;
    assert_null(wick_effect_load_memory(json, sizeof json - 1, NULL, &error));
    assert_string_equal(error.message, "effect:1: wick: format version 2 needs a newer Wick: this one reads version 1");
}

// Once with the value at its limit, and once with the next one past it.
#define assert_limit(at, past, setting, call, cause)                                                                   \
    do {                                                                                                               \
        (setting) = (past);                                                                                            \
        assert_call_fails(call, cause);                                                                                \
        wick_error error;                                                                                              \
        (setting) = (at);                                                                                              \
        assert_true(call);                                                                                             \
    } while (0)

static bool can_create(const wick_world_def *def, wick_error *error)
{
    wick_world *world = wick_world_create(def, error);
    bool created = world != NULL;
    wick_world_destroy(world);
    return created;
}

static void run_in_order(wick_task *task, void *context, int count, void *user)
{
    (void)user;
    for (int i = 0; i < count; i++) {
        task(context, i);
    }
}

TEST(a_world_is_made_up_to_each_limit)
{
    wick_world_def def = wick_default_world_def();
    def.tasks = (wick_tasks){run_in_order, NULL, 1};
    assert_limit(1e6f, nextafterf(1e6f, 2e6f), def.space.units_per_meter, can_create(&def, &error), "1e-6 to 1e6");
    assert_limit(1e-6f, nextafterf(1e-6f, 0), def.space.units_per_meter, can_create(&def, &error), "1e-6 to 1e6");
    assert_limit(WICK_AXIS_NEGATIVE_Z, (wick_axis)4, def.space.up, can_create(&def, &error), "not a wick_axis");
    assert_limit(1e-300, 0, def.max_update, can_create(&def, &error), "max_update is 0; it must be above 0");
    assert_limit(1, 0, def.max_particles, can_create(&def, &error), "max_particles is 0");
    assert_limit(WICK_MAX_WORKERS, WICK_MAX_WORKERS + 1, def.tasks.workers, can_create(&def, &error), "from 1 to 256");
}

#define SLOW "{'tick_rate': 1, 'states': {'s': {}}, 'layers': [{'type': 'particles', 'name': 'a', 'rate': 0.001}]}"

TEST(an_instance_takes_numbers_up_to_each_limit)
{
    wick_effect *effect = effect_from(SLOW);
    scene s = scene_of(SLOW);
    wick_spawn_def def = wick_default_spawn_def();
    const double past_time = nextafter(WICK_MAX_SECONDS, INFINITY);
#define SPAWN wick_spawn(s.world, effect, &def, &error)
    assert_limit(1e6f, nextafterf(1e6f, 2e6f), def.scale, SPAWN, "the scale is 1e+06; it must be from 1e-6 to 1e6");
    assert_limit(1e-6f, nextafterf(1e-6f, 0), def.scale, SPAWN, "the scale is");
    assert_limit(1, nextafterf(1, 2), def.quality, SPAWN, "the quality is 1; it must be from 0 to 1");
    assert_limit(0, -1e-45f, def.quality, SPAWN, "the quality is");
    assert_limit(1e-20f, 0, def.rotation.w, SPAWN, "the rotation is zero");
    assert_limit(WICK_MAX_SECONDS, past_time, def.period, SPAWN, "the period is 1e+07; it must be from 0 to 1e+07");
    assert_limit(WICK_MAX_SECONDS, past_time, def.age, SPAWN, "the age is 1e+07");
    int count;
    double seconds;
    assert_limit(WICK_MAX_PARTICLES, WICK_MAX_PARTICLES + 1, count, wick_emit(s.world, s.id, "a", count, NULL, &error),
                 "cannot emit 100000001 particles");
    assert_limit(WICK_MAX_SECONDS, past_time, seconds, wick_set_state(s.world, s.id, "s", seconds, &error),
                 "cannot blend over 1e+07 s");
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(time_passes_up_to_each_limit)
{
    scene s = scene_of(SLOW);
    wick_set_time_scale(s.world, s.id, 100);
    wick_set_time_scale(s.world, s.id, nextafter(100, 200));
    wick_world_update(s.world, 1.5);
    assert_near(wick_get_time(s.world, s.id), 100, 0);
    assert_near(wick_world_get_stats(s.world).dropped_seconds, 0.5, 0);
    wick_set_time_scale(s.world, s.id, 1e-5);
    wick_world_advance(s.world, WICK_MAX_SECONDS + 1);
    assert_near(wick_get_time(s.world, s.id), 200, 1e-6);
    assert_near(wick_world_get_stats(s.world).dropped_seconds, 1.5, 0);
    wick_step(s.world, s.id, (int)WICK_MAX_SECONDS + 1);
    assert_near(wick_get_time(s.world, s.id), 200, 1e-6);
    double seconds;
    assert_limit(full_size ? WICK_MAX_SECONDS : 300, nextafter(WICK_MAX_SECONDS, INFINITY), seconds,
                 wick_seek(s.world, s.id, seconds, &error), "cannot seek to 1e+07 s");
    assert_near(wick_get_time(s.world, s.id), seconds, 0);
    scene_end(&s);
}

// A second is 60 ticks at 100 steps, and 100,000 births that each take 10, and 60 ticks: 7,006,000 in all.
#define BUSY(top, rate) "{" top "'layers': [{'type': 'particles', 'name': 'a', 'life': 1, 'rate': " rate "}]}"
#define LONGEST_BUSY_SEEK 142734

TEST(going_to_a_time_is_refused_at_once_if_it_is_too_much_work)
{
    const char *const texts[] = {
        BUSY("", "1e5"), BUSY("'states': {'s': {'a.rate': 1e5}}, 'timeline': [{'time': 1, 'state': 's'}], ", "1")};
    for (size_t i = 0; i < WICK_COUNT_OF(texts); i++) {
        wick_effect *effect = effect_from(texts[i]);
        scene s = scene_of(texts[i]);
        wick_spawn_def def = wick_default_spawn_def();
        assert_limit(LONGEST_BUSY_SEEK, LONGEST_BUSY_SEEK + 1, def.age, SPAWN, "over the limit of 1e+12");
        wick_error error;
        assert_false(wick_seek(s.world, s.id, 1e6, &error));
        assert_int_equal(error.status, WICK_ERROR_LIMIT);
        assert_string_equal(error.message, "simulating 1e+06 s can take 7.01e+12 particle steps, over the limit of "
                                           "1e+12; choose an earlier time");
        wick_step(s.world, s.id, 60000000);
        assert_near(wick_get_time(s.world, s.id), 0, 0);
        wick_baker_def bake = wick_default_baker_def();
        bake.time = 1e6;
        assert_null(wick_baker_create(effect, &bake, &error));
        assert_int_equal(error.status, WICK_ERROR_LIMIT);
        wick_effect_destroy(effect);
        scene_end(&s);
    }
}

static void cap(int resource, rlim_t most)
{
    struct rlimit now;
    if (!IS_SANITIZED && getrlimit(resource, &now) == 0 && most < now.rlim_cur) {
        (void)setrlimit(resource, &(struct rlimit){most, now.rlim_max});
    }
}

int main(void)
{
    full_size = getenv("WICK_FULL_SIZE");
    cap(RLIMIT_AS, (rlim_t)(full_size ? 12000 : 500) << 20);
    cap(RLIMIT_CPU, full_size ? 600 : 20);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_runs_at_each_limit_and_is_refused_past_it),
        cmocka_unit_test(a_later_version_is_named_whatever_comes_before_it),
        cmocka_unit_test(a_world_is_made_up_to_each_limit),
        cmocka_unit_test(an_instance_takes_numbers_up_to_each_limit),
        cmocka_unit_test(time_passes_up_to_each_limit),
        cmocka_unit_test(going_to_a_time_is_refused_at_once_if_it_is_too_much_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
