// A 2D game that draws 200 torches with its own batcher, SDL's renderer: half behind its sprites, and half in front.
//     cc examples/torches.c $(pkg-config --cflags --libs wick_io sdl2) -o torches && ./torches
#include <SDL.h>

#include <wick/io.h>
#include <wick/wick.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    MOST_IMAGES = 64,
    BEHIND = -1, // The game's own sprites have the order 0.
    IN_FRONT = 1,
};

typedef struct texture {
    SDL_Texture *handle;
    int width, height;
    uint64_t version;
} texture;

// Keeps a texture for each of Wick's images. Only the first, which holds the flames, changes in every frame.
static void upload(SDL_Renderer *renderer, const wick_flat_image *image, texture *own)
{
    if (own->width != image->width || own->height != image->height) {
        SDL_DestroyTexture(own->handle);
        SDL_Texture *made =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image->width, image->height);
        SDL_SetTextureScaleMode(made, SDL_ScaleModeLinear);
        *own = (texture){made, image->width, image->height, 0};
    }
    if (own->version != image->version) {
        SDL_UpdateTexture(own->handle, &(SDL_Rect){0, 0, image->width, image->used_rows}, image->pixels,
                          4 * image->width);
        own->version = image->version;
    }
}

static void draw_runs(SDL_Renderer *renderer, const wick_flat_frame *frame, const texture *textures, bool in_front)
{
    static const SDL_BlendMode modes[] = {[WICK_FLAT_ALPHA] = SDL_BLENDMODE_BLEND,
                                          [WICK_FLAT_ADD] = SDL_BLENDMODE_ADD,
                                          [WICK_FLAT_MULTIPLY] = SDL_BLENDMODE_MUL};
    for (const wick_flat_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        if ((run->order > 0) == in_front && run->image < MOST_IMAGES) {
            const wick_flat_vertex *first = run->vertices;
            SDL_SetTextureBlendMode(textures[run->image].handle, modes[run->blend]);
            SDL_RenderGeometryRaw(renderer, textures[run->image].handle, &first->x, sizeof *first,
                                  (const SDL_Color *)first->color, sizeof *first, &first->u, sizeof *first,
                                  run->vertex_count, run->indices, run->index_count, sizeof *run->indices);
        }
    }
}

// The game's own sprites: pillars that slide by.
static void draw_pillars(SDL_Renderer *renderer, int milliseconds)
{
    for (int x = milliseconds / 20 % 320 - 320; x < WIDTH; x += 320) {
        SDL_SetRenderDrawColor(renderer, 52, 56, 72, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){x, 0, 110, HEIGHT});
        SDL_SetRenderDrawColor(renderer, 70, 76, 94, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){x + 8, 0, 14, HEIGHT});
    }
}

static bool spawn_torches(wick_world *world, const wick_effect *torch, wick_error *error)
{
    for (int i = 0; i < 200; i++) {
        int column = i % 40, row = i / 40;
        wick_spawn_def def = wick_default_spawn_def();
        def.position = (wick_vec3){(float)(16 + 32 * column), (float)(70 + 138 * row + 30 * (column % 2)), 0};
        def.quality = 0.5f; // A flame this small needs few particles.
        def.order = column % 2 ? IN_FRONT : BEHIND;
        if (!wick_spawn(world, torch, &def, error)) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }

    // Wick works in the game's own space: pixels, with y pointing down.
    wick_error error;
    wick_thread_pool *pool = wick_thread_pool_create(0, NULL, &error);
    wick_world_def world_def = wick_default_world_def();
    wick_flat_def flat_def = wick_default_flat_def();
    world_def.space = (wick_space){.up = WICK_AXIS_NEGATIVE_Y, .units_per_meter = 120};
    world_def.tasks = flat_def.tasks = pool ? wick_thread_pool_tasks(pool) : (wick_tasks){0};
    wick_effect *torch = wick_effect_load(argc > 1 ? argv[1] : "effects/torch.json", NULL, &error);
    wick_world *world = wick_world_create(&world_def, &error);
    wick_view *view = wick_view_create(NULL, &error);
    wick_flat *flat = wick_flat_create(&flat_def, &error);
    bool ok = torch && world && view && flat && spawn_torches(world, torch, &error);

    const wick_camera camera = wick_camera_rectangle(0, 0, WIDTH, HEIGHT);
    const wick_flat_target target = {WIDTH, HEIGHT, .background = {16, 14, 22}};
    texture textures[MOST_IMAGES] = {0};
    for (Uint64 before = SDL_GetTicks64(); ok && !SDL_QuitRequested();) {
        Uint64 now = SDL_GetTicks64();
        wick_world_update(world, (double)(now - before) / 1000);
        before = now;
        const wick_flat_frame *frame = wick_flat_draw(flat, wick_view_draw(view, world, &camera), &target, &error);
        if (!frame) {
            ok = false;
            break;
        }
        for (size_t i = 0; i < frame->image_count && i < MOST_IMAGES; i++) {
            upload(renderer, &frame->images[i], &textures[i]);
        }
        SDL_SetRenderDrawColor(renderer, target.background[0], target.background[1], target.background[2], 255);
        SDL_RenderClear(renderer);
        draw_runs(renderer, frame, textures, false);
        draw_pillars(renderer, (int)(now % 6400));
        draw_runs(renderer, frame, textures, true);
        SDL_RenderPresent(renderer);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); // A game would handle them.
    }
    if (!ok) {
        SDL_Log("%s", error.message);
    }

    wick_flat_destroy(flat);
    wick_view_destroy(view);
    wick_world_destroy(world);
    wick_effect_destroy(torch);
    wick_thread_pool_destroy(pool);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return ok ? 0 : 1;
}
