// The campfire burns through every tick of a long time, and is the same fire at the end.
//
//     world_endurance_test [DAYS]
//
// With DAYS, it reports on each day, and writes first.ppm and last.ppm. Without, it runs for half a minute at most.
#include "support/allocator.h"
#include "support/sanitized.h"
#include "support/scene.h"

#define DAY 86400.0
#define FRAME (1.0 / 90) // In a study. Most such frames fall between ticks.
#define MOST_PARTICLES 6000
#define PICTURE_SIDE 480

static double days;

typedef struct campfire {
    allocation_counter memory;
    wick_world *world;
    wick_view *view;
    wick_camera camera;
    wick_id id;
    wick_particle flames[2][MOST_PARTICLES]; // In this frame and the one before, by turns.
    size_t flame_counts[2];
    int turn;
} campfire;

typedef struct series {
    double count, sum, squares;
} series;

static void add(series *to, double value)
{
    *to = (series){to->count + 1, to->sum + value, to->squares + value * value};
}

static double deviation(series of)
{
    return sqrt(of.squares / of.count - of.sum * of.sum / (of.count * of.count));
}

static void take_particle(const wick_particle *particle, void *user)
{
    campfire *fire = user;
    wick_vec3 place = particle->position, velocity = particle->velocity;
    assert_near(place.x, 0, 4);
    assert_near(place.y, 2, 3);
    assert_near(place.z, 0, 4);
    assert_near(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z, 0, 12 * 12);
    assert_true(particle->age >= 0 && particle->age <= particle->life && particle->size > 0 && particle->size < 1);
    assert_near(particle->color.a, 0.5, 0.501);
    if (particle->layer[0] == 'f') {
        fire->flames[fire->turn][fire->flame_counts[fire->turn]++] = *particle;
    }
}

// Checks what must hold in any frame.
static const wick_draw_list *inspect(campfire *fire)
{
    assert_between(wick_world_particle_count(fire->world), 5160, 5500);
    fire->turn = !fire->turn;
    fire->flame_counts[fire->turn] = 0;
    assert_true(wick_visit_particles(fire->world, fire->id, NULL, take_particle, fire, NULL));
    assert_between(fire->flame_counts[fire->turn], 5159, 5161); // 6000 a second, for 0.86 s.
    const wick_draw_list *list = wick_view_draw(fire->view, fire->world, &fire->camera);
    assert_int_equal(list->status, WICK_OK);
    assert_int_equal(list->light_count, 1);
    for (const wick_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        for (size_t i = 0; i < batch->count; i++) {
            assert_true(isfinite(batch->x[i] + batch->y[i] + batch->z[i] + batch->size[i]));
        }
    }
    return list;
}

static const wick_flame *flame_in(const wick_draw_list *list)
{
    const wick_batch *batch = list->batches;
    while (batch->type != WICK_BATCH_FLAME) {
        batch++;
    }
    return batch->flame;
}

// How each particle's velocity changed over the frame, and how far it is from where that velocity would have taken it.
static void follow_flames(const campfire *fire, series *turning, series *slip)
{
    const wick_particle *now = fire->flames[fire->turn], *before = fire->flames[!fire->turn];
    size_t dead = (size_t)(now->id - before->id);
    assert_between(dead, 66, 67);
    for (const wick_particle *then = before + dead; then < before + fire->flame_counts[!fire->turn]; then++, now++) {
        assert_int_equal(now->id, then->id);
        assert_near(now->age - then->age, FRAME, 1e-5);
        add(turning, now->velocity.x - then->velocity.x);
        add(slip, now->position.x - then->position.x - now->velocity.x * FRAME);
    }
}

// Each is a standard deviation. Those of changes grow if motion gets jerky, and the others shrink if it gets dull.
enum {
    WIDTH,
    HEIGHT,
    SWIRL,
    TURNING,
    SLIP,
    FLICKER,
    FLICKER_STEP,
    TRAIT_COUNT
};

static const char *const trait_names[] = {"width", "height", "swirl", "turning", "slip", "flicker", "flicker step"};

