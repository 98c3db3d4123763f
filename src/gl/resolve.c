#include "gl/resolve.h"

#include "base/srgb.h"
#include "draw/dither.h"
#include "draw/encoded.h"

enum {
    OVER_PICTURE = 1 << 0,
    LINEAR = 1 << 1,
    TRANSPARENT = 1 << 2,
    BACKGROUND = 1 << 3, // One that is not black.
    ENCODED = 1 << 4,
    BLOOM = 1 << 5,
    ASIDE = 1 << 6,
    CLIPS = 1 << 7,
    TINT_ONLY = 1 << 8,
    SRGB_PICTURE = 1 << 9, // Sampling the picture decodes it.
    SRGB_TARGET = 1 << 10, // The framebuffer encodes what it is given.
    PREMULTIPLIED = 1 << 11,
    VALUES = 1 << 12,  // The list blends sRGB values. Those take up to three passes:
    BEGINS = 1 << 13,  // one that lays down what is behind them,
    DECODES = 1 << 14, // one that turns them into light, unless `post` is plain,
    DECODED = 1 << 15, // and the last, which has this if it reads that light.
};

static const char *const switches[] = {
    "OVER_PICTURE", "LINEAR",      "TRANSPARENT",   "BACKGROUND", "ENCODED", "BLOOM",   "ASIDE",   "CLIPS", "TINT_ONLY",
    "SRGB_PICTURE", "SRGB_TARGET", "PREMULTIPLIED", "VALUES",     "BEGINS",  "DECODES", "DECODED", NULL};

typedef struct params {
    float origin[2], light_gain, glow_gain;
    float background[3], exposure; // Linear, unless what is drawn is sRGB values.
    float per_glow_texel, glow_margin, dither_reach, unused;
} params;

// The same as draw/tone.h and draw/dither.h.
static const char curves_shader[] =
    "vec3 tone(vec3 light) {\n"
    "#if CLIPS\n"
    "    return clamp(light, 0.0, 1.0);\n"
    "#else\n"
    "    vec3 c = clamp(light, 0.0, 64.0), p = c + c * c * (0.505272786 + c * (0.182234354 + 0.0284807459 * c * c));\n"
    "    return p / (1.0 + p);\n"
    "#endif\n"
    "}\n"
    "float brightest(vec3 c) { return max(max(c.r, c.g), c.b); }\n"
    "float dither(ivec2 at) {\n"
    "    int bits = ((at.x ^ at.y) & 15) << 8 | at.y & 15;\n"
    "    bits = (bits & 0x101) << 6 | (bits & 0x202) << 3 | bits & 0x404 | (bits & 0x808) >> 3;\n"
    "    return (float(bits >> 7 | bits & 255) * (1.0 / 128.0) - 255.0 / 256.0) * params[2].z;\n"
    "}\n"
    "vec4 cut_out(vec3 fire, vec3 matter, float coverage) {\n"
    "#if PREMULTIPLIED\n"
    "    return vec4(fire + coverage * matter * (1.0 - fire), coverage);\n"
    "#endif\n"
    "    fire *= smoothstep(0.0, 0.3, brightest(fire));\n"
    "    float most = brightest(fire), alpha = mix(most + 0.6 * (1.0 - most) * smoothstep(0.3, 0.7, most), 1.0, "
    "coverage);\n"
    "    return vec4(clamp((fire + coverage * matter * (1.0 - fire)) / max(alpha, 1e-6), 0.0, 1.0), alpha);\n"
    "}\n";

static const char inputs_shader[] =
    "uniform sampler2D lights, asides, glows, picture;\n"
    "vec3 glow_at(vec2 from_top) {\n"
    "    vec2 place = from_top * params[2].x + params[2].y;\n"
    "    return textureLod(glows, place / vec2(textureSize(glows, 0)), 0.0).rgb * params[0].w;\n"
    "}\n";

