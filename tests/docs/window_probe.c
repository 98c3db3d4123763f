// Linked into an SDL example with --wrap=SDL_RenderPresent: checks that it shows a flame, and then closes its window.
#include <SDL.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses the name.
void __wrap_SDL_RenderPresent(SDL_Renderer *renderer)
{
    static int frames;
    if (++frames != 3) {
        return;
    }
    int width = 0, height = 0, flame_pixels = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    size_t count = (size_t)width * (size_t)height;
    Uint8(*pixels)[3] = calloc(count, 3);
    if (pixels && SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, 3 * width) == 0) {
        for (size_t i = 0; i < count; i++) {
            flame_pixels += pixels[i][0] > 200 && pixels[i][2] < 120;
        }
    }
    free(pixels);
    if (flame_pixels < 100) {
        SDL_Log("the window shows only %d pixels of flame", flame_pixels);
        exit(1);
    }
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}
