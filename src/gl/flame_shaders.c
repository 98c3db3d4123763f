// The passes of docs/flames.md in GLSL. Atlases have their rows from the top, as the CPU renderer's sheets do.
#include "gl/flame_shaders.h"

#include "gl/flame_plan.h"

_Static_assert(sizeof(wick_gl_flame_record) == 9 * sizeof(float[4]) &&
                   sizeof(wick_gl_sheet_record) == 2 * sizeof(float[4]) &&
                   sizeof(wick_flame_sprite) == 3 * sizeof(float[4]) && WICK_PALETTE_SIZE == 256,
               "the shaders count on these");

#define QUOTE(...) #__VA_ARGS__
#define SHARE(type, name, value) "const " #type " " #name " = " #type "(" QUOTE(value) ");\n"

// clang-format off
static const char numbers[] =
    SHARE(float, LONGEST_WARP, WICK_FLAME_LONGEST_WARP)
    SHARE(float, LEAST_SQUARED_RADIUS, WICK_FLAME_LEAST_SQUARED_RADIUS)
    SHARE(float, HEAT_CEILING, WICK_FLAME_HEAT_CEILING)
    SHARE(float, TYPICAL_NOISE, WICK_FLAME_TYPICAL_NOISE)
    SHARE(vec3, OCTAVES_ACROSS, WICK_FLAME_OCTAVES_ACROSS)
    SHARE(vec3, OCTAVES_ALONG, WICK_FLAME_OCTAVES_ALONG)
    SHARE(vec3, OCTAVES_STRENGTH, WICK_FLAME_OCTAVES_STRENGTH);

// (1 + x / 64)^64, which the CPU renderer takes for e^x.
#define ROUGH_EXP \
    "float flame_exp(float x) {\n" \
    "    x = max(1.0 + x / 64.0, 0.5);\n" \
    "    x *= x; x *= x; x *= x; x *= x; x *= x;\n" \
    "    return x * x;\n" \
    "}\n"

// Reading the table of flame_plan.h, in a vertex shader.
static const char table[] =
    "uniform usampler2D table;\n"
    "#define TO_ATLAS params[0].xy\n"
    "#define SHEETS_AT int(params[0].z)\n"
    "#define SHEET_COUNT int(params[0].w)\n"
    "vec4 entry(int texel) { return uintBitsToFloat(table_at(table, texel)); }\n"
    "vec4 of_flame(int flame, int part) { return entry(flame * 9 + part); }\n"
    "vec4 place_of(int sheet) { return entry(SHEETS_AT + sheet * 2); }\n"
    "int flame_of(int sheet) { return int(entry(SHEETS_AT + sheet * 2 + 1).z); }\n"
    "uint seed_of(int flame) { return uint(of_flame(flame, 4).w) | uint(of_flame(flame, 5).w) << 16; }\n"
    "vec4 in_atlas(vec2 texel) { return vec4(texel * TO_ATLAS * 2.0 - 1.0, 0.0, 1.0); }\n";

// Unlike smoothstep, this may run backward.
static const char ramp[] =
    "float ramp(float from, float to, float x) {\n"
    "    float t = clamp((x - from) / (to - from), 0.0, 1.0);\n"
    "    return t * t * (3.0 - 2.0 * t);\n"
    "}\n";

// The same as base/noise.h.
static const char noise[] =
    "flat in vec4 motion;\n" // Frequency, speed, phase and period.
    "flat in uint seed;\n"
    "vec4 slopes(uvec4 corners, vec4 x, float y, vec4 z) {\n"
    "    uvec4 hash = (corners ^ corners >> 15) * 0x2c1b3c6du;\n"
    "    hash = (hash ^ hash >> 13) * 0x297a2d39u;\n"
    "    return vec4(ivec4(hash)) * x + vec4(ivec4(hash << 8)) * y + vec4(ivec4(hash << 16)) * z;\n"
    "}\n"
    "float gas_noise(vec3 gas, float across, float along, uint stream) {\n"
    "    const uvec3 steps = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);\n"
    "    vec3 at = vec3(gas.x * across + 0.27, (motion.z - gas.y * motion.y) * along, gas.z * across + 0.27);\n"
    "    at = clamp(at, -1e6, 1e6);\n"
    "    vec3 cell = floor(at), t = at - cell, fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);\n"
    "    float period = motion.w * along;\n"
    "    cell.y -= floor((cell.y + 0.5) / period) * period;\n"
    "    float next_y = cell.y + 1.0 < period ? cell.y + 1.0 : 0.0;\n"
    "    uvec3 first = uvec3(ivec3(cell)) * steps;\n"
    "    uvec4 columns = first.x + first.z + seed + stream * 0x9e3779b9u + uvec4(0u, steps.x, steps.z,\n"
    "        steps.x + steps.z);\n"
    "    vec4 x = t.x - vec4(0, 1, 0, 1), z = t.z - vec4(0, 0, 1, 1);\n"
    "    vec4 four = mix(slopes(columns + first.y, x, t.y, z), slopes(columns + uint(next_y) * steps.y,\n"
    "        x, t.y - 1.0, z), fade.y);\n"
    "    vec2 two = mix(four.xz, four.yw, fade.x);\n"
    "    return mix(two.x, two.y, fade.z) * (5.23 / 2147483648.0);\n"
    "}\n"
    "float unrest(float age, float onset) { return 0.3 + 0.7 * ramp(0.0, max(onset, 1e-6), age); }\n";

