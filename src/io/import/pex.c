// Starling's and Sparrow's .pex files, and Lanica's .lap: a plist's keys, as elements with attributes.
#include <stdio.h>
#include <string.h>

#include "effect/text.h"
#include "io/import/designer.h"
#include "io/import/xml.h"

// Any XML that is not a plist, so that the message can say what it is.
static bool claims(const char *text, size_t size)
{
    (void)size;
    return wick_xml_root(text) != NULL;
}

static bool check_root(const wick_designer *designer, const wick_xml_element *root)
{
    return strcmp(root->name, "particleEmitterConfig") == 0 || strcmp(root->name, "lanicaAnimoParticles") == 0 ||
           wick_import_refuse(designer->import, root->line,
                              "it is not a particle effect: its root is <%s>, not <particleEmitterConfig> or <plist>",
                              wick_phrase_excerpt(root->name, SIZE_MAX).text);
}

// What a plist's key has after the element's name.
static const char *key_ending(const char *attribute)
{
    return strcmp(attribute, "value") == 0  ? ""
           : strcmp(attribute, "name") == 0 ? "FileName"
           : strcmp(attribute, "data") == 0 ? "ImageData"
                                            : attribute;
}

static bool start_element(void *user, const wick_xml_element *element)
{
    wick_designer *designer = user;
    bool sound = element->depth > 0 || check_root(designer, element);
    for (const char *const *attribute = element->attributes; sound && element->depth == 1 && *attribute;
         attribute += 2) {
        const char *ending = key_ending(attribute[0]);
        char key[64], label[64];
        (void)snprintf(key, sizeof key, "%.40s%.20s", element->name, ending);
        (void)snprintf(label, sizeof label, "%.40s%s%.20s", element->name, *ending ? " " : "", ending);
        sound = wick_designer_add(designer, key, label, attribute[1], element->line);
    }
    return sound;
}

// Starling has no default for any element. Real files lack only minor ones, for which 0 is what their authors meant.
static void note_missing_elements(const wick_designer *designer)
{
    static const char *const needed[][2] = {{"particleLifeSpan", "particleLifeSpan"},
                                            {"speed", "speed"},
                                            {"angle", "angle"},
                                            {"startParticleSize", "startParticleSize"},
                                            {"startColorAlpha", "startColor"},
                                            {"finishColorAlpha", "finishColor"}};
    for (size_t i = 0; i < WICK_COUNT_OF(needed); i++) {
        if (!wick_designer_text(designer, needed[i][0])) {
            wick_import_note(designer->import, needed[i][1], "it is missing, or has no attributes, so it is 0");
        }
    }
}

static bool read_pex(wick_import *import, const char *text, size_t size)
{
    wick_designer designer = wick_designer_create(import, WICK_DESIGNER_STARLING);
    bool done =
        wick_xml_read(import, text, size, (wick_xml_handler){.start = start_element, .user = &designer}) &&
        (wick_designer_text(&designer, "maxParticles") || wick_import_refuse(import, 0, "maxParticles is missing")) &&
        wick_designer_translate(&designer);
    note_missing_elements(&designer);
    wick_designer_release(&designer);
    return done;
}

const wick_importer wick_pex_importer = {claims, read_pex};
