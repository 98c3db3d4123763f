// The classic fire, drawn straight into a locked surface of 640x480 pixels at 16 bits. Drag to light more.
//     cc examples/surface.c $(pkg-config --cflags --libs wick sdl2) -o surface && ./surface
#include <SDL.h>

#include <wick/heat.h>

enum {
    WIDTH = 640,
    HEIGHT = 480
};

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    static uint8_t memory[WICK_FIRE_BYTES(WIDTH, HEIGHT)]; // All that the fire needs.
    wick_fire fire;
    wick_fire_def def = wick_default_fire_def(WIDTH, HEIGHT);
    wick_heat_status status = wick_fire_init(&fire, &def, memory, sizeof memory);

    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) ? NULL
                                                  : SDL_CreateWindow("Wick", SDL_WINDOWPOS_CENTERED,
                                                                     SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
    SDL_Surface *back = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 16, SDL_PIXELFORMAT_RGB565);
    bool ok = window && back;

    for (Uint32 before = SDL_GetTicks(); ok && status == WICK_HEAT_OK && !SDL_QuitRequested(); SDL_Delay(10)) {
        int x, y;
        if (SDL_GetMouseState(&x, &y)) {
            wick_fire_paint(&fire, &(wick_fire_source){x - 12, y - 12, 24, 24, .heat = 255, .chance = 128});
        }
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); // A program would handle them.
        Uint32 now = SDL_GetTicks();
        wick_fire_advance(&fire, now - before);
        before = now;

        // Wick takes the surface as it is: its pitch, its format and its size.
        ok = SDL_LockSurface(back) == 0;
        if (ok) {
            status = wick_fire_draw(
                &fire, &(wick_heat_surface){back->pixels, back->w, back->h, back->pitch, WICK_HEAT_RGB565});
            SDL_UnlockSurface(back);
            ok = SDL_BlitSurface(back, NULL, SDL_GetWindowSurface(window), NULL) == 0 &&
                 SDL_UpdateWindowSurface(window) == 0;
        }
    }
    if (!ok || status != WICK_HEAT_OK) {
        SDL_Log("%s", ok ? wick_heat_message(status) : SDL_GetError());
    }
    SDL_FreeSurface(back);
    SDL_Quit();
    return ok && status == WICK_HEAT_OK ? 0 : 1;
}
