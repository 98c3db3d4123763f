// Gathers frames into one image.
#include "bake/flipbook.h"

#include <string.h>

#include "base/error.h"

// An edge cuts the picture if more than one in this many of its pixels are brighter or more opaque than this.
#define CUT_ONE_IN 16
#define CUT_LEVEL 24

wick_flipbook_def wick_default_flipbook_def(void)
{
    return (wick_flipbook_def){.surface = {.width = 256, .height = 256}, .frame_count = 64, .padding = 2};
}

static bool is_packed(const wick_flipbook_def *def)
{
    return def->columns == 0 && def->rows == 0;
}

static bool check_def(const wick_flipbook_def *def, wick_error *error)
{
    const int most = WICK_MAX_FLIPBOOK_SIZE, width = def->surface.width, height = def->surface.height;
    if (width < 1 || height < 1 || def->frame_count < 1 || (!is_packed(def) && (def->columns < 1 || def->rows < 1))) {
        return wick_fail(error, WICK_ERROR_INVALID, "a flipbook cannot have %d frames of %dx%d, in a grid of %dx%d",
                         def->frame_count, width, height, def->columns, def->rows);
    }
    if (def->frame_count > WICK_MAX_FLIPBOOK_FRAMES) {
        return wick_fail(error, WICK_ERROR_LIMIT, "one image holds at most %d frames, not %d", WICK_MAX_FLIPBOOK_FRAMES,
                         def->frame_count);
    }
    if (is_packed(def)) {
        if (def->padding < 0 || def->padding > WICK_MAX_PADDING) {
            return wick_fail(error, WICK_ERROR_INVALID, "the padding is %d; it must be from 0 to %d", def->padding,
                             WICK_MAX_PADDING);
        }
        long long room = (most / (width + 2LL * def->padding)) * (most / (height + 2LL * def->padding));
        return def->frame_count <= room ||
               wick_fail(error, WICK_ERROR_LIMIT,
                         "an atlas has at most %d pixels a side, which is room for %lld frames of %dx%d, not %d", most,
                         room, width, height, def->frame_count);
    }
    long long across = (long long)def->columns * width, down = (long long)def->rows * height;
    if (across > most || down > most) {
        return wick_fail(error, WICK_ERROR_LIMIT, "%dx%d cells of %dx%d make %lldx%lld pixels; the limit is %d a side",
                         def->columns, def->rows, width, height, across, down, most);
    }
    return def->frame_count <= def->columns * def->rows ||
           wick_fail(error, WICK_ERROR_INVALID, "a sheet of %dx%d cells has no room for %d frames", def->columns,
                     def->rows, def->frame_count);
}

static bool allocate_image(wick_flipbook *book)
{
    book->pixels = wick_allocate(&book->def.allocator, (size_t)book->height, 4 * (size_t)book->width);
    return book->pixels != NULL;
}

wick_flipbook *wick_flipbook_create(const wick_flipbook_def *def, wick_error *error)
{
    wick_flipbook_def settings = def ? *def : wick_default_flipbook_def();
    if (!wick_allocator_check(&settings.allocator, error) || !check_def(&settings, error)) {
        return NULL;
    }
    wick_flipbook *book = wick_allocate_zeroed(&settings.allocator, 1, sizeof *book);
    if (book) {
        book->def = settings;
        book->pages = wick_allocate_zeroed(&settings.allocator, (size_t)settings.frame_count, sizeof(wick_page));
        book->width = settings.columns * settings.surface.width;
        book->height = settings.rows * settings.surface.height;
    }
    if (!book || !book->pages || (!is_packed(&settings) && !allocate_image(book))) {
        wick_flipbook_destroy(book);
        (void)wick_fail_memory(error);
        return NULL;
    }
    return book;
}

void wick_flipbook_destroy(wick_flipbook *book)
{
    if (!book) {
        return;
    }
    wick_allocator allocator = book->def.allocator;
    for (int i = 0; book->pages && i < book->def.frame_count; i++) {
        wick_release(&allocator, book->pages[i].trimmed);
    }
    wick_buffer_release(&book->text, &allocator);
    wick_release(&allocator, book->pixels);
    wick_release(&allocator, book->pages);
    wick_release(&allocator, book);
}

