#include "mesh/picture.h"

#include "base/error.h"
#include "base/memory.h"

#define DARKEST_PAPER 63  // How far from white a cream page or a scan may be.
#define FAINTEST_PRINT 63 // How much darker than that its print must be.

typedef struct step {
    int x, y;
} step;

int wick_paper_darkness(wick_pixel_rows rows)
{
    int paper = 0, print = 0;
    for (int y = 0; y < rows.height; y++) {
        for (int x = 0; x < rows.width; x++) {
            const uint8_t *pixel = rows.bytes + 4 * ((size_t)y * rows.width + x);
            const int darkness = wick_pixel_darkness(pixel);
            if (x > 0 && y > 0 && x < rows.width - 1 && y < rows.height - 1) {
                print = pixel[3] == 255 ? WICK_MAX(print, darkness) : print;
            } else if (darkness > DARKEST_PAPER || pixel[3] < 255) {
                return -1;
            } else {
                paper = WICK_MAX(paper, darkness);
            }
        }
    }
    return print > paper + FAINTEST_PRINT ? paper : -1;
}

int wick_paper_for(wick_pixel_rows rows, wick_pixel_weight weight)
{
    const int darkness = weight == WICK_WEIGHT_INK ? wick_paper_darkness(rows) : 0;
    return WICK_MAX(darkness, 0);
}

static int share_of(const uint8_t *pixel, wick_pixel_weight weight, int paper)
{
    return weight == WICK_WEIGHT_ALPHA ? pixel[3] : wick_pixel_share(pixel, weight, paper);
}

bool wick_picture_check_size(int width, int height, wick_error *error)
{
    bool empty = width < 1 || height < 1;
    if (empty || width > WICK_MAX_PICTURE_SIZE || height > WICK_MAX_PICTURE_SIZE ||
        width * height > WICK_MAX_PICTURE_PIXELS) {
        return wick_fail(error, empty ? WICK_ERROR_INVALID : WICK_ERROR_LIMIT,
                         "it is %d by %d pixels; a shape can have from 1 to %d on each side, and %d in all", width,
                         height, WICK_MAX_PICTURE_SIZE, WICK_MAX_PICTURE_PIXELS);
    }
    return true;
}

bool wick_picture_check(wick_pixel_rows rows, wick_pixel_weight weight, wick_error *error)
{
    if (!rows.bytes) {
        return wick_fail(error, WICK_ERROR_INVALID, "a shape needs pixels, and the image has none");
    }
    if (!wick_picture_check_size(rows.width, rows.height, error)) {
        return false;
    }
    bool clear = true;
    for (size_t i = 0; i < (size_t)rows.width * (size_t)rows.height; i++) {
        if (share_of(rows.bytes + 4 * i, weight, 0) > 0) {
            return true;
        }
        clear = clear && rows.bytes[4 * i + 3] == 0;
    }
    if (!clear && weight == WICK_WEIGHT_INK) {
        return wick_fail(error, WICK_ERROR_INVALID, "it would light nothing: it is white; leave out \"invert\"");
    }
    return clear ? wick_fail(error, WICK_ERROR_INVALID, "nothing can be born on it: it is blank")
                 : wick_fail(error, WICK_ERROR_INVALID,
                             "nothing can be born on it: all that shows is %s; set the shape's \"weight\" to \"alpha\"",
                             weight == WICK_WEIGHT_DARKNESS ? "bright" : "black");
}

static size_t list_pixel(wick_picture *picture, size_t count, int x, int y)
{
    const wick_pixel_rows *rows = &picture->rows;
    if (x >= rows->width || y >= rows->height) {
        return count;
    }
    int share =
        share_of(rows->bytes + 4 * ((size_t)y * (size_t)rows->width + (size_t)x), picture->weight, picture->paper);
    // A pixel with no share is overwritten by the next.
    picture->places[count] = x | y << 16;
    wick_odds_weigh(&picture->odds, count, (float)share);
    return count + (share > 0);
}

// Lists a square of `size` pixels, from its corner (x, y) to the one that lies along `a`. Returns the new count.
static size_t list_square(wick_picture *picture, size_t count, int x, int y, step a, step b, int size)
{
    if (size == 2) {
        count = list_pixel(picture, count, x, y);
        count = list_pixel(picture, count, x + b.x, y + b.y);
        count = list_pixel(picture, count, x + a.x + b.x, y + a.y + b.y);
        return list_pixel(picture, count, x + a.x, y + a.y);
    }
    int half = size / 2, last = size - 1;
    if (WICK_MIN(x, x + (a.x + b.x) * last) >= picture->rows.width ||
        WICK_MIN(y, y + (a.y + b.y) * last) >= picture->rows.height) {
        return count;
    }
    count = list_square(picture, count, x, y, b, a, half);
    count = list_square(picture, count, x + b.x * half, y + b.y * half, a, b, half);
    count = list_square(picture, count, x + (a.x + b.x) * half, y + (a.y + b.y) * half, a, b, half);
    return list_square(picture, count, x + a.x * last + b.x * (half - 1), y + a.y * last + b.y * (half - 1),
                       (step){-b.x, -b.y}, (step){-a.x, -a.y}, half);
}

void wick_picture_refill(wick_picture *picture, wick_pixel_rows rows)
{
    memmove(picture + 1, rows.bytes, 4 * (size_t)rows.width * (size_t)rows.height);
    picture->rows = (wick_pixel_rows){rows.width, rows.height, (const uint8_t *)(picture + 1)};
    picture->paper = wick_paper_for(picture->rows, picture->weight);
    int size = 2;
    while (size < rows.width || size < rows.height) {
        size *= 2;
    }
    wick_odds_deal(&picture->odds, list_square(picture, 0, 0, 0, (step){1, 0}, (step){0, 1}, size));
}

wick_picture *wick_picture_create(wick_pixel_rows rows, wick_pixel_weight weight, const wick_allocator *allocator,
                                  wick_error *error)
{
    if (!wick_picture_check(rows, weight, error)) {
        return NULL;
    }
    size_t room = (size_t)rows.width * (size_t)rows.height;
    wick_picture *picture =
        wick_allocate(allocator, 1, sizeof *picture + (2 * room + wick_odds_words(room)) * sizeof(int32_t));
    if (!picture) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    int32_t *words = (int32_t *)(picture + 1);
    *picture = (wick_picture){
        .references = 1,
        .allocator = allocator ? *allocator : (wick_allocator){0},
        .weight = weight,
        .places = words + room,
        .odds = wick_odds_in(words + 2 * room, room),
        .room = room,
    };
    wick_picture_refill(picture, rows);
    return picture;
}

wick_picture *wick_picture_retain(wick_picture *picture)
{
    if (picture) {
        wick_atomic_add(&picture->references, 1);
    }
    return picture;
}

void wick_picture_release(wick_picture *picture)
{
    if (picture && wick_atomic_add(&picture->references, -1) == 1) {
        wick_allocator allocator = picture->allocator;
        wick_release(&allocator, picture);
    }
}
