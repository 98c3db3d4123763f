#include "gl/bloom.h"

static const char shared_shader[] =
    "uniform sampler2D source, coarser;\n"
    "out vec4 result;\n"
    "vec3 read(sampler2D image, vec2 at) { return textureLod(image, at / vec2(textureSize(image, 0)), 0.0).rgb; }\n";

// Its params are the pixels to a texel, and the margin.
static const char shrink_shader[] =
    // The mean of four pixels, of which those outside the frame are dark. One too bright for a half float is infinite.
    "vec3 around(vec2 at) {\n"
    "    vec2 inside = clamp(min(at, SIZE - at) * 0.5 + 0.5, 0.0, 1.0);\n"
    "    vec3 light = read(source, vec2(at.x, SIZE.y - at.y));\n"
    "    return mix(vec3(6e4), light, lessThan(light, vec3(6e4))) * (inside.x * inside.y);\n"
    "}\n"
    "void main() {\n"
    "    vec2 at = (gl_FragCoord.xy - params[0].y) * params[0].x;\n"
    "    result = vec4(params[0].x < 3.0 ? around(at) : 0.25 * (around(at - 1.0) + around(at + 1.0) +\n"
    "                  around(at + vec2(1, -1)) + around(at + vec2(-1, 1))), 0);\n"
    "}\n";

// Its params are a scale, an offset and the step between taps, and then the taps.
static const char blur_shader[] = "void main() {\n"
                                  "    vec2 at = gl_FragCoord.xy * params[0].x + params[0].y;\n"
                                  "    vec3 sum = read(source, at) * params[1].x;\n"
                                  "    for (int i = 1; i < 4; i++) {\n"
                                  "        vec2 away = params[0].zw * float(i);\n"
                                  "        sum += (read(source, at - away) + read(source, at + away)) * params[1][i];\n"
                                  "    }\n"
                                  "    result = vec4(sum, 0);\n"
                                  "}\n";

// Its params are this level's share and the next one's, the offset to that, and whether to saturate the sum.
static const char add_shader[] =
    "void main() {\n"
    "    vec3 glow = read(source, gl_FragCoord.xy) * params[0].x;\n"
    "    glow += read(coarser, gl_FragCoord.xy * 0.5 + params[0].z) * params[0].y;\n"
    "    float brightest = max(max(glow.r, glow.g), max(glow.b, 1e-18));\n"
    "    result = vec4(params[0].w > 0.0 ? glow * (0.4 + glow * (0.6 / brightest)) : glow, 0);\n"
    "}\n";

static bool run(wick_gl_device *gl, wick_gl_program *program, const char *shader, const float params[4],
                const wick_gl_image *from, wick_gl_image *to, wick_error *error)
{
    const wick_gl_source source = {"bloom", {wick_gl_cover_shader}, {shared_shader, shader}, {"source", "coarser"}};
    const float all[8] = {params[0],        params[1],        params[2],        params[3],
                          WICK_BLOOM_TAP_0, WICK_BLOOM_TAP_1, WICK_BLOOM_TAP_2, WICK_BLOOM_TAP_3};
    if (!wick_gl_use(gl, program, &source, all, 2, error)) {
        return false;
    }
    wick_gl_draw_into(gl, to);
    wick_gl_bind(gl, 0, from->texture);
    wick_gl_cover(gl);
    return true;
}

static bool fit_levels(wick_gl_bloom *bloom, wick_gl_device *gl, wick_error *error)
{
    bloom->plan = wick_plan_bloom(gl->height);
    const int size = bloom->plan.texel_size;
    int width = (gl->width + size - 1) / size + 2 * WICK_GL_BLOOM_MARGIN;
    int height = (gl->height + size - 1) / size + 2 * WICK_GL_BLOOM_MARGIN;
    for (int level = 0; level < bloom->plan.level_count; level++) {
        if (!wick_gl_image_fit(gl, &bloom->blurred[level], GL_RGBA16F, width, height, "bloom", error) ||
            !wick_gl_image_fit(gl, &bloom->sums[level], GL_RGBA16F, width, height, "bloom", error)) {
            return false;
        }
        width = (width + 1) / 2 + WICK_GL_BLOOM_MARGIN;
        height = (height + 1) / 2 + WICK_GL_BLOOM_MARGIN;
    }
    return true;
}

bool wick_gl_bloom_draw(wick_gl_bloom *bloom, wick_gl_device *gl, const wick_gl_image *light, wick_error *error)
{
    const float margin = WICK_GL_BLOOM_MARGIN;
    wick_gl_image *blurred = bloom->blurred, *sums = bloom->sums;
    wick_gl_blend(gl, GL_ONE, GL_ZERO);
    bool ok = fit_levels(bloom, gl, error) &&
              run(gl, &bloom->shrink, shrink_shader, (const float[4]){(float)bloom->plan.texel_size, margin}, light,
                  blurred, error);
    const int last = bloom->plan.level_count - 1;
    // Past the first level, the taps across fall between four texels of the level before, and so halve it.
    for (int level = 0; ok && level <= last; level++) {
        const float same[4] = {1, 0, 1, 0}, halving[4] = {2, -margin, 2, 0}, down[4] = {1, 0, 0, 1};
        ok = run(gl, &bloom->blur, blur_shader, level ? halving : same, &blurred[WICK_MAX(level - 1, 0)], &sums[level],
                 error) &&
             run(gl, &bloom->blur, blur_shader, down, &sums[level], &blurred[level], error);
    }
    for (int level = last; ok && level >= 0; level--) {
        const float params[4] = {bloom->plan.shares[level], (float)(level < last), 0.5f * margin, (float)(level == 0)};
        wick_gl_bind(gl, 1, level < last ? sums[level + 1].texture : blurred[level].texture);
        ok = run(gl, &bloom->add, add_shader, params, &blurred[level], &sums[level], error);
    }
    return ok;
}

void wick_gl_bloom_release(wick_gl_bloom *bloom, wick_gl_device *gl)
{
    for (int level = 0; level < WICK_MAX_BLOOM_LEVELS; level++) {
        wick_gl_image_release(gl, &bloom->blurred[level]);
        wick_gl_image_release(gl, &bloom->sums[level]);
    }
    wick_gl_program_release(gl, &bloom->shrink);
    wick_gl_program_release(gl, &bloom->blur);
    wick_gl_program_release(gl, &bloom->add);
}
