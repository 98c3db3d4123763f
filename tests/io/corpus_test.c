// Real files of every foreign format, against the figures in the corpus's expected.tsv.
#include <wick/bake.h>

#include "io/file.h"
#include "support/scene.h"

#define SIDE 32

enum {
    PATH,
    EMITTERS,
    LIVE_COUNT,
    MEAN_LIFE,
    BLEND,
    LOOPS,
    TEXTURE,
    NOTE,
    COLUMNS
};

typedef struct sample {
    char *columns[COLUMNS];
    char path[1024], folder[1024];
    wick_load_def def;
    wick_effect *effect;
} sample;

// Returns whether the file passes, and says why if not.
typedef bool sample_check(const sample *file);

static const char *corpus_folder(void)
{
    const char *folder = getenv("WICK_CORPUS");
    return folder ? folder : WICK_SOURCE_DIR "/../shared/corpus";
}

static bool check_row(char *row, sample_check *check)
{
    sample file = {0};
    for (int i = 0; i < COLUMNS; i++) {
        file.columns[i] = strsep(&row, "\t\n");
        assert_non_null(file.columns[i]);
    }
    (void)snprintf(file.path, sizeof file.path, "%s/%s", corpus_folder(), file.columns[PATH]);
    (void)snprintf(file.folder, sizeof file.folder, "%.*s", (int)(strrchr(file.path, '/') - file.path), file.path);
    file.def.texture = strcmp(file.columns[TEXTURE], "missing") == 0 ? "soft" : NULL;
    wick_error error;
    file.effect = wick_effect_load(file.path, &file.def, &error);
    if (!file.effect) {
        print_error("%s\n", error.message);
    }
    bool passes = file.effect && check(&file);
    wick_effect_destroy(file.effect);
    return passes;
}

static void check_corpus(sample_check *check)
{
    char row[2048];
    (void)snprintf(row, sizeof row, "%s/expected.tsv", corpus_folder());
    FILE *table = fopen(row, "r");
    if (!table) {
        print_message("The corpus of effects is absent.\n");
        skip();
        return;
    }
    int rows = 0, failures = 0;
    for (; fgets(row, sizeof row, table); rows++) {
        failures += rows > 0 && !check_row(row, check);
    }
    assert_int_equal(fclose(table), 0);
    assert_true(rows > 1);
    assert_int_equal(failures, 0);
}

static scene scene_for(const wick_effect *effect, uint64_t seed)
{
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.seed = seed;
    return scene_with(wick_effect_copy(effect, NULL), NULL, &spawn);
}

typedef struct census {
    double interval; // Between two counts.
    double births, lives;
} census;

// A particle counts when it is first seen. One with a life shorter than the interval stands for those that were not.
static void count_birth(const wick_particle *particle, void *user)
{
    census *so_far = user;
    if (particle->age < so_far->interval && particle->life > 0) {
        double weight = fmin(fmax(so_far->interval / particle->life, 1), 10);
        so_far->births += weight;
        so_far->lives += weight * particle->life;
    }
}

static double peak_count(const wick_effect *effect, uint64_t seed, double seconds, census *born)
{
    scene run = scene_for(effect, seed);
    double peak = 0;
    born->interval = 1.0 / 60;
    wick_world_advance(run.world, born->interval / 100);
    for (long i = lround(seconds / born->interval); i >= 0; i--) {
        peak = fmax(peak, (double)wick_world_particle_count(run.world));
        wick_visit_particles(run.world, run.id, NULL, count_birth, born, NULL);
        wick_world_advance(run.world, born->interval);
    }
    scene_end(&run);
    return peak;
}

static double mean_count(const wick_effect *effect, uint64_t seed, double developed, census *born)
{
    enum {
        COUNTS = 100
    };
    scene run = scene_for(effect, seed);
    double sum = 0;
    born->interval = fmax(developed, 3.1) / 99.73;
    wick_world_advance(run.world, 2 * developed);
    for (int i = 0; i < COUNTS; i++) {
        wick_world_advance(run.world, born->interval);
        sum += (double)wick_world_particle_count(run.world);
        wick_visit_particles(run.world, run.id, NULL, count_birth, born, NULL);
    }
    scene_end(&run);
    return sum / COUNTS;
}

static bool is_in_noted_range(const char *note, double count)
{
    const char *dots = strstr(note, ".."), *start = dots;
    while (start && start > note && start[-1] != ' ') {
        start--;
    }
    return dots && count >= strtod(start, NULL) && count <= strtod(dots + 2, NULL);
}

