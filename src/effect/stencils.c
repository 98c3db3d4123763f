#include "effect/stencils.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "effect/check.h"
#include "effect/fonts.h"
#include "effect/grids.h"
#include "effect/pictures.h"

typedef struct maker {
    wick_description *draft;
    const wick_description *original;
    const wick_assets *assets;
    double cells;       // In the draft's stencils so far.
    wick_stencil *made; // The one that is being made, unless that has failed.
} maker;

static bool count_cells(maker *self, double width, double height, wick_error *error)
{
    if (width < 1 || height < 1 || width > WICK_MAX_GRID_SIZE || height > WICK_MAX_GRID_SIZE) {
        return wick_fail(error, WICK_ERROR_LIMIT, "it would be %.0f by %.0f cells; each side must be from 1 to %d",
                         width, height, WICK_MAX_GRID_SIZE);
    }
    self->cells += width * height;
    return self->cells <= WICK_MAX_SOURCE_CELLS ||
           wick_fail(error, WICK_ERROR_LIMIT, "the grids' images and texts together are over the limit of %d cells",
                     WICK_MAX_SOURCE_CELLS);
}

static bool begin(maker *self, double width, double height, wick_error *error)
{
    wick_stencil_release(self->made);
    self->made = count_cells(self, width, height, error)
                     ? wick_stencil_create((int)width, (int)height, &self->draft->allocator, error)
                     : NULL;
    return self->made != NULL;
}

static bool share(maker *self, wick_stencil *twin, wick_stencil **stencil, wick_error *error)
{
    *stencil = wick_stencil_retain(twin);
    return count_cells(self, twin->width, twin->height, error);
}

static bool finish(maker *self, wick_stencil **stencil)
{
    wick_stencil_seal(self->made);
    *stencil = self->made;
    self->made = NULL;
    return true;
}

// How much of a pixel lies in a cell, where a pixel is `cells` long and a cell is `pixels` long.
static uint64_t overlap(int pixel, int cell, int pixels, int cells)
{
    return (uint64_t)(WICK_MIN((pixel + 1) * cells, (cell + 1) * pixels) - WICK_MAX(pixel * cells, cell * pixels));
}

// The mean share of the part of the image that a cell covers.
static uint8_t mean_level(wick_image image, wick_pixel_weight weight, int paper, const wick_stencil *stencil,
                          int column, int row)
{
    uint64_t sum = 0;
    for (int y = row * image.height / stencil->height; y * stencil->height < (row + 1) * image.height; y++) {
        uint64_t height = overlap(y, row, image.height, stencil->height);
        for (int x = column * image.width / stencil->width; x * stencil->width < (column + 1) * image.width; x++) {
            const uint8_t *pixel = image.pixels + 4 * ((size_t)y * image.width + x);
            sum += (uint64_t)wick_pixel_share(pixel, weight, paper) * height *
                   overlap(x, column, image.width, stencil->width);
        }
    }
    uint64_t whole = (uint64_t)image.width * image.height * (255 - paper);
    return (uint8_t)((sum + whole / 2) / whole);
}

static int fit_length(int cells, double share_of_grid)
{
    return (int)fmax(1, floor(cells * share_of_grid));
}

static bool make_from_image(maker *self, const wick_grid_description *grid, const wick_grid_source *source,
                            wick_error *error)
{
    wick_image image = wick_texture_image(source->image.texture);
    double scale = source->size > 0 ? (double)source->size / image.height : 1;
    if (wick_source_is_fitted(source)) {
        scale = fmin((double)fit_length(grid->width, WICK_FITTED_WIDTH) / image.width,
                     (double)fit_length(grid->height, WICK_FITTED_HEIGHT) / image.height);
    }
    if (!begin(self, fmax(1, round(image.width * scale)), fmax(1, round(image.height * scale)), error)) {
        return false;
    }
    wick_stencil *stencil = self->made;
    const wick_pixel_weight weight = source->invert ? WICK_WEIGHT_INK : WICK_WEIGHT_BRIGHTNESS;
    const int paper = wick_paper_for((wick_pixel_rows){image.width, image.height, image.pixels}, weight);
    for (int y = 0; y < stencil->height; y++) {
        for (int x = 0; x < stencil->width; x++) {
            stencil->levels[y * stencil->pitch + x] = mean_level(image, weight, paper, stencil, x, y);
        }
    }
    return true;
}

