#include "cli/system/network.h"

#include <stdio.h>

#include "base/compiler.h"
#include "io/disk_windows.h"

static const char *describe(int code)
{
    static char text[768];
    wchar_t wide[256];
    DWORD length =
        FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, NULL,
                       (DWORD)code, 0, wide, WICK_COUNT_OF(wide), NULL);
    while (length > 0 && (wide[length - 1] == L' ' || wide[length - 1] == L'.')) {
        wide[--length] = L'\0';
    }
    if (length == 0 || !wick_disk_narrow(wide, text, sizeof text)) {
        (void)snprintf(text, sizeof text, "socket error %d", code);
    }
    return text;
}

const char *wick_network_find(const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found)
{
    WSADATA about;
    int cause = WSAStartup(MAKEWORD(2, 2), &about);
    cause = cause == 0 ? getaddrinfo(host, port, hints, found) : cause;
    return cause == 0 ? NULL : describe(cause);
}

bool wick_socket_open(wick_socket *opened, int family)
{
    *opened = socket(family, SOCK_DGRAM, 0);
    if (*opened != INVALID_SOCKET) {
        ioctlsocket(*opened, FIONBIO, &(u_long){1});
    }
    return *opened != INVALID_SOCKET;
}

void wick_socket_close(wick_socket opened)
{
    closesocket(opened);
}

const char *wick_socket_problem(void)
{
    return describe(WSAGetLastError());
}
