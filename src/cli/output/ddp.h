// Sends frames to an LED controller, such as WLED, by the Distributed Display Protocol.
#ifndef WICK_CLI_OUTPUT_DDP_H
#define WICK_CLI_OUTPUT_DDP_H

#include <sys/socket.h>

#include <wick/base.h>

#define WICK_DDP_PORT 4048
#define WICK_MAX_LEDS 65536

typedef struct wick_ddp {
    int socket;
    struct sockaddr_storage address;
    socklen_t address_size;
    uint8_t sequence;
} wick_ddp;

// Fails if the host has no address. Nothing needs to be listening there.
bool wick_ddp_open(wick_ddp *ddp, const char *host, int port, wick_error *error);
void wick_ddp_close(wick_ddp *ddp);

// Sends three bytes for each LED, and never waits. Returns 0, or the errno that cost this frame.
int wick_ddp_send(wick_ddp *ddp, const uint8_t *bytes, size_t size);

#endif
