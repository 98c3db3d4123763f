// SDL, which is loaded only for a window. With the fifty libraries that it brings, it would double the time that
// every other command takes to start, and a render farm would have to install them.
#ifndef WICK_CLI_WINDOW_SDL_H
#define WICK_CLI_WINDOW_SDL_H

#include <SDL.h>

#include <wick/base.h>

// clang-format off
#define WICK_EACH_SDL_FUNCTION(apply) \
    apply(ConvertPixels) apply(CreateRGBSurfaceWithFormat) apply(CreateWindow) apply(DestroyWindow) apply(FillRect) \
    apply(FreeSurface) apply(GL_CreateContext) apply(GL_DeleteContext) apply(GL_GetDrawableSize) \
    apply(GL_GetProcAddress) apply(GL_SetAttribute) apply(GL_SetSwapInterval) apply(GL_SwapWindow) \
    apply(GetCurrentDisplayMode) apply(GetCurrentVideoDriver) apply(GetDisplayUsableBounds) apply(GetError) \
    apply(GetModState) apply(GetWindowDisplayIndex) apply(GetWindowFlags) apply(GetWindowSize) \
    apply(GetWindowSurface) apply(Init) apply(MapRGB) apply(MasksToPixelFormatEnum) apply(PollEvent) apply(Quit) \
    apply(SetHint) apply(SetSurfaceBlendMode) apply(SetWindowFullscreen) apply(SetWindowTitle) apply(ShowWindow) \
    apply(StopTextInput) apply(UpdateWindowSurface) apply(UpperBlit) apply(WaitEventTimeout) apply(free)
// clang-format on

#define WICK_SDL_POINTER(name) __typeof__(SDL_##name) *(name);

typedef struct wick_sdl_functions {
    WICK_EACH_SDL_FUNCTION(WICK_SDL_POINTER)
} wick_sdl_functions;

extern wick_sdl_functions wick_sdl;

bool wick_sdl_load(wick_error *error);

#endif
