// XML, parsed by expat. No entity but the five of XML itself is expanded, and nothing outside the text is read.
#ifndef WICK_IO_IMPORT_XML_H
#define WICK_IO_IMPORT_XML_H

#include "io/import/import.h"

typedef struct wick_xml_element {
    const char *name;
    int depth; // 0 for the root.
    int line;
    const char *const *attributes; // At its start: names and values in turn, ending in NULL.
    const char *text;              // At its end: what it holds, if that is only text.
} wick_xml_element;

// Either may be NULL. One that returns false has refused the import.
typedef struct wick_xml_handler {
    bool (*start)(void *user, const wick_xml_element *element);
    bool (*end)(void *user, const wick_xml_element *element);
    void *user;
} wick_xml_handler;

// The root element's start, whether or not the rest is sound. "" if it is cut off, and NULL if the text is not XML.
const char *wick_xml_root(const char *text);

bool wick_xml_read(wick_import *import, const char *text, size_t size, wick_xml_handler handler);

#endif
