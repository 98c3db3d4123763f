// Reading the values of a PixiJS config. The first that is wrong refuses the import, and reading goes on harmlessly.
#ifndef WICK_IO_IMPORT_PIXI_NODE_H
#define WICK_IO_IMPORT_PIXI_NODE_H

#include "effect/place.h"
#include "io/import/import.h"

typedef struct wick_pixi_file {
    wick_import *import;
    const char *text; // As a wick_document has it.
    bool refused;
} wick_pixi_file;

typedef struct wick_pixi_node {
    wick_pixi_file *file;
    json_object *value; // NULL if it is missing or null.
    wick_place place;
} wick_pixi_node;

// Of an object that is missing, all members are missing. Of such a list, there are no items.
wick_pixi_node wick_pixi_member(wick_pixi_node object, const char *key);
wick_pixi_node wick_pixi_item(wick_pixi_node list, int index);
int wick_pixi_count(wick_pixi_node list);
int wick_pixi_count_up_to(wick_pixi_node list, int limit); // A longer list is refused.

// A member that must be there.
wick_pixi_node wick_pixi_required(wick_pixi_node object, const char *key);

// These read a member, or with no key the node itself, and give `fallback` if it is missing.
double wick_pixi_limit(wick_pixi_node node, const char *key, double fallback);  // Of any size.
double wick_pixi_number(wick_pixi_node node, const char *key, double fallback); // Of a size that an effect can hold.
const char *wick_pixi_word(wick_pixi_node node, const char *key, const char *fallback);
bool wick_pixi_flag(wick_pixi_node node, const char *key, bool fallback);

int wick_pixi_line(wick_pixi_node node);
void wick_pixi_refuse(wick_pixi_node node, const char *format, ...) WICK_PRINTF(2, 3);

#endif