// Black counts as empty, for frames that will be added to what is behind them. Any other background is a picture.
static bool can_be_empty(const wick_surface *surface)
{
    return surface->transparent || (surface->background[0] | surface->background[1] | surface->background[2]) == 0;
}

// The bits of a pixel that make it show.
static uint32_t showing_bits(const wick_surface *surface)
{
    uint8_t color = surface->transparent && !surface->premultiplied ? 0 : 255;
    uint8_t bytes[4] = {color, color, color, surface->transparent ? 255 : 0};
    uint32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

static uint32_t word_at(const uint8_t *pixels, size_t index)
{
    uint32_t word;
    memcpy(&word, pixels + 4 * index, sizeof word);
    return word;
}

static bool is_edge_cut(const wick_surface *surface, const uint8_t *pixels, size_t first, int count, size_t stride)
{
    const uint32_t bits = showing_bits(surface);
    int shown = 0;
    for (int i = 0; i < count; i++) {
        uint32_t word = word_at(pixels, first + (size_t)i * stride) & bits;
        shown += WICK_MAX(WICK_MAX(word & 255, word >> 8 & 255), WICK_MAX(word >> 16 & 255, word >> 24)) > CUT_LEVEL;
    }
    return shown * CUT_ONE_IN > count;
}

static bool is_cut(const wick_surface *surface, const uint8_t *pixels)
{
    const int width = surface->width, height = surface->height;
    return can_be_empty(surface) && (is_edge_cut(surface, pixels, 0, width, 1) ||
                                     is_edge_cut(surface, pixels, (size_t)(height - 1) * (size_t)width, width, 1) ||
                                     is_edge_cut(surface, pixels, 0, height, (size_t)width) ||
                                     is_edge_cut(surface, pixels, (size_t)width - 1, height, (size_t)width));
}

// What shows, and an empty pixel around it, so that filtering fades the edge as it does in the whole frame.
static wick_flipbook_cell trim(const wick_surface *surface, const uint8_t *pixels)
{
    const int width = surface->width, height = surface->height;
    if (!can_be_empty(surface)) {
        return (wick_flipbook_cell){.width = width, .height = height};
    }
    const uint32_t bits = showing_bits(surface);
    int left = width, right = 0, top = height, bottom = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = pixels + 4 * (size_t)y * (size_t)width;
        int first = 0, end = width;
        while (first < width && !(word_at(row, (size_t)first) & bits)) {
            first++;
        }
        if (first < width) {
            while (end > right && !(word_at(row, (size_t)end - 1) & bits)) {
                end--;
            }
            left = WICK_MIN(left, first);
            right = end;
            top = WICK_MIN(top, y);
            bottom = y + 1;
        }
    }
    if (left >= right) {
        return (wick_flipbook_cell){.width = 1, .height = 1};
    }
    left = WICK_MAX(left - 1, 0);
    top = WICK_MAX(top - 1, 0);
    return (wick_flipbook_cell){.width = WICK_MIN(right + 1, width) - left,
                                .height = WICK_MIN(bottom + 1, height) - top,
                                .left = left,
                                .top = top};
}

static uint8_t *pixel_at(const wick_flipbook *book, int x, int y)
{
    return book->pixels + 4 * ((size_t)y * (size_t)book->width + (size_t)x);
}

// Copies a cell's pixels into the image, and repeats their edges for `padding` more.
static void paste(const wick_flipbook *book, wick_flipbook_cell cell, const uint8_t *pixels, int padding)
{
    size_t row_bytes = 4 * (size_t)cell.width;
    for (int y = -padding; y < cell.height + padding; y++) {
        const uint8_t *row = pixels + (size_t)WICK_CLAMP(y, 0, cell.height - 1) * row_bytes;
        memcpy(pixel_at(book, cell.x, cell.y + y), row, row_bytes);
        for (int step = 0; step < padding; step++) {
            memcpy(pixel_at(book, cell.x - 1 - step, cell.y + y), row, 4);
            memcpy(pixel_at(book, cell.x + cell.width + step, cell.y + y), row + row_bytes - 4, 4);
        }
    }
}

