#include "io/import/xml.h"

#include <stdlib.h>
#include <string.h>

#include "io/import/state.h"
#include "io/letters.h"

const char *wick_xml_root(const char *text)
{
    const char *at = text + strspn(text, WICK_SPACES);
    if (at[0] != '<' || !(at[1] == '?' || at[1] == '!' || ((at[1] | 0x20) >= 'a' && (at[1] | 0x20) <= 'z'))) {
        return NULL;
    }
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = strncmp(at, "<!--", 4) == 0 ? strstr(at, "-->") : at;
        at = at ? strchr(at + 1, '<') : NULL;
    }
    return at ? at + 1 : "";
}

#ifdef WICK_WITH_EXPAT
#include <expat.h>

#include <wick/io.h>

#include "base/memory.h"
#include "effect/text.h"
#include "io/outline.h"

typedef struct xml_reader {
    wick_import *import;
    wick_xml_handler handler;
    XML_Parser parser;
    int first_line, depth;
    wick_buffer text; // Since the last tag.
    size_t length;
    bool stopped;
} xml_reader;

#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

static int line_of(const xml_reader *reader)
{
    return reader->first_line - 1 + (int)XML_GetCurrentLineNumber64(reader->parser);
}

static void go_on_if(xml_reader *reader, bool sound)
{
    if (!sound) {
        reader->stopped = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void on_start(void *user, const char *name, const char **attributes)
{
    xml_reader *reader = user;
    wick_xml_element element = {name, reader->depth++, line_of(reader), attributes, ""};
    reader->length = 0;
    if (element.depth > WICK_MAX_NESTING) {
        go_on_if(reader, wick_import_refuse(reader->import, element.line, "it is nested deeper than the limit of %d",
                                            WICK_MAX_NESTING));
    } else if (reader->handler.start && !reader->stopped) {
        go_on_if(reader, reader->handler.start(reader->handler.user, &element));
    }
}

static void on_end(void *user, const char *name)
{
    xml_reader *reader = user;
    wick_xml_element element = {name, --reader->depth, line_of(reader), NULL, reader->length ? reader->text.data : ""};
    if (reader->handler.end && !reader->stopped) {
        go_on_if(reader, reader->handler.end(reader->handler.user, &element));
    }
    reader->length = 0;
}

static void on_text(void *user, const char *text, int length)
{
    xml_reader *reader = user;
    if (!wick_buffer_reserve(&reader->text, reader->length + (size_t)length + 1, 1, NULL)) {
        go_on_if(reader, wick_import_fail_memory(reader->import));
        return;
    }
    char *kept = reader->text.data;
    memcpy(kept + reader->length, text, (size_t)length);
    reader->length += (size_t)length;
    kept[reader->length] = '\0';
}

static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = user;
    go_on_if(reader, !has_declarations || wick_import_refuse(reader->import, line_of(reader),
                                                             "its DOCTYPE has declarations of its own, such as "
                                                             "entities, which Wick does not expand: remove them"));
}

static void on_unknown_entity(void *user, const char *name, int is_parameter)
{
    (void)is_parameter;
    xml_reader *reader = user;
    go_on_if(reader, wick_import_refuse(reader->import, line_of(reader), "Wick does not expand the entity &%s;",
                                        wick_phrase_excerpt(name, SIZE_MAX).text));
}

// `line` is where it stopped.
static enum XML_Error parse(xml_reader reader, const char *text, size_t size, const char *encoding, int *line)
{
    reader.parser = XML_ParserCreate(encoding);
    if (!reader.parser) {
        return XML_ERROR_NO_MEMORY;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetSkippedEntityHandler(reader.parser, on_unknown_entity);
    XML_Parse(reader.parser, text, (int)size, XML_TRUE);
    enum XML_Error status = XML_GetErrorCode(reader.parser);
    *line = line_of(&reader);
    XML_ParserFree(reader.parser);
    wick_buffer_release(&reader.text, NULL);
    return status;
}

// The engines' own parsers allow blank lines before the declaration, zeros at the end, and names in any encoding.
bool wick_xml_read(wick_import *import, const char *text, size_t size, wick_xml_handler handler)
{
    const char *start = text + strspn(text, WICK_SPACES), *end = text + size;
    while (end > start && strchr(WICK_SPACES, end[-1])) {
        end--;
    }
    xml_reader reader = {.import = import, .handler = handler, .first_line = wick_outline_line(text, start)};
    int line = 0;
    enum XML_Error status = parse(reader, start, (size_t)(end - start), "UTF-8", &line);
    if (status == XML_ERROR_INVALID_TOKEN) {
        status = parse(reader, start, (size_t)(end - start), "ISO-8859-1", &line);
    }
    switch (status) {
    case XML_ERROR_NONE:
        return true;
    case XML_ERROR_NO_MEMORY:
        return wick_import_fail_memory(import);
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
        return wick_import_refuse(import, line, "the XML ends early: it is cut short, or a tag or quote is not closed");
    default:
        return wick_import_refuse(import, line, "not valid XML (%s)", XML_ErrorString(status));
    }
}
#else
bool wick_xml_read(wick_import *import, const char *text, size_t size, wick_xml_handler handler)
{
    (void)text, (void)size, (void)handler;
    return wick_import_refuse(import, 0, "it is XML, and this Wick was built without expat (libexpat1-dev)");
}
#endif
