// libGDX counts whole frames and whole milliseconds, which changes how many particles there are. This follows what it
// does at 60 frames a second.
#include "io/import/libgdx_births.h"

#include <math.h>

#define FRAME_RATE 60
#define FRAME (1.0 / FRAME_RATE)
#define LONGEST_TIME 1e5 // In seconds.
#define TRACE 1e-6f      // Of a rate: it gives no births, but keeps `min_count` at work.

typedef struct translation {
    wick_import *import;
    json_object *layer;
    const wick_gdx_emitter *emitter;
    // In seconds: a cycle is a time of emitting and then a pause, and its curves run over `duration`.
    double duration, emitting, pause;
    bool has_curves;
} translation;

static void set(const translation *self, const char *key, json_object *value)
{
    wick_import_set(self->import, self->layer, key, value);
}

static double cycle_length(const translation *self)
{
    return self->emitting + self->pause;
}

static double seconds_of(wick_gdx_range milliseconds)
{
    return fmax(0, fmin(wick_gdx_mean(milliseconds) / 1000, LONGEST_TIME));
}

static double in_whole_frames(double seconds)
{
    return ceil(seconds * FRAME_RATE - 1e-6) / FRAME_RATE;
}

static void note_if_random(const translation *self, const char *section, wick_gdx_range range)
{
    if (wick_gdx_is_random(range)) {
        wick_import_note(self->import, section, "libGDX draws it anew for each cycle; here it is always the mean");
    }
}

static void set_times(translation *self)
{
    const wick_gdx_emitter *emitter = self->emitter;
    double delay = in_whole_frames(seconds_of(emitter->delay));
    note_if_random(self, "Delay", emitter->delay);
    set(self, "start", wick_import_number(delay));
    self->duration = seconds_of(emitter->duration);
    if (emitter->continuous) {
        // The frame that starts the next cycle emits too.
        self->emitting = self->duration + FRAME;
        self->pause = delay;
    } else {
        // The timer starts a millisecond short.
        self->emitting = floor(in_whole_frames(self->duration + 0.001) * 1000 + 1e-6) / 1000;
        set(self, "duration", wick_import_number(self->emitting));
    }
}

// A frame's births all read a curve at the frame's end, which on average is half a frame ahead.
static wick_gdx_value over_cycle(const translation *self, const wick_gdx_value *value)
{
    wick_gdx_value fitted = *value;
    double ahead = self->duration > FRAME ? FRAME / 2 / self->duration : 1;
    wick_gdx_crop(&fitted.curve, ahead, self->duration * (1 - ahead) / cycle_length(self));
    return fitted;
}

static void set_factors(translation *self, const char *key, const wick_gdx_curve *factors)
{
    if (!wick_gdx_is_level(factors)) {
        set(self, key, wick_gdx_curve_json(self->import, factors));
        self->has_curves = true;
    }
}

// Gives the mean of what is left of a life, in seconds.
static double set_life(translation *self, wick_gdx_births *births)
{
    const wick_gdx_emitter *emitter = self->emitter;
    const wick_gdx_value *offset = &emitter->life_offset;
    wick_gdx_value life = over_cycle(self, &emitter->life);
    wick_gdx_range whole = wick_gdx_range_at(&life, wick_gdx_curve_mean(&emitter->life.curve));
    double age = wick_gdx_mean(wick_gdx_range_at(offset, wick_gdx_curve_mean(&offset->curve)));
    age = fmin(age, wick_gdx_mean(whole) - 1);
    if (age > 0) {
        births->age = age / 1000;
        births->skipped = age / wick_gdx_mean(whole);
        if (wick_gdx_is_random(wick_gdx_extent(offset)) || wick_gdx_is_random(wick_gdx_extent(&life))) {
            wick_import_note(self->import, offset->section, "every particle skips the same share of its life");
        }
    }
    double peak, unit = (1 - births->skipped) / 1000;
    wick_gdx_curve factors = wick_gdx_factors(&life, &peak);
    factors = wick_gdx_positive_part(&factors);
    wick_gdx_range longest = wick_gdx_range_at(&life, peak);
    if (longest.max < 1) {
        return 0;
    }
    if (wick_gdx_is_random(longest) && !life.independent) {
        wick_import_note(self->import, life.section, "libGDX draws one for each cycle; here each particle has its own");
    }
    double max = fmax(longest.max * unit, 0.001);
    set(self, "life", wick_import_range(fmax(longest.min * unit, 0), max));
    if (longest.min < 0) {
        set(self, "chance", wick_import_number(longest.max / (longest.max - longest.min)));
    }
    set_factors(self, "life_over_cycle", &factors);
    births->life = !wick_gdx_is_random(longest) && wick_gdx_is_level(&factors) ? max : 0;
    return births->life > 0 ? births->life : fmax(wick_gdx_mean(whole) * unit, max / 1000);
}

