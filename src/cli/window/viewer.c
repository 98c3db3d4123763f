// Opens the window, and runs its frames.
#include "cli/window/viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/utf8.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/window.h"
#include "cli/window/screenshot.h"

#define SECOND INT64_C(1000000000)
#define WATCH_INTERVAL (SECOND / 12)
#define LONGEST_NAP (SECOND / 50) // Between looks at the events.
#define IDLE_MILLISECONDS 200
#define VSYNC_SLACK 0.95 // The clock runs this much ahead of the display, so that the display sets the pace.

enum {
    USUAL_WIDTH = 1152,
    USUAL_HEIGHT = 720,
    USUAL_RATE = 60,
};

static void set_title(const wick_viewer *viewer)
{
    char title[256];
    (void)snprintf(title, sizeof title, "%.200s - Wick", wick_file_name(viewer->scene->name));
    (void)wick_utf8_clean(title, '?'); // SDL takes nothing but UTF-8.
    wick_sdl.SetWindowTitle(viewer->canvas->window, title);
}

void wick_viewer_open(wick_viewer *viewer, const char *name)
{
    wick_error error;
    wick_scene *scene = wick_scene_open(name, viewer->player, &viewer->options, &error);
    if (!scene) {
        wick_report(&error);
        wick_viewer_notify(viewer, "", error.message);
        return;
    }
    wick_scene_close(viewer->scene);
    viewer->scene = scene;
    viewer->pointer = (wick_pointer){0};
    viewer->list = NULL;
    viewer->is_paused = false;
    viewer->problem.status = WICK_OK;
    viewer->notice_end = 0;
    set_title(viewer);
}

static void watch_files(wick_viewer *viewer)
{
    wick_error error;
    if (!wick_scene_was_saved(viewer->scene)) {
        return;
    }
    if (wick_scene_reload(viewer->scene, &error)) {
        viewer->problem.status = WICK_OK;
        wick_viewer_notify(viewer, "Reloaded ", wick_file_name(viewer->scene->name));
    } else {
        wick_viewer_complain(viewer, &error);
    }
}

// A grid that is the whole picture keeps its proportions, between bars.
static SDL_Rect picture_area(const wick_viewer *viewer)
{
    const wick_player *player = &viewer->scene->player;
    SDL_Rect area = {0, 0, viewer->canvas->width, viewer->canvas->height};
    if (player->grid_width > 0) {
        double scale = fmin((double)area.w / player->grid_width, (double)area.h / player->grid_height);
        int width = (int)fmax(round(scale * player->grid_width), 1),
            height = (int)fmax(round(scale * player->grid_height), 1);
        area = (SDL_Rect){(area.w - width) / 2, (area.h - height) / 2, width, height};
    }
    return area;
}

static void take_screenshot(wick_viewer *viewer)
{
    char name[WICK_SCREENSHOT_NAME_SIZE];
    wick_error error;
    bool saved = wick_screenshot(viewer->canvas, name, &error);
    wick_viewer_notify(viewer, saved ? "Saved " : "", saved ? name : error.message);
    (void)fprintf(stderr, "wick: %s%s\n", saved ? "saved " : "", saved ? name : error.message);
    viewer->wants_screenshot = false;
}

// Adds the time since `*mark` to `*sum`, and moves the mark.
static void lap(int64_t *mark, int64_t *sum)
{
    int64_t now = wick_nanoseconds();
    *sum += now - *mark;
    *mark = now;
}

static bool play_frame(wick_viewer *viewer, double seconds, wick_error *error)
{
    wick_scene *scene = viewer->scene;
    wick_canvas *canvas = viewer->canvas;
    wick_timings *timings = &viewer->timings;
    if (!canvas->class->begin(canvas)) {
        return true;
    }
    seconds = viewer->is_paused ? viewer->steps * scene->player.schedule.tick : fmin(seconds, WICK_LONGEST_LEAP);
    viewer->steps = 0;

    int64_t mark = wick_nanoseconds();
    if (viewer->list) {
        wick_pointer_act(&viewer->pointer, scene, &viewer->sight, seconds);
    }
    bool advanced = wick_scene_advance(scene, seconds, viewer->sight.projection.right, error);
    lap(&mark, &timings->update);
    wick_setting props;
    bool has_ground = wick_effect_get(scene->player.source.effect, "scene", &props, NULL) && props.count > 0;
    wick_camera camera = wick_orbit_camera(&viewer->pointer.orbit, &scene->show.camera, has_ground);
    viewer->list = wick_player_list(&scene->player, &camera);
    viewer->sight = (wick_sight_lines){viewer->list->projection, picture_area(viewer)};
    lap(&mark, &timings->list);
    bool drawn = canvas->class->draw(canvas, viewer->list, viewer->sight.area, error);
    lap(&mark, &timings->draw);
    timings->frames++;

    if (viewer->wants_screenshot) {
        take_screenshot(viewer);
    }
    wick_viewer_update_overlay(viewer);
    canvas->class->present(canvas, &viewer->panels);
    return advanced && drawn;
}

// A driver may promise vsync and not wait, so the clock always has a say.
static int64_t frame_interval(const wick_viewer *viewer)
{
    if (viewer->options.fps > 0) {
        return (int64_t)(SECOND / viewer->options.fps);
    }
    SDL_DisplayMode mode = {0};
    (void)wick_sdl.GetCurrentDisplayMode(wick_sdl.GetWindowDisplayIndex(viewer->canvas->window), &mode);
    return (int64_t)(SECOND * (viewer->canvas->has_vsync ? VSYNC_SLACK : 1) /
                     (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_RATE));
}

