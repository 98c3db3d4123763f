#define GL_GLEXT_PROTOTYPES // For their types alone.
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/gl.h>

#include "base/error.h"
#include "cli/device.h"
#include "cli/window/canvas.h"

// clang-format off
#define FUNCTIONS(X)                                                                                                   \
    X(AttachShader) X(BindTexture) X(BindVertexArray) X(BlendFuncSeparate) X(Clear) X(ClearColor) X(CompileShader)     \
    X(CreateProgram) X(CreateShader) X(Disable) X(DrawArrays) X(Enable) X(GenTextures) X(GenVertexArrays)              \
    X(GetProgramiv) X(GetString) X(LinkProgram) X(ReadPixels) X(ShaderSource) X(TexImage2D) X(TexParameteri)           \
    X(UseProgram) X(Viewport)
// clang-format on

typedef struct gl_canvas {
    wick_canvas base;
    SDL_GLContext context;
    wick_gl *renderer;
    GLuint program, vertices, textures[WICK_PANEL_COUNT]; // For the panels. They go with the context.
    unsigned editions[WICK_PANEL_COUNT];                  // That the textures hold.
#define DECLARE(name) __typeof__(gl##name) *(name);
    FUNCTIONS(DECLARE)
} gl_canvas;

static bool begin(wick_canvas *base)
{
    wick_sdl.GL_GetDrawableSize(base->window, &base->width, &base->height);
    return base->width > 0 && base->height > 0;
}

static void set_area(const gl_canvas *gl, SDL_Rect area)
{
    gl->Viewport(area.x, gl->base.height - area.y - area.h, area.w, area.h);
}

static void clear(const gl_canvas *gl)
{
    const uint8_t *color = gl->base.background;
    gl->ClearColor((float)color[0] / 255, (float)color[1] / 255, (float)color[2] / 255, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static bool draw(wick_canvas *base, const wick_draw_list *list, SDL_Rect area, wick_error *error)
{
    gl_canvas *gl = (gl_canvas *)base;
    if (area.w < base->width || area.h < base->height) {
        clear(gl);
    }
    set_area(gl, area);
    wick_gl_target target = {.output = WICK_GL_ON_BACKGROUND};
    memcpy(target.background, base->background, sizeof target.background);
    bool drawn = wick_gl_draw(gl->renderer, list, &target, error);
    if (!drawn) {
        clear(gl);
    }
    return drawn;
}

static bool capture(wick_canvas *base, uint8_t *pixels)
{
    size_t pitch = 4 * (size_t)base->width;
    uint8_t *upward = malloc(pitch * (size_t)base->height);
    if (!upward) {
        return false;
    }
    ((gl_canvas *)base)->ReadPixels(0, 0, base->width, base->height, GL_RGBA, GL_UNSIGNED_BYTE, upward);
    for (int y = 0; y < base->height; y++) {
        memcpy(pixels + y * pitch, upward + (base->height - 1 - y) * pitch, pitch);
    }
    free(upward);
    return true;
}

static void present(wick_canvas *base, const wick_panels *panels)
{
    gl_canvas *gl = (gl_canvas *)base;
    gl->UseProgram(gl->program);
    gl->BindVertexArray(gl->vertices);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (int index = 0; index < WICK_PANEL_COUNT; index++) {
        const wick_panel *panel = &panels->all[index];
        const SDL_Surface *image = panel->image;
        if (!image) {
            continue;
        }
        gl->BindTexture(GL_TEXTURE_2D, gl->textures[index]);
        if (gl->editions[index] != panel->edition) {
            gl->editions[index] = panel->edition;
            gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->w, image->h, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
            gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        set_area(gl, (SDL_Rect){panel->x, panel->y, image->w, image->h});
        gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    gl->Disable(GL_BLEND);
    wick_sdl.GL_SwapWindow(base->window);
}

static void destroy(wick_canvas *base)
{
    gl_canvas *gl = (gl_canvas *)base;
    wick_gl_destroy(gl->renderer);
    if (gl->context) {
        wick_sdl.GL_DeleteContext(gl->context);
    }
    if (base->window) {
        wick_sdl.DestroyWindow(base->window);
    }
    free(gl);
}

static const wick_canvas_class gl_class = {begin, draw, capture, present, destroy};

static bool prepare_panels(gl_canvas *gl, bool embedded, wick_error *error)
{
    bool complete = true;
#define LOAD(name) complete &= (*(void **)&gl->name = wick_sdl.GL_GetProcAddress("gl" #name)) != NULL;
    FUNCTIONS(LOAD)
    if (!complete) {
        return wick_fail(error, WICK_ERROR_SYSTEM, "the driver lacks functions of its version");
    }
    const char *const stages[] = {"out vec2 place;\n"
                                  "void main() {\n"
                                  "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                  "    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);\n"
                                  "}\n",
                                  "uniform sampler2D image;\n"
                                  "in vec2 place;\n"
                                  "out vec4 color;\n"
                                  "void main() { color = texture(image, place); }\n"};
    gl->program = gl->CreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const char *parts[] = {embedded ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n",
                               stages[stage]};
        GLuint shader = gl->CreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, 2, parts, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(gl->program, shader);
    }
    GLint linked = 0;
    gl->LinkProgram(gl->program);
    gl->GetProgramiv(gl->program, GL_LINK_STATUS, &linked);
    gl->GenVertexArrays(1, &gl->vertices);
    gl->GenTextures(WICK_PANEL_COUNT, gl->textures);
    return linked || wick_fail(error, WICK_ERROR_SYSTEM, "the driver refuses the overlay's shaders");
}

static bool open_context(gl_canvas *gl, int width, int height, bool embedded, wick_error *error)
{
    wick_sdl.GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                             embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    wick_sdl.GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    wick_sdl.GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3);
    wick_sdl.GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
    wick_sdl.GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    wick_canvas *base = &gl->base;
    base->window = wick_sdl.CreateWindow("Wick", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                         WICK_WINDOW_FLAGS | SDL_WINDOW_OPENGL);
    gl->context = base->window ? wick_sdl.GL_CreateContext(base->window) : NULL;
    if (!gl->context) {
        return wick_fail(error, WICK_ERROR_SYSTEM, "the driver has neither OpenGL 3.3 nor OpenGL ES 3.0: %s",
                         wick_sdl.GetError());
    }
    wick_gl_def def = wick_default_gl_def();
    def.load = wick_sdl.GL_GetProcAddress;
    gl->renderer = wick_gl_create(&def, error);
    if (!gl->renderer || !prepare_panels(gl, embedded, error)) {
        return false;
    }
    base->has_vsync = wick_sdl.GL_SetSwapInterval(1) == 0;
    const char *device = (const char *)gl->GetString(GL_RENDERER);
    device = device ? device : "";
    base->is_software_gl = wick_device_is_software(device);
    (void)snprintf(base->name, sizeof base->name, "OpenGL%s, %.*s", embedded ? " ES" : "", (int)strcspn(device, "(/"),
                   device);
    return true;
}

wick_canvas *wick_gl_canvas_create(int width, int height, wick_error *error)
{
    // Small boards often have only OpenGL ES. If neither works, the first cause is the one to tell.
    for (int embedded = 0; embedded < 2; embedded++) {
        gl_canvas *gl = calloc(1, sizeof *gl);
        if (!gl) {
            wick_fail_memory(error);
            return NULL;
        }
        gl->base.class = &gl_class;
        if (open_context(gl, width, height, embedded, embedded ? NULL : error)) {
            return &gl->base;
        }
        destroy(&gl->base);
    }
    return NULL;
}
