// Reads bytes as a sequence of calls to the public API, good and bad, and aborts if one breaks a promise.
// It looks inside only to keep each call quick.
#ifndef WICK_TESTS_FUZZ_API_CALLS_H
#define WICK_TESTS_FUZZ_API_CALLS_H

#include "effect/readback.h"
#include "effect/registry.h"
#include "effect/states.h"
#include "fuzz/api_checks.h"
#include "world/world.h"

#define MOST_CALLS 48
#define MOST_PARTICLES 600
#define MOST_STEPS 1e5 // Of one instance in one call.

static inline bool is_quick_for(const wick_description *description, double seconds)
{
    seconds += description->warmup;
    bool quick = seconds * description->tick_rate < 150 && wick_description_work(description, seconds + 1) < MOST_STEPS;
    for (int i = 0; i < description->layer_count; i++) {
        quick = quick && !(description->layers[i].carries_field && description->layers[i].peak_count > 100);
    }
    return quick;
}

static inline bool is_quick_in_any_state(wick_description *base, double seconds, bool loops)
{
    int states = base->states.variants ? base->states.variants->count : 0;
    bool quick = true;
    for (int state = 0; quick && state <= states; state++) {
        const wick_description *description = wick_description_in_state(base, state);
        // A loop runs until it has forgotten its start.
        double settling = 0;
        for (int i = 0; loops && i < description->layer_count; i++) {
            const wick_layer_description *layer = &description->layers[i];
            settling += layer->type == WICK_LAYER_PARTICLES ? layer->start + layer->particles.life.high : 1;
        }
        quick = is_quick_for(description, seconds + settling);
    }
    return quick;
}

// Removes the instances that would take long to run for this many of the world's seconds.
static inline void remove_slow_instances(api_host *host, double seconds)
{
    for (size_t i = 0; i < host->world->state.list_length; i++) {
        const wick_instance *instance = wick_world_list(host->world)[i];
        if (!instance) {
            continue;
        }
        const wick_stage *stage = &instance->stage;
        double span = seconds * fmax(instance->time_scale, 1) + instance->first_age;
        span += 3 * wick_clock_to_seconds(stage->period);
        if (!is_quick_in_any_state(stage->description, span, stage->period > 0) ||
            (instance->playback.base && !is_quick_in_any_state(instance->playback.base, span, stage->period > 0))) {
            wick_remove(host->world, stage->id);
            i = SIZE_MAX;
        }
    }
}

static inline wick_setting whole_of(const wick_description *description)
{
    return wick_readback(wick_registry_root(description->registry), (char *)description);
}

static inline void trace_setting(api_host *host, wick_setting setting)
{
    if (setting.type == WICK_SETTING_NUMBER || setting.type == WICK_SETTING_FLAG) {
        TRACE(host, " %.9g", setting.type == WICK_SETTING_NUMBER ? setting.as.number : setting.as.flag);
    } else if (setting.type != WICK_SETTING_LIST && setting.type != WICK_SETTING_OBJECT) {
        TRACE(host, " %s", setting.type == WICK_SETTING_TEXT ? setting.as.text : setting.type ? "color" : "null");
    }
    for (int i = 0; host->traces && i < setting.count; i++) {
        trace_setting(host, wick_setting_item(setting, i));
    }
}

static inline void choose_edit(api_host *host, wick_setting whole, api_edit *edit)
{
    take_edit(host, whole, edit);
    TRACE(host, " %s %s", edit->path, edit->appends ? "+=" : "=");
    trace_setting(host, edit->setting);
}

static inline wick_effect **take_effect(api_host *host)
{
    int index = take(host, EFFECT_COUNT);
    TRACE(host, " effect %d", index);
    return &host->effects[index];
}

// Effects.

static inline void copy_sample(api_host *host)
{
    wick_effect **effect = take_effect(host);
    int index = take(host, SAMPLE_COUNT);
    TRACE(host, " sample %d", index);
    wick_effect_destroy(*effect);
    *effect = wick_effect_copy(host->samples[index], &host->error);
    check_outcome(host, *effect);
}

