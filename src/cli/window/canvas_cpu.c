#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cli/window/canvas.h"

typedef struct cpu_canvas {
    wick_canvas base;
    wick_raster *raster;
    SDL_Surface *screen;   // The window's own, for this frame.
    SDL_Surface *stand_in; // Drawn into in its place, if it has a format that the renderer lacks.
} cpu_canvas;

static bool find_format(const SDL_Surface *surface, wick_pixel_format *format)
{
    const SDL_PixelFormat *own = surface->format;
    // Whether the fourth byte is alpha or padding does not matter.
    uint32_t padded = wick_sdl.MasksToPixelFormatEnum(32, own->Rmask, own->Gmask, own->Bmask,
                                                      ~(own->Rmask | own->Gmask | own->Bmask));
    uint32_t name = own->BytesPerPixel == 4 ? padded : own->format;
    *format = name == SDL_PIXELFORMAT_RGB565   ? WICK_PIXELS_RGB565
              : name == SDL_PIXELFORMAT_BGRA32 ? WICK_PIXELS_BGRA
                                               : WICK_PIXELS_RGBA;
    return *format != WICK_PIXELS_RGBA || name == SDL_PIXELFORMAT_RGBA32;
}

static bool begin(wick_canvas *base)
{
    cpu_canvas *canvas = (cpu_canvas *)base;
    // SDL replaces it only here, so a resize in mid-frame leaves its pixels alone.
    SDL_Surface *screen = canvas->screen = wick_sdl.GetWindowSurface(base->window);
    if (!screen) {
        return false;
    }
    base->width = screen->w;
    base->height = screen->h;
    wick_pixel_format format;
    bool is_direct = find_format(screen, &format);
    if (canvas->stand_in && (is_direct || canvas->stand_in->w != screen->w || canvas->stand_in->h != screen->h)) {
        wick_sdl.FreeSurface(canvas->stand_in);
        canvas->stand_in = NULL;
    }
    if (!is_direct && !canvas->stand_in) {
        canvas->stand_in = wick_sdl.CreateRGBSurfaceWithFormat(0, screen->w, screen->h, 32, SDL_PIXELFORMAT_RGBA32);
        return canvas->stand_in && wick_sdl.SetSurfaceBlendMode(canvas->stand_in, SDL_BLENDMODE_NONE) == 0;
    }
    return true;
}

static void clear(const wick_canvas *canvas, SDL_Surface *to)
{
    wick_sdl.FillRect(to, NULL,
                      wick_sdl.MapRGB(to->format, canvas->background[0], canvas->background[1], canvas->background[2]));
}

static bool draw(wick_canvas *base, const wick_draw_list *list, SDL_Rect area, wick_error *error)
{
    cpu_canvas *canvas = (cpu_canvas *)base;
    SDL_Surface *to = canvas->stand_in ? canvas->stand_in : canvas->screen;
    if (area.w < to->w || area.h < to->h) {
        clear(base, to);
    }
    wick_surface surface = {.pixels = (uint8_t *)to->pixels + area.y * to->pitch + area.x * to->format->BytesPerPixel,
                            .width = area.w,
                            .height = area.h,
                            .pitch = to->pitch};
    memcpy(surface.background, base->background, sizeof surface.background);
    (void)find_format(to, &surface.format);
    bool drawn = wick_raster_draw(canvas->raster, list, &surface, error);
    if (!drawn) {
        clear(base, to);
    }
    if (canvas->stand_in) {
        wick_sdl.UpperBlit(canvas->stand_in, NULL, canvas->screen, NULL);
    }
    return drawn;
}

static bool capture(wick_canvas *base, uint8_t *pixels)
{
    cpu_canvas *canvas = (cpu_canvas *)base;
    const SDL_Surface *from = canvas->stand_in ? canvas->stand_in : canvas->screen;
    return wick_sdl.ConvertPixels(from->w, from->h, from->format->format, from->pixels, from->pitch,
                                  SDL_PIXELFORMAT_RGBA32, pixels, 4 * from->w) == 0;
}

static void present(wick_canvas *base, const wick_panels *panels)
{
    for (const wick_panel *panel = panels->all; panel < panels->all + WICK_PANEL_COUNT; panel++) {
        if (panel->image) {
            wick_sdl.UpperBlit(panel->image, NULL, ((cpu_canvas *)base)->screen,
                               &(SDL_Rect){.x = panel->x, .y = panel->y});
        }
    }
    (void)wick_sdl.UpdateWindowSurface(base->window); // It fails after a resize, which the next frame follows.
}

static void destroy(wick_canvas *base)
{
    wick_sdl.FreeSurface(((cpu_canvas *)base)->stand_in);
    if (base->window) {
        wick_sdl.DestroyWindow(base->window);
    }
    free(base);
}

static const wick_canvas_class cpu_class = {begin, draw, capture, present, destroy};

wick_canvas *wick_cpu_canvas_create(int width, int height, wick_raster *raster, wick_error *error)
{
    cpu_canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) {
        wick_fail_memory(error);
        return NULL;
    }
    // X has surfaces of its own, which SDL would otherwise imitate with OpenGL.
    if (strcmp(wick_sdl.GetCurrentVideoDriver(), "x11") == 0) {
        wick_sdl.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    wick_canvas *base = &canvas->base;
    canvas->raster = raster;
    base->class = &cpu_class;
    base->window =
        wick_sdl.CreateWindow("Wick", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, WICK_WINDOW_FLAGS);
    if (!base->window || !begin(base)) {
        wick_fail(error, WICK_ERROR_SYSTEM, "cannot open a window (%s); play with --terminal or --ddp HOST",
                  wick_sdl.GetError());
        destroy(base);
        return NULL;
    }
    (void)snprintf(base->name, sizeof base->name, "CPU, %d-bit", canvas->screen->format->BitsPerPixel);
    return base;
}