static uint8_t *create_bitmap(const wick_text_request *request, int width, int height, ptrdiff_t *pitch,
                              wick_error *error)
{
    maker *self = request->context;
    if (!begin(self, width, height, error)) {
        return NULL;
    }
    *pitch = self->made->pitch;
    return self->made->levels;
}

wick_text_request wick_source_text_request(const wick_grid_description *grid, const wick_grid_source *source)
{
    return (wick_text_request){
        .text = source->text,
        .font_name = source->font_name,
        .font = source->font ? source->font->font : (wick_font){0},
        .align = source->align,
        .size = source->size,
        .width = fit_length(grid->width, WICK_FITTED_WIDTH),
        .height = fit_length(grid->height, WICK_FITTED_HEIGHT),
    };
}

static bool make_from_text(maker *self, const wick_grid_description *grid, const wick_grid_source *source,
                           wick_error *error)
{
    wick_text_request request = wick_source_text_request(grid, source);
    request.create_bitmap = create_bitmap;
    request.context = self;
    return wick_fonts_draw(self->assets, &request, error) && self->made;
}

static uint64_t hash_recipe(const wick_grid_description *grid, const wick_grid_source *source)
{
    bool fitted = wick_source_is_fitted(source);
    int numbers[] = {(int)source->align, source->invert, fitted ? grid->width : 0, fitted ? grid->height : 0};
    uint64_t hash = wick_hash_bytes(source->key, numbers, sizeof numbers);
    hash = wick_hash_bytes(hash, &source->size, sizeof source->size);
    hash = wick_hash_bytes(hash, source->image.name, sizeof source->image.name);
    hash = wick_hash_bytes(hash, source->font_name, sizeof source->font_name);
    return wick_hash_bytes(hash, source->text, sizeof source->text);
}

static wick_stencil *find_recipe(const wick_description *description, uint64_t recipe)
{
    for (wick_source_cursor at = {0}; wick_next_source(description, &at);) {
        if (at.source->stencil && at.source->recipe == recipe) {
            return at.source->stencil;
        }
    }
    return NULL;
}

static bool resolve_source(maker *self, const wick_grid_description *grid, wick_grid_source *source, wick_error *error)
{
    if (source->key != WICK_KEY_IMAGE && source->key != WICK_KEY_TEXT) {
        return true;
    }
    source->recipe = hash_recipe(grid, source);
    wick_stencil *twin = find_recipe(self->original, source->recipe);
    twin = twin ? twin : find_recipe(self->draft, source->recipe);
    if (twin) {
        return share(self, twin, &source->stencil, error);
    }
    return (source->key == WICK_KEY_TEXT ? make_from_text : make_from_image)(self, grid, source, error) &&
           finish(self, &source->stencil);
}

static bool resolve_cooling(maker *self, wick_cooling_description *cooling, wick_error *error)
{
    if (!cooling->file.texture) {
        return true;
    }
    for (int i = 0; i < self->original->layer_count; i++) {
        const wick_cooling_description *twin = &self->original->layers[i].heat.cooling;
        if (twin->image && twin->file.texture == cooling->file.texture) {
            return share(self, twin->image, &cooling->image, error);
        }
    }
    wick_image image = wick_texture_image(cooling->file.texture);
    if (!begin(self, image.width, image.height, error)) {
        return false;
    }
    const uint8_t *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++, pixel += 4) {
            self->made->levels[y * self->made->pitch + x] = (uint8_t)wick_pixel_brightness(pixel);
        }
    }
    return finish(self, &cooling->image);
}

bool wick_stencils_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                           wick_place *place)
{
    maker self = {.draft = draft, .original = original, .assets = assets};
    wick_error cause = {0};
    bool done = true;
    for (int i = 0; done && i < draft->layer_count; i++) {
        wick_place_at_layer(place, draft, i, "cooling");
        done = resolve_cooling(&self, &draft->layers[i].heat.cooling, &cause);
    }
    for (wick_source_cursor at = {0}; done && wick_next_source(draft, &at);) {
        wick_place_at_source(place, draft, at.layer, at.index, at.source->key == WICK_KEY_TEXT ? "text" : "image");
        done = resolve_source(&self, &draft->layers[at.layer].grid, at.source, &cause);
    }
    if (!done) {
        wick_stencil_release(self.made);
        wick_place_report(place, cause.status, "%s", cause.message);
    }
    return done && wick_pictures_resolve(draft, original, assets, place);
}