// What is left on the emission timer after each birth is rounded down, so fewer are born than the rate says.
static double real_rate(double rate)
{
    if (rate < 1) {
        return fmax(rate, 0);
    }
    float interval = 1000 / (float)rate;
    double births = 0, elapsed = 1;
    int timer = 0;
    for (int frame = 1; frame <= 10 * FRAME_RATE; frame++) {
        timer += frame * 1000 / FRAME_RATE - (frame - 1) * 1000 / FRAME_RATE;
        float count = floorf((float)timer / interval);
        if (count > 0) {
            births += count;
            elapsed = frame * FRAME;
            timer = (int)fmodf(truncf((float)timer - count * interval), interval);
        }
    }
    return births / elapsed;
}

// A particle is first drawn at the age of one frame, so it is on the screen for less than its life. The rate makes up
// for that, to have as many there at once.
static double share_shown(const translation *self, double life, bool same_for_all)
{
    double shown = same_for_all ? in_whole_frames(life) - FRAME : fmax(life - FRAME / 2, 0);
    double longest = self->emitter->continuous && self->pause == 0 ? INFINITY : self->emitting;
    return fmin(shown, longest) / fmin(life, longest);
}

// The ends of a range of which each draw is rounded toward 0.
static wick_gdx_range whole_draws(wick_gdx_range range)
{
    double loss = wick_gdx_is_random(range) ? 1 : 0;
    return (wick_gdx_range){trunc(range.min), fmax(trunc(range.min), trunc(range.max) - loss)};
}

static void add_burst(translation *self, double time, double count, bool repeats)
{
    if (count < 1) {
        return;
    }
    json_object *burst = json_object_new_object();
    wick_import_set(self->import, burst, "time", wick_import_number(time));
    wick_import_set(self->import, burst, "count", json_object_new_int((int)fmin(count, self->emitter->max_count)));
    if (repeats) {
        wick_import_set(self->import, burst, "every", wick_import_number(cycle_length(self)));
    }
    wick_import_append(self->import, wick_import_list(self->import, self->layer, "bursts"), burst);
}

// The emission timer runs on while the rate is 0, and all of that time is paid for in the first frame after.
static void add_owed_births(translation *self, const wick_gdx_curve *factors, double rate)
{
    const wick_gdx_key *keys = factors->keys;
    double length = cycle_length(self), idle = 0, first_time = -1, first_rate = 0;
    for (int i = 0; i < factors->count; i++) {
        bool last = i == factors->count - 1;
        double time = keys[i].time * length;
        if (keys[i].value[0] == 0 && (last || keys[i + 1].value[0] == 0)) {
            idle += (last ? self->emitting : keys[i + 1].time * length) - time;
            continue;
        }
        double resumed = rate * wick_gdx_curve_at(factors, (time + FRAME / 2) / length).value[0];
        add_burst(self, time, idle * resumed, self->emitter->continuous);
        idle = 0;
        if (first_time < 0) {
            first_time = time;
            first_rate = resumed;
        }
    }
    if (self->emitter->continuous) {
        add_burst(self, length + first_time, idle * first_rate, true);
    }
}

static void set_rate(translation *self, double share)
{
    const wick_gdx_emitter *emitter = self->emitter;
    wick_gdx_value emission = over_cycle(self, &emitter->emission);
    emission.low = whole_draws(emission.low);
    emission.high = whole_draws(emission.high);
    double peak;
    wick_gdx_curve factors = wick_gdx_factors(&emission, &peak);
    factors = wick_gdx_positive_part(&factors);
    wick_gdx_range rate = wick_gdx_range_at(&emission, peak);
    double mean = fmax(0, fmin(wick_gdx_mean(rate), WICK_MAX_PARTICLES));
    if (emitter->continuous) {
        note_if_random(self, emission.section, rate);
        rate = (wick_gdx_range){mean, mean};
    }
    set(self, "rate",
        wick_import_range(round(real_rate(fmin(rate.min, WICK_MAX_PARTICLES)) * share * 100) / 100,
                          round(real_rate(fmin(rate.max, WICK_MAX_PARTICLES)) * share * 100) / 100));

    // The first frame has one birth more. A rate gives that too, unless it is 0 then.
    if (emitter->min_count == 0 && mean * wick_gdx_curve_at(&factors, FRAME / 2 / cycle_length(self)).value[0] == 0) {
        add_burst(self, 0, 1, false);
    }
    add_owed_births(self, &factors, mean);
    for (int i = 0; i < factors.count && emitter->min_count > 0; i++) {
        factors.keys[i].value[0] = fmaxf(factors.keys[i].value[0], TRACE);
    }
    if (self->pause > 0) {
        wick_gdx_key last = factors.keys[factors.count - 1];
        last.time = (float)(self->emitting / cycle_length(self));
        wick_gdx_add_key(&factors, last);
        wick_gdx_add_key(&factors, (wick_gdx_key){.time = last.time});
    }
    set_factors(self, "rate_over_cycle", &factors);
}