static void study(campfire *fire, double seconds, double traits[TRAIT_COUNT])
{
    series all[TRAIT_COUNT] = {{0}};
    const wick_draw_list *list = inspect(fire);
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        float light = list->lights->color.x, phase = flame_in(list)->phase;
        wick_world_update(fire->world, FRAME);
        list = inspect(fire);
        const wick_flame *flame = flame_in(list);
        assert_near(fmodf(flame->phase - phase + flame->period, flame->period), flame->speed * FRAME, 1e-3);
        add(&all[FLICKER], list->lights->color.x);
        add(&all[FLICKER_STEP], list->lights->color.x - light);
        follow_flames(fire, &all[TURNING], &all[SLIP]);
        for (size_t i = 0; i < fire->flame_counts[fire->turn]; i += 7) {
            const wick_particle *particle = &fire->flames[fire->turn][i];
            add(&all[WIDTH], particle->position.x);
            add(&all[HEIGHT], particle->position.y);
            add(&all[SWIRL], particle->velocity.z);
        }
    }
    for (int i = 0; i < TRAIT_COUNT; i++) {
        traits[i] = deviation(all[i]);
    }
}

static void write_picture(campfire *fire, const char *path)
{
    static uint8_t pixels[PICTURE_SIDE * PICTURE_SIDE][4];
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_surface surface = {.pixels = pixels, .width = PICTURE_SIDE, .height = PICTURE_SIDE};
    assert_true(wick_raster_draw(raster, inspect(fire), &surface, NULL));
    wick_raster_destroy(raster);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    (void)fprintf(file, "P6 %d %d 255\n", PICTURE_SIDE, PICTURE_SIDE);
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++) {
        assert_int_equal(fwrite(pixels[i], 3, 1, file), 1);
    }
    assert_int_equal(fclose(file), 0);
}

static void report(campfire *fire, const double traits[TRAIT_COUNT], const char *picture)
{
    if (days == 0) {
        return;
    }
    print_message("day %.2f: %zu particles, %zu bytes in %zu allocations", wick_get_time(fire->world, fire->id) / DAY,
                  wick_world_particle_count(fire->world), fire->memory.live_bytes, fire->memory.calls);
    for (int i = 0; i < TRAIT_COUNT; i++) {
        print_message(", %s %.4g", trait_names[i], traits[i]);
    }
    print_message("\n");
    write_picture(fire, picture);
}

static void burn_until(campfire *fire, double time)
{
    for (long tick = lround((time - wick_get_time(fire->world, fire->id)) * 60); tick > 0; tick--) {
        wick_world_update(fire->world, 1.0 / 60);
        if (tick % 601 == 0) {
            inspect(fire);
        }
    }
}

TEST(the_campfire_burns_the_same_at_the_end)
{
    static campfire fire;
    wick_world_def world_def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    world_def.allocator = view_def.allocator = counting_allocator(&fire.memory);
    fire.world = wick_world_create(&world_def, NULL);
    fire.view = wick_view_create(&view_def, NULL);
    wick_effect *effect = built_in("campfire");
    fire.id = wick_spawn(fire.world, effect, NULL, NULL);
    assert_true(wick_effect_camera(effect, fire.world, &fire.camera));
    wick_effect_destroy(effect);

    double span = days > 0       ? days * DAY
                  : IS_SANITIZED ? 15
                                 : 30,
           sample = fmin(span / 10, 120), first[TRAIT_COUNT], last[TRAIT_COUNT];
    burn_until(&fire, sample);
    study(&fire, sample, first);
    report(&fire, first, "first.ppm");
    allocation_counter steady = fire.memory;
    for (int day = 1; day == 1 || day <= ceil(days); day++) {
        burn_until(&fire, fmin(day * DAY, span) - sample);
        study(&fire, sample, last);
        report(&fire, last, "last.ppm");
        for (int i = 0; i < TRAIT_COUNT; i++) {
            assert_near(last[i] / first[i], 1, 0.05 + 0.7 / sqrt(sample));
        }
    }

    wick_world_stats stats = wick_world_get_stats(fire.world);
    assert_near(wick_get_time(fire.world, fire.id), span, 1e-6);
    assert_near((double)stats.ticks, (span + 2) * 60, 1); // With the warm-up.
    assert_int_equal(stats.dropped_births, 0);
    assert_int_equal(fire.memory.calls, steady.calls);
    assert_int_equal(fire.memory.live_bytes, steady.live_bytes);
    wick_view_destroy(fire.view);
    wick_world_destroy(fire.world);
}

int main(int count, char **arguments)
{
    days = count > 1 ? strtod(arguments[1], NULL) : 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_campfire_burns_the_same_at_the_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
