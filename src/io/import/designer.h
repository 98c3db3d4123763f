// The emitter of Particle Designer, which cocos2d's .plist and Starling's .pex both describe.
#ifndef WICK_IO_IMPORT_DESIGNER_H
#define WICK_IO_IMPORT_DESIGNER_H

#include "io/import/import.h"

typedef enum wick_designer_engine {
    WICK_DESIGNER_COCOS,
    WICK_DESIGNER_STARLING,
} wick_designer_engine;

typedef struct wick_designer {
    wick_import *import;
    wick_designer_engine engine;
    json_object *entries; // By a plist's keys. For Starling they are in lower case, since its files vary.
    json_object *layer;
    bool refused;
} wick_designer;

// Release it afterwards.
wick_designer wick_designer_create(wick_import *import, wick_designer_engine engine);
void wick_designer_release(wick_designer *designer);

// Keeps what the file gives for a plist's `key`. Messages call it `label`.
bool wick_designer_add(wick_designer *designer, const char *key, const char *label, const char *text, int line);

// NULL if the file does not give it.
const char *wick_designer_text(const wick_designer *designer, const char *key);
int wick_designer_line(const wick_designer *designer, const char *key);

// 0 if the file does not give it. So is one that is no number, or too large, which refuses the import.
double wick_designer_number(wick_designer *designer, const char *key);

// Uniform in `mean` ± `spread`, which is not negative.
typedef struct wick_designer_value {
    double mean, spread;
} wick_designer_value;

wick_designer_value wick_designer_varied(wick_designer *designer, const char *key, const char *variance_key);

// Of the layer.
void wick_designer_set(wick_designer *designer, const char *key, json_object *value);

// For a property that must lie between `low` and `high`.
json_object *wick_designer_within(wick_designer_value value, double low, double high);

// Adds the layer, with its births, their motion, and then their look.
bool wick_designer_translate(wick_designer *designer);
void wick_designer_translate_motion(wick_designer *designer);
bool wick_designer_translate_look(wick_designer *designer);

#endif