// What is read back from a valid effect makes the same effect.
static inline void rebuild_effect(api_host *host)
{
    wick_effect **effect = take_effect(host);
    wick_effect_def def = {host_allocator(host), sample_assets, host->registry};
    wick_effect *built = wick_effect_create(&def, &host->error);
    wick_setting whole, again;
    if (check_outcome(host, built) && wick_effect_check(*effect, NULL) && wick_effect_get(*effect, "", &whole, NULL)) {
        bool done = check_outcome(host, wick_effect_set(built, "", whole, &host->error));
        REQUIRE(host, done || ran_out(host));
        REQUIRE(host, wick_effect_get(built, "", &again, NULL));
        REQUIRE(host, !done || hash_setting(0, whole) == hash_setting(0, again));
    }
    wick_effect_destroy(*effect);
    *effect = built;
}

static inline void edit_effect(api_host *host)
{
    wick_effect *effect = *take_effect(host);
    wick_setting whole = wick_default();
    check_outcome(host, wick_effect_get(effect, "", &whole, &host->error));
    api_edit edit;
    choose_edit(host, whole, &edit);
    wick_setting change = wick_member(edit.path, edit.setting);
    bool done = edit.appends        ? wick_effect_add(effect, edit.path, edit.setting, &host->error)
                : take(host, 8) < 7 ? wick_effect_set(effect, edit.path, edit.setting, &host->error)
                                    : wick_effect_set(effect, "states.third", wick_object(&change, 1), &host->error);
    check_outcome(host, done);
}

static inline void apply_state(api_host *host)
{
    wick_effect *effect = *take_effect(host);
    if (check_outcome(host, wick_effect_apply_state(effect, take_state(host), &host->error))) {
        REQUIRE(host, !wick_effect_state(effect, 0) && wick_effect_check(effect, NULL));
    }
}

static inline void read_effect(api_host *host)
{
    const wick_effect *effect = *take_effect(host);
    int index = take(host, 4) - 1, width, height;
    const char *name = "";
    (void)wick_effect_image(effect, index, &name);
    (void)wick_effect_font(effect, index, &name);
    (void)wick_effect_mesh(effect, index, &name);
    (void)wick_effect_model(effect, index, &name);
    REQUIRE(host, strlen(name) <= WICK_MAX_TEXTURE_NAME && strlen(wick_effect_name(effect)) <= WICK_MAX_NAME);
    (void)wick_effect_warning(effect, NULL);
    REQUIRE(host, !wick_bake_grid_size(effect, &width, &height) || (width > 0 && height > 0));
    wick_schedule schedule;
    if (check_outcome(host, wick_bake_schedule(effect, &schedule, &host->error))) {
        REQUIRE(host, schedule.tick > 0 && schedule.developed >= 0 && schedule.end >= 0);
    }
}

// Worlds.

static inline wick_world *create_world(api_host *host)
{
    wick_world_def def = wick_default_world_def();
    int choices = take(host, 256);
    def.space.up = (wick_axis)(choices % 4);
    def.space.left_handed = choices & 4;
    def.space.units_per_meter = choices & 8 ? take_float(host, 3) : 1;
    def.max_update = 0.2;
    def.max_particles = choices & 16 ? 20 : MOST_PARTICLES;
    def.max_events = choices & 32 ? 3 : 2000;
    def.isa = choices & 64 && wick_isa_supported(WICK_ISA_SCALAR) ? WICK_ISA_SCALAR : WICK_ISA_BEST;
    def.tasks = take_tasks(host);
    def.allocator = host_allocator(host);
    def.registry = host->registry;
    TRACE(host, " (choices %d)", choices);
    wick_world *world = wick_world_create(&def, &host->error);
    check_outcome(host, world);
    return world;
}

