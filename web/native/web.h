// What the bindings share. web/src/runtime.ts is the other side.
#ifndef WICK_WEB_H
#define WICK_WEB_H

#include <wick/wick.h>

#include "base/error.h"
#include "io/printer.h"

// JavaScript calls it by its name: with `runtime.call`, or with `runtime.check` if it ends in a `wick_error *`.
#define WEB_EXPORT __attribute__((used, visibility("default")))

// JavaScript defines it, in the import module "host".
#define WEB_IMPORT(name) __attribute__((import_module("host"), import_name(name)))

// Finds files, triangles and text in what JavaScript offers during the present call.
wick_assets web_assets(void);

// Frees what that decoded last, and starts its limits again.
void web_assets_finish(void);

// Adds `"key": [numbers],` to an object that is being printed.
void web_print_floats(wick_printer *printer, const char *key, const float *numbers, int count);

// Adds `"key": setting,` likewise.
void web_print_member(wick_printer *printer, const char *key, wick_setting setting);

#endif
