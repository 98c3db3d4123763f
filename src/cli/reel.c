// Small frames share out badly, and encoding one cannot be shared at all. So each thread has a baker of its own and
// takes whole frames, as far as memory allows, unless each would spend its time simulating the same fluid.
#include "cli/reel.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/threads.h"
#include "cli/progress.h"
#include "cli/system/signals.h"

#define MEMORY_FOR_LANES 1e9

// So that one slow frame holds up no other lane.
#define SLOTS_PER_LANE 2

typedef struct slot {
    wick_reel_frame frame;
    uint8_t *pixels;
    bool ready;
} slot;

// A pass on its way. Frames are counted from 0, and frame n goes through slot n, modulo their number.
typedef struct showing {
    const wick_reel *reel;
    const wick_reel_pass *pass;
    wick_tasks spare_tasks;
    int count, slot_count;
    slot *slots;

    wick_mutex lock;
    wick_condition frame_ready, slot_free;
    int claimed, taken;
    bool failed;
    wick_error error; // A lane's.
} showing;

typedef struct lane {
    showing *show;
    wick_baker *baker;
    wick_thread thread;
} lane;

static slot *slot_of(const showing *show, int index)
{
    return &show->slots[index % show->slot_count];
}

static bool draw(const showing *show, wick_baker *baker, int index, wick_error *error)
{
    const wick_reel_pass *pass = show->pass;
    slot *place = slot_of(show, index);
    int width = show->reel->surface.width, height = show->reel->surface.height;
    place->pixels = place->pixels ? place->pixels : malloc(4 * (size_t)width * (size_t)height);
    place->frame = (wick_reel_frame){.number = pass->first + index * pass->step,
                                     .image = {width, height, place->pixels},
                                     .tasks = show->spare_tasks};
    return (place->pixels || wick_fail_memory(error)) &&
           wick_baker_draw(baker, place->frame.number, place->pixels, error) &&
           (!pass->prepare || pass->prepare(&place->frame, pass->user) || wick_fail_memory(error));
}

static bool take(const showing *show, int index, wick_error *error)
{
    const wick_reel_pass *pass = show->pass;
    wick_reel_frame *frame = &slot_of(show, index)->frame;
    bool done = !pass->take || pass->take(frame, pass->user, error);
    free(frame->encoded.data);
    frame->encoded = (wick_bytes){0};
    return done;
}

static void run_lane(void *argument)
{
    const lane *self = argument;
    showing *show = self->show;
    wick_error error;
    wick_mutex_lock(&show->lock);
    while (!show->failed && show->claimed < show->count) {
        if (show->claimed - show->taken == show->slot_count) {
            wick_condition_wait(&show->slot_free, &show->lock);
            continue;
        }
        int index = show->claimed++;
        wick_mutex_unlock(&show->lock);
        bool done = draw(show, self->baker, index, &error);
        wick_mutex_lock(&show->lock);
        slot_of(show, index)->ready = done;
        if (!done) {
            show->failed = true;
            show->error = error;
        }
        wick_condition_wake_one(&show->frame_ready);
    }
    wick_mutex_unlock(&show->lock);
}

static bool take_from_lane(showing *show, int index, wick_error *error)
{
    slot *place = slot_of(show, index);
    wick_mutex_lock(&show->lock);
    while (!place->ready && !show->failed) {
        wick_condition_wait(&show->frame_ready, &show->lock);
    }
    bool done = !show->failed || wick_fail(error, show->error.status, "%s", show->error.message);
    wick_mutex_unlock(&show->lock);

    done = done && take(show, index, error);
    wick_mutex_lock(&show->lock);
    place->ready = false;
    show->taken += done;
    show->failed |= !done;
    wick_condition_wake_one(&show->slot_free);
    wick_mutex_unlock(&show->lock);
    return done;
}

static bool start_lane(lane *self, showing *show, wick_error *error)
{
    *self = (lane){.show = show, .baker = wick_baker_copy(show->reel->baker, show->spare_tasks, error)};
    if (!self->baker) {
        return false;
    }
    wick_signals previous = wick_signals_hold();
    int cause = wick_thread_start(&self->thread, run_lane, self);
    wick_signals_release(&previous);
    if (cause != 0) {
        wick_baker_destroy(self->baker);
    }
    return cause == 0 || wick_fail(error, WICK_ERROR_SYSTEM, "cannot start a thread: %s", strerror(cause));
}

static void stop_lanes(showing *show, lane *lanes, int count)
{
    wick_mutex_lock(&show->lock);
    show->claimed = show->count;
    wick_condition_wake_all(&show->slot_free);
    wick_mutex_unlock(&show->lock);
    for (int i = 0; i < count; i++) {
        wick_thread_join(&lanes[i].thread);
        wick_baker_destroy(lanes[i].baker);
    }
}

// With no lanes, this thread draws.
static bool show_frames(showing *show, int lane_count, wick_error *error)
{
    lane lanes[WICK_MAX_WORKERS];
    int started = 0;
    while (started < lane_count && start_lane(&lanes[started], show, error)) {
        started++;
    }
    bool done = started == lane_count;
    wick_progress progress = wick_progress_start(show->count, show->pass->unit);
    for (int index = 0; done && index < show->count; index++) {
        done = lane_count > 0 ? take_from_lane(show, index, error)
                              : draw(show, show->reel->baker, index, error) && take(show, index, error);
        wick_progress_show(&progress, index + 1);
    }
    wick_progress_end(&progress);
    stop_lanes(show, lanes, started);
    return done;
}

static int count_lanes(const wick_reel *reel, int frames)
{
    double frame_bytes = 4.0 * reel->surface.width * reel->surface.height;
    wick_bake_plan plan = wick_baker_plan(reel->baker);
    double lane_bytes = plan.bytes + SLOTS_PER_LANE * frame_bytes;
    int lanes = (int)WICK_MIN(WICK_MIN(reel->tasks.workers, frames), MEMORY_FOR_LANES / lane_bytes);
    return lanes > 1 && !reel->stays_on_thread && !plan.shares_badly ? lanes : 0;
}

bool wick_reel_play(wick_reel *reel, const wick_reel_pass *pass, wick_error *error)
{
    int count = (pass->end - pass->first + pass->step - 1) / pass->step, lane_count = count_lanes(reel, count);
    showing show = {.reel = reel,
                    .pass = pass,
                    .spare_tasks = lane_count < reel->tasks.workers ? reel->tasks : (wick_tasks){0},
                    .count = count,
                    .slot_count = WICK_MAX(SLOTS_PER_LANE * lane_count, 1)};
    wick_mutex_init(&show.lock);
    wick_condition_init(&show.frame_ready);
    wick_condition_init(&show.slot_free);
    show.slots = calloc((size_t)show.slot_count, sizeof *show.slots);
    bool done = (show.slots || wick_fail_memory(error)) && wick_baker_seek(reel->baker, pass->first, error) &&
                show_frames(&show, lane_count, error);
    for (int i = 0; show.slots && i < show.slot_count; i++) {
        free(show.slots[i].frame.encoded.data);
        free(show.slots[i].pixels);
    }
    free(show.slots);
    wick_condition_destroy(&show.slot_free);
    wick_condition_destroy(&show.frame_ready);
    wick_mutex_destroy(&show.lock);
    return done;
}