static inline void renew_world(api_host *host)
{
    wick_world *world = create_world(host);
    if (world) {
        wick_world_destroy(host->saved);
        host->saved = host->world;
        host->world = world;
    }
}

static inline bool copy(api_host *host, wick_world *to, const wick_world *from)
{
    bool done = check_outcome(host, wick_world_copy(to, from, &host->error));
    REQUIRE(host, done ? wick_world_hash(to) == wick_world_hash(from) : wick_world_get_stats(to).instances == 0);
    return done;
}

static inline void save_world(api_host *host)
{
    copy(host, host->saved, host->world);
}

static inline void restore_world(api_host *host)
{
    copy(host, host->world, host->saved);
}

static inline void update(api_host *host)
{
    double seconds = take_number(host, 0.1);
    remove_slow_instances(host, 0.2);
    wick_world_update(host->world, seconds);
    check_events(host);
}

// A copy has the same future, whatever its threads and instruction set.
static inline void update_beside_a_copy(api_host *host)
{
    double seconds = take(host, 16) / 90.0;
    TRACE(host, " %.9g", seconds);
    remove_slow_instances(host, 0.2);
    bool copied = copy(host, host->saved, host->world);
    wick_world_advance(host->world, seconds);
    wick_world_update(host->saved, seconds);
    size_t count, copied_count;
    const wick_event *events = wick_world_events(host->world, &count);
    const wick_event *copied_events = wick_world_events(host->saved, &copied_count);
    if (copied && !ran_out(host)) {
        REQUIRE(host, wick_world_hash(host->saved) == wick_world_hash(host->world));
        REQUIRE(host, count == copied_count);
        for (size_t i = 0; i < count && i < copied_count; i++) {
            const wick_event *a = &events[i], *b = &copied_events[i];
            REQUIRE(host, a->type == b->type && a->instance == b->instance && a->particle == b->particle);
        }
    }
}

static inline void set_budget(api_host *host)
{
    wick_world_set_budget(host->world, (size_t)take(host, 256) * MOST_PARTICLES / 255);
}

static inline void fail_memory(api_host *host)
{
    int choice = take(host, 256);
    TRACE(host, " %d", choice);
    host->memory.fail_at = choice < 192 ? host->memory.calls + 1 + (size_t)choice / 4 : 0;
    host->memory.keep_failing = choice % 4 == 3;
}

// Instances.

static inline void keep_id(api_host *host, wick_id id)
{
    if (check_outcome(host, id != 0)) {
        int index = take(host, ID_COUNT);
        TRACE(host, " #%d", index);
        wick_remove(host->world, host->ids[index] == id ? 0 : host->ids[index]);
        host->ids[index] = id;
    }
}

static inline void spawn(api_host *host)
{
    const wick_effect *effect = *take_effect(host);
    wick_spawn_def def = take_spawn_def(host);
    keep_id(host, wick_spawn(host->world, effect, &def, &host->error));
}

static inline void add_influence(api_host *host)
{
    static const char *const types[] = {"plane", "sphere", "box",       "mesh",       "gravity", "buoyancy",
                                        "wind",  "vortex", "attractor", "turbulence", "flow",    "spring"};
    const char *const *type = &TAKE_FROM(host, types);
    TRACE(host, " %s", *type);
    wick_spawn_def def = take_spawn_def(host);
    keep_id(host,
            (type < types + 4 ? wick_add_collider : wick_add_field)(host->world, wick_text(*type), &def, &host->error));
}

static inline void blow(api_host *host)
{
    wick_vec3 velocity = take_vector(host);
    float gust = take_float(host, 1);
    if (take(host, 2)) {
        check_outcome(host, wick_set_wind(host->world, take_id(host), velocity, gust, &host->error));
    } else {
        keep_id(host, wick_add_wind(host->world, velocity, gust, NULL, &host->error));
    }
}