static const char light_shader[] =
    "vec4 show(ivec2 at, vec2 from_top) {\n"
    "    vec4 sum = texelFetch(lights, at, 0), behind = vec4(params[1].rgb, 1);\n"
    "    vec3 light = mix(vec3(65504), sum.rgb, lessThan(sum.rgb, vec3(65504))), aside = vec3(TRANSPARENT == 0);\n"
    "    float coverage = clamp(sum.a, 0.0, 1.0);\n"
    "#if ASIDE\n"
    "    aside = texelFetch(asides, at, 0).rgb;\n"
    "#endif\n"
    "#if TINT_ONLY\n"
    "    return vec4(aside, 1);\n"
    "#elif LINEAR && ENCODED\n"
    "    return vec4(to_linear(light / max(coverage, 1e-6)) * coverage, coverage);\n"
    "#elif LINEAR\n"
    "    return vec4(light, coverage);\n"
    "#endif\n"
    "#if !ENCODED\n"
    "    light *= params[0].z;\n"
    "#endif\n"
    "#if BLOOM\n"
    "    light += glow_at(from_top);\n"
    "#endif\n"
    "#if OVER_PICTURE\n"
    // A pixel that nothing changes keeps its samples.
    "    if (max(brightest(light), coverage) < 2e-5 && aside == vec3(1)) discard;\n"
    "    behind = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);\n"
    "#if ENCODED && SRGB_PICTURE\n"
    "    behind.rgb = to_srgb(behind.rgb);\n"
    "#elif !ENCODED && !SRGB_PICTURE\n"
    "    behind.rgb = to_linear(behind.rgb);\n"
    "#endif\n"
    "#endif\n"
    "#if ENCODED && TRANSPARENT\n"
    "    return vec4(light / (PREMULTIPLIED == 1 ? 1.0 : max(coverage, 1e-6)), coverage);\n"
    "#elif ENCODED\n"
    "    return vec4(light, coverage) + behind * (1.0 - coverage);\n"
    "#elif TRANSPARENT\n"
    "    vec3 own = aside * params[1].w;\n"
    "    return cut_out(to_srgb(tone(light - own)), to_srgb(tone(own / max(coverage, 1e-6))), coverage);\n"
    "#elif OVER_PICTURE || BACKGROUND\n"
    "    vec3 front = tone(light), kept = 1.0 - smoothstep(0.0, 0.5, brightest(front) - coverage - front);\n"
    "    vec3 passed = aside * (1.0 - coverage) * (CLIPS == 1 ? vec3(1) : (1.0 - front) * kept);\n"
    "    float alpha = mix(mix(brightest(to_srgb(front)), 1.0, coverage), 1.0, behind.a);\n"
    "    return vec4(to_srgb(min(front + behind.rgb * passed, 1.0)), alpha);\n"
    "#else\n"
    "    return vec4(to_srgb(tone(light)), 1);\n"
    "#endif\n"
    "}\n";

// The values were blended over `start`, which is the picture in bytes. Taking out the share of it that `passed` leaves
// what the list drew, and gives the picture back all that bytes could not hold.
static const char values_shader[] =
    "vec4 show(ivec2 at, vec2 from_top) {\n"
    "#if OVER_PICTURE || LINEAR\n"
    "    vec4 host = min(texel_near(picture, at + ivec2(params[0].xy)), 65504.0);\n"
    "#else\n"
    "    vec4 host = TRANSPARENT == 1 ? vec4(0) : vec4(params[1].rgb, 1);\n"
    "#endif\n"
    "    vec3 behind = SRGB_PICTURE + LINEAR > 0 ? to_srgb(clamp(host.rgb, 0.0, 1.0)) : host.rgb;\n"
    "    vec3 start = round(clamp(behind, 0.0, 1.0) * 255.0) / 255.0;\n"
    "#if BEGINS\n"
    "    return vec4(start, 0);\n"
    "#else\n"
    "    vec4 sum = texelFetch(lights, at, 0);\n"
    "    vec3 passed = (ASIDE == 1 ? texelFetch(asides, at, 0).rgb : vec3(1)) * (1.0 - sum.a);\n"
    "#if DECODED\n"
    "    vec3 front = to_srgb(tone(sum.rgb * params[0].z + (BLOOM == 1 ? glow_at(from_top) : vec3(0))));\n"
    "#else\n"
    "    vec3 front = sum.rgb - start * passed;\n"
    "#endif\n"
    "#if DECODES\n"
    "    return vec4(to_linear(front * step(1e-4, front)), sum.a);\n"
    "#elif TRANSPARENT\n"
    "    float alpha = PREMULTIPLIED == 1 ? sum.a : max(sum.a, brightest(front));\n"
    "    return vec4(front / (PREMULTIPLIED == 1 ? 1.0 : max(alpha, 1e-6)), alpha);\n"
    "#else\n"
    "    if (OVER_PICTURE + LINEAR > 0 && brightest(front) < 2.5e-4 && passed == vec3(1)) discard;\n"
    "#if LINEAR\n"
    "    return vec4(max(to_linear(sum.rgb) + (host.rgb - to_linear(start)) * passed, 0.0), mix(sum.a, 1.0, host.a));\n"
    "#else\n"
    "    return vec4(clamp(front + behind * passed, 0.0, 1.0), mix(max(sum.a, brightest(front)), 1.0, host.a));\n"
    "#endif\n"
    "#endif\n"
    "#endif\n"
    "}\n";

