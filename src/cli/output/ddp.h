// Sends frames to an LED controller, such as WLED, by the Distributed Display Protocol.
#ifndef WICK_CLI_OUTPUT_DDP_H
#define WICK_CLI_OUTPUT_DDP_H

#include <wick/base.h>

#define WICK_DDP_PORT 4048
#define WICK_MAX_LEDS 65536

typedef struct wick_ddp wick_ddp;

// Fails if the host has no address. Nothing needs to be listening there.
wick_ddp *wick_ddp_open(const char *host, int port, wick_error *error);
void wick_ddp_close(wick_ddp *ddp);

// Sends three bytes for each LED, and never waits. Returns NULL, or the problem that cost this frame.
const char *wick_ddp_send(wick_ddp *ddp, const uint8_t *bytes, size_t size);

#endif
