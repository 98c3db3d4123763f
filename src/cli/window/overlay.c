// What the panels say.
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/window/viewer.h"

#define NOTICE_NANOSECONDS INT64_C(2500000000)
#define COUNT_NANOSECONDS 400000000 // Any quicker, and the figures could not be read.

void wick_viewer_notify(wick_viewer *viewer, const char *what, const char *subject)
{
    (void)snprintf(viewer->notice, sizeof viewer->notice, "%s%s", what, subject);
    viewer->notice_end = wick_nanoseconds() + NOTICE_NANOSECONDS;
}

void wick_viewer_complain(wick_viewer *viewer, const wick_error *problem)
{
    if (viewer->problem.status == WICK_OK || strcmp(viewer->problem.message, problem->message) != 0) {
        wick_report(problem);
        viewer->notice_end = 0;
    }
    viewer->problem = *problem;
}

static void count(wick_viewer *viewer, int64_t now)
{
    const wick_timings *timings = &viewer->timings;
    wick_scene *scene = viewer->scene;
    bool is_grid = scene->player.grid_width > 0;
    size_t live = is_grid ? (size_t)scene->player.grid_width * (size_t)scene->player.grid_height
                          : wick_world_particle_count(scene->player.world);
    double milliseconds = 1e-6 / timings->frames;
    (void)snprintf(
        viewer->counts, sizeof viewer->counts,
        "%s\n%s\t%zu\npixels\t%dx%d\nframes\t%.0f a second\nupdate\t%.2f ms\ndraw list\t%.2f ms\nrender\t%.2f ms\n",
        viewer->canvas->name, is_grid ? "cells" : "particles", live, viewer->canvas->width, viewer->canvas->height,
        timings->frames * 1e9 / (double)(now - timings->began), (double)timings->update * milliseconds,
        (double)timings->list * milliseconds, (double)timings->draw * milliseconds);
    viewer->timings = (wick_timings){.began = now};
}

void wick_viewer_update_overlay(wick_viewer *viewer)
{
    const wick_canvas *canvas = viewer->canvas;
    int64_t now = wick_nanoseconds();
    if (viewer->hides_overlay) {
        viewer->timings = (wick_timings){.began = now};
    } else if (viewer->timings.frames > 0 && now - viewer->timings.began >= COUNT_NANOSECONDS) {
        count(viewer, now);
    }
    int width, height;
    wick_sdl.GetWindowSize(canvas->window, &width, &height);
    wick_panels *panels = &viewer->panels;
    wick_panels_fit(panels, canvas->width, canvas->height, (float)canvas->width / (float)WICK_MAX(width, 1));

    // In a small window they would hide the effect.
    bool shows_tables = !viewer->hides_overlay && width >= 600 && height >= 400;
    char keys[WICK_PANEL_TEXT_SIZE] = "";
    if (shows_tables) {
        wick_viewer_list_keys(viewer, keys, sizeof keys);
    }
    wick_panels_set(panels, WICK_PANEL_KEYS, keys, false);
    wick_panels_set(panels, WICK_PANEL_COUNTS, shows_tables ? viewer->counts : "", false);
    bool has_notice = now < viewer->notice_end, alarms = !has_notice && viewer->problem.status != WICK_OK;
    wick_panels_set(panels, WICK_PANEL_MESSAGE,
                    alarms       ? viewer->problem.message
                    : has_notice ? viewer->notice
                                 : "",
                    alarms);
}
