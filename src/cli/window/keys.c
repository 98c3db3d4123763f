// Events, and what each key does. One table serves both them and the overlay.
#include <stdio.h>
#include <string.h>

#include "cli/builtin.h"
#include "cli/command.h"
#include "cli/window/viewer.h"

#define ZOOM_STEP 0.2f

typedef struct key key;
typedef void action(wick_viewer *viewer, const key *row, int steps);

struct key {
    const char *label, *purpose;
    SDL_Keycode forward, backward; // Where there is no second key, Shift goes backward.
    action *act;
    wick_knob knob;
    bool repeats, needs_particles;
};

static void tell_failure(wick_viewer *viewer, bool done, const wick_error *error)
{
    if (!done) {
        wick_report(error);
        wick_viewer_notify(viewer, "", error->message);
    }
}

static void turn(wick_viewer *viewer, const key *row, int steps)
{
    wick_tuning tuning = viewer->scene->tuning;
    // A list goes on past a choice that the effect refuses, at the worst to the one it has.
    for (bool done = false; !done;) {
        wick_tuning_turn(&tuning, row->knob, steps);
        wick_error error;
        done = wick_scene_tune(viewer->scene, tuning, &error);
        tell_failure(viewer, done, &error);
        done |= row->backward || tuning.knobs[row->knob] == viewer->scene->tuning.knobs[row->knob];
    }
}

static void change_state(wick_viewer *viewer, const key *row, int steps)
{
    (void)row;
    wick_error error;
    tell_failure(viewer, wick_scene_next_state(viewer->scene, steps, &error), &error);
}

// The command's own file, if it is one, has the place before the first built-in effect.
static void change_effect(wick_viewer *viewer, const key *row, int steps)
{
    (void)row;
    const char *own = viewer->options.operands[1];
    int count = 0, index = -1;
    bool has_file = true;
    for (; wick_builtins[count].name; count++) {
        index = strcmp(wick_builtins[count].name, viewer->scene->name) == 0 ? count : index;
        has_file &= strcmp(wick_builtins[count].name, own) != 0;
    }
    int places = count + has_file;
    // One that does not open, such as a text in a build without fonts, is passed over.
    const wick_scene *before = viewer->scene;
    for (int tries = 0; tries < places && viewer->scene == before; tries++) {
        index = (index + has_file + steps + 2 * places) % places - has_file;
        wick_viewer_open(viewer, index < 0 ? own : wick_builtins[index].name);
    }
}

static void reset(wick_viewer *viewer)
{
    wick_scene *scene = viewer->scene;
    wick_error error;
    viewer->pointer.orbit = (wick_orbit){0};
    scene->state[0] = '\0';
    if (scene->show.instance_count == 1) {
        scene->show.instances[0].position = (wick_vec3){0};
        wick_teleport(scene->player.world, scene->show.instances[0].id, (wick_vec3){0});
    }
    tell_failure(viewer, wick_scene_tune(scene, (wick_tuning){{0}}, &error), &error);
}

