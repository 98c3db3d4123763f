#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/player.h"

static void print_text(const char *text)
{
    // A spreadsheet would run a cell that starts like a formula, even in quotes.
    const char *guard = strspn(text, "=+-@\t\r") > 0 ? "'" : "";
    if (!strpbrk(text, ",\"\r\n")) {
        printf("%s%s", guard, text);
        return;
    }
    printf("\"%s", guard);
    for (; *text; text++) {
        if (*text == '"') {
            putchar('"');
        }
        putchar(*text);
    }
    putchar('"');
}

// `user` holds the errno of the first write that failed.
static void print_particle(const wick_particle *particle, void *user)
{
    int *failure = user;
    if (*failure) {
        return;
    }
    print_text(particle->layer);
    wick_vec3 position = particle->position;
    wick_vec3 velocity = particle->velocity;
    wick_color color = particle->color;
    printf(",%" PRIu64 ",%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", particle->id, position.x,
           position.y, position.z, velocity.x, velocity.y, velocity.z, particle->age, particle->life, particle->size,
           color.r, color.g, color.b, color.a);
    *failure = ferror(stdout) ? errno : 0;
}

static bool print_table(const wick_player *player, wick_id id, const char *layer, wick_error *error)
{
    int failure = 0;
    printf("layer,id,x,y,z,vx,vy,vz,age,life,size,r,g,b,a\n");
    return wick_visit_particles(player->world, id, layer, print_particle, &failure, error) &&
           (!failure || wick_fail_write(WICK_STANDARD_OUTPUT, failure, error));
}

static void ignore_particle(const wick_particle *particle, void *user)
{
    (void)particle;
    (void)user;
}

static bool reach_time(wick_player *player, const wick_options *options, wick_error *error)
{
    int64_t time = wick_clock_from_seconds(WICK_MAX(options->time, 0));
    if (options->fps > 0) {
        wick_frames updates = {.interval = 1 / options->fps};
        for (int64_t i = 1; wick_frame_time(updates, i) < time; i++) {
            if (!wick_player_advance(player, wick_frame_time(updates, i), error)) {
                return false;
            }
        }
        return wick_player_advance(player, time, error);
    }
    return wick_player_seek(player, time, error);
}

static bool print_heat(const wick_player *player, wick_id id, const char *layer, wick_error *error)
{
    wick_heat_cells heat;
    if (!wick_read_heat(player->world, id, layer, &heat, error)) {
        return false;
    }
    printf("P5\n%d %d\n255\n", heat.width, heat.height);
    for (int y = 0; y < heat.height; y++) {
        if (fwrite(heat.cells + y * heat.pitch, (size_t)heat.width, 1, stdout) != 1) {
            return wick_fail_write(WICK_STANDARD_OUTPUT, errno, error);
        }
    }
    return true;
}

// The mean of the two faces across an axis. The outermost cells hold nothing, so the second is always there.
static double velocity_at(const wick_fluid_state *fluid, int axis, ptrdiff_t cell)
{
    const ptrdiff_t strides[] = {1, fluid->pitch, fluid->depth > 1 ? fluid->slice_pitch : 0};
    return 0.5f * (fluid->velocity[axis][cell] + fluid->velocity[axis][cell + strides[axis]]) * fluid->cell_size;
}

static void print_cell(const wick_fluid_state *fluid, int x, int y, int z)
{
    ptrdiff_t cell = x + y * fluid->pitch + z * fluid->slice_pitch;
    if (fluid->fuel[cell] > 0 || fluid->temperature[cell] > 0 || fluid->smoke[cell] > 0) {
        printf("%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", (x + 0.5 - 0.5 * fluid->width) * fluid->cell_size,
               (y + 0.5) * fluid->cell_size, (z + 0.5 - 0.5 * fluid->depth) * fluid->cell_size,
               velocity_at(fluid, 0, cell), velocity_at(fluid, 1, cell), velocity_at(fluid, 2, cell), fluid->fuel[cell],
               fluid->temperature[cell], fluid->smoke[cell]);
    }
}