static const char resolve_shader[] =
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 at = gl_FragCoord.xy - (BEGINS + DECODES > 0 ? vec2(0) : params[0].xy);\n"
    "    vec2 from_top = vec2(at.x, SIZE.y - at.y);\n"
    "    result = show(ivec2(at), from_top);\n"
    "#if DECODED || !(LINEAR || ENCODED || VALUES)\n"
    "    result += dither(ivec2(from_top)) * vec4(1, 1, 1, TRANSPARENT);\n"
    "#endif\n"
    "#if TRANSPARENT && !PREMULTIPLIED && !DECODES\n"
    "    result *= step(0.5 / 255.0, result.a);\n"
    "#endif\n"
    "#if SRGB_TARGET\n"
    "    result.rgb = to_linear(result.rgb);\n"
    "#endif\n"
    "}\n";

static unsigned choose_variant(wick_gl_device *gl, const wick_gl_state *state, const wick_gl_resolving *job)
{
    const uint8_t *background = job->target.background;
    unsigned key = (job->encoded ? ENCODED : 0) | (job->values ? VALUES : 0) | (job->aside ? ASIDE : 0);
    if (job->target.output == WICK_GL_LINEAR) {
        return key | LINEAR;
    }
    bool srgb = wick_gl_host_is_srgb(gl, state);
    key |= job->values && !wick_post_is_plain(job->post) ? DECODED : 0;
    key |= (srgb && !gl->switches_srgb ? SRGB_TARGET : 0) | (job->post.tonemap == WICK_TONEMAP_NONE ? CLIPS : 0) |
           (job->post.bloom > 0 && !job->encoded ? BLOOM : 0);
    if (job->target.output == WICK_GL_OVER_PICTURE) {
        return key | OVER_PICTURE | (srgb ? SRGB_PICTURE : 0);
    }
    if (job->target.output == WICK_GL_ON_BACKGROUND) {
        return key | (background[0] | background[1] | background[2] ? BACKGROUND : 0);
    }
    return key | TRANSPARENT | (job->target.output == WICK_GL_PREMULTIPLIED ? PREMULTIPLIED : 0);
}

static params find_params(const wick_gl_state *state, const wick_gl_resolving *job, const wick_bloom_plan *bloom)
{
    // Beyond this everything is white, and products would overflow.
    const float most_gain = 1e30f, exposure = WICK_MIN(job->post.exposure, most_gain);
    params found = {.origin = {(float)state->viewport[0], (float)state->viewport[1]},
                    .light_gain = exposure,
                    .exposure = exposure,
                    .glow_margin = WICK_GL_BLOOM_MARGIN,
                    .dither_reach = WICK_DITHER_REACH / 255};
    if (bloom) {
        found.glow_gain = WICK_MIN(exposure * job->post.bloom, most_gain);
        found.light_gain += found.glow_gain * bloom->sharp_share;
        found.per_glow_texel = 1 / (float)bloom->texel_size;
    }
    for (int i = 0; i < 3; i++) {
        float level = (float)job->target.background[i] / 255;
        found.background[i] = job->encoded || job->values ? level : wick_srgb_to_linear(level);
    }
    return found;
}