// Gives the width or the height of the shape at its largest.
static double measure_side(const translation *self, const wick_gdx_value *side, wick_gdx_curve *factors)
{
    wick_gdx_value fitted = over_cycle(self, side);
    double peak;
    *factors = wick_gdx_factors(&fitted, &peak);
    wick_gdx_range range = wick_gdx_range_at(&fitted, peak);
    note_if_random(self, side->section, range);
    return wick_gdx_mean(range);
}

static bool follows(const wick_gdx_curve *curve, const wick_gdx_curve *other)
{
    for (int i = 1; i < 100; i += 2) {
        if (fabsf(wick_gdx_curve_at(curve, i / 100.0).value[0] - wick_gdx_curve_at(other, i / 100.0).value[0]) >
            0.02f) {
            return false;
        }
    }
    return true;
}

static void describe_ellipse(const translation *self, json_object *shape, double width, double height)
{
    wick_import *import = self->import;
    const wick_gdx_emitter *emitter = self->emitter;
    wick_import_set(import, shape, "type", json_object_new_string(emitter->edges ? "ring" : "disc"));
    wick_import_set(import, shape, "radius", wick_import_number(fabs(width) / 2));
    wick_import_set(import, shape, "aspect", wick_import_number(fmax(1e-5, fmin(fabs(height / width), 1e5))));
    if (emitter->edges && emitter->side != WICK_GDX_BOTH) {
        wick_import_set(import, shape, "arc", wick_import_number(180));
    }
    // The sides were named with y pointing down.
    if (emitter->edges && emitter->side == WICK_GDX_TOP) {
        json_object *rotation = wick_import_list(import, shape, "rotation");
        for (int axis = 0; axis < 3; axis++) {
            wick_import_append(import, rotation, wick_import_number(axis == 2 ? 180 : 0));
        }
    }
}

static void set_shape(translation *self, wick_gdx_births *births)
{
    wick_import *import = self->import;
    const wick_gdx_emitter *emitter = self->emitter;
    if (emitter->shape == WICK_GDX_POINT) {
        return;
    }
    wick_gdx_curve across, up;
    double width = measure_side(self, &emitter->spawn_width, &across);
    double height = measure_side(self, &emitter->spawn_height, &up);
    bool flat = width == 0 || height == 0, wide = fabs(width) >= fabs(height);
    if ((width == 0 && height == 0) || (flat && emitter->shape == WICK_GDX_ELLIPSE)) {
        return;
    }
    if (!flat && !follows(&across, &up)) {
        wick_import_note(import, (wide ? &emitter->spawn_height : &emitter->spawn_width)->section,
                         "the shape keeps its proportions, and follows the curve of its longer side");
    }
    set_factors(self, "shape_over_cycle", wide ? &across : &up);
    json_object *shape = wick_import_object(import, self->layer, "shape");
    if (emitter->shape == WICK_GDX_LINE) {
        wick_import_set(import, shape, "type", json_object_new_string("line"));
        wick_import_set(import, shape, "from", wick_import_vector(0, 0));
        wick_import_set(import, shape, "to", wick_import_vector(width, height));
    } else if (emitter->shape == WICK_GDX_SQUARE) {
        wick_import_set(import, shape, "type", json_object_new_string("box"));
        wick_import_set(import, shape, "size", wick_import_vector(fabs(width), fabs(height)));
    } else {
        describe_ellipse(self, shape, width, height);
        births->on_edge = emitter->edges;
    }
}

wick_gdx_births wick_gdx_set_births(wick_import *import, json_object *layer, const wick_gdx_emitter *emitter)
{
    translation self = {.import = import, .layer = layer, .emitter = emitter};
    wick_gdx_births births = {0};
    set_times(&self);
    double life = set_life(&self, &births);
    int most = life > 0 ? emitter->max_count : 0;
    if (most == 0) {
        wick_import_note(import, life > 0 ? "Count" : "Life", "it is so low that no particle ever shows");
    }
    set(&self, "min_count", json_object_new_int(WICK_MIN(emitter->min_count, most)));
    set(&self, "max_count", json_object_new_int(most));
    set_rate(&self, life > 0 ? share_shown(&self, life, births.life > 0) : 0);
    set_shape(&self, &births);
    if (self.has_curves) {
        set(&self, "cycle", wick_import_number(cycle_length(&self)));
    }
    if (self.has_curves || !emitter->continuous) {
        note_if_random(&self, "Duration", emitter->duration);
    }
    return births;
}
