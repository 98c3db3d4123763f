#include "rivals.h"

#include <string.h>

#include "figures.h"

enum {
    TURN_FRAMES = 8,
    LEAST_LEAD = 2
};

rivals rivals_start(const bench_options *options, const char *file, int instances, double rate)
{
    const char *name = strrchr(file, '/') + 1;
    rivals self = {.options = options};
    for (int i = 0; i < options->rival_count; i++) {
        peer_process peer = peer_start_command(options->rivals[i].command, options->rivals[i].advice);
        fprintf(peer.requests, "%d %g %.*s\n", instances, rate, (int)strcspn(name, "."), name);
        if (peer_time(peer, 1) > 0) {
            self.processes[i] = peer;
        } else {
            peer_stop(peer);
        }
    }
    return self;
}

void rivals_take_turns(rivals *self, int round)
{
    for (int i = 0; i < self->options->rival_count; i++) {
        if (self->processes[i].process) {
            self->times[i][round] = peer_time(self->processes[i], TURN_FRAMES);
        }
    }
}

void rivals_finish(rivals *self, const char *row, particle_time wick)
{
    for (int i = 0; i < self->options->rival_count; i++) {
        if (self->processes[i].process) {
            peer_stop(self->processes[i]);
            const rival_def *rival = &self->options->rivals[i];
            double time = median(self->times[i], self->options->rounds);
            double lead = time / (rival->draws ? wick.frame : wick.update);
            char label[128];
            snprintf(label, sizeof label, "%s's %s, in Wick's", rival->name, rival->draws ? "frame" : "update");
            printf("  %s: %.1fx, at %.2f; %s\n", label, lead, time, verdict(false, lead >= LEAST_LEAD));
            record_figure((figure){"Particle peers", row, label, lead, AT_LEAST, LEAST_LEAD});
        }
    }
}