// Two rectangles for each sprite, one in each of the sheets that share it.
static const char sum_vertex[] =
    "out vec2 within;\n"
    "flat out vec4 values, level;\n"
    "flat out float beyond;\n"
    "void main() {\n"
    "    gl_Position = vec4(2.0, 2.0, 0.0, 1.0);\n"
    "    within = vec2(0.0);\n"
    "    beyond = 0.0;\n"
    "    values = level = vec4(0.0);\n"
    "    int sprite = QUAD_INDEX >> 1, texel = int(params[1].x) + 3 * sprite;\n"
    "    if (sprite >= int(params[1].y)) return;\n"
    "    vec4 center_across = entry(texel), along_heat_distance = entry(texel + 1), gas_flame = entry(texel + 2);\n"
    "    if (along_heat_distance.z <= 0.0) return;\n"
    "    int flame = int(gas_flame.w);\n"
    "    vec4 grid = of_flame(flame, 0), counts = of_flame(flame, 1);\n"
    "    float depth = clamp(dot(of_flame(flame, 2), vec4(gas_flame.xyz, 1.0)), 0.0, counts.z - 1.0);\n"
    "    float number = floor(depth) + float(QUAD_INDEX & 1), share = ramp(1.0, 0.0, abs(depth - number));\n"
    "    int sheet = int(counts.w + number);\n"
    "    if (share <= 0.0) return;\n"
    "    vec2 center = (center_across.xy - grid.xy) * grid.z;\n"
    "    vec2 across = center_across.zw * grid.z, along = along_heat_distance.xy * grid.z;\n"
    "    vec2 squared = vec2(dot(across, across), dot(along, along)), radii = sqrt(squared + LEAST_SQUARED_RADIUS);\n"
    "    vec2 kept = sqrt(squared) / radii;\n"
    "    if (min(kept.x, kept.y) <= 0.0) return;\n"
    "    across /= kept.x;\n"
    "    along /= kept.y;\n"
    "    float area = across.x * along.y - across.y * along.x;\n"
    "    if (!(abs(area) > 1e-3)) return;\n"
    "    vec2 reach = params[2].x > 0.0 ? abs(across) + abs(along) : sqrt(across * across + along * along);\n"
    "    vec2 cell = floor(clamp(center + reach * (2.0 * QUAD_CORNER - 1.0) + 1.0, vec2(0.0), counts.xy));\n"
    "    gl_Position = in_atlas(place_of(sheet).xy + cell);\n"
    "    vec2 offset = cell - 0.5 - center;\n"
    "    within = vec2(offset.x * along.y - offset.y * along.x, offset.y * across.x - offset.x * across.y) / area;\n"
    // Small numbers suit half floats: places count noise cells, ages are from the mean, and distances count sprites.
    "    vec3 gas = gas_flame.xyz * vec2(of_flame(flame, 3).x, 1.0).xyx - vec3(0.0, of_flame(flame, 8).z, 0.0);\n"
    "    values = vec4(along_heat_distance.z * share * kept.x * kept.y, gas);\n"
    "    vec4 reference = of_flame(flame, 8);\n"
    "    beyond = (along_heat_distance.w - reference.x) / reference.y;\n"
    // A mipmap's corner and size, as sheets.h lays them out.
    "    level = vec4(1.0, 1.0, params[2].xy);\n"
    "    while (level.z + level.w > 2.0 && any(greaterThan(level.zw, 3.0 * radii))) {\n"
    "        level.xy = level.x < 2.0 ? vec2(level.z + 2.0, 1.0) : level.xy + vec2(0.0, level.w + 1.0);\n"
    "        level.zw = ceil(0.5 * level.zw);\n"
    "    }\n"
    "}\n";

