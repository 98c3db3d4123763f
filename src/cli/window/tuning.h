// What the keys change about an effect, whatever it is made of.
#ifndef WICK_CLI_WINDOW_TUNING_H
#define WICK_CLI_WINDOW_TUNING_H

#include <wick/draw.h>
#include <wick/effect.h>

typedef enum wick_knob {
    WICK_KNOB_WIND, // These three count steps to either side of what the file says...
    WICK_KNOB_AMOUNT,
    WICK_KNOB_SIZE,
    WICK_KNOB_EMISSION, // ...and these go round a list.
    WICK_KNOB_TEXTURE,
    WICK_KNOB_QUALITY,
    WICK_KNOB_COUNT,
} wick_knob;

enum {
    WICK_EMISSION_OWN,
    WICK_EMISSION_RING,
    WICK_EMISSION_LINE,
    WICK_EMISSION_SPHERE,
    WICK_EMISSION_PULSES,
    WICK_EMISSION_OFF,
};

// All zeros changes nothing.
typedef struct wick_tuning {
    int knobs[WICK_KNOB_COUNT];
} wick_tuning;

void wick_tuning_turn(wick_tuning *tuning, wick_knob knob, int steps);
void wick_tuning_describe(const wick_tuning *tuning, wick_knob knob, char *text, size_t size);

// What the amount, the size or the quality is multiplied by.
double wick_tuning_factor(const wick_tuning *tuning, wick_knob knob);

// Whether it changes properties that a state could set as well.
bool wick_tuning_edits(const wick_tuning *tuning);

// `reach` is the radius of an emitting shape, in meters. Wind on particles, pulses and quality are the instance's.
bool wick_tuning_apply(const wick_tuning *tuning, wick_effect *effect, double reach, wick_error *error);

// The name of the visible layer of particles, or the visible grid, at this place among its like. NULL past the last.
const char *wick_visible_layer(const wick_effect *effect, bool grid, int index);

// The name of the first visible fluid of two dimensions, or NULL. `grid` gets where it stands in an instance, in
// meters.
const char *wick_flat_fluid(const wick_effect *effect, wick_grid *grid);

#endif