static void clear(const wick_flipbook *book, wick_flipbook_cell area)
{
    const wick_surface *surface = &book->def.surface;
    const uint8_t *color = surface->background, opaque[4] = {color[0], color[1], color[2], 255}, none[4] = {0};
    for (int x = 0; x < area.width; x++) {
        memcpy(pixel_at(book, area.x + x, area.y), surface->transparent ? none : opaque, 4);
    }
    for (int y = 1; y < area.height; y++) {
        memcpy(pixel_at(book, area.x, area.y + y), pixel_at(book, area.x, area.y), 4 * (size_t)area.width);
    }
}

static wick_flipbook_cell grid_cell(const wick_flipbook_def *def, int index)
{
    int width = def->surface.width, height = def->surface.height;
    return (wick_flipbook_cell){index % def->columns * width, index / def->columns * height, width, height, 0, 0};
}

bool wick_flipbook_add(wick_flipbook *book, int frame, const uint8_t *pixels, wick_error *error)
{
    if (!book || !pixels) {
        return wick_fail(error, WICK_ERROR_INVALID, "the flipbook or the frame's pixels are NULL");
    }
    if (frame < 0 || frame >= book->def.frame_count) {
        return wick_fail(error, WICK_ERROR_INVALID, "the frame is %d; it must be from 0 to %d", frame,
                         book->def.frame_count - 1);
    }
    if (book->pages[frame].added) {
        return wick_fail(error, WICK_ERROR_INVALID, "the flipbook already has frame %d", frame);
    }
    const wick_surface *surface = &book->def.surface;
    wick_page *page = &book->pages[frame];
    if (is_packed(&book->def)) {
        wick_flipbook_cell cell = page->cell = trim(surface, pixels);
        size_t row_bytes = 4 * (size_t)cell.width;
        page->trimmed = wick_allocate(&book->def.allocator, (size_t)cell.height, row_bytes);
        if (!page->trimmed) {
            return wick_fail_memory(error);
        }
        for (int y = 0; y < cell.height; y++) {
            memcpy(page->trimmed + (size_t)y * row_bytes,
                   pixels + 4 * ((size_t)(cell.top + y) * (size_t)surface->width + (size_t)cell.left), row_bytes);
        }
    } else {
        page->cell = grid_cell(&book->def, frame);
        paste(book, page->cell, pixels, 0);
    }
    page->cut = is_cut(surface, pixels);
    page->added = true;
    return true;
}

static bool pack(wick_flipbook *book)
{
    if (!wick_pack_pages(book) || !allocate_image(book)) {
        return false;
    }
    clear(book, (wick_flipbook_cell){.width = book->width, .height = book->height});
    for (wick_page *page = book->pages; page < book->pages + book->def.frame_count; page++) {
        paste(book, page->cell, page->trimmed, book->def.padding);
        wick_release(&book->def.allocator, page->trimmed);
        page->trimmed = NULL;
    }
    return true;
}

bool wick_flipbook_finish(wick_flipbook *book, wick_image *image, wick_error *error)
{
    if (!book || !image) {
        return wick_fail(error, WICK_ERROR_INVALID, "the flipbook or the image is NULL");
    }
    const wick_flipbook_def *def = &book->def;
    for (int i = 0; i < def->frame_count; i++) {
        if (!book->pages[i].added) {
            return wick_fail(error, WICK_ERROR_INVALID, "the flipbook lacks frame %d", i);
        }
    }
    if (!book->finished && is_packed(def) && !pack(book)) {
        return wick_fail_memory(error);
    }
    for (int spare = def->frame_count; spare < def->columns * def->rows; spare++) {
        clear(book, grid_cell(def, spare));
    }
    book->finished = true;
    *image = (wick_image){book->width, book->height, book->pixels};
    return true;
}

wick_flipbook_cell wick_flipbook_get_cell(const wick_flipbook *book, int frame)
{
    bool exists = book && book->finished && frame >= 0 && frame < book->def.frame_count;
    return exists ? book->pages[frame].cell : (wick_flipbook_cell){0};
}

bool wick_flipbook_is_cut(const wick_flipbook *book)
{
    bool cut = false;
    for (int i = 0; book && i < book->def.frame_count; i++) {
        cut |= book->pages[i].cut;
    }
    return cut;
}
