#include "cli/window/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vec3.h"
#include "cli/progress.h"
#include "cli/window/stamp.h"

#define RETRY_NANOSECONDS 500000000
#define WIND_STEP 0.4f // In extents a second.
#define GUST_SHARE 0.2f
#define SHAPE_REACH 0.5 // In extents.
#define STATE_SECONDS 0.6
#define PULSE_SECONDS 0.9
#define PULSE_LENGTH 0.3

static bool study(wick_scene *scene, wick_error *error)
{
    wick_player *player = &scene->player;
    player->grid_width = player->grid_height = 0;
    if (scene->options.instances <= 1) {
        (void)wick_bake_grid_size(player->source.effect, &player->grid_width, &player->grid_height);
    }
    return wick_bake_schedule(player->source.effect, &player->schedule, error);
}

static bool start(wick_scene *scene, wick_error *error)
{
    wick_player *player = &scene->player;
    if ((!player->source.effect && !wick_source_open(&player->source, scene->name, &scene->options, error)) ||
        !study(scene, error)) {
        return false;
    }
    scene->loaded_stamp = scene->latest_stamp = wick_stamp_source(&scene->player.source);
    player->world = wick_world_create(&player->def, error);
    float aspect = (float)scene->options.width / (float)scene->options.height;
    return player->world && wick_show_prepare(&scene->show, player, &scene->options, aspect, error) &&
           wick_show_frame(&scene->show, aspect, error);
}

// `loaded` may be NULL.
static wick_scene *create(const char *name, wick_source *loaded, const wick_player *lender, const wick_options *options,
                          wick_error *error)
{
    wick_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        wick_fail_memory(error);
        return NULL;
    }
    (void)snprintf(scene->name, sizeof scene->name, "%s", name);
    scene->operands[0] = options->operands[0];
    scene->operands[1] = scene->name;
    scene->options = *options;
    scene->options.operands = scene->operands;
    scene->options.duration = scene->options.fps = 0; // They are the window's, and must not shorten the framing.
    if (strcmp(name, options->operands[1]) != 0 && !wick_file_is_same(name, options->operands[1])) {
        scene->options.change_count = 0;
        scene->options.state = NULL;
        scene->options.time = -1;
    }
    scene->player = (wick_player){.def = lender->def, .view = lender->view};
    if (loaded) {
        scene->player.source = *loaded;
        *loaded = (wick_source){0};
    }
    if (!start(scene, error)) {
        wick_scene_close(scene);
        return NULL;
    }
    return scene;
}

wick_scene *wick_scene_adopt(wick_player *player, const wick_options *options, wick_error *error)
{
    return create(options->operands[1], &player->source, player, options, error);
}

wick_scene *wick_scene_open(const char *name, const wick_player *lender, const wick_options *options, wick_error *error)
{
    return create(name, NULL, lender, options, error);
}

void wick_scene_close(wick_scene *scene)
{
    if (scene) {
        wick_show_release(&scene->show);
        wick_world_destroy(scene->player.world);
        wick_source_close(&scene->player.source);
        free(scene);
    }
}

float wick_scene_extent(const wick_scene *scene)
{
    const wick_camera *camera = &scene->show.camera;
    double distance = wick_vec3_length(wick_vec3_subtract(camera->position, camera->target));
    double extent =
        camera->type == WICK_CAMERA_PERSPECTIVE ? distance * tan(camera->fov * M_PI / 360) : camera->height / 2;
    return extent > 0 ? (float)(extent / sqrt(scene->show.instance_count)) : 1;
}

bool wick_scene_restart(wick_scene *scene, wick_error *error)
{
    bool done = true;
    for (int i = 0; done && i < scene->show.instance_count; i++) {
        wick_id id = scene->show.instances[i].id;
        done = wick_restart(scene->player.world, id, error) &&
               wick_seek(scene->player.world, id, fmax(scene->options.time, 0), error);
    }
    return done;
}

static bool blow(wick_scene *scene, wick_vec3 right, wick_error *error)
{
    wick_world *world = scene->player.world;
    float speed = (float)scene->tuning.knobs[WICK_KNOB_WIND] * WIND_STEP * wick_scene_extent(scene);
    wick_vec3 velocity = wick_vec3_scale(right, speed);
    if (speed == 0) {
        wick_remove(world, scene->wind);
        scene->wind = 0;
        return true;
    }
    if (scene->wind) {
        return wick_set_wind(world, scene->wind, velocity, GUST_SHARE * fabsf(speed), error);
    }
    scene->wind = wick_add_wind(world, velocity, GUST_SHARE * fabsf(speed), NULL, error);
    return scene->wind != 0;
}

bool wick_scene_advance(wick_scene *scene, double seconds, wick_vec3 right, wick_error *error)
{
    wick_world *world = scene->player.world;
    const wick_schedule *schedule = &scene->player.schedule;
    double time = wick_get_time(world, scene->show.instances[0].id);
    if (!schedule->steady && time > schedule->end + WICK_REPEAT_PAUSE && !wick_scene_restart(scene, error)) {
        return false;
    }
    int emission = scene->tuning.knobs[WICK_KNOB_EMISSION];
    bool rests =
        emission == WICK_EMISSION_OFF || (emission == WICK_EMISSION_PULSES && fmod(time, PULSE_SECONDS) > PULSE_LENGTH);
    for (int i = 0; i < scene->show.instance_count; i++) {
        (rests ? wick_stop : wick_start)(world, scene->show.instances[i].id);
    }
    bool done = blow(scene, right, error);
    wick_world_update(world, seconds);
    return done;
}

