/// The heat-grid fire and its LED output, for small machines. This header stands alone. Its functions use no heap, no
/// floats and nothing of the C library but memcpy and memset, and give the same bytes whether int has 16 bits or more.
/// To keep the code small, they do not check for a NULL fire, definition, source, surface or wick_leds.
#ifndef WICK_HEAT_H
#define WICK_HEAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// As in <wick/base.h>.
#if defined(_WIN32) && defined(WICK_BUILDING_DLL)
#define WICK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WICK_API __attribute__((visibility("default")))
#else
#define WICK_API
#endif

/// The most cells or LEDs along one side.
#define WICK_HEAT_MAX_SIDE 8192

/// A call that fails changes nothing.
typedef enum wick_heat_status {
    WICK_HEAT_OK,
    WICK_HEAT_EMPTY,
    WICK_HEAT_TOO_LARGE,
    WICK_HEAT_SMALL_BUFFER,
    WICK_HEAT_SMALL_PITCH,
    WICK_HEAT_BAD_FORMAT,
    WICK_HEAT_BAD_ORDER,
    WICK_HEAT_BAD_GAMMA,
    WICK_HEAT_BAD_PALETTE,
} wick_heat_status;

/// One line that names the cause.
WICK_API const char *wick_heat_message(wick_heat_status status);

/// The layout of one pixel in memory.
typedef enum wick_heat_format {
    WICK_HEAT_RGBA,
    WICK_HEAT_BGRA,
    WICK_HEAT_RGB,
    WICK_HEAT_RGB565,  ///< Two bytes in the machine's own order, with red in the top bits.
    WICK_HEAT_INDICES, ///< One byte: the heat itself, for a palette of the caller's.
} wick_heat_format;

/// The caller's pixels, top row first. They need no alignment.
typedef struct wick_heat_surface {
    void *pixels;
    int width, height;
    ptrdiff_t pitch; ///< Bytes from one row to the next. 0 means no gap, and a negative one stores rows upwards.
    wick_heat_format format;
} wick_heat_surface;

/// A corner of a matrix, seen from the front.
typedef enum wick_led_corner {
    WICK_LED_TOP_LEFT,
    WICK_LED_TOP_RIGHT,
    WICK_LED_BOTTOM_LEFT,
    WICK_LED_BOTTOM_RIGHT,
} wick_led_corner;

/// How the LEDs are wired and driven. Start from wick_default_led_def.
typedef struct wick_led_def {
    int width, height;     ///< An upright strip is 1 wide.
    wick_led_corner first; ///< Where the first LED is, seen from the front. Default: top left.
    bool columns;          ///< The wire runs along columns rather than rows. Default false.
    bool serpentine;       ///< Every other row or column runs backwards. Default false.
    const char *order;     ///< The order of each LED's three bytes, such as "GRB", in either case. Default "RGB".
    int gamma;             ///< In hundredths, from 10 to 500. 100 changes nothing. Default 220.
    /// What full light is scaled to, so no byte exceeds it. Default 64: at 255, a white LED draws about 60 mA.
    uint8_t brightness;
} wick_led_def;

/// A matrix or strip. Its fields are private.
typedef struct wick_leds {
    int width, height;
    bool from_right, from_bottom, columns, serpentine;
    uint8_t channels[3];
    uint8_t levels[256];
} wick_leds;

/// The defaults that wick_led_def states, for this many LEDs across and down.
WICK_API wick_led_def wick_default_led_def(int width, int height);

/// Fails if the size, the order or the gamma is wrong. Nothing of `def` is needed afterwards.
WICK_API wick_heat_status wick_leds_init(wick_leds *leds, const wick_led_def *def);

/// Turns a frame with a pixel for each LED into three bytes for each, in the order of the wire. `format` is
/// WICK_HEAT_RGB, WICK_HEAT_RGBA or WICK_HEAT_BGRA; alpha is ignored. `pitch` is as in wick_heat_surface.
/// `bytes` has room for `size` bytes, and must not overlap `pixels`.
WICK_API wick_heat_status wick_leds_convert(const wick_leds *leds, const void *pixels, ptrdiff_t pitch,
                                            wick_heat_format format, uint8_t *bytes, size_t size);

/// The most cells in a fire.
#define WICK_FIRE_MAX_CELLS (1UL << 24)

/// The memory that a fire needs, as a constant expression.
#define WICK_FIRE_BYTES(width, height) (2 * WICK_FIRE_EXTRA_BYTES(width, height) + 3 * ((unsigned long)(width) + 2))

/// Add this once for `smooth`, and once for `warp`.
#define WICK_FIRE_EXTRA_BYTES(width, height) ((unsigned long)(width) * (unsigned long)(height))

/// What is fixed while a fire burns.
typedef struct wick_fire_def {
    int width, height;
    uint32_t seed;
    uint8_t rise; ///< Rows a step. The default follows the height.
    uint8_t warp; ///< The standard deviation of random sway, in 256ths of a cell for each row risen. Default 0.
    bool smooth;  ///< Drawing blends between steps, a step behind. Default false.

    /// The generated cooling map is scattered dots, smoothed. The defaults follow the height.
    uint16_t blur_x, blur_y; ///< The standard deviation of the smoothing, in 16ths of a cell.
    uint16_t dots;           ///< The chance of a dot in each patch of that size, in 65536ths. Up to 32768.
    uint16_t fold;           ///< From 0, for round spots, to 256, for thin tongues.
} wick_fire_def;

