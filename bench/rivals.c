#include "rivals.h"

#include <math.h>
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

static void report(rivals *self, const char *row, bool draws, double wick)
{
    double least_lead = INFINITY;
    for (int i = 0; i < self->options->rival_count; i++) {
        const rival_def *rival = &self->options->rivals[i];
        if (self->processes[i].process && rival->draws == draws) {
            double time = median(self->times[i], self->options->rounds), lead = time / wick;
            printf("  %s's %s: %.2f, which is %.1fx Wick's; %s\n", rival->name, draws ? "frame" : "update", time, lead,
                   verdict(false, lead >= LEAST_LEAD));
            least_lead = fmin(least_lead, lead);
        }
    }
    if (isfinite(least_lead)) {
        record_figure((figure){"Particles, against the fastest peer", row,
                               draws ? "times faster than its frame" : "times faster than its update", least_lead,
                               AT_LEAST, LEAST_LEAD});
    }
}

void rivals_finish(rivals *self, const char *row, particle_time wick)
{
    report(self, row, false, wick.update);
    report(self, row, true, wick.frame);
    for (int i = 0; i < self->options->rival_count; i++) {
        if (self->processes[i].process) {
            peer_stop(self->processes[i]);
        }
    }
}