// The index of a state, or -1. `count` may be NULL.
static int find_state(const wick_effect *effect, const char *state, int *count)
{
    int found = -1, index = 0;
    for (; wick_effect_state(effect, index); index++) {
        found = strcmp(wick_effect_state(effect, index), state) == 0 ? index : found;
    }
    if (count) {
        *count = index;
    }
    return found;
}

// Gives the instances this effect with this tuning, and lets them keep their particles.
static bool install(wick_scene *scene, const wick_effect *effect, const wick_tuning *tuning, wick_error *error)
{
    const char *state = find_state(effect, scene->state, NULL) >= 0 ? scene->state : NULL;
    // A state would undo the tuning of what it sets, so then it comes first, and for good.
    bool merges = state && wick_tuning_edits(tuning);
    wick_effect *tuned = wick_effect_copy(effect, error);
    bool done = tuned && (!merges || wick_effect_apply_state(tuned, state, error)) &&
                wick_tuning_apply(tuning, tuned, SHAPE_REACH * wick_scene_extent(scene), error);
    wick_world *world = scene->player.world;
    for (int i = 0; done && i < scene->show.instance_count; i++) {
        wick_id id = scene->show.instances[i].id;
        done = wick_replace(world, id, tuned, error) &&
               (!scene->has_changed_state || wick_set_state(world, id, merges ? NULL : state, 0, error));
        wick_set_quality(world, id, (float)wick_tuning_factor(tuning, WICK_KNOB_QUALITY));
    }
    wick_effect_destroy(tuned);
    return done;
}

bool wick_scene_tune(wick_scene *scene, wick_tuning tuning, wick_error *error)
{
    if (!install(scene, scene->player.source.effect, &tuning, error)) {
        return false;
    }
    scene->tuning = tuning;
    return true;
}

bool wick_scene_next_state(wick_scene *scene, int steps, wick_error *error)
{
    const char *fixed = scene->options.state;
    if (fixed) { // --state has left the effect no others.
        (void)snprintf(scene->state, sizeof scene->state, "%s", fixed);
        scene->options.state = NULL;
        scene->has_changed_state = true;
        if (!wick_scene_reload(scene, error)) {
            scene->options.state = fixed;
            return false;
        }
    }
    const wick_effect *effect = scene->player.source.effect;
    int count, index = find_state(effect, scene->state, &count);
    if (count == 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "%s has no states", wick_file_name(scene->name));
    }
    index = (index + 1 + steps + count + 1) % (count + 1) - 1;
    (void)snprintf(scene->state, sizeof scene->state, "%s", index < 0 ? "" : wick_effect_state(effect, index));
    scene->has_changed_state = true;
    if (wick_tuning_edits(&scene->tuning)) {
        return install(scene, effect, &scene->tuning, error);
    }
    bool done = true;
    for (int i = 0; done && i < scene->show.instance_count; i++) {
        done = wick_set_state(scene->player.world, scene->show.instances[i].id, scene->state, STATE_SECONDS, error);
    }
    return done;
}

bool wick_scene_reload(wick_scene *scene, wick_error *error)
{
    wick_player *player = &scene->player;
    wick_source source = {0};
    int64_t began = wick_nanoseconds();
    scene->is_broken = !wick_source_open(&source, scene->name, &scene->options, error) ||
                       !install(scene, source.effect, &scene->tuning, error);
    if (scene->is_broken) {
        int64_t now = wick_nanoseconds();
        scene->next_retry = now + WICK_MAX(RETRY_NANOSECONDS, 20 * (now - began)); // A slow failure is tried seldom.
        wick_source_close(&source);
        return false;
    }
    wick_source_close(&player->source);
    player->source = source;
    if (find_state(source.effect, scene->state, NULL) < 0) {
        scene->state[0] = '\0';
    }
    // A camera that was fitted stays put, so that the edit can be seen for what it is.
    bool was_grid = player->grid_width > 0;
    if (scene->options.instances <= 1) {
        (void)wick_effect_camera(source.effect, player->world, &scene->show.camera);
    }
    if (!study(scene, error)) {
        return false;
    }
    if (was_grid && player->grid_width == 0) {
        wick_world_update(player->world, 0);
        return wick_show_frame(&scene->show, (float)scene->options.width / (float)scene->options.height, error);
    }
    return true;
}

bool wick_scene_was_saved(wick_scene *scene)
{
    uint64_t previous = scene->latest_stamp;
    scene->latest_stamp = wick_stamp_source(&scene->player.source);
    // The fault may be in a file that only the broken effect names.
    if (scene->is_broken && wick_nanoseconds() >= scene->next_retry) {
        return true;
    }
    if (scene->latest_stamp != previous || previous == scene->loaded_stamp) {
        return false;
    }
    scene->loaded_stamp = previous;
    return true;
}