static const char sum_fragment[] =
    "uniform sampler2D shape;\n"
    "in vec2 within;\n"
    "flat in vec4 values, level;\n"
    "flat in float beyond;\n"
    "layout(location = 0) out vec4 sums;\n"
    "layout(location = 1) out vec4 depths;\n"
    "void main() {\n"
    "#ifdef IMAGE\n"
    "    vec2 at = (0.5 + vec2(0.5, -0.5) * within) * level.zw;\n"
    "    int channels = int(params[2].z);\n"
    "    if (channels > 0) at = (level.xy + clamp(at, vec2(0.5), level.zw - 0.5)) / vec2(textureSize(shape, 0));\n"
    "    vec4 texel = texture(shape, at);\n"
    "    float alpha = channels == 1 ? texel.r : channels == 2 ? texel.g : texel.a;\n"
    "    alpha = max(abs(within.x), abs(within.y)) < 1.0 ? alpha : 0.0;\n"
    "#else\n"
    "    float alpha = max(1.0 - dot(within, within), 0.0);\n"
    "    alpha *= alpha;\n"
    "#endif\n"
    "    float heat = min(values.x * alpha, params[1].z);\n"
    "    sums = heat * vec4(1.0, values.yzw);\n"
    "    depths = vec4(heat * beyond);\n"
    "}\n";

static const char gas_vertex[] =
    "flat out vec4 motion, limits;\n"
    "flat out vec3 warp_x, warp_y;\n"
    "flat out uint seed;\n"
    "void main() {\n"
    "    int sheet = min(QUAD_INDEX, SHEET_COUNT - 1), flame = flame_of(sheet);\n"
    "    vec2 corner = QUAD_INDEX < SHEET_COUNT ? QUAD_CORNER : vec2(0.0);\n"
    "    gl_Position = in_atlas(place_of(sheet).xy + corner * of_flame(flame, 1).xy);\n"
    "    motion = of_flame(flame, 3);\n"
    "    warp_x = of_flame(flame, 4).xyz;\n"
    "    warp_y = of_flame(flame, 5).xyz;\n"
    "    limits = vec4(of_flame(flame, 6).xy, of_flame(flame, 8).z, 0.0);\n"
    "    seed = seed_of(flame);\n"
    "}\n";

// From sums to cells, and to each one's offset, distance and whether any heat is near.
static const char gas_fragment[] =
    "uniform sampler2D sums, depths;\n"
    "flat in vec4 limits;\n" // The onset, the coldest heat and the mean age.
    "flat in vec3 warp_x, warp_y;\n"
    "layout(location = 0) out vec4 cell;\n"
    "layout(location = 1) out vec4 warp;\n"
    "vec4 blur_row(sampler2D from, ivec2 at) {\n"
    "    return 3.0 * texelFetch(from, at, 0) + 2.0 * (texelFetch(from, at - ivec2(1, 0), 0) +\n"
    "        texelFetch(from, at + ivec2(1, 0), 0))\n"
    "        + texelFetch(from, at - ivec2(2, 0), 0) + texelFetch(from, at + ivec2(2, 0), 0);\n"
    "}\n"
    "vec4 blur(sampler2D from, ivec2 at) {\n"
    "    return (3.0 * blur_row(from, at) + 2.0 * (blur_row(from, at - ivec2(0, 1)) + blur_row(from, at\n"
    "        + ivec2(0, 1)))\n"
    "        + blur_row(from, at - ivec2(0, 2)) + blur_row(from, at + ivec2(0, 2))) / 81.0;\n"
    "}\n"
    "void main() {\n"
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"
    "    vec4 blurred = blur(sums, at);\n"
    "    float weight = blurred.x, inverse = 1.0 / (weight + 0.001), faint = 0.1 * limits.y;\n"
    "    vec3 gas = (blurred.yzw + vec3(0.0, limits.z * weight, 0.0)) * inverse;\n"
    "    cell = vec4(texelFetch(sums, at, 0).x, gas);\n"
    "    warp = vec4(0.0, 0.0, 0.0, weight > 0.0);\n"
    "#ifdef DISTANCES\n"
    "    warp.z = blur(depths, at).x * inverse;\n"
    "#endif\n"
    "    if (weight > faint) {\n"
    "        vec3 push = vec3(gas_noise(gas, 1.0, 4.0, 0u), gas_noise(gas, 1.0, 4.0, 1u), gas_noise(gas,\n"
    "        1.0, 4.0, 2u));\n"
    "        warp.xy = clamp(vec2(dot(push, warp_x), dot(push, warp_y)), -LONGEST_WARP, LONGEST_WARP)\n"
    "            * (ramp(faint, 10.0 * faint, weight) * unrest(gas.y, limits.x));\n"
    "    }\n"
    "}\n";