static bool print_fluid(const wick_player *player, wick_id id, const char *layer, wick_error *error)
{
    wick_fluid_state fluid;
    if (!wick_read_fluid(player->world, id, layer, &fluid, error)) {
        return false;
    }
    printf("x,y,z,vx,vy,vz,fuel,temperature,smoke\n");
    for (int row = 0; row < fluid.height * fluid.depth; row++) {
        for (int x = 0; x < fluid.width; x++) {
            print_cell(&fluid, x, row % fluid.height, row / fluid.height);
        }
        if (ferror(stdout)) {
            return wick_fail_write(WICK_STANDARD_OUTPUT, errno, error);
        }
    }
    return true;
}

static bool has_type(const wick_effect *effect, const char *layer, const char *type)
{
    char path[WICK_MAX_NAME + sizeof ".type"];
    (void)snprintf(path, sizeof path, "%s.type", layer);
    wick_setting setting;
    return wick_effect_get(effect, path, &setting, NULL) && strcmp(setting.as.text, type) == 0;
}

static wick_exit dump_player(wick_player *player, const wick_options *options, wick_error *error)
{
    bool loops = options->loop && player->schedule.loops;
    wick_id id =
        wick_player_spawn(player, options, loops ? wick_bake_period(player->schedule, options->duration) : 0, error);
    if (!id) {
        return WICK_EXIT_FAILED;
    }
    // A layer that does not exist is found before any time is spent.
    if (!wick_visit_particles(player->world, id, options->layer, ignore_particle, NULL, error)) {
        return wick_exit_of(wick_fail(error, error->status, "%s: --layer: %s", options->operands[1], error->message));
    }
    if (options->layer && has_type(player->source.effect, options->layer, "ripple")) {
        return wick_fail_missing(error,
                                 "%s: --layer: \"%s\" is a ripple layer, which has no dump; render it, or use --hash",
                                 options->operands[1], options->layer);
    }
    if (!reach_time(player, options, error)) {
        return WICK_EXIT_FAILED;
    }
    if (options->hash) {
        printf("%016" PRIx64 "\n", wick_world_hash(player->world));
        return WICK_EXIT_DONE;
    }
    bool is_heat = options->layer && has_type(player->source.effect, options->layer, "heat");
    bool is_fluid = options->layer && has_type(player->source.effect, options->layer, "fluid");
    return wick_exit_of((is_heat    ? print_heat
                         : is_fluid ? print_fluid
                                    : print_table)(player, id, options->layer, error));
}

static wick_exit dump(const wick_options *options, wick_error *error)
{
    if (options->hash && options->layer) {
        return wick_fail_usage(error, "--hash covers every layer, so it does not go with --layer");
    }
    if (options->loop != (options->duration > 0)) {
        return wick_fail_usage(error, "dump takes --loop and --duration only together; --time says when to look");
    }
    return wick_with_player(options, 0, dump_player, error);
}

const wick_command wick_dump_command = {
    .name = "dump",
    .synopsis = "EFFECT",
    .summary = "Print the particles at one time as CSV, or a heat layer as PGM",
    .details = "The time is --time (default: 0). Rows come layer by layer, in birth order and in the file's units.\n"
               "With --layer, a heat layer is a binary PGM image instead, with a byte for each cell.\n"
               "A fluid layer is a CSV of the cells that hold anything, measured from the layer's position.\n"
               "--fps is how often the world is updated on the way, which never changes the result.\n",
    .examples = {"dump campfire --time 1 --layer sparks", "dump wall --time 2 --layer fire > heat.pgm",
                 "dump campfire --time 1 --hash --isa scalar"},
    .bit = WICK_IN_DUMP,
    .operands = WICK_ONE_EFFECT,
    .run = dump,
};