// Only a failure in the first frame ends it. A later one comes from an edit, which the next may mend.
static bool run(wick_viewer *viewer, wick_error *error)
{
    viewer->timings.began = wick_nanoseconds();
    if (!play_frame(viewer, 0, error)) {
        return false;
    }
    int64_t began = wick_nanoseconds(), last_frame = began, next_frame = began, next_watch = began;
    while (!viewer->is_over) {
        for (SDL_Event event; wick_sdl.PollEvent(&event);) {
            wick_viewer_handle(viewer, &event);
        }
        int64_t now = wick_nanoseconds();
        viewer->is_over |= viewer->options.duration > 0 && (double)(now - began) >= viewer->options.duration * SECOND;
        if (wick_sdl.GetWindowFlags(viewer->canvas->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) {
            (void)wick_sdl.WaitEventTimeout(NULL, IDLE_MILLISECONDS);
            last_frame = next_frame = wick_nanoseconds();
            continue;
        }
        if (now >= next_watch) {
            watch_files(viewer);
            next_watch = wick_nanoseconds() + WATCH_INTERVAL;
        }
        if (now < next_frame) {
            nanosleep(&(struct timespec){0, (long)WICK_MIN(next_frame - now, LONGEST_NAP)}, NULL);
            continue;
        }
        next_frame = WICK_MAX(next_frame + frame_interval(viewer), now);
        wick_error problem;
        if (!play_frame(viewer, (double)(now - last_frame) / SECOND, &problem)) {
            wick_viewer_complain(viewer, &problem);
        }
        last_frame = now;
    }
    return true;
}

static bool fail_display(const char *cause, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_SYSTEM,
                     "no display for a window (%s); use ssh -X, play with --terminal or --ddp HOST, or write a file "
                     "with wick render",
                     cause);
}

static bool start_video(wick_error *error)
{
    wick_sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    wick_sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    wick_sdl.SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (wick_sdl.Init(SDL_INIT_VIDEO) != 0) {
        return fail_display(wick_sdl.GetError(), error);
    }
    // With no display, SDL falls back on drivers that show nothing.
    const char *driver = wick_sdl.GetCurrentVideoDriver(), *asked = getenv("SDL_VIDEODRIVER");
    bool is_blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
    return !is_blind || (asked && asked[0]) || fail_display("neither DISPLAY nor WAYLAND_DISPLAY leads to one", error);
}

// Without --size, it has the shape of the picture and fits the screen.
static void choose_size(wick_options *options, const wick_player *player)
{
    if (options->width) {
        return;
    }
    double width = player->grid_width > 0 ? player->grid_width : USUAL_WIDTH;
    double height = player->grid_width > 0 ? player->grid_height : USUAL_HEIGHT;
    SDL_Rect room = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    (void)wick_sdl.GetDisplayUsableBounds(0, &room);
    double scale = fmin(fmin(USUAL_WIDTH, 0.9 * room.w) / width, fmin(USUAL_HEIGHT, 0.9 * room.h) / height);
    options->width = (int)fmax(round(width * scale), 1);
    options->height = (int)fmax(round(height * scale), 1);
}

static bool open_canvas(wick_viewer *viewer, wick_error *error)
{
    const wick_options *options = &viewer->options;
    if (!options->cpu) {
        wick_error cause;
        viewer->canvas = wick_gl_canvas_create(options->width, options->height, &cause);
        if (!viewer->canvas && options->gl) {
            return wick_fail(error, cause.status,
                             "no usable OpenGL (%s); update the graphics driver, or use --renderer cpu", cause.message);
        }
        if (!viewer->canvas) {
            (void)fprintf(stderr, "wick: no usable OpenGL (%s); using --renderer cpu\n", cause.message);
        } else if (viewer->canvas->is_software_gl && !options->gl) {
            (void)fprintf(stderr, "wick: OpenGL runs in software here; using --renderer cpu, which is faster\n");
            viewer->canvas->class->destroy(viewer->canvas);
            viewer->canvas = NULL;
        }
    }
    if (!viewer->canvas) {
        viewer->canvas = wick_cpu_canvas_create(options->width, options->height, viewer->player->raster, error);
    }
    if (!viewer->canvas) {
        return false;
    }
    memcpy(viewer->canvas->background, options->background, sizeof options->background);
    set_title(viewer);
    wick_sdl.StopTextInput(); // An input method would keep the letter keys for itself.
    wick_sdl.ShowWindow(viewer->canvas->window);
    if (options->fullscreen) {
        wick_sdl.SetWindowFullscreen(viewer->canvas->window, SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    return true;
}

static wick_exit play(wick_player *player, const wick_options *options, wick_error *error)
{
    wick_viewer viewer = {.options = *options, .player = player};
    bool done = start_video(error);
    if (done) {
        choose_size(&viewer.options, player);
        viewer.scene = wick_scene_adopt(player, &viewer.options, error);
        done = viewer.scene && open_canvas(&viewer, error) && run(&viewer, error);
    }
    wick_panels_release(&viewer.panels);
    if (viewer.canvas) {
        viewer.canvas->class->destroy(viewer.canvas);
    }
    wick_scene_close(viewer.scene);
    wick_sdl.Quit();
    return wick_exit_of(done);
}

wick_exit wick_play_in_window(const wick_options *options, wick_error *error)
{
    return wick_sdl_load(error) ? wick_with_player(options, 0, play, error) : WICK_EXIT_FAILED;
}
