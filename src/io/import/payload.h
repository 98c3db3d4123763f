// A file inside another, as base64 that may be gzipped.
#ifndef WICK_IO_IMPORT_PAYLOAD_H
#define WICK_IO_IMPORT_PAYLOAD_H

#include <wick/base.h>

// Returns memory from malloc. The text may have spaces and line breaks anywhere.
uint8_t *wick_payload_unpack(const char *text, size_t *size, wick_error *error);

#endif
