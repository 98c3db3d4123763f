// Small cocos2d and Starling files, written inline.
#ifndef WICK_TESTS_IO_DESIGNER_FILES_H
#define WICK_TESTS_IO_DESIGNER_FILES_H

#include "support/scene.h"

#define REAL(key, value) "<key>" #key "</key><real>" #value "</real>\n"
#define STRING(key, text) "<key>" #key "</key><string>" text "</string>\n"
#define FACTORS(source, target) REAL(blendFuncSource, source) REAL(blendFuncDestination, target)
#define VALUE(key, value) "<" #key " value='" #value "'/>\n"
#define PEX_FACTORS(source, target) VALUE(blendFuncSource, source) VALUE(blendFuncDestination, target)

// Both have ten births a second, of sprites that live for two. Later keys replace earlier ones.
// clang-format off
#define PLIST(keys) \
    "<?xml version='1.0' encoding='UTF-8'?>\n<plist version='1.0'><dict>\n" \
    REAL(maxParticles, 20) REAL(particleLifespan, 2) REAL(duration, -1) FACTORS(770, 1) \
    REAL(startParticleSize, 10) REAL(finishParticleSize, -1) REAL(startColorRed, 1) REAL(startColorAlpha, 1) \
    keys "</dict></plist>\n"
#define PEX(elements) \
    "<particleEmitterConfig>\n" \
    VALUE(maxParticles, 21) VALUE(particleLifeSpan, 2) VALUE(duration, -1) PEX_FACTORS(1, 1) \
    VALUE(startParticleSize, 10) VALUE(finishParticleSize, 10) "<startColor red='1' alpha='1'/>" \
    "<speed value='0'/><angle value='0'/><finishColor alpha='0'/>\n" elements "</particleEmitterConfig>\n"
// clang-format on

// Two pixels side by side, in base64: (200, 100, 50) with alpha 128, and opaque white. The gray one starts with 200.
#define COLOR_PNG "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAD0lEQVR4nGM4kWLU8B8IABanBdta7rsZAAAAAElFTkSuQmCC"
#define GRAY_PNG "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAQAAABeK7cBAAAADUlEQVR4nGM40fD/PwAHogNHZnSURAAAAABJRU5ErkJggg=="
#define BARE_TIFF                                                                                                      \
    "TU0AKgAAAAgACgEAAAMAAAABAAIAAAEBAAMAAAABAAEAAAECAAMAAAABAAgAAAEDAAMAAAABAAEAAAEGAAMAAAABAAIAAAERAAMAAAABAIYA"     \
    "AAEVAAMAAAABAAQAAAEWAAMAAAABAAEAAAEXAAMAAAABAAgAAAFSAAMAAAABAAIAAAAAAADIZDKA/////w=="
#define GZIPPED_TIFF                                                                                                   \
    "H4sIAAAAAAACA/P1ZdBiYGDgYOBiZGBgBrIYGZiABCOUDRRkZIKyOYAEM5I4G5J6QSi7DUiIQtksQEIMSb04kjlBCL0gcCLFqOE/EAAA0nq1"     \
    "lI4AAAA="

static inline wick_effect *imported_with(const char *text, const wick_load_def *def)
{
    wick_error error;
    wick_effect *effect = wick_effect_load_memory(text, strlen(text), def, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    return effect;
}

static inline wick_effect *imported(const char *text)
{
    return imported_with(text, NULL);
}

static inline void assert_refused(const char *text, const char *cause)
{
    wick_error error;
    assert_null(wick_effect_load_memory(text, strlen(text), NULL, &error));
    assert_contains(error.message, cause);
}

static inline wick_setting setting_at(const wick_effect *effect, const char *path)
{
    wick_setting setting;
    assert_true(wick_effect_get(effect, path, &setting, NULL));
    return setting;
}

// Of the effect's first image, as 0xrrggbbaa.
static inline uint32_t first_pixel(const wick_effect *effect)
{
    const wick_texture *texture = wick_effect_image(effect, 0, NULL);
    assert_non_null(texture);
    const uint8_t *pixel = wick_texture_image(texture).pixels;
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

#endif
