// What the bindings share. web/src/runtime.ts is the other side.
#ifndef WICK_WEB_H
#define WICK_WEB_H

#include <wick/wick.h>

#include "base/error.h"

// JavaScript calls it by its name: with `runtime.call`, or with `runtime.check` if it ends in a `wick_error *`.
#define WEB_EXPORT __attribute__((used, visibility("default")))

// JavaScript defines it, as `runtime.imports[module][name]`.
#define WEB_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))

// Finds files, triangles and text in what JavaScript offers during the present call.
wick_assets web_assets(void);

// Frees what that decoded last, and starts its limits again.
void web_assets_finish(void);

// An object of `count` members, each made by wick_member, as text for `runtime.json`.
char *web_json_object(const wick_setting *members, int count, wick_error *error);

// The same for any setting.
char *web_json(wick_setting setting, wick_error *error);

// From what `packBackground` gives. False if it is transparent.
bool web_unpack_background(int32_t packed, uint8_t background[3]);

#endif
