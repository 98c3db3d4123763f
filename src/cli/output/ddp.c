#include "cli/output/ddp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cli/system/network.h"

enum {
    VERSION_1 = 0x40,
    PUSH = 0x01, // The frame is complete.
    LAST_SEQUENCE = 15,
    // Numbers wrap, and WLED can be set to drop the four before a frame's last as late. Longer frames go unnumbered.
    MOST_NUMBERED_PACKETS = 10,
    RGB_BYTES = 0x0b,
    DISPLAY = 1,
    HEADER_SIZE = 10,
    MOST_DATA = 1440, // 480 LEDs, which fit one Ethernet frame.
};

struct wick_ddp {
    wick_socket socket;
    struct sockaddr_storage address;
    socklen_t address_size;
    uint8_t sequence;
};

// Controllers seldom listen on IPv6, even if their name has such an address.
static const struct addrinfo *prefer_ipv4(const struct addrinfo *addresses)
{
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        if (address->ai_family == AF_INET) {
            return address;
        }
    }
    return addresses;
}

static bool aim_at(wick_ddp *ddp, const char *host, int port, wick_error *error)
{
    char service[16];
    (void)snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICSERV};
    hints.ai_flags |= strchr(host, ':') ? AI_NUMERICHOST : 0;
    struct addrinfo *addresses = NULL;
    const char *problem = wick_network_find(host, service, &hints, &addresses);
    if (problem) {
        return wick_fail(error, WICK_ERROR_INVALID, "--ddp: cannot find %s: %s", host, problem);
    }
    const struct addrinfo *chosen = prefer_ipv4(addresses);
    *ddp = (wick_ddp){.address_size = (socklen_t)chosen->ai_addrlen};
    memcpy(&ddp->address, chosen->ai_addr, chosen->ai_addrlen);
    freeaddrinfo(addresses);

    // It stays unconnected, so that it outlasts a network that goes away, and refusals cost no packets.
    if (!wick_socket_open(&ddp->socket, ddp->address.ss_family)) {
        return wick_fail(error, WICK_ERROR_INVALID, "--ddp: cannot send to %s: %s", host, wick_socket_problem());
    }
    int room = 3 * WICK_MAX_LEDS; // For a whole frame.
    (void)setsockopt(ddp->socket, SOL_SOCKET, SO_SNDBUF, (const char *)&room, sizeof room);
    return true;
}

wick_ddp *wick_ddp_open(const char *host, int port, wick_error *error)
{
    wick_ddp *ddp = malloc(sizeof *ddp);
    if (!(ddp ? aim_at(ddp, host, port, error) : wick_fail_memory(error))) {
        free(ddp);
        return NULL;
    }
    return ddp;
}

void wick_ddp_close(wick_ddp *ddp)
{
    wick_socket_close(ddp->socket);
    free(ddp);
}

const char *wick_ddp_send(wick_ddp *ddp, const uint8_t *bytes, size_t size)
{
    const bool numbered = size <= (size_t)MOST_NUMBERED_PACKETS * MOST_DATA;
    for (size_t offset = 0; offset < size; offset += MOST_DATA) {
        size_t length = WICK_MIN(size - offset, (size_t)MOST_DATA);
        ddp->sequence = numbered ? (uint8_t)(ddp->sequence % LAST_SEQUENCE + 1) : 0;
        uint8_t flags = offset + length == size ? VERSION_1 | PUSH : VERSION_1;
        uint8_t packet[HEADER_SIZE + MOST_DATA] = {flags, ddp->sequence, RGB_BYTES, DISPLAY};
        memcpy(packet + 4, &(uint32_t){htonl((uint32_t)offset)}, 4);
        memcpy(packet + 8, &(uint16_t){htons((uint16_t)length)}, 2);
        memcpy(packet + HEADER_SIZE, bytes + offset, length);
        if (sendto(ddp->socket, (const char *)packet, HEADER_SIZE + length, 0, (const struct sockaddr *)&ddp->address,
                   ddp->address_size) < 0) {
            return wick_socket_problem();
        }
    }
    return NULL;
}