static bool has_expected_figures(const sample *file)
{
    wick_schedule schedule;
    wick_setting layers;
    assert_true(wick_bake_schedule(file->effect, &schedule, NULL));
    assert_true(wick_effect_get(file->effect, "layers", &layers, NULL));
    census born = {0};
    double sum = 0;
    uint64_t runs = 0;
    for (; runs == 0 || (runs < 12 && born.births < 300); runs++) {
        sum += schedule.steady ? mean_count(file->effect, runs, schedule.developed, &born)
                               : peak_count(file->effect, runs, schedule.end, &born);
    }
    double count = sum / (double)runs, expected_count = strtod(file->columns[LIVE_COUNT], NULL);
    double life = born.lives / born.births, expected_life = strtod(file->columns[MEAN_LIFE], NULL);
    bool matches = (fabs(count - expected_count) <= fmax(0.1 * expected_count, 2) ||
                    is_in_noted_range(file->columns[NOTE], count)) &&
                   fabs(life - expected_life) <= 0.1 * expected_life &&
                   schedule.steady == (strcmp(file->columns[LOOPS], "yes") == 0) &&
                   layers.count >= strtol(file->columns[EMITTERS], NULL, 10);
    if (!matches) {
        print_error("%s: %d layers, %s, with %.1f alive for %.3f s, where %g for %g s are expected\n", file->path,
                    layers.count, schedule.steady ? "steady" : "once", count, life, expected_count, expected_life);
    }
    return matches;
}

TEST(every_file_has_the_expected_count_and_life)
{
    check_corpus(has_expected_figures);
}

typedef struct snapshot {
    uint64_t hash;
    uint8_t pixels[SIDE * SIDE * 4];
} snapshot;

static snapshot take_snapshot(const wick_effect *effect, double seconds)
{
    scene run = scene_for(effect, 0);
    wick_world_advance(run.world, seconds);
    snapshot taken = {.hash = wick_world_hash(run.world)};
    wick_camera camera;
    assert_true(wick_effect_camera(effect, run.world, &camera));
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_surface surface = {.pixels = taken.pixels, .width = SIDE, .height = SIDE, .background = {60, 60, 60}};
    assert_true(wick_raster_draw(raster, wick_view_draw(run.view, run.world, &camera), &surface, NULL));
    wick_raster_destroy(raster);
    scene_end(&run);
    return taken;
}

static bool is_blank(const snapshot *taken)
{
    return memcmp(taken->pixels, taken->pixels + 4, sizeof taken->pixels - 4) == 0;
}

static bool loads_the_same(const char *text, const wick_load_def *def, double seconds, const snapshot *original)
{
    wick_error error;
    wick_effect *effect = wick_effect_load_memory(text, strlen(text), def, &error);
    if (!effect) {
        print_error("%s\n", error.message);
        return false;
    }
    snapshot taken = take_snapshot(effect, seconds);
    wick_effect_destroy(effect);
    return memcmp(&taken, original, sizeof taken) == 0;
}

static bool lend_image(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    const char *other;
    const wick_texture *texture;
    for (int i = 0; !asset->image.pixels && (texture = wick_effect_image(user, i, &other)); i++) {
        asset->image = strcmp(name, other) == 0 ? wick_texture_image(texture) : asset->image;
    }
    return asset->image.pixels != NULL;
}

// With a byte-order mark, CRLF and trailing blank lines.
static char *saved_again(const char *path)
{
    size_t size = 0;
    char *text = wick_file_read(path, WICK_MAX_FILE_SIZE, &size, NULL), *saved = malloc(2 * size + 16);
    assert_true(text && saved);
    char *end = stpcpy(saved, text[0] == '\xef' ? "" : "\xef\xbb\xbf");
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n' && (i == 0 || text[i - 1] != '\r')) {
            *end++ = '\r';
        }
        *end++ = text[i];
    }
    (void)stpcpy(end, "\r\n\r\n\r\n");
    free(text);
    return saved;
}

static bool survives_conversion(const sample *file)
{
    wick_schedule schedule;
    assert_true(wick_bake_schedule(file->effect, &schedule, NULL));
    double seconds = 0;
    snapshot original;
    for (int tenths = 1; tenths == 1 || (tenths < 10 && is_blank(&original)); tenths++) {
        seconds = (schedule.steady ? schedule.developed : schedule.end) * tenths / 10;
        original = take_snapshot(file->effect, seconds);
    }

    char *json = wick_effect_to_json(file->effect, NULL, NULL), *saved = saved_again(file->path);
    assert_non_null(json);
    wick_load_def lending = {.assets = {.texture = lend_image, .user = file->effect}}, beside = file->def;
    beside.folder = file->folder;
    const char *fault = is_blank(&original)                                   ? "it is blank"
                        : !loads_the_same(json, &lending, seconds, &original) ? "it changes when it is converted"
                        : !loads_the_same(saved, &beside, seconds, &original) ? "it changes when it is saved again"
                                                                              : NULL;
    if (fault) {
        print_error("%s: %s\n", file->path, fault);
    }
    wick_json_destroy(json);
    free(saved);
    return !fault;
}

TEST(every_file_is_the_same_when_converted_or_saved_again)
{
    check_corpus(survives_conversion);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_has_the_expected_count_and_life),
        cmocka_unit_test(every_file_is_the_same_when_converted_or_saved_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