static bool cover(wick_gl_resolve *resolve, wick_gl_device *gl, unsigned key, const params *values, wick_error *error)
{
    const wick_gl_source source = {
        "the tone curve",
        {"", wick_gl_cover_shader},
        {"", curves_shader, inputs_shader, key & VALUES ? values_shader : light_shader, resolve_shader},
        {"lights", "asides", "glows", "picture"}};
    if (!wick_gl_use_variant(gl, &resolve->programs, source, switches, key, values, 3, error)) {
        return false;
    }
    wick_gl_cover(gl);
    return true;
}

static void bind_inputs(const wick_gl_resolve *resolve, wick_gl_device *gl, const wick_gl_host *host,
                        const wick_gl_resolving *job, const wick_gl_image *drawn)
{
    wick_gl_bind(gl, 0, drawn ? drawn->texture : 0);
    wick_gl_bind(gl, 1, job->aside ? job->aside->texture : 0);
    wick_gl_bind(gl, 2, resolve->bloom.sums[0].texture);
    wick_gl_bind(gl, 3, host->picture.texture);
}

// `pass` is BEGINS or DECODES.
static bool prepare_values(wick_gl_resolve *resolve, wick_gl_device *gl, const wick_gl_host *host,
                           const wick_gl_state *state, const wick_gl_resolving *job, unsigned pass, wick_error *error)
{
    const unsigned kept = VALUES | OVER_PICTURE | LINEAR | TRANSPARENT | SRGB_PICTURE | ASIDE;
    const unsigned key = (choose_variant(gl, state, job) & kept) | pass;
    const params values = find_params(state, job, NULL);
    wick_gl_image *to = pass == BEGINS ? job->values : job->light;
    if (!wick_gl_image_fit(gl, to, pass == BEGINS ? GL_RGBA8 : GL_RGBA16F, gl->width, gl->height, "the viewport",
                           error)) {
        return false;
    }
    wick_gl_draw_into(gl, to);
    bind_inputs(resolve, gl, host, job, pass == BEGINS ? NULL : job->values);
    wick_gl_blend(gl, GL_ONE, GL_ZERO);
    return cover(resolve, gl, key, &values, error);
}

bool wick_gl_resolve_begin(wick_gl_resolve *resolve, wick_gl_device *gl, wick_gl_host *host, const wick_gl_state *state,
                           const wick_gl_resolving *job, wick_error *error)
{
    return (job->target.output > WICK_GL_LINEAR || wick_gl_host_copy_picture(host, gl, state, error)) &&
           prepare_values(resolve, gl, host, state, job, BEGINS, error);
}

bool wick_gl_resolve_draw(wick_gl_resolve *resolve, wick_gl_device *gl, wick_gl_host *host, const wick_gl_state *state,
                          const wick_gl_resolving *job, wick_error *error)
{
    const unsigned key = choose_variant(gl, state, job);
    const bool blends = key & LINEAR && !job->values;
    if ((blends && !wick_gl_host_check_blending(gl, state, error)) ||
        (key & DECODED && !prepare_values(resolve, gl, host, state, job, DECODES, error)) ||
        (key & BLOOM && !wick_gl_bloom_draw(&resolve->bloom, gl, job->light, error)) ||
        (key & OVER_PICTURE && !job->values && !wick_gl_host_copy_picture(host, gl, state, error))) {
        return false;
    }
    const params values = find_params(state, job, key & BLOOM ? &resolve->bloom.plan : NULL);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->Viewport(state->viewport[0], state->viewport[1], gl->width, gl->height);
    bind_inputs(resolve, gl, host, job, job->values && !(key & DECODED) ? job->values : job->light);
    if (key & LINEAR && gl->switches_srgb) {
        gl->Enable(GL_FRAMEBUFFER_SRGB);
    }
    if (blends && key & ASIDE) {
        wick_gl_blend(gl, GL_ZERO, GL_SRC_COLOR);
        if (!cover(resolve, gl, key | TINT_ONLY, &values, error)) {
            return false;
        }
    }
    wick_gl_blend(gl, GL_ONE, blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
    return cover(resolve, gl, key, &values, error);
}

void wick_gl_resolve_release(wick_gl_resolve *resolve, wick_gl_device *gl)
{
    wick_gl_bloom_release(&resolve->bloom, gl);
    wick_gl_variants_release(gl, &resolve->programs);
}
