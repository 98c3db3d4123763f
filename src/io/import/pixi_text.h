// The text of a PixiJS config, which is often a JavaScript object and not quite JSON.
#ifndef WICK_IO_IMPORT_PIXI_TEXT_H
#define WICK_IO_IMPORT_PIXI_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// Whether it is an object with keys of an emitter at its top level, and none of an effect. It may be cut short.
bool wick_pixi_claims(const char *text, size_t size);

// Quotes bare keys, turns single quotes into double ones, and writes .5 as 0.5. Lines stay as they are.
// Returns the new size. `json` gets that many bytes, or is NULL.
size_t wick_pixi_to_json(const char *text, size_t size, char *json);

#endif
