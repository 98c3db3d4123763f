// Building programs from sources that suit every version of GLSL that Wick runs on.
#include <stdio.h>

#include "gl/device.h"

const char wick_gl_cover_shader[] =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }\n";

static const char embedded_start[] = "#version 300 es\n"
                                     "precision highp float;\n"
                                     "precision highp int;\n"
                                     "precision highp sampler2D;\n"
                                     "precision highp usampler2D;\n"
                                     "precision highp sampler3D;\n";

static const char shared_start[] =
    "uniform vec4 frame[8];\n"
    "#define CLIP_X frame[0]\n"
    "#define CLIP_Y frame[1]\n"
    "#define CLIP_W frame[2]\n"
    "#define DEPTH frame[3]\n"
    "#define RIGHT frame[4].xyz\n"
    "#define NEAR_W frame[4].w\n"
    "#define UP frame[5].xyz\n"
    "#define HAS_SOLIDS (frame[5].w > 0.0)\n"
    "#define FORWARD frame[6].xyz\n"
    "#define HOST_DEPTH frame[6].w\n"
    "#define SIZE frame[7].xy\n"
    "#define SCALE frame[7].zw\n"
    "#define NOTHING 1e30\n"
    "uvec4 table_at(usampler2D table, int index) {\n"
    "    return texelFetch(table, ivec2(index & ((1 << TABLE_SHIFT) - 1), index >> TABLE_SHIFT), 0);\n"
    "}\n"
    "vec4 texel_near(sampler2D image, ivec2 at) {\n"
    "    return texelFetch(image, clamp(at, ivec2(0), textureSize(image, 0) - 1), 0);\n"
    "}\n"
    "float row_at(vec4 row, vec3 p) { return dot(row.xyz, p) + row.w; }\n"
    "vec3 to_linear(vec3 c) {\n"
    "    return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));\n"
    "}\n"
    // The curve of wick_srgb_level.
    "vec3 to_srgb(vec3 c) {\n"
    "    vec3 odd = 387.082876 + c * (518.097176 + c * 131.922876);\n"
    "    vec3 even = -10.2283285 + c * (-357.722105 + c * -414.070051);\n"
    "    return mix(c * 12.92, (even + odd * sqrt(max(c, 0.0))) * (1.0 / 255.0), greaterThan(c, vec3(0.0031308)));\n"
    "}\n";

static const char vertex_start[] = "#define VERTEX\n"
                                   "#define VARYING out\n"
                                   "uniform int quads_each;\n"
                                   "#define QUAD_INDEX (gl_InstanceID * quads_each + (gl_VertexID >> 2))\n"
                                   "#define QUAD_CORNER vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1)\n";

static const char fragment_start[] =
    "#define FRAGMENT\n"
    "#define VARYING in\n"
    "uniform sampler2D solid_distances, host_distances;\n"
    "float host_distance() {\n"
    "    return HOST_DEPTH > 0.0 ? texelFetch(host_distances, ivec2(gl_FragCoord.xy), 0).r : NOTHING;\n"
    "}\n"
    "float solid_distance() {\n"
    "    return HAS_SOLIDS ? texelFetch(solid_distances, ivec2(gl_FragCoord.xy), 0).r : NOTHING;\n"
    "}\n"
    "float shown_before(float d, float limit) { return d <= limit + 0.002 * abs(limit) + 1e-6 ? 1.0 : 0.0; }\n"
    "float shown_sharply(float d) { return shown_before(d, min(host_distance(), solid_distance())); }\n"
    "float shown_softly(float d, float width, float at) {\n"
    "    float host = host_distance(), nearest = min(solid_distance(), HOST_DEPTH > 1.0 ? host : NOTHING);\n"
    "    return clamp((nearest - d) / width + at, 0.0, 1.0) * (HOST_DEPTH > 1.0 ? 1.0 : shown_before(d, host));\n"
    "}\n";

static bool attach(wick_gl_device *gl, GLuint program, GLenum stage, const wick_gl_source *source, wick_error *error)
{
    char limits[80];
    (void)snprintf(limits, sizeof limits, "#define TABLE_SHIFT %d\nuniform vec4 params[%d];\n", wick_gl_table_shift(gl),
                   WICK_GL_PARAMS);
    const char *parts[4 + WICK_GL_SOURCE_PARTS] = {gl->embedded ? embedded_start : "#version 330 core\n", limits,
                                                   shared_start,
                                                   stage == GL_VERTEX_SHADER ? vertex_start : fragment_start};
    const char *const *own = stage == GL_VERTEX_SHADER ? source->vertex : source->fragment;
    GLsizei count = 4;
    for (int i = 0; i < WICK_GL_SOURCE_PARTS && own[i]; i++) {
        parts[count++] = own[i];
    }
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        char log[400] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        wick_error_set(error, WICK_ERROR_SYSTEM, "the driver refuses the %s shader for %s; try a newer driver: %s",
                       stage == GL_VERTEX_SHADER ? "vertex" : "fragment", source->name, log);
    }
    gl->DeleteShader(shader);
    return compiled;
}

static bool link(wick_gl_device *gl, GLuint program, const wick_gl_source *source, wick_error *error)
{
    GLint linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[400] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        return wick_fail(error, WICK_ERROR_SYSTEM, "the driver refuses the program for %s; try a newer driver: %s",
                         source->name, log);
    }
    return true;
}

static bool build(wick_gl_device *gl, wick_gl_program *program, const wick_gl_source *source, wick_error *error)
{
    GLuint id = gl->CreateProgram();
    if (!attach(gl, id, GL_VERTEX_SHADER, source, error) || !attach(gl, id, GL_FRAGMENT_SHADER, source, error) ||
        !link(gl, id, source, error)) {
        gl->DeleteProgram(id);
        return false;
    }
    *program = (wick_gl_program){id, gl->GetUniformLocation(id, "frame"), gl->GetUniformLocation(id, "params"),
                                 gl->GetUniformLocation(id, "quads_each")};
    gl->UseProgram(id);
    gl->Uniform1i(gl->GetUniformLocation(id, "solid_distances"), WICK_GL_UNIT_SOLID_DISTANCE);
    gl->Uniform1i(gl->GetUniformLocation(id, "host_distances"), WICK_GL_UNIT_HOST_DISTANCE);
    for (int unit = 0; unit < WICK_GL_UNITS; unit++) {
        if (source->samplers[unit]) {
            gl->Uniform1i(gl->GetUniformLocation(id, source->samplers[unit]), unit);
        }
    }
    return true;
}

bool wick_gl_use(wick_gl_device *gl, wick_gl_program *program, const wick_gl_source *source, const void *params,
                 int count, wick_error *error)
{
    if (!program->id && !build(gl, program, source, error)) {
        return false;
    }
    gl->UseProgram(program->id);
    gl->Uniform4fv(program->frame, sizeof gl->frame / sizeof(float[4]), (const float *)&gl->frame);
    if (count > 0) {
        gl->Uniform4fv(program->params, count, params);
    }
    return true;
}

void wick_gl_program_release(wick_gl_device *gl, wick_gl_program *program)
{
    if (program->id) {
        gl->DeleteProgram(program->id);
    }
    *program = (wick_gl_program){0};
}
