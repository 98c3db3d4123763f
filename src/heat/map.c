#include "heat/map.h"

// Dots lie on a lattice whose spacing is the smoothing's standard deviation, so this many reach a cell along each axis.
#define TAPS 6

// One scale of smoothed dots, read along a row from left to right.
typedef struct field {
    uint32_t row_keys[TAPS];
    uint32_t stride; // Lattice columns for each cell, in 65536ths.
    int32_t gain;    // Brings the standard deviation to 256.
    uint16_t dots;
    uint16_t columns, columns_read;
    int16_t expected;   // The mean of a column's sum.
    int16_t sums[TAPS]; // Of the columns last read, less `expected`.
    uint8_t row_weights[TAPS];
} field;

// Chris Wellons's lowbias32, as in base/random.h, which needs floats.
static uint32_t scramble(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

static uint16_t square_root(uint32_t value)
{
    uint16_t root = 0;
    for (uint16_t bit = 0x8000U; bit; bit >>= 1) {
        uint16_t trial = root | bit;
        root = (uint32_t)trial * trial <= value ? trial : root;
    }
    return root;
}

// The bell (1 - d²)³, for a place `phase` 256ths of the way from the third tap to the fourth.
static uint8_t weight_of_tap(uint8_t tap, uint8_t phase)
{
    int offset = (tap - 2) * 256 - phase;
    unsigned distance = (unsigned)(offset < 0 ? -offset : offset) * 85U >> 8;
    unsigned bell = 255U - (distance * distance >> 8);
    return (uint8_t)((bell * bell >> 8) * bell >> 8);
}

// A whole number of lattice points, so that the ends meet. With fewer than four, a dot would overlap itself.
static uint16_t lattice_points(uint16_t cells, uint16_t blur)
{
    blur = blur < 8 ? 8 : blur;
    uint32_t points = ((uint32_t)cells * 16 + blur / 2) / blur;
    return (uint16_t)(points < 4 ? 4 : points > 0xff00U ? 0xff00U : points);
}

// Each octave is half the size of the one before.
static void begin_field(field *f, const wick_heat_recipe *recipe, uint8_t octave, uint16_t width, uint16_t rows,
                        uint16_t y)
{
    uint16_t lines = lattice_points(rows, recipe->blur_y >> octave);
    uint32_t place = (uint32_t)y * lines, total = 0, key = scramble(recipe->seed) + octave;
    for (uint8_t tap = 0; tap < TAPS; tap++) {
        f->row_keys[tap] = scramble(key + ((place / rows + tap) % lines << 8));
        f->row_weights[tap] = weight_of_tap(tap, (uint8_t)(place % rows * 256 / rows));
        f->sums[tap] = 0;
        total += f->row_weights[tap];
    }
    f->dots = recipe->dots;
    f->expected = (int16_t)(total * f->dots >> 13);
    f->gain = (int32_t)(16900000 / (square_root(f->dots * (65536 - (uint32_t)f->dots)) | 256U));
    f->columns = lattice_points(width, recipe->blur_x >> octave);
    f->columns_read = 0;
    f->stride = (((uint32_t)f->columns << 16) + width / 2) / width;
}

static int16_t sum_column(const field *f, uint16_t column)
{
    int sum = 0;
    for (uint8_t tap = 0; tap < TAPS; tap++) {
        sum += ((uint16_t)scramble(f->row_keys[tap] + column) < f->dots) * f->row_weights[tap];
    }
    return (int16_t)(sum * 8 - f->expected);
}

// Has a mean of 0 and a standard deviation of 256. `x` never goes back.
static int32_t read_field(field *f, uint16_t x)
{
    uint32_t place = x * f->stride;
    for (; f->columns_read < (place >> 16) + TAPS; f->columns_read++) {
        for (uint8_t tap = 1; tap < TAPS; tap++) {
            f->sums[tap - 1] = f->sums[tap];
        }
        uint16_t column = f->columns_read;
        f->sums[TAPS - 1] = sum_column(f, column < f->columns ? column : column % f->columns);
    }
    int32_t sum = 0;
    for (uint8_t tap = 0; tap < TAPS; tap++) {
        sum += (int32_t)f->sums[tap] * weight_of_tap(tap, (uint8_t)(place >> 8));
    }
    return sum / 256 * f->gain / 4096;
}

// The magnitude, with a parabola in place of its corner.
static int32_t fold_over(int32_t value, int32_t bluntness)
{
    value = value < 0 ? -value : value;
    return value < bluntness ? (value * value / bluntness + bluntness) / 2 : value;
}

// Folding leaves thin lines that hardly cool, where a field crosses its mean. They burn on as tongues.
static int32_t cooling_level(field fields[2], const wick_heat_recipe *recipe, uint16_t x)
{
    int32_t coarse = read_field(&fields[0], x), fine = recipe->fold > 0 ? read_field(&fields[1], x) : 0;
    int32_t bluntness = recipe->bluntness, mean = 306 + bluntness * bluntness / 1300; // Of both of these.
    int32_t spots = mean + coarse * 3 / 4, tongues = fold_over(coarse, bluntness) + fold_over(fine, bluntness) / 2;
    return ((spots * 256 + (tongues - spots) * recipe->fold) / (256 / WICK_HEAT_MAP_MEAN) + mean / 2) / mean;
}

static uint8_t between(uint8_t from, uint8_t to, unsigned share)
{
    return (uint8_t)((uint16_t)(from * (256U - share) + to * share + 128U) >> 8);
}

typedef enum map_kind {
    COOLING,
    SWAY
} map_kind;

// Cells that are close for the smoothing's size are interpolated, so a large map takes little longer than a small one.
static void make_row(const wick_heat_recipe *recipe, map_kind kind, uint8_t *row, uint16_t width, uint16_t rows,
                     uint16_t y)
{
    field fields[2];
    for (uint8_t octave = 0; octave < 2; octave++) {
        begin_field(&fields[octave], recipe, octave, width, rows, y);
    }
    unsigned skip = recipe->blur_x / 96U + 1;
    for (unsigned x = 0, last = 0; last + 1 < width || x == 0; last = x, x += skip) {
        x = x < width ? x : width - 1U;
        int32_t level = kind == SWAY ? (read_field(fields, (uint16_t)x) * WICK_HEAT_SWAY_DEVIATION + 32768) / 256
                                     : cooling_level(fields, recipe, (uint16_t)x);
        row[x] = (uint8_t)(level < 0 ? 0 : level > 255 ? 255 : level);
        for (unsigned i = 1; last + i < x; i++) {
            row[last + i] = between(row[last], row[x], (unsigned)((uint32_t)i * 256 / (x - last)));
        }
    }
}

static void make_map(const wick_heat_recipe *recipe, map_kind kind, uint8_t *map, ptrdiff_t pitch, uint16_t width,
                     uint16_t rows)
{
    uint16_t skip = recipe->blur_y < 192 ? 1 : recipe->blur_y / 96;
    make_row(recipe, kind, map, width, rows, 0);
    for (uint16_t y = 0; y < rows;) {
        uint16_t span = rows - y < skip ? (uint16_t)(rows - y) : skip;
        const uint8_t *from = map + (ptrdiff_t)y * pitch;
        y = (uint16_t)(y + span);
        uint8_t *to = y < rows ? map + (ptrdiff_t)y * pitch : map;
        if (y < rows) {
            make_row(recipe, kind, to, width, rows, y);
        }
        for (uint16_t back = 1; back < span; back++) {
            uint8_t *row = map + (ptrdiff_t)(y - back) * pitch;
            unsigned share = (unsigned)((uint32_t)back * 256 / span);
            for (size_t x = 0; x < width; x++) {
                row[x] = between(to[x], from[x], share);
            }
        }
    }
}

void wick_heat_make_cooling_map(const wick_heat_recipe *recipe, uint8_t *map, ptrdiff_t pitch, uint16_t width,
                                uint16_t rows)
{
    make_map(recipe, COOLING, map, pitch, width, rows);
}

void wick_heat_make_sway_map(const wick_heat_recipe *recipe, uint8_t *map, ptrdiff_t pitch, uint16_t width,
                             uint16_t rows)
{
    make_map(recipe, SWAY, map, pitch, width, rows);
}

void wick_heat_make_cooling_row(const wick_heat_recipe *recipe, uint8_t *row, uint16_t width, uint16_t rows, uint16_t y)
{
    make_row(recipe, COOLING, row, width, rows, y);
}

void wick_heat_make_sway_row(const wick_heat_recipe *recipe, uint8_t *row, uint16_t width, uint16_t rows, uint16_t y)
{
    make_row(recipe, SWAY, row, width, rows, y);
}