static inline void place(api_host *host)
{
    wick_id id = take_id(host);
    int choice = take(host, 4);
    TRACE(host, " %s", ((const char *[]){"move", "teleport", "rotate", "scale"})[choice]);
    if (choice < 2) {
        (choice ? wick_teleport : wick_move)(host->world, id, take_vector(host));
    } else if (choice == 2) {
        wick_rotate(host->world, id, take_rotation(host));
    } else {
        wick_scale(host->world, id, take_float(host, 2));
    }
}

static inline void switch_instance(api_host *host)
{
    static void (*const calls[])(wick_world *, wick_id) = {wick_start, wick_stop, wick_resume, wick_pause, wick_remove};
    wick_id id = take_id(host);
    int choice = take(host, 8), value = take(host, 16);
    TRACE(host, " choice %d, value %d", choice, value);
    if (choice < 5) {
        calls[choice](host->world, id);
    } else if (choice < 7) {
        (choice == 5 ? wick_set_events : wick_set_mask)(host->world, id, (uint32_t)value);
    } else {
        wick_set_order(host->world, id, value % 2 ? INT32_MIN : INT32_MAX);
    }
}

static inline void set_pace(api_host *host)
{
    wick_id id = take_id(host);
    wick_set_time_scale(host->world, id, take_number(host, 2));
}

static inline void set_quality(api_host *host)
{
    wick_id id = take_id(host);
    float number = take_float(host, 1);
    if (take(host, 2)) {
        wick_set_quality(host->world, id, number);
    } else {
        wick_camera camera = take_camera(host);
        float quality = wick_fit_quality(host->world, id, &camera, 1, number);
        REQUIRE(host, quality >= 0 && quality <= 1);
    }
}

static inline void set_property(api_host *host)
{
    wick_id id = take_id(host);
    const wick_instance *instance = wick_world_find(host->world, id, NULL);
    api_edit edit;
    choose_edit(host, instance ? whole_of(instance->stage.description) : wick_default(), &edit);
    wick_setting setting = edit.appends ? wick_list(&edit.setting, 1) : edit.setting;
    uint64_t before = wick_world_hash(host->world);
    bool done = check_outcome(host, wick_set(host->world, id, edit.path, setting, &host->error));
    REQUIRE(host, done || ran_out(host) || wick_world_hash(host->world) == before);
}

static inline void set_state(api_host *host)
{
    wick_id id = take_id(host);
    const char *state = take_state(host);
    check_outcome(host, wick_set_state(host->world, id, state, take_number(host, 0.2), &host->error));
}

static inline void replace(api_host *host)
{
    wick_id id = take_id(host);
    check_outcome(host, wick_replace(host->world, id, *take_effect(host), &host->error));
}

static inline void emit(api_host *host)
{
    static const int counts[] = {1, 5, 40, 300, 0, -1, WICK_MAX_PARTICLES, INT32_MAX};
    wick_id id = take_id(host);
    const char *layer = take_layer(host);
    int count = TAKE_FROM(host, counts);
    TRACE(host, " %d", count);
    wick_vec3 position = take_vector(host);
    check_outcome(host, wick_emit(host->world, id, layer, count, take(host, 2) ? &position : NULL, &host->error));
}

static inline void travel(api_host *host)
{
    static const int ticks[] = {1, 2, 5, 0, -1};
    wick_id id = take_id(host);
    int choice = take(host, 3);
    double seconds = take_number(host, 0.4);
    TRACE(host, " %s", ((const char *[]){"step", "seek", "restart"})[choice]);
    remove_slow_instances(host, choice == 1 && seconds <= WICK_MAX_SECONDS ? fmax(seconds, 0) : 0.2);
    if (choice == 0) {
        wick_step(host->world, id, TAKE_FROM(host, ticks));
        check_events(host);
    } else if (choice == 2) {
        check_outcome(host, wick_restart(host->world, id, &host->error));
    } else if (check_outcome(host, wick_seek(host->world, id, seconds, &host->error))) {
        REQUIRE(host, fabs(wick_get_time(host->world, id) - seconds) < 1e-8);
    }
}

