// The part of OpenGL that Wick uses, so that no system header is needed. Names are OpenGL's, functions without "gl".
#ifndef WICK_GL_API_H
#define WICK_GL_API_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define WICK_GL_CALL __stdcall
#else
#define WICK_GL_CALL
#endif

typedef unsigned GLenum, GLuint;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;

enum {
    GL_NONE = 0,
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 0x4,
    GL_LESS = 0x201,
    GL_SRC_COLOR = 0x300,
    GL_ONE_MINUS_SRC_COLOR = 0x301,
    GL_ONE_MINUS_SRC_ALPHA = 0x303,
    GL_FUNC_ADD = 0x8006,
    GL_FRONT_AND_BACK = 0x408,
    GL_CCW = 0x901,
    GL_FILL = 0x1b02,
    GL_BLEND = 0xbe2,
    GL_CULL_FACE = 0xb44,
    GL_DEPTH_TEST = 0xb71,
    GL_STENCIL_TEST = 0xb90,
    GL_SCISSOR_TEST = 0xc11,
    GL_RASTERIZER_DISCARD = 0x8c89,
    GL_DITHER = 0xbd0,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809e,
    GL_SAMPLE_COVERAGE = 0x80a0,
    GL_FRAMEBUFFER_SRGB = 0x8db9,
    GL_COLOR_LOGIC_OP = 0xbf2,
    GL_PRIMITIVE_RESTART = 0x8f9d,
    GL_DEPTH_CLAMP = 0x864f,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_POLYGON_SMOOTH = 0xb41,
    GL_SAMPLE_MASK = 0x8e51,
    GL_SAMPLE_ALPHA_TO_ONE = 0x809f,
    GL_ALPHA_TEST = 0xbc0,
    GL_POLYGON_STIPPLE = 0xb42,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 0x2,
    GL_NO_ERROR = 0,
    GL_OUT_OF_MEMORY = 0x505,
    GL_VERSION = 0x1f02,
    GL_EXTENSIONS = 0x1f03,
    GL_NUM_EXTENSIONS = 0x821d,
    GL_MAX_TEXTURE_SIZE = 0xd33,
    GL_MAX_3D_TEXTURE_SIZE = 0x8073,
    GL_MAX_DRAW_BUFFERS = 0x8824,
    GL_VIEWPORT = 0xba2,
    GL_CURRENT_PROGRAM = 0x8b8d,
    GL_VERTEX_ARRAY_BINDING = 0x85b5,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88ef,
    GL_DRAW_FRAMEBUFFER_BINDING = 0x8ca6,
    GL_READ_FRAMEBUFFER_BINDING = 0x8caa,
    GL_ACTIVE_TEXTURE = 0x84e0,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_TEXTURE_BINDING_3D = 0x806a,
    GL_SAMPLER_BINDING = 0x8919,
    GL_BLEND_SRC_RGB = 0x80c9,
    GL_BLEND_DST_RGB = 0x80c8,
    GL_BLEND_SRC_ALPHA = 0x80cb,
    GL_BLEND_DST_ALPHA = 0x80ca,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_BLEND_EQUATION_ALPHA = 0x883d,
    GL_COLOR_WRITEMASK = 0xc23,
    GL_DEPTH_WRITEMASK = 0xb72,
    GL_DEPTH_FUNC = 0xb74,
    GL_DEPTH_RANGE = 0xb70,
    GL_FRONT_FACE = 0xb46,
    GL_POLYGON_MODE = 0xb40,
    GL_CLIP_ORIGIN = 0x935c,
    GL_CLIP_DEPTH_MODE = 0x935d,
    GL_LOWER_LEFT = 0x8ca1,
    GL_UPPER_LEFT = 0x8ca2,
    GL_NEGATIVE_ONE_TO_ONE = 0x935e,
    GL_ZERO_TO_ONE = 0x935f,
    GL_TRANSFORM_FEEDBACK_ACTIVE = 0x8e24,
    GL_TRANSFORM_FEEDBACK_PAUSED = 0x8e23,
    GL_READ_BUFFER = 0xc02,
    GL_DRAW_BUFFER0 = 0x8825,
    GL_UNPACK_ALIGNMENT = 0xcf5,
    GL_UNPACK_ROW_LENGTH = 0xcf2,
    GL_UNPACK_IMAGE_HEIGHT = 0x806e,
    GL_UNPACK_SKIP_ROWS = 0xcf3,
    GL_UNPACK_SKIP_PIXELS = 0xcf4,
    GL_UNPACK_SKIP_IMAGES = 0x806d,
    GL_UNPACK_SWAP_BYTES = 0xcf0,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_UNSIGNED_INT = 0x1405,
    GL_FLOAT = 0x1406,
    GL_HALF_FLOAT = 0x140b,
    GL_UNSIGNED_INT_24_8 = 0x84fa,
    GL_FLOAT_32_UNSIGNED_INT_24_8_REV = 0x8dad,
    GL_UNSIGNED_SHORT_5_6_5 = 0x8363,
    GL_UNSIGNED_INT_2_10_10_10_REV = 0x8368,
    GL_RED = 0x1903,
    GL_RG = 0x8227,
    GL_RGB = 0x1907,
    GL_RGBA = 0x1908,
    GL_RED_INTEGER = 0x8d94,
    GL_RGBA_INTEGER = 0x8d99,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_DEPTH_STENCIL = 0x84f9,
    GL_R8 = 0x8229,
    GL_RGB8 = 0x8051,
    GL_RGB565 = 0x8d62,
    GL_RGBA8 = 0x8058,
    GL_RGB10_A2 = 0x8059,
    GL_SRGB = 0x8c40,
    GL_SRGB8_ALPHA8 = 0x8c43,
    GL_R11F_G11F_B10F = 0x8c3a,
    GL_R16F = 0x822d,
    GL_RG16F = 0x822f,
    GL_RGBA16F = 0x881a,
    GL_R32F = 0x822e,
    GL_RGBA32F = 0x8814,
    GL_R32UI = 0x8236,
    GL_RGBA32UI = 0x8d70,
    GL_DEPTH_COMPONENT16 = 0x81a5,
    GL_DEPTH_COMPONENT24 = 0x81a6,
    GL_DEPTH_COMPONENT32 = 0x81a7,
    GL_DEPTH_COMPONENT32F = 0x8cac,
    GL_DEPTH24_STENCIL8 = 0x88f0,
    GL_DEPTH32F_STENCIL8 = 0x8cad,
    GL_TEXTURE0 = 0x84c0,
    GL_TEXTURE_2D = 0xde1,
    GL_TEXTURE_3D = 0x806f,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TEXTURE_WRAP_R = 0x8072,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_CLAMP_TO_EDGE = 0x812f,
    GL_REPEAT = 0x2901,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_PIXEL_UNPACK_BUFFER = 0x88ec,
    GL_STATIC_DRAW = 0x88e4,
    GL_FRAMEBUFFER = 0x8d40,
    GL_READ_FRAMEBUFFER = 0x8ca8,
    GL_DRAW_FRAMEBUFFER = 0x8ca9,
    GL_FRAMEBUFFER_COMPLETE = 0x8cd5,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_COLOR_ATTACHMENT1 = 0x8ce1,
    GL_DEPTH_ATTACHMENT = 0x8d00,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821a,
    GL_COLOR = 0x1800,
    GL_DEPTH = 0x1801,
    GL_STENCIL = 0x1802,
    GL_FRONT = 0x404,
    GL_FRONT_LEFT = 0x400,
    GL_BACK = 0x405,
    GL_BACK_LEFT = 0x402,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_DEPTH_BUFFER_BIT = 0x100,
    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE = 0x8cd0,
    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING = 0x8210,
    GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE = 0x8211,
    GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE = 0x8212,
    GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE = 0x8215,
    GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE = 0x8216,
    GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE = 0x8217,
    GL_VERTEX_SHADER = 0x8b31,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_COMPILE_STATUS = 0x8b81,
    GL_LINK_STATUS = 0x8b82,
    GL_UNPACK_FLIP_Y_WEBGL = 0x9240,
    GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241,
};