/// A rectangle of cells that catch fire. It may reach outside the grid.
typedef struct wick_fire_source {
    int x, y, width, height; ///< From the top left.
    const uint8_t *mask;     ///< A byte for each cell, row by row, which scales `heat`. NULL lights them all.
    bool packed;             ///< `mask` has a bit for each cell instead, highest first, and rows of whole bytes.
    uint8_t heat;
    uint16_t chance; ///< For each cell, in 256ths.
} wick_fire_source;

/// The bits of `edges`.
enum {
    WICK_FIRE_BOTTOM = 1,
    WICK_FIRE_TOP = 2,
    WICK_FIRE_LEFT = 4,
    WICK_FIRE_RIGHT = 8,
};

/// The stock palettes, as in a heat layer.
typedef enum wick_fire_palette {
    WICK_FIRE_PALETTE_FIRE,
    WICK_FIRE_PALETTE_GAS,
    WICK_FIRE_PALETTE_TOXIC,
    WICK_FIRE_PALETTE_VIOLET,
    WICK_FIRE_PALETTE_CRIMSON,
    WICK_FIRE_PALETTE_WHITE,
} wick_fire_palette;

/// As `cooling`: a map of smoothed dots, which rises with the flames.
#define WICK_FIRE_GENERATED (-1)

/// What may change at any time. What the pointers lead to stays the caller's, and may change too.
typedef struct wick_fire_settings {
    uint16_t step_rate;    ///< Steps a second, for wick_fire_advance. The default follows the height.
    uint16_t flame_height; ///< With the generated map: about how far flames reach, in 256ths of the grid's height.
    int16_t cooling;       ///< What each cell loses in a step, up to 255. Default WICK_FIRE_GENERATED.
    int16_t wind;          ///< 256ths of a cell to the right for each row risen, up to 8 cells a step. Default 0.
    bool wrap;             ///< The sides join. Default false.

    uint8_t edges;        ///< Which edges burn, such as WICK_FIRE_LEFT | WICK_FIRE_RIGHT. Default WICK_FIRE_BOTTOM.
    uint8_t edge_heat;    ///< Default 255.
    uint16_t edge_chance; ///< For each cell in each step, in 256ths. Default 51, or 128 if under 4 wide.
    const wick_fire_source *sources; ///< Lit in every step.
    int source_count;

    wick_fire_palette palette;
    const uint8_t *colors; ///< 256 times red, green and blue, from cold to hot, to use instead. Default NULL.
} wick_fire_settings;

/// Private: the rows of a map that are in use.
typedef struct wick_fire_map {
    uint8_t *rows;
    int top;       // Which of `rows` belongs to the top of the grid.
    uint16_t next; // The map's row that scrolls in next.
} wick_fire_map;

/// Only `settings` is public. One thread uses a fire at a time, but drawing does not change it.
typedef struct wick_fire {
    wick_fire_settings settings;
    wick_fire_def def;
    uint8_t *cells, *previous, *spare_rows;
    wick_fire_map cooling_map, sway_map;
    uint32_t random;
    uint16_t owed;  // Thousandths of a step.
    uint16_t share; // How much of the last step is shown, in 256ths.
    uint8_t sway_thirds;
} wick_fire;

/// The defaults that wick_fire_def states, for a grid of this many cells across and down.
WICK_API wick_fire_def wick_default_fire_def(int width, int height);

/// Starts a cold fire with the default settings. `memory` needs no alignment, and must last as long as the fire. Fails
/// if the grid is empty or too large, or `size` is less than WICK_FIRE_BYTES and its extras.
WICK_API wick_heat_status wick_fire_init(wick_fire *fire, const wick_fire_def *def, void *memory, size_t size);

/// Lights the sources, then averages, cools and lifts every cell.
WICK_API void wick_fire_step(wick_fire *fire);

/// Takes the steps that fall due in that time, and returns how many. More than 250 milliseconds count as 250, so a
/// machine that cannot keep up burns more slowly.
WICK_API int wick_fire_advance(wick_fire *fire, uint32_t milliseconds);

/// Lights a source once, now.
WICK_API void wick_fire_paint(wick_fire *fire, const wick_fire_source *source);

/// The heat after the last step: `width` times `height` bytes, top row first. The caller may write to them.
WICK_API uint8_t *wick_fire_cells(wick_fire *fire);

/// Fills the surface, with an alpha of 255. A smaller surface gets averages of the heat, and a larger one blocks.
WICK_API wick_heat_status wick_fire_draw(const wick_fire *fire, const wick_heat_surface *surface);

/// The same as drawing a frame and calling wick_leds_convert, without the memory for the frame.
WICK_API wick_heat_status wick_fire_draw_leds(const wick_fire *fire, const wick_leds *leds, uint8_t *bytes,
                                              size_t size);

#ifdef __cplusplus
}
#endif

#endif
