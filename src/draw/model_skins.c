#include "draw/model_skins.h"

#include "base/random.h"
#include "base/vec3.h"

// So many cells across and down a texture, with random values of their own.
typedef struct lattice {
    int columns, rows;
    uint32_t seed;
} lattice;

// `column` and `row` are less than one whole lattice outside it.
static uint32_t cell_key(lattice grid, int column, int row)
{
    column += column < 0 ? grid.columns : column >= grid.columns ? -grid.columns : 0;
    row += row < 0 ? grid.rows : row >= grid.rows ? -grid.rows : 0;
    return wick_scramble((uint32_t)column + ((uint32_t)row << 10) + (grid.seed << 20));
}

// Smooth noise from -1 to 1.
static float grain(lattice grid, float u, float v)
{
    float x = u * (float)grid.columns, y = v * (float)grid.rows;
    int column = (int)x, row = (int)y;
    float across = wick_smoothstep(0, 1, x - (float)column), levels[2];
    for (int i = 0; i < 2; i++) {
        levels[i] = wick_mix(wick_fraction(cell_key(grid, column, row + i)),
                             wick_fraction(cell_key(grid, column + 1, row + i)), across);
    }
    return 2 * wick_mix(levels[0], levels[1], wick_smoothstep(0, 1, y - (float)row)) - 1;
}

// A surface that has cracked into plates, one for each cell.
typedef struct plate {
    float inset; // About twice the distance to the nearest crack, in cells.
    float shade; // The plate's own number, from 0 to 1.
} plate;

static plate plate_at(lattice grid, float u, float v)
{
    float x = u * (float)grid.columns, y = v * (float)grid.rows, nearest = 9, second = 9;
    int column = (int)wick_vf_floor(x), row = (int)wick_vf_floor(y);
    uint32_t owner = 0;
    for (int j = row - 1; j <= row + 1; j++) {
        for (int i = column - 1; i <= column + 1; i++) {
            uint32_t key = cell_key(grid, i, j);
            float dx = (float)i + 0.1f + 0.8f * wick_fraction(key) - x;
            float dy = (float)j + 0.1f + 0.8f * wick_fraction(key << 12) - y, square = dx * dx + dy * dy;
            second = WICK_MIN(second, WICK_MAX(square, nearest));
            owner = square < nearest ? key : owner;
            nearest = WICK_MIN(nearest, square);
        }
    }
    return (plate){sqrtf(second) - sqrtf(nearest), wick_fraction(wick_scramble(owner))};
}

static wick_vec3 blend(wick_vec3 from, wick_vec3 to, float share)
{
    return wick_vec3_step(from, wick_vec3_subtract(to, from), share);
}

static wick_vec3 bark(float u, float v)
{
    plate ridge = plate_at((lattice){19, 6, 1}, u + 0.012f * grain((lattice){9, 30, 2}, u, v), v);
    float light = (0.45f + 0.55f * wick_smoothstep(0, 0.4f, ridge.inset)) * (0.8f + 0.3f * ridge.shade);
    light *= 1 + 0.32f * grain((lattice){60, 70, 3}, u, v);
    return wick_vec3_scale((wick_vec3){0.46f, 0.37f, 0.3f}, light);
}

// `reach` is 0 at the heart of the wood, and 1 at the rim.
static wick_vec3 cut_face(float u, float v, float reach)
{
    float rings = wick_sin(5.5f * reach + 0.3f * grain((lattice){5, 12, 4}, u, v));
    float split = wick_smoothstep(0.7f, 0.9f, grain((lattice){40, 3, 5}, u, v));
    float light = (0.78f + 0.2f * reach + 0.09f * rings) * (1 - 0.6f * split);
    return blend(wick_vec3_scale((wick_vec3){0.74f, 0.6f, 0.42f}, light), (wick_vec3){0.22f, 0.17f, 0.13f},
                 wick_smoothstep(0.8f, 0.92f, reach));
}

wick_vec3 wick_skin_log(float u, float v)
{
    float reach = WICK_MIN(v, 1 - v) / WICK_CUT_SHARE;
    return reach < 1 ? cut_face(u, v, reach) : bark(u, v);
}

// Black blocks with ash on some. Where `heat` is high, they glow from their cracks inward.
static wick_vec3 charcoal(plate block, float speckle, float heat)
{
    float ash = wick_smoothstep(0.55f, 1.1f, block.shade + 0.3f * speckle) * wick_smoothstep(0.05f, 0.4f, block.inset);
    float gray = 0.07f + 0.025f * speckle + 0.13f * ash;
    float glow = heat * (1 - wick_smoothstep(0, 0.06f + 0.36f * heat * heat, block.inset + 0.05f * speckle));
    return blend((wick_vec3){gray, gray, gray}, (wick_vec3){1, 0.16f + 0.3f * glow, 0.06f}, glow);
}

wick_vec3 wick_skin_firewood(float u, float v)
{
    float burn = v + 0.1f * grain((lattice){6, 6, 6}, u, v), charred = wick_smoothstep(0.2f, 0.42f, burn);
    float heat = wick_smoothstep(0.25f, 0.55f, burn) * wick_smoothstep(-1.1f, 0.6f, grain((lattice){5, 9, 7}, u, v));
    wick_vec3 coal = charcoal(plate_at((lattice){13, 24, 8}, u, v), grain((lattice){50, 90, 9}, u, v), heat);
    return charred < 1 ? blend(wick_vec3_scale(wick_skin_log(u, v), 0.62f), coal, charred) : coal;
}

wick_vec3 wick_skin_embers(float u, float v)
{
    float heat = wick_smoothstep(-0.8f, 0.7f, grain((lattice){5, 5, 10}, u, v));
    float speckle = grain((lattice){40, 40, 12}, u, v);
    return charcoal(plate_at((lattice){13, 13, 11}, u + 0.012f * speckle, v), speckle, heat);
}

wick_vec3 wick_skin_stone(float u, float v)
{
    float patch = grain((lattice){7, 4, 13}, u, v);
    float light =
        1 + 0.12f * patch + 0.12f * grain((lattice){22, 12, 14}, u, v) + 0.16f * grain((lattice){70, 36, 15}, u, v);
    return wick_vec3_scale(blend((wick_vec3){0.5f, 0.48f, 0.46f}, (wick_vec3){0.46f, 0.49f, 0.52f}, patch), light);
}

wick_vec3 wick_skin_earth(float u, float v)
{
    float fine = grain((lattice){64, 64, 16}, u, v), coarse = grain((lattice){22, 22, 17}, u, v);
    float grit = wick_smoothstep(0.9f, 1.4f, fine + coarse);
    float light = 0.6f + 0.08f * grain((lattice){6, 6, 18}, u, v) + 0.11f * coarse + 0.15f * fine + 0.1f * grit;
    return (wick_vec3){light, light, light};
}
