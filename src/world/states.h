// An instance's way through its states and its timeline.
#ifndef WICK_WORLD_STATES_H
#define WICK_WORLD_STATES_H

#include "layer/layer.h"

typedef struct wick_playback {
    int state;
} wick_playback;

#endif