static const char node_vertex[] =
    "out vec2 place;\n" // In cells.
    "flat out vec4 motion, limits, grid;\n"
    "flat out uint seed;\n"
    "void main() {\n"
    "    int sheet = min(QUAD_INDEX, SHEET_COUNT - 1), flame = flame_of(sheet);\n"
    "    vec2 corner = QUAD_INDEX < SHEET_COUNT ? QUAD_CORNER : vec2(0.0);\n"
    "    vec4 origin = of_flame(flame, 0), nodes = of_flame(flame, 7), atlas = place_of(sheet);\n"
    "    vec2 node = corner * nodes.zw;\n"
    "    gl_Position = in_atlas(atlas.zw + node);\n"
    "    place = (nodes.xy + 0.5 + (node - 0.5) * origin.w - origin.xy) * origin.z;\n"
    "    motion = of_flame(flame, 3);\n"
    "    limits = of_flame(flame, 6);\n"
    "    grid = vec4(atlas.xy, of_flame(flame, 1).xy);\n"
    "    seed = seed_of(flame);\n"
    "}\n";

static const char node_fragment[] =
    "uniform sampler2D cells, warps;\n"
    "in vec2 place;\n"
    "flat in vec4 limits;\n" // The onset, the coldest heat, the finest detail and the ridges.
    "flat in vec4 grid;\n" // Where the sheet is in the atlas, and its size.
    "layout(location = 0) out vec4 node;\n"
    "layout(location = 1) out vec4 kindling;\n"
    "mat3x4 three_cells(ivec2 at) {\n"
    "    return mat3x4(texelFetch(cells, at, 0), texelFetch(cells, at + ivec2(1, 0), 0),\n"
    "        texelFetch(cells, at + ivec2(2, 0), 0));\n"
    "}\n"
    "vec3 spline(float t) { return vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t - t * t, 0.5 * t * t); }\n"
    "vec3 spline_slope(float t) { return vec3(t - 1.0, 1.0 - 2.0 * t, t); }\n"
    "void main() {\n"
    "    vec2 at = clamp(place, vec2(0.0), grid.zw - 2.0);\n"
    "    vec4 warp = textureLod(warps, (grid.xy + at + 0.5) / vec2(textureSize(warps, 0)), 0.0);\n"
    "    node = vec4(0.0);\n"
    "    kindling = vec4(limits.x <= 0.0);\n"
    "    if (warp.w <= 0.0) return;\n"
    "    at = clamp(at + warp.xy - 0.5, vec2(0.0), grid.zw - 3.0);\n"
    "    vec2 t = fract(at);\n"
    "    ivec2 first = ivec2(grid.xy) + ivec2(at);\n"
    "    mat3x4 upper = three_cells(first), middle = three_cells(first + ivec2(0, 1)), lower =\n"
    "        three_cells(first + ivec2(0, 2));\n"
    "    vec3 shares = spline(t.x), rises = spline_slope(t.x);\n"
    "    mat3x4 rows = mat3x4(upper * shares, middle * shares, lower * shares);\n"
    "    vec4 gas = rows * spline(t.y), by_y = rows * spline_slope(t.y);\n"
    "    vec4 by_x = mat3x4(upper * rises, middle * rises, lower * rises) * spline(t.y);\n"
    "    float crowding = sqrt(dot((by_x * by_x + by_y * by_y).yzw, vec3(1.0, motion.y * motion.y, 1.0)));\n"
    "    const vec3 across = vec3(OCTAVES_ACROSS), along = vec3(OCTAVES_ALONG), strengths = vec3(OCTAVES_STRENGTH);\n"
    "    vec3 full = strengths * (gas.x > 0.2 * limits.y ? unrest(gas.z, limits.x) : 0.0);\n"
    "    vec3 kept = full * (1.0 - smoothstep(0.12, 0.4, crowding * max(across * limits.z, 1.0)));\n"
    "    float fullness = gas.x / HEAT_CEILING, lost = dot(full - kept, vec3(1.0));\n"
    "    node.x = gas.x * inversesqrt(1.0 + fullness * fullness) * flame_exp(-lost * TYPICAL_NOISE * limits.w);\n"
    "    if (kept.x > 0.0) node.y = kept.x * gas_noise(gas.yzw, across.x, along.x, 3u);\n"
    "    if (kept.y > 0.0) node.z = kept.y * gas_noise(gas.yzw, across.y, along.y, 4u);\n"
    "    if (kept.z > 0.0) node.w = kept.z * gas_noise(gas.yzw, across.z, along.z, 5u);\n"
    "    if (limits.x > 0.0) kindling = vec4(ramp(0.1, 0.55, gas.z / limits.x));\n"
    "}\n";

