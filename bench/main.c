// Times Wick beside its yardsticks. docs/performance.md gives the method.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "figures.h"

static _Noreturn void exit_with_usage(int status)
{
    fprintf(status == 0 ? stdout : stderr,
            "Usage: wick_bench [--isa NAME] [--rounds 1..%d] [--no-love] [--blender] [--figures FILE]\n"
            "                  [--update-peer NAME=COMMAND]... [--frame-peer NAME=COMMAND]... [ROW...]\n"
            "--figures adds each result and its goal to a table. A peer is any program that takes turns with the\n"
            "particle rows, and times its update or its whole frame; bench/bench.h says how.\n"
            "A ROW is a name or a shell pattern, such as 'sprites-*'. The rows are:\n"
            "  fountain fire fire-turbulent fountain-million fountain-many\n"
            "  scale-10 scale-1000 scale-million scale-10-million scale-1000-instances scale-10000-instances\n"
            "  spikes-campfire spikes-campfire-cold spikes-fireworks spikes-fireworks-cold spikes-one-shots\n"
            "  threads-big-layer, threads-tiles and so on; 'threads-*' runs them all\n"
            "  with-shape-cone, with-orbit and so on; 'with-*' runs them all\n"
            "  tiny-orbit, many-host-colliders and others of those, at 10 particles and in 200 instances\n"
            "  rollback-fountain rollback-many rollback-campfires\n"
            "  sprites-large sprites-medium sprites-small sprites-textured campfire\n"
            "  gl-large gl-medium gl-small gl-textured gl-submit\n"
            "  submit-campfire and so on for each effect, submit-100-campfires submit-10000-instances\n"
            "  heat-480 heat-1080 heat-2160 heat-text\n"
            "  fluid\n"
            "  start-campfire and so on, for each built-in effect\n"
            "  command-start, command-sheet and so on, for whole runs of wick\n"
            "A ROW that is the path of a .plist, .pex, .p or PixiJS file times that file.\n",
            MAX_ROUNDS);
    exit(status);
}

static wick_isa find_isa(const char *name)
{
    for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
        if (strcmp(name, wick_isa_name(isa)) == 0 && wick_isa_supported(isa)) {
            return isa;
        }
    }
    die("%s is not an instruction set that runs here", name);
}

static void add_rival(bench_options *options, rival_def rival)
{
    if (options->rival_count == MAX_RIVALS) {
        die("there can be %d peers at most", MAX_RIVALS);
    }
    options->rivals[options->rival_count++] = rival;
}

static rival_def parse_rival(char *argument, bool draws)
{
    char *equals = strchr(argument, '=');
    if (!equals) {
        die("%s is not NAME=COMMAND", argument);
    }
    *equals = 0;
    return (rival_def){argument, equals + 1, "a peer stopped without printing its time", draws};
}

static bench_options parse_options(int count, char **arguments)
{
    static const struct option flags[] = {
        {"isa", required_argument, NULL, 'i'},
        {"rounds", required_argument, NULL, 'r'},
        {"no-love", no_argument, NULL, 'n'},
        {"blender", no_argument, NULL, 'b'},
        {"update-peer", required_argument, NULL, 'u'},
        {"frame-peer", required_argument, NULL, 'f'},
        {"figures", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    bench_options options = {.isa = wick_isa_best(), .rounds = 9};
    bool love = true;
    const char *figures = NULL;
    for (int flag; (flag = getopt_long(count, arguments, "h", flags, NULL)) != -1;) {
        if (flag == 'i') {
            options.isa = find_isa(optarg);
        } else if (flag == 'r') {
            char *end;
            long rounds = strtol(optarg, &end, 10);
            if (*end || rounds < 1 || rounds > MAX_ROUNDS) {
                exit_with_usage(2);
            }
            options.rounds = (int)rounds;
        } else if (flag == 'n') {
            love = false;
        } else if (flag == 'u' || flag == 'f') {
            add_rival(&options, parse_rival(optarg, flag == 'f'));
        } else if (flag == 'o') {
            figures = optarg;
        } else if (flag == 'b') {
            options.blender = true;
        } else {
            exit_with_usage(flag == 'h' ? 0 : 2);
        }
    }
    if (love) {
        add_rival(&options, (rival_def){"LÖVE", "xvfb-run --auto-servernum love '" WICK_SOURCE_DIR "/bench/love'",
                                        "LÖVE stopped; install love, xvfb and xauth, or pass --no-love", false});
    }
    if (figures) {
        figures_open(figures, options.isa);
    }
    options.patterns = arguments + optind;
    options.pattern_count = count - optind;
    return options;
}

int main(int count, char **arguments)
{
    bench_options options = parse_options(count, arguments);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Wick %s, %s, median of %d rounds\n", WICK_VERSION, wick_isa_name(options.isa), options.rounds);
    int rows = run_particle_rows(&options);
    rows += run_feature_rows(&options);
    rows += run_rollback_rows(&options);
    rows += run_sprite_rows(&options);
    rows += run_opengl_rows(&options);
    rows += run_heat_rows(&options);
    rows += run_fluid_rows(&options);
    rows += run_scale_rows(&options);
    rows += run_spike_rows(&options);
    rows += run_thread_rows(&options);
    rows += run_start_rows(&options);
    rows += run_command_rows(&options);
    rows += run_import_rows(&options);
    if (rows == 0) {
        exit_with_usage(2);
    }
    return 0;
}
