#include "cli/output/ddp.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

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

bool wick_ddp_open(wick_ddp *ddp, const char *host, int port, wick_error *error)
{
    char service[16];
    (void)snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICSERV};
    hints.ai_flags |= strchr(host, ':') ? AI_NUMERICHOST : 0;
    struct addrinfo *addresses = NULL;
    int cause = getaddrinfo(host, service, &hints, &addresses);
    if (cause != 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "--ddp: cannot find %s: %s", host, gai_strerror(cause));
    }
    const struct addrinfo *chosen = prefer_ipv4(addresses);
    *ddp = (wick_ddp){.address_size = chosen->ai_addrlen};
    memcpy(&ddp->address, chosen->ai_addr, chosen->ai_addrlen);
    freeaddrinfo(addresses);

    // It stays unconnected, so that it outlasts a network that goes away, and refusals cost no packets.
    ddp->socket = socket(ddp->address.ss_family, SOCK_DGRAM, 0);
    if (ddp->socket < 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "--ddp: cannot send to %s: %s", host, strerror(errno));
    }
    int room = 3 * WICK_MAX_LEDS; // For a whole frame.
    (void)setsockopt(ddp->socket, SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    return true;
}

void wick_ddp_close(wick_ddp *ddp)
{
    close(ddp->socket);
}

int wick_ddp_send(wick_ddp *ddp, const uint8_t *bytes, size_t size)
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
        if (sendto(ddp->socket, packet, HEADER_SIZE + length, MSG_DONTWAIT, (const struct sockaddr *)&ddp->address,
                   ddp->address_size) < 0) {
            return errno;
        }
    }
    return 0;
}
