// Draws the frames of a run, several at once, and hands them over in order.
#ifndef WICK_CLI_REEL_H
#define WICK_CLI_REEL_H

#include <wick/baker.h>

#include "cli/output/bytes.h"

typedef struct wick_reel {
    wick_baker *baker;
    wick_surface surface; // The baker's.
    wick_tasks tasks;
    bool stays_on_thread; // The renderer has a context that is current on the caller's.
} wick_reel;

typedef struct wick_reel_frame {
    int number;
    wick_image image;   // RGBA. It lasts until `take` returns.
    wick_bytes encoded; // Empty unless `prepare` fills it. The reel frees it.
    wick_tasks tasks;   // Threads to spare for `prepare`, or all zeros.
} wick_reel_frame;

// What to do with frames `first`, `first + step` and so on, before `end`.
typedef struct wick_reel_pass {
    int first, end, step;
    const char *unit; // For the progress bar.
    // May be NULL. Runs on any thread, for several frames at once, and fails only if memory runs out.
    bool (*prepare)(wick_reel_frame *frame, void *user);
    // May be NULL. Runs on the caller's thread, in order. Failing ends the pass.
    bool (*take)(const wick_reel_frame *frame, void *user, wick_error *error);
    void *user;
} wick_reel_pass;

// A reel can be played any number of times, and always gives the same pixels. Its own threads take no signals.
bool wick_reel_play(wick_reel *reel, const wick_reel_pass *pass, wick_error *error);

#endif
