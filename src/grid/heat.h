// The heat layer's state, and the functions that its files share.
#ifndef WICK_GRID_HEAT_H
#define WICK_GRID_HEAT_H

#include "grid/grid.h"
#include "heat/rows.h"

// Chance is read from a table of this many random bytes, at a random place for each row and step.
#define WICK_LUCK_COUNT 4096

// Three rows with their sources lit, and two to sway between.
#define WICK_BAND_ROWS 5

// The rows that one job works out.
typedef struct wick_heat_band {
    int first, end; // In this step.
    uint8_t *rows[WICK_BAND_ROWS];
} wick_heat_band;

// A draw list may borrow the cells rather than copy them. At most one sheet is on loan, so there is always a spare.
typedef enum wick_sheet {
    WICK_SHEET_CELLS,
    WICK_SHEET_PREVIOUS,
    WICK_SHEET_SPARE,
    WICK_SHEET_COUNT,
} wick_sheet;

// All that depends on the grid's size. A row has room for a vector to run on, and a cell on each side.
typedef struct wick_heat_room {
    void *memory;
    int width, height;
    ptrdiff_t pitch;
    bool wrap;                              // How the rows are closed.
    uint8_t *cells, *previous;              // After the last step, and before it.
    wick_stencil *sheets[WICK_SHEET_COUNT]; // What holds those.
    int cold_rows[WICK_SHEET_COUNT];        // At least this many rows at the top of each are all 0.
    uint8_t *luck;                          // Each value equally often. It goes on repeating for a row more.
    uint8_t *solid;                         // A row of 255, followed by zeros.
    const uint8_t *zeros;                   // A row of them.
    uint8_t *losses;                        // See wick_heat_window.
    wick_heat_band *bands;
    int band_count;
} wick_heat_room;

// What is the same for every row of one step.
typedef struct wick_heat_step {
    uint64_t key;
    int first_fed; // No source lights a row above this one.
    int rise;
    float slant;     // Cells to the right for each row up. The cooling map leans by this, to go where the heat goes.
    int shift;       // Whole cells of wind, to the right.
    int sway_passes; // Each moves heat by less than a cell.
    wick_heat_sway sway;
} wick_heat_step;

// A map, and what it was made from.
typedef struct wick_heat_map_slot {
    wick_stencil *stencil;
    uint64_t identity;
} wick_heat_map_slot;

// The rows of the cooling map that lie under the grid, already scaled. They scroll, so a step adds only a few.
typedef struct wick_heat_window {
    uint64_t identity; // Of the map.
    wick_heat_cooling cooling;
    int rows;            // The grid's height, or 1 if all rows are alike.
    uint64_t first, end; // Which rows it holds. Row n is in row n of `losses`, modulo `rows`.
} wick_heat_window;

typedef struct wick_heat_layer {
    wick_layer base;
    wick_heat_room room;
    wick_heat_map_slot cooling_map, sway_map; // As wide as the grid. Copies of the world share them.
    uint8_t *painted;                         // Lasting sources, laid out like the cells. NULL until the first.
    wick_stamps stamps;
    wick_pace pace;
    uint64_t scroll, sway_scroll; // In rows, and in thirds of a row.
    wick_heat_window window;
    wick_heat_step step;
} wick_heat_layer;

// How many of the 256 values of luck light a cell, and where in the table to read them.
typedef struct wick_heat_odds {
    int winners;
    const uint8_t *luck;
} wick_heat_odds;

// The fraction of a value that a chance comes to is itself left to chance, so the odds are exact on average.
WICK_INLINE wick_heat_odds wick_heat_odds_for(const wick_heat_room *room, float chance, uint64_t random)
{
    uint32_t winners = ((uint32_t)(chance * 0x1p24f) + (uint32_t)(random >> 48)) >> 16;
    return (wick_heat_odds){(int)winners, room->luck + random % WICK_LUCK_COUNT};
}

// The gain that takes 255 to `heat`.
WICK_INLINE uint16_t wick_heat_gain(int heat)
{
    return (uint16_t)((heat * 256 + 127) / 255);
}

// Both fail, changing nothing, if memory runs out. A new room is cold.
bool wick_heat_fit_room(wick_heat_layer *layer, int width, int height);
bool wick_heat_fit_maps(wick_heat_layer *layer);

void wick_heat_swap_sheets(wick_heat_room *room, wick_sheet first, wick_sheet second);

// Comes before any write to a sheet. Its content is lost unless `keep` is set.
void wick_heat_reclaim(wick_heat_room *room, wick_sheet sheet, bool keep);

// Makes `painted` exist.
bool wick_heat_allow_painting(wick_heat_layer *layer);
void wick_heat_release(wick_heat_layer *layer);

typedef struct wick_heat_kernels {
    // Takes a band of a layer through `step`, from `cells` into `previous`. It is a wick_job_function.
    void (*step)(void *owner, void *part);

    // Turns a row of the cooling map into what its cells lose.
    void (*scale)(uint8_t *to, const uint8_t *map, wick_heat_cooling cooling, int width);

    // Lights `count` cells from `cells` on.
    void (*light)(const wick_heat_room *room, uint8_t *cells, int count, int heat, wick_heat_odds odds);

    // Writes the grid as it was `share` / 256 of the way through the last step.
    void (*blend)(const wick_heat_room *room, uint8_t share, uint8_t *to, ptrdiff_t pitch);
} wick_heat_kernels;

WICK_DECLARE_KERNELS(wick_heat_kernels)

#endif
