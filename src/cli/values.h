// Reads the values of flags. Each function takes the whole text or nothing, and its message says what it expects.
#ifndef WICK_CLI_VALUES_H
#define WICK_CLI_VALUES_H

#include "cli/options.h"

typedef bool wick_value_reader(wick_options *options, const char *text, wick_error *error);

wick_value_reader wick_read_output, wick_read_time, wick_read_duration, wick_read_frames, wick_read_fps,
    wick_read_range, wick_read_size, wick_read_background, wick_read_seed, wick_read_change, wick_read_layer,
    wick_read_state, wick_read_texture, wick_read_instances, wick_read_threads, wick_read_isa, wick_read_renderer,
    wick_read_colors, wick_read_ddp, wick_read_first, wick_read_order, wick_read_gamma, wick_read_brightness,
    wick_read_alpha, wick_read_sheet, wick_read_atlas, wick_read_padding, wick_read_scene, wick_read_edge_fade,
    wick_read_supersample, wick_read_shutter, wick_read_blur_samples;

#endif