// clang-format off
// Every context that Wick accepts has these.
#define WICK_GL_FUNCTIONS(F) \
    F(void, ActiveTexture, (GLenum)) \
    F(void, AttachShader, (GLuint, GLuint)) \
    F(void, BindBuffer, (GLenum, GLuint)) \
    F(void, BindFramebuffer, (GLenum, GLuint)) \
    F(void, BindSampler, (GLuint, GLuint)) \
    F(void, BindTexture, (GLenum, GLuint)) \
    F(void, BindVertexArray, (GLuint)) \
    F(void, BlendEquationSeparate, (GLenum, GLenum)) \
    F(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    F(void, BlitFramebuffer, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLuint, GLenum)) \
    F(void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum)) \
    F(void, BufferSubData, (GLenum, ptrdiff_t, ptrdiff_t, const void *)) \
    F(GLenum, CheckFramebufferStatus, (GLenum)) \
    F(void, ClearBufferfv, (GLenum, GLint, const float *)) \
    F(void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    F(void, CompileShader, (GLuint)) \
    F(GLuint, CreateProgram, (void)) \
    F(GLuint, CreateShader, (GLenum)) \
    F(void, DeleteBuffers, (GLsizei, const GLuint *)) \
    F(void, DeleteFramebuffers, (GLsizei, const GLuint *)) \
    F(void, DeleteProgram, (GLuint)) \
    F(void, DeleteSamplers, (GLsizei, const GLuint *)) \
    F(void, DeleteShader, (GLuint)) \
    F(void, DeleteTextures, (GLsizei, const GLuint *)) \
    F(void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
    F(void, DepthFunc, (GLenum)) \
    F(void, DepthMask, (GLboolean)) \
    F(void, Disable, (GLenum)) \
    F(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei)) \
    F(void, DrawBuffers, (GLsizei, const GLenum *)) \
    F(void, DrawElementsInstanced, (GLenum, GLsizei, GLenum, const void *, GLsizei)) \
    F(void, Enable, (GLenum)) \
    F(void, EnableVertexAttribArray, (GLuint)) \
    F(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    F(void, FrontFace, (GLenum)) \
    F(void, GenBuffers, (GLsizei, GLuint *)) \
    F(void, GenFramebuffers, (GLsizei, GLuint *)) \
    F(void, GenSamplers, (GLsizei, GLuint *)) \
    F(void, GenTextures, (GLsizei, GLuint *)) \
    F(void, GenVertexArrays, (GLsizei, GLuint *)) \
    F(void, GetBooleanv, (GLenum, GLboolean *)) \
    F(GLenum, GetError, (void)) \
    F(void, GetFloatv, (GLenum, float *)) \
    F(void, GetFramebufferAttachmentParameteriv, (GLenum, GLenum, GLenum, GLint *)) \
    F(void, GetIntegerv, (GLenum, GLint *)) \
    F(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    F(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    F(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, char *)) \
    F(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    F(const unsigned char *, GetString, (GLenum)) \
    F(const unsigned char *, GetStringi, (GLenum, GLuint)) \
    F(GLint, GetUniformLocation, (GLuint, const char *)) \
    F(GLboolean, IsEnabled, (GLenum)) \
    F(GLboolean, IsProgram, (GLuint)) \
    F(GLboolean, IsTexture, (GLuint)) \
    F(void, LinkProgram, (GLuint)) \
    F(void, PixelStorei, (GLenum, GLint)) \
    F(void, ReadBuffer, (GLenum)) \
    F(void, SamplerParameteri, (GLuint, GLenum, GLint)) \
    F(void, ShaderSource, (GLuint, GLsizei, const char *const*, const GLint *)) \
    F(void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    F(void, TexImage3D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    F(void, TexParameteri, (GLenum, GLenum, GLint)) \
    F(void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
    F(void, TexSubImage3D, (GLenum, GLint, GLint, GLint, GLint, GLsizei, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
    F(void, Uniform1i, (GLint, GLint)) \
    F(void, Uniform4fv, (GLint, GLsizei, const float *)) \
    F(void, UseProgram, (GLuint)) \
    F(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    F(void, Viewport, (GLint, GLint, GLsizei, GLsizei))

// These are NULL where the context lacks them. They only put the host's state aside.
#define WICK_GL_OPTIONAL_FUNCTIONS(F) \
    F(void, BlendEquationSeparatei, (GLuint, GLenum, GLenum)) \
    F(void, BlendFuncSeparatei, (GLuint, GLenum, GLenum, GLenum, GLenum)) \
    F(void, ClipControl, (GLenum, GLenum)) \
    F(void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean)) \
    F(void, DepthRange, (double, double)) \
    F(void, DepthRangef, (float, float)) \
    F(void, Disablei, (GLenum, GLuint)) \
    F(void, Enablei, (GLenum, GLuint)) \
    F(void, GetBooleani_v, (GLenum, GLuint, GLboolean *)) \
    F(void, GetIntegeri_v, (GLenum, GLuint, GLint *)) \
    F(GLboolean, IsEnabledi, (GLenum, GLuint)) \
    F(void, PauseTransformFeedback, (void)) \
    F(void, PolygonMode, (GLenum, GLenum)) \
    F(void, ResumeTransformFeedback, (void))

// clang-format on

#endif
