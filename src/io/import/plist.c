// cocos2d's particle files: an XML property list of one flat dictionary.
#include <stdio.h>
#include <string.h>

#include "io/import/designer.h"
#include "io/import/xml.h"

#define BINARY_MARK "bplist0"

typedef struct plist_reader {
    wick_designer designer;
    char key[64]; // Of the value that comes next.
} plist_reader;

static bool claims(const char *text, size_t size)
{
    (void)size;
    const char *root = wick_xml_root(text);
    return root ? strncmp(root, "plist", 5) == 0 : strncmp(text, BINARY_MARK, strlen(BINARY_MARK)) == 0;
}

static bool end_element(void *user, const wick_xml_element *element)
{
    plist_reader *reader = user;
    if (element->depth != 2) {
        return true;
    }
    const char *text = strcmp(element->name, "true") == 0 ? "1" : element->text;
    bool is_key = strcmp(element->name, "key") == 0;
    bool kept = is_key || wick_designer_add(&reader->designer, reader->key, reader->key, text, element->line);
    (void)snprintf(reader->key, sizeof reader->key, "%s", is_key ? text : "");
    return kept;
}

static bool check_kind(const wick_designer *designer)
{
    return wick_designer_text(designer, "maxParticles") ||
           wick_import_refuse(designer->import, 0, "it is %s, not a particle effect: it has no maxParticles",
                              wick_designer_text(designer, "frames") ? "a sprite sheet" : "some other property list");
}

static bool read_plist(wick_import *import, const char *text, size_t size)
{
    if (!wick_xml_root(text)) {
        return wick_import_refuse(import, 0,
                                  "it is a binary property list: save it as XML, as with plutil -convert xml1");
    }
    plist_reader reader = {.designer = wick_designer_create(import, WICK_DESIGNER_COCOS)};
    bool done = wick_xml_read(import, text, size, (wick_xml_handler){.end = end_element, .user = &reader}) &&
                check_kind(&reader.designer) && wick_designer_translate(&reader.designer);
    wick_designer_release(&reader.designer);
    return done;
}

const wick_importer wick_plist_importer = {claims, read_plist};