const char wick_gl_flame_shader[] =
    ROUGH_EXP
    "uniform usampler2D flame_0;\n"
    "uniform sampler2D flame_1, flame_2, flame_3;\n" // The nodes, their kindling, and the cells' warps.
    "vec4 flame_entry(int texel) { return uintBitsToFloat(table_at(flame_0, texel)); }\n"
    "float flame_shown(vec2 pixel, int sheet, int flame) {\n"
    "    vec4 grid = flame_entry(flame * 9), reference = flame_entry(flame * 9 + 8);\n"
    "    vec2 cell = flame_entry(sheet).xy + (vec2(pixel.x, SIZE.y - pixel.y) - grid.xy) * grid.z + 0.5;\n"
    "    float beyond = textureLod(flame_3, cell / vec2(textureSize(flame_3, 0)), 0.0).z;\n"
    "    return shown_softly(reference.x + beyond * reference.y, reference.y, 0.5);\n"
    "}\n"
    // `first` is the first sheet's texel, the number of sheets, one over the nodes' step and the palette's texel.
    // `second` is the threshold, the brightness and the ridges.
    "vec3 flame_light(vec2 pixel, vec4 first, vec4 second) {\n"
    "    vec3 sum = vec3(0.0);\n"
    "    vec2 to_atlas = 1.0 / vec2(textureSize(flame_1, 0));\n"
    "    for (int sheet = int(first.x), end = sheet + 2 * int(first.y); sheet < end; sheet += 2) {\n"
    "        vec4 origin = flame_entry(sheet + 1);\n"
    "        vec2 at = (origin.xy + pixel * vec2(first.z, -first.z)) * to_atlas;\n"
    "        vec4 node = textureLod(flame_1, at, 0.0);\n"
    "        float excess = node.x * flame_exp(second.z * (1.0 - dot(abs(node.yzw), vec3(1.0)))) - second.x;\n"
    "        if (excess > 0.0) {\n"
    "            float kindling = textureLod(flame_2, at, 0.0).x;\n"
    "            excess = min(excess, 1e9) * kindling;\n"
    "            float light = smoothstep(0.0, 0.4 * second.x, excess) * kindling;\n"
    "#if DEPTH_TESTED\n"
    "            light *= flame_shown(pixel, sheet, int(origin.z));\n"
    "#endif\n"
    "            sum += flame_entry(int(first.w) + int((1.0 - flame_exp(-0.25 * excess)) * 255.0 +\n"
    "        0.5)).rgb * light;\n"
    "        }\n"
    "    }\n"
    "    return sum * second.y;\n"
    "}\n";

// clang-format on

#define SUM_SOURCE(defines)                                                                                            \
    {                                                                                                                  \
        "flames' heat", {numbers, table, ramp, sum_vertex}, {defines, sum_fragment},                                   \
        {                                                                                                              \
            [WICK_GL_FLAME_UNIT_TABLE] = "table", [WICK_GL_FLAME_UNIT_SHAPE] = "shape"                                 \
        }                                                                                                              \
    }
#define GAS_SOURCE(defines)                                                                                            \
    {                                                                                                                  \
        "flames' gas", {table, gas_vertex}, {defines, numbers, ramp, noise, gas_fragment},                             \
        {                                                                                                              \
            [WICK_GL_FLAME_UNIT_TABLE] = "table", [WICK_GL_FLAME_UNIT_SUMS] = "sums",                                  \
            [WICK_GL_FLAME_UNIT_DEPTHS] = "depths"                                                                     \
        }                                                                                                              \
    }

const wick_gl_source wick_gl_flame_sources[WICK_GL_FLAME_PROGRAMS] = {
    [WICK_GL_FLAME_SUM_ROUND] = SUM_SOURCE(""),
    [WICK_GL_FLAME_SUM_IMAGE] = SUM_SOURCE("#define IMAGE\n"),
    [WICK_GL_FLAME_GAS] = GAS_SOURCE(""),
    [WICK_GL_FLAME_GAS_AND_DISTANCES] = GAS_SOURCE("#define DISTANCES\n"),
    [WICK_GL_FLAME_NODES] = {"flames' noise",
                             {table, node_vertex},
                             {numbers, ROUGH_EXP, ramp, noise, node_fragment},
                             {[WICK_GL_FLAME_UNIT_TABLE] = "table",
                              [WICK_GL_FLAME_UNIT_CELLS] = "cells",
                              [WICK_GL_FLAME_UNIT_WARPS] = "warps"}},
};
