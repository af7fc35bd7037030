#include "net/client_address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"
#define WHITE_SPACE " \t\r\n"

// A server that listens on every address announces itself at 0.0.0.0 or [::], which people copy.
static bool is_loopback(const char *host) {
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, host, &four) == 1) {
        return ntohl(four.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET || four.s_addr == 0;
    }
    if (inet_pton(AF_INET6, host, &six) == 1) {
        return IN6_IS_ADDR_LOOPBACK(&six) || IN6_IS_ADDR_UNSPECIFIED(&six);
    }
    return strcasecmp(host, "localhost") == 0;
}

static bool skip(const char **text, const char *prefix) {
    bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static const char *take(const char **text, const char *characters, struct arena *arena) {
    size_t size = strspn(*text, characters);
    *text += size;
    return arena_copy(arena, *text - size, size);
}

static bool is_port(const char *digits) {
    long number = strtol(digits, NULL, 10);
    return number > 0 && number <= UINT16_MAX;
}

bool client_address_parse(struct client_address *address, const char *url, struct arena *arena) {
    url += strspn(url, WHITE_SPACE);
    bool https = !skip(&url, "http://") && skip(&url, "https://");
    bool bracketed = skip(&url, "[");
    address->host = take(&url, bracketed ? NAME_CHARACTERS ":%" : NAME_CHARACTERS, arena);
    if (!address->host[0] || (bracketed && !skip(&url, "]"))) {
        return false;
    }
    address->secure = https || !is_loopback(address->host);
    address->port = https ? "443" : "80";
    if (skip(&url, ":")) {
        address->port = take(&url, DIGITS, arena);
    }
    address->authority =
        arena_format(arena, bracketed ? "[%s]:%s" : "%s:%s", address->host, address->port);
    return is_port(address->port) && (*url == '/' || !url[strspn(url, WHITE_SPACE)]);
}

const char *client_escape(const char *text, struct arena *arena) {
    char *escaped = arena_allocate(arena, 3 * strlen(text) + 1);
    for (char *end = escaped; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        end += snprintf(end, sizeof "%00", isalnum(byte) ? "%c" : "%%%02X", byte);
    }
    return escaped;
}