static inline void supply(api_host *host)
{
    static const char *const names[] = {NULL, "mesh.obj", "image.png", "cube"};
    wick_id id = take_id(host);
    const char *name = take_word(host, names, WICK_COUNT_OF(names));
    if (take(host, 2)) {
        int width = take(host, 6) - 1, height = take(host, 5);
        TRACE(host, " image %dx%d", width, height);
        wick_image image = {width, height, take(host, 8) < 7 ? sample_pixels : NULL};
        check_outcome(host, wick_set_image(host->world, id, name, image, &host->error));
        return;
    }
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 1, 1, 3, 2, 1, 0, 1, 4};
    wick_vec3 corners[4] = {{0, 0, 0}, {1, 0, 0}};
    corners[2] = take_vector(host);
    corners[3] = take_vector(host);
    size_t count = (size_t)take(host, 6);
    TRACE(host, " %zu triangles", count);
    wick_triangles triangles = {corners, 4, take(host, 4) < 3 ? indices : NULL, count};
    check_outcome(host, wick_set_mesh(host->world, id, name, triangles, &host->error));
}

// Until the next update, a layer that an earlier call left without memory still reports that.
static inline wick_id take_id_of_grid(api_host *host)
{
    wick_id id = take_id(host);
    const wick_instance *instance = wick_world_find(host->world, id, NULL);
    host->memory.failures += instance && instance->is_untuned;
    return id;
}

static inline void paint(api_host *host)
{
    wick_id id = take_id_of_grid(host);
    const char *layer = take_layer(host);
    float x = take_float(host, 12), y = take_float(host, 12), radius = take_float(host, 5);
    float strength = take_float(host, 1), speed = take_float(host, 50);
    wick_brush brush = {x, y, radius, strength, take(host, 2), speed, -speed};
    check_outcome(host, wick_paint(host->world, id, layer, brush, &host->error));
}

static inline void read_instance(api_host *host)
{
    wick_id id = take_id_of_grid(host);
    const char *layer = take_layer(host);
    check_outcome(host, wick_visit_particles(host->world, id, layer, check_particle, host, &host->error));
    REQUIRE(host, wick_get_time(host->world, id) > -INFINITY);
    (void)wick_is_finished(host->world, id);
    wick_heat_cells heat;
    if (check_outcome(host, wick_read_heat(host->world, id, layer, &heat, &host->error))) {
        for (int y = 0; y < heat.height; y++) {
            (void)wick_hash_bytes(0, heat.cells + y * heat.pitch, (size_t)heat.width);
        }
    }
    wick_fluid_state gas;
    if (check_outcome(host, wick_read_fluid(host->world, id, layer, &gas, &host->error))) {
        for (int row = 0; row < gas.height * gas.depth; row++) {
            ptrdiff_t at = row % gas.height * gas.pitch + row / gas.height * gas.slice_pitch;
            REQUIRE(host, are_finite(gas.temperature + at, (size_t)gas.width));
            REQUIRE(host, are_finite(gas.velocity[1] + at, (size_t)gas.width));
        }
    }
}

// Pictures. A list is drawn later than it was made, since it must outlive any change to the world.

static inline void view(api_host *host)
{
    if (!host->view) {
        wick_view_def def = {.mask = 7, .allocator = host_allocator(host), .tasks = take_tasks(host)};
        host->view = wick_view_create(&def, &host->error);
        check_outcome(host, host->view);
    }
    int choice = take(host, 3);
    wick_camera camera = choice == 1 ? take_camera(host) : (wick_camera){0};
    bool has_camera = choice == 1 || (choice == 2 && wick_effect_camera(host->effects[0], host->world, &camera));
    host->list = wick_view_draw(host->view, host->world, has_camera ? &camera : NULL);
    check_list(host, host->list);
}

static const int picture_sides[] = {16, 1, 7, 33, 0};
#define MOST_PICTURE_BYTES (33 * 33 * 4)

