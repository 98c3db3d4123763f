#include "effect/pictures.h"

#include "base/memory.h"
#include "effect/fonts.h"
#include "effect/shapes.h"

// A font's size in pixels. A long text gets fewer, so that its line stays within the limit.
#define FONT_PIXELS 128.0f
#define LINE_PIXELS 6000.0f

typedef struct sheet {
    const wick_allocator *allocator;
    int width, height;
    uint8_t *bytes; // Room for four bytes a pixel. The text's coverage is painted at the start.
} sheet;

static uint8_t *create_bitmap(const wick_text_request *request, int width, int height, ptrdiff_t *pitch,
                              wick_error *error)
{
    sheet *self = request->context;
    if (!wick_picture_check_size(width, height, error)) {
        return NULL;
    }
    wick_release(self->allocator, self->bytes);
    *self = (sheet){self->allocator, width, height, wick_allocate_zeroed(self->allocator, (size_t)width * height, 4)};
    if (!self->bytes) {
        (void)wick_fail_memory(error);
    }
    *pitch = width;
    return self->bytes;
}

wick_text_request wick_shape_text_request(const wick_shape *shape)
{
    return (wick_text_request){
        .text = shape->text,
        .font_name = shape->font_name,
        .font = shape->font ? shape->font->font : (wick_font){0},
        .align = shape->align,
        .size = shape->font_pixels,
    };
}

static wick_picture *create_from_text(const wick_shape *shape, const wick_assets *assets,
                                      const wick_allocator *allocator, wick_error *error)
{
    sheet page = {.allocator = allocator};
    wick_text_request request = wick_shape_text_request(shape);
    request.create_bitmap = create_bitmap;
    request.context = &page;
    wick_picture *picture = NULL;
    if (wick_fonts_draw(assets, &request, error) && page.bytes) {
        for (size_t i = (size_t)page.width * page.height; i-- > 0;) {
            memcpy(page.bytes + 4 * i, (uint8_t[]){255, 255, 255, page.bytes[i]}, 4);
        }
        picture = wick_picture_create((wick_pixel_rows){page.width, page.height, page.bytes}, WICK_WEIGHT_BRIGHTNESS,
                                      allocator, error);
    }
    wick_release(allocator, page.bytes);
    return picture;
}

static bool have_same_pixels(const wick_picture *a, const wick_picture *b)
{
    return a->rows.width == b->rows.width && a->rows.height == b->rows.height &&
           memcmp(a->rows.bytes, b->rows.bytes, 4 * (size_t)a->rows.width * (size_t)a->rows.height) == 0;
}

// The first picture of this image or text, starting with `found`; or a later one like it that has the right weight.
static wick_picture *find_twin(const wick_description *description, const wick_shape *shape, wick_picture *found)
{
    for (wick_shape_cursor at = {0}; !(found && found->weight == shape->weight) && wick_next_shape(description, &at);) {
        const wick_shape *other = at.shape;
        if (other->picture && other->type == shape->type && other->align == shape->align &&
            strcmp(other->image.name, shape->image.name) == 0 && strcmp(other->text, shape->text) == 0 &&
            strcmp(other->font_name, shape->font_name) == 0 &&
            (!found || (other->picture->weight == shape->weight && have_same_pixels(found, other->picture)))) {
            found = other->picture;
        }
    }
    return found;
}

bool wick_pictures_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                           wick_place *place)
{
    size_t pixels = 0;
    for (wick_shape_cursor at = {0}; wick_next_shape(draft, &at);) {
        wick_shape *shape = at.shape;
        bool is_text = shape->type == WICK_SHAPE_TEXT;
        if (!is_text && shape->type != WICK_SHAPE_IMAGE) {
            continue;
        }
        shape->font_pixels = is_text ? fminf(FONT_PIXELS, floorf(LINE_PIXELS / (float)strlen(shape->text))) : 0;
        wick_picture *own = find_twin(draft, shape, NULL), *twin = find_twin(original, shape, own);
        wick_error cause = {0};
        if (twin && twin->weight == shape->weight) {
            shape->picture = wick_picture_retain(twin);
        } else if (is_text) {
            shape->picture = create_from_text(shape, assets, &draft->allocator, &cause);
        } else {
            // A twin's pixels may have come from wick_set_image.
            wick_pixel_rows rows = twin ? twin->rows : wick_rows_of(wick_texture_image(shape->image.texture));
            shape->picture = wick_picture_create(rows, shape->weight, &draft->allocator, &cause);
        }
        wick_place_at_shape(place, draft, at.layer, at.index, is_text ? "text" : "file");
        if (!shape->picture) {
            wick_place_report(place, cause.status, "%s", cause.message);
            return false;
        }
        pixels += shape->picture == own ? 0 : shape->picture->room;
        if (pixels > WICK_MAX_SOURCE_CELLS) {
            return wick_refuse_limit(place, "the shapes' images and texts together are over the limit of %d pixels",
                                     WICK_MAX_SOURCE_CELLS);
        }
    }
    return true;
}
