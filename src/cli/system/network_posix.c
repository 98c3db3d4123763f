#include "cli/system/network.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

const char *wick_network_find(const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found)
{
    int cause = getaddrinfo(host, port, hints, found);
    return cause == 0 ? NULL : gai_strerror(cause);
}

bool wick_socket_open(wick_socket *opened, int family)
{
    *opened = socket(family, SOCK_DGRAM, 0);
    if (*opened >= 0) {
        fcntl(*opened, F_SETFL, O_NONBLOCK);
    }
    return *opened >= 0;
}

void wick_socket_close(wick_socket opened)
{
    close(opened);
}

const char *wick_socket_problem(void)
{
    return strerror(errno);
}