// A renderer reports what went wrong with a list.
static inline const wick_draw_list *latest_list(api_host *host)
{
    host->memory.failures += host->list && host->list->status == WICK_ERROR_MEMORY;
    return host->list;
}

static inline void render(api_host *host)
{
    if (!host->raster) {
        wick_raster_def def = {.allocator = host_allocator(host), .tasks = take_tasks(host)};
        host->raster = wick_raster_create(&def, &host->error);
        check_outcome(host, host->raster);
    }
    uint8_t pixels[MOST_PICTURE_BYTES];
    int width = TAKE_FROM(host, picture_sides), height = TAKE_FROM(host, picture_sides), choices = take(host, 12);
    TRACE(host, " %dx%d (choices %d)", width, height, choices);
    wick_surface surface = {.pixels = pixels,
                            .width = width,
                            .height = height,
                            .transparent = choices & 1,
                            .premultiplied = choices & 2,
                            .format = (wick_pixel_format)(choices / 4)};
    check_outcome(host, wick_raster_draw(host->raster, latest_list(host), &surface, &host->error));
}

static inline void flatten(api_host *host)
{
    if (!host->flat) {
        wick_flat_def def = wick_default_flat_def();
        def.allocator = host_allocator(host);
        def.max_image_size = 256;
        host->flat = wick_flat_create(&def, &host->error);
        check_outcome(host, host->flat);
    }
    int width = TAKE_FROM(host, picture_sides), height = TAKE_FROM(host, picture_sides);
    wick_flat_target target = {.width = width, .height = height};
    const wick_flat_frame *frame = wick_flat_draw(host->flat, latest_list(host), &target, &host->error);
    if (check_outcome(host, frame)) {
        check_flat_frame(host, frame);
    }
}

// A baker has no budget, so nothing may emit by distance or at collisions.
static inline bool is_quick_to_bake(const wick_effect *effect, const wick_baker_def *def)
{
    wick_description *description = wick_effect_share(effect, NULL);
    double seconds = def->time + 4 * def->frames.interval;
    bool quick = !description || !(seconds <= 1e9) || is_quick_in_any_state(description, fabs(seconds), def->loop);
    for (int i = 0; description && i < description->layer_count; i++) {
        quick = quick && !description->layers[i].unbounded;
    }
    wick_description_release(description);
    return quick;
}

static inline void bake(api_host *host)
{
    const wick_effect *effect = *take_effect(host);
    wick_baker_def def = wick_default_baker_def();
    int choices = take(host, 256);
    TRACE(host, " (choices %d)", choices);
    def.allocator = host_allocator(host);
    def.surface = (wick_surface){.width = 7, .height = 5, .transparent = choices & 1};
    def.frames = (wick_frames){2, take_number(host, 0.1)};
    def.time = fabs(take_number(host, 0.1));
    def.loop = (choices & 6) == 6;
    def.fits_camera = choices & 8;
    def.supersample = choices & 16 ? 2 : 1;
    def.shutter = choices & 32 ? take_float(host, 1) : 0;
    def.blur_samples = 2;
    def.edge_fade = choices & 64 ? take_float(host, 0.5) : 0;
    if (!is_quick_to_bake(effect, &def)) {
        return;
    }
    wick_baker *baker = wick_baker_create(effect, &def, &host->error);
    uint8_t pixels[2][7 * 5 * 4];
    if (check_outcome(host, baker) && check_outcome(host, wick_baker_draw(baker, 1, pixels[0], &host->error))) {
        wick_baker *other = wick_baker_copy(baker, take_tasks(host), &host->error);
        if (check_outcome(host, other) && check_outcome(host, wick_baker_draw(other, 1, pixels[1], &host->error))) {
            REQUIRE(host, memcmp(pixels[0], pixels[1], sizeof *pixels) == 0);
        }
        wick_baker_destroy(other);
    }
    wick_baker_destroy(baker);
}