static void command(wick_viewer *viewer, const key *row, int steps)
{
    (void)steps;
    SDL_Window *window = viewer->canvas->window;
    wick_error error;
    switch (row->forward) {
    case SDLK_SPACE:
        viewer->is_paused = !viewer->is_paused;
        break;
    case SDLK_PERIOD:
        viewer->is_paused = true;
        viewer->steps++;
        break;
    case SDLK_r:
        tell_failure(viewer, wick_scene_restart(viewer->scene, &error), &error);
        break;
    case SDLK_BACKSPACE:
        reset(viewer);
        break;
    case SDLK_f:
        wick_sdl.SetWindowFullscreen(
            window, wick_sdl.GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    case SDLK_p:
        viewer->wants_screenshot = true;
        break;
    case SDLK_h:
        viewer->hides_overlay = !viewer->hides_overlay;
        break;
    default:
        viewer->is_over = true;
    }
}

static const key keys[] = {
    {"Left Right", "wind", SDLK_RIGHT, SDLK_LEFT, turn, WICK_KNOB_WIND, .repeats = true},
    {"Up Down", "amount", SDLK_UP, SDLK_DOWN, turn, WICK_KNOB_AMOUNT, .repeats = true},
    {"Z X", "size", SDLK_x, SDLK_z, turn, WICK_KNOB_SIZE, .repeats = true},
    {"E", "emission", SDLK_e, .act = turn, .knob = WICK_KNOB_EMISSION, .needs_particles = true},
    {"T", "texture", SDLK_t, .act = turn, .knob = WICK_KNOB_TEXTURE, .needs_particles = true},
    {"Q", "quality", SDLK_q, .act = turn, .knob = WICK_KNOB_QUALITY, .needs_particles = true},
    {"S", "state", SDLK_s, .act = change_state},
    {"N", "next effect", SDLK_n, .act = change_effect},
    {"Space", "pause", SDLK_SPACE, .act = command},
    {"Period", "single step", SDLK_PERIOD, .act = command, .repeats = true},
    {"R", "restart", SDLK_r, .act = command},
    {"Backspace", "reset", SDLK_BACKSPACE, .act = command},
    {"F", "fullscreen", SDLK_f, SDLK_F11, .act = command},
    {"P", "screenshot", SDLK_p, .act = command},
    {"H", "hide this", SDLK_h, .act = command},
    {"Esc", "quit", SDLK_ESCAPE, .act = command},
};

static bool applies(const wick_viewer *viewer, const key *row)
{
    return !row->needs_particles || wick_visible_layer(viewer->scene->player.source.effect, false, 0);
}

// In a layout without Latin letters, such as Russian or Greek, a key is the one in its place on a US keyboard.
static SDL_Keycode code_of(SDL_Keysym pressed)
{
    if (pressed.sym < 0x80 || pressed.sym & SDLK_SCANCODE_MASK) {
        return pressed.sym;
    }
    if (pressed.scancode >= SDL_SCANCODE_A && pressed.scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (SDL_Keycode)(pressed.scancode - SDL_SCANCODE_A);
    }
    return pressed.scancode == SDL_SCANCODE_PERIOD ? SDLK_PERIOD : pressed.sym;
}

static void press_key(wick_viewer *viewer, const SDL_KeyboardEvent *event)
{
    SDL_Keycode code = code_of(event->keysym);
    if (event->keysym.mod & (KMOD_CTRL | KMOD_GUI | KMOD_LALT)) {
        viewer->is_over |= (event->keysym.mod & KMOD_CTRL) && (code == SDLK_c || code == SDLK_q);
        return;
    }
    for (const key *row = keys; row < keys + WICK_COUNT_OF(keys); row++) {
        bool is_backward = row->backward && code == row->backward;
        if ((code != row->forward && !is_backward) || (event->repeat && !row->repeats)) {
            continue;
        }
        if (applies(viewer, row)) {
            row->act(viewer, row, is_backward || (!row->backward && (event->keysym.mod & KMOD_SHIFT)) ? -1 : 1);
        } else {
            wick_viewer_notify(viewer, "This effect has no particles, so no ", row->purpose);
        }
    }
}

static void move_pointer(wick_viewer *viewer, int x, int y)
{
    int width, height;
    wick_sdl.GetWindowSize(viewer->canvas->window, &width, &height);
    float density = (float)viewer->canvas->width / (float)WICK_MAX(width, 1);
    wick_pointer *pointer = &viewer->pointer;
    pointer->spot = (wick_spot){(float)x * density, (float)y * density};
    if (!pointer->is_inside) { // Coming in is no movement.
        pointer->handled = pointer->spot;
        pointer->is_inside = true;
    }
}

void wick_viewer_handle(wick_viewer *viewer, const SDL_Event *event)
{
    wick_pointer *pointer = &viewer->pointer;
    if (event->type == SDL_QUIT) {
        viewer->is_over = true;
    } else if (event->type == SDL_KEYDOWN) {
        press_key(viewer, &event->key);
    } else if (event->type == SDL_MOUSEMOTION) {
        move_pointer(viewer, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && viewer->list) {
        move_pointer(viewer, event->button.x, event->button.y);
        wick_pointer_press(pointer, viewer->scene, &viewer->sight, viewer->list,
                           event->button.button == SDL_BUTTON_LEFT, wick_sdl.GetModState() & KMOD_SHIFT);
    } else if (event->type == SDL_MOUSEBUTTONUP && viewer->list) {
        wick_pointer_act(pointer, viewer->scene, &viewer->sight, 0); // A whole drag may fall within one frame.
        pointer->grip = WICK_GRIP_NONE;
    } else if (event->type == SDL_MOUSEWHEEL) {
        pointer->orbit.zoom += ZOOM_STEP * (float)event->wheel.y;
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        pointer->is_inside = pointer->grip != WICK_GRIP_NONE;
    } else if (event->type == SDL_DROPFILE) {
        wick_viewer_open(viewer, event->drop.file);
    }
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        wick_sdl.free(event->drop.file);
    }
}

static const char *pointer_help(const wick_scene *scene)
{
    if (scene->show.instance_count == 1 && wick_flat_fluid(scene->player.source.effect, &(wick_grid){0})) {
        return "Wave\tstir it\nDrag\tpaint fire\nRight-drag\torbit\nWheel\tzoom\n";
    }
    if (scene->player.grid_width == 0) {
        return wick_visible_layer(scene->player.source.effect, true, 0) && scene->show.instance_count == 1
                   ? "Drag grid\tpaint\nRight-drag\torbit\nWheel\tzoom\n"
                   : "Wave\tstir it\nDrag it\tmove it\nRight-drag\torbit\nWheel\tzoom\n";
    }
    wick_heat_cells cells;
    const char *layer = wick_visible_layer(scene->player.source.effect, true, 0);
    return wick_read_heat(scene->player.world, scene->show.instances[0].id, layer, &cells, NULL)
               ? "Drag\tpaint fire\nShift-drag\tkindle\nRight-drag\tput out\n"
               : "Drag\tdrop ripples\n";
}

void wick_viewer_list_keys(const wick_viewer *viewer, char *text, size_t size)
{
    const wick_scene *scene = viewer->scene;
    const char *state = scene->options.state ? scene->options.state : scene->state;
    size_t used = (size_t)snprintf(text, size, "%.40s\n%s", wick_file_name(scene->name), pointer_help(scene));
    for (const key *row = keys; row < keys + WICK_COUNT_OF(keys) && used < size; row++) {
        char value[WICK_MAX_NAME + 1] = "";
        if (row->act == turn) {
            wick_tuning_describe(&scene->tuning, row->knob, value, sizeof value);
        } else if (row->act == change_state) {
            (void)snprintf(value, sizeof value, "%s", state[0] ? state : "none");
        } else if (row->forward == SDLK_SPACE && viewer->is_paused) {
            (void)snprintf(value, sizeof value, "paused");
        }
        if (applies(viewer, row)) {
            used += (size_t)snprintf(text + used, size - used, "%s\t%s\t%s\n", row->label, row->purpose, value);
        }
    }
}
