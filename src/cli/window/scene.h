// One effect as the window plays it: its world, what the keys have done to it, and its files.
#ifndef WICK_CLI_WINDOW_SCENE_H
#define WICK_CLI_WINDOW_SCENE_H

#include "cli/show.h"
#include "cli/window/tuning.h"

typedef struct wick_scene {
    char name[WICK_PATH_SIZE]; // A file, or a built-in effect.
    const char *operands[2];
    wick_options options; // The command's, for this effect.
    wick_player player;   // Its source and its world are the scene's own.
    wick_show show;       // For the instances, and the camera that they start with.

    wick_tuning tuning;
    char state[WICK_MAX_NAME + 1]; // Empty for none.
    bool has_changed_state;
    wick_id wind;

    uint64_t loaded_stamp, latest_stamp; // Of its files.
    bool is_broken;                      // They did not load.
    int64_t next_retry;
} wick_scene;

// Takes the effect that `player` has loaded, as a pipe cannot be read again.
wick_scene *wick_scene_adopt(wick_player *player, const wick_options *options, wick_error *error);

// Borrows the threads and the view of `lender`, and leaves out --set and --state unless `name` is the command's effect.
wick_scene *wick_scene_open(const char *name, const wick_player *lender, const wick_options *options,
                            wick_error *error);
void wick_scene_close(wick_scene *scene);

// Half the height that its first camera sees at its target, in meters.
float wick_scene_extent(const wick_scene *scene);

// `right` is the direction of a positive wind. A one-shot repeats.
bool wick_scene_advance(wick_scene *scene, double seconds, wick_vec3 right, wick_error *error);
bool wick_scene_restart(wick_scene *scene, wick_error *error);

// On failure, these three leave it playing as it was.
bool wick_scene_tune(wick_scene *scene, wick_tuning tuning, wick_error *error);
bool wick_scene_next_state(wick_scene *scene, int steps, wick_error *error);
bool wick_scene_reload(wick_scene *scene, wick_error *error);

// Whether its files have changed since they were loaded, and not since the last call, so that a save is likely over.
bool wick_scene_was_saved(wick_scene *scene);

#endif