// The numbers are the shares of 128. Changing them changes what every saved input means.
#define CALL(name, share)                                                                                              \
    {                                                                                                                  \
#name, name, share                                                                                             \
    }
static const struct api_call {
    const char *name;
    void (*make)(api_host *host);
    int share;
} api_calls[] = {
    CALL(update, 14),
    CALL(update_beside_a_copy, 7),
    CALL(view, 10),
    CALL(render, 4),
    CALL(flatten, 2),
    CALL(bake, 1),
    CALL(copy_sample, 3),
    CALL(rebuild_effect, 1),
    CALL(edit_effect, 12),
    CALL(apply_state, 1),
    CALL(read_effect, 1),
    CALL(renew_world, 1),
    CALL(save_world, 2),
    CALL(restore_world, 2),
    CALL(set_budget, 1),
    CALL(fail_memory, 3),
    CALL(spawn, 6),
    CALL(add_influence, 4),
    CALL(blow, 2),
    CALL(place, 8),
    CALL(switch_instance, 4),
    CALL(set_pace, 1),
    CALL(set_quality, 2),
    CALL(set_property, 15),
    CALL(set_state, 3),
    CALL(replace, 5),
    CALL(emit, 3),
    CALL(travel, 3),
    CALL(supply, 2),
    CALL(paint, 2),
    CALL(read_instance, 3),
};

static inline void make_call(api_host *host, const char *name, void (*make)(api_host *))
{
    TRACE(host, "%s", name);
    host->failures_before = host->memory.failures;
    make(host);
    TRACE(host, "\n");
}

static inline void api_host_start(api_host *host)
{
    host->traces = getenv("WICK_TRACE");
    host->registry = sample_registry(NULL, NULL);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        host->samples[i] = load_sample(i, host->registry, host_allocator(host), &host->error);
        REQUIRE(host, host->samples[i]);
    }
}

static inline void api_host_end(api_host *host)
{
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        wick_effect_destroy(host->samples[i]);
    }
    wick_registry_destroy(host->registry);
}

// Begins with one instance that has run a little, so that few calls are wasted.
static inline void begin_run(api_host *host)
{
    int sample = take(host, SAMPLE_COUNT);
    TRACE(host, " sample %d", sample);
    for (int i = 0; i < EFFECT_COUNT; i++) {
        host->effects[i] = wick_effect_copy(host->samples[sample], NULL);
    }
    while (!host->world || !host->saved) {
        renew_world(host);
    }
    wick_id id = wick_spawn(host->world, host->effects[0], NULL, NULL);
    for (int i = 0; i < ID_COUNT; i++) {
        host->ids[i] = id;
    }
    wick_world_update(host->world, 0.07);
}

// Ends with a look at what the calls have left.
static inline void end_run(api_host *host)
{
    update(host);
    view(host);
    for (int i = 0; i < EFFECT_COUNT; i++) {
        wick_effect_destroy(host->effects[i]);
    }
    wick_world_destroy(host->world);
    wick_world_destroy(host->saved);
    wick_view_destroy(host->view);
    wick_raster_destroy(host->raster);
    wick_flat_destroy(host->flat);
}

static inline void api_host_run(api_host *host, const uint8_t *bytes, size_t size)
{
    size_t held = host->memory.live_bytes, own = offsetof(api_host, effects);
    memset((char *)host + own, 0, sizeof *host - own);
    host->memory.fail_at = 0;
    host->next = bytes;
    host->end = bytes + size;
    make_call(host, "begin", begin_run);
    for (int calls = 0; calls < MOST_CALLS && host->next < host->end; calls++) {
        const struct api_call *call = api_calls;
        for (int choice = take(host, 128); choice >= call->share; call++) {
            choice -= call->share;
        }
        make_call(host, call->name, call->make);
    }
    make_call(host, "end", end_run);
    REQUIRE(host, host->memory.live_bytes == held);
}

#endif
