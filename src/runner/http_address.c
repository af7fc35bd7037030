#include "runner/http_address.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "runner/http_library.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

static bool has_scheme(const char *name) {
    size_t size = strspn(name, LETTERS);
    return size > 0 && strncmp(name + size, "://", 3) == 0;
}

// As in "localhost:8000".
static bool is_host_and_port(const char *name) {
    const char *colon = name + strspn(name, LETTERS DIGITS ".-");
    size_t digits = colon > name && *colon == ':' ? strspn(colon + 1, DIGITS) : 0;
    return digits > 0 && (colon[1 + digits] == '/' || !colon[1 + digits]);
}

bool http_address_recognize(const char *name) {
    return has_scheme(name) || is_host_and_port(name);
}

// Servers announce themselves at 0.0.0.0 or [::], and people copy that. Both mean this machine.
static bool is_loopback(const char *host) {
    struct in_addr numeric;
    if (inet_pton(AF_INET, host, &numeric) == 1) {
        return ntohl(numeric.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET || numeric.s_addr == 0;
    }
    return strcasecmp(host, "localhost") == 0 || text_ends_with(host, ".localhost") ||
           strcmp(host, "[::1]") == 0 || strcmp(host, "[::]") == 0;
}

struct parsing {
    const struct libcurl *curl;
    CURLU *url;
    struct arena *arena;
};

// Returns a part, or NULL if the URL has none.
static const char *read_part(const struct parsing *parsing, CURLUPart part, unsigned flags) {
    char *text = NULL;
    parsing->curl->url_get(parsing->url, part, &text, flags);
    const char *copy = text ? arena_string(parsing->arena, text) : NULL;
    parsing->curl->free(text);
    return copy;
}

static const char *cut_part(const struct parsing *parsing, CURLUPart part, unsigned flags) {
    const char *text = read_part(parsing, part, flags);
    parsing->curl->url_set(parsing->url, part, NULL, 0);
    return text;
}

static void take_apart(struct http_address *address, const struct parsing *parsing,
                       const char *typed) {
    struct arena *arena = parsing->arena;
    const char *query = cut_part(parsing, CURLUPART_QUERY, 0);
    cut_part(parsing, CURLUPART_FRAGMENT, 0);
    address->query = query ? arena_format(arena, "?%s", query) : "";
    address->user = cut_part(parsing, CURLUPART_USER, CURLU_URLDECODE);
    address->password = cut_part(parsing, CURLUPART_PASSWORD, CURLU_URLDECODE);
    address->base = read_part(parsing, CURLUPART_URL, 0);
    address->loopback = is_loopback(read_part(parsing, CURLUPART_HOST, 0));
    address->public_name = query || address->user || address->password ? address->base : typed;
}

bool http_address_parse(struct http_address *address, const char *url, struct arena *arena,
                        struct error *error) {
    if (!has_scheme(url)) {
        return error_set(error, ERROR_USAGE, "a URL needs its scheme: did you mean http://%s?",
                         url);
    }
    if (strncasecmp(url, "http://", 7) != 0 && strncasecmp(url, "https://", 8) != 0) {
        return error_set(error, ERROR_USAGE, "a player's URL must be http or https, not %.*s",
                         (int)strcspn(url, ":"), url);
    }
    const struct libcurl *curl = libcurl_load(error);
    if (!curl) {
        return false;
    }
    struct parsing parsing = {curl, curl->url(), arena};
    CURLUcode code = curl->url_set(parsing.url, CURLUPART_URL, url, 0);
    if (code == CURLUE_OK) {
        take_apart(address, &parsing, url);
    }
    curl->url_cleanup(parsing.url);
    return code == CURLUE_OK ||
           error_set(error, ERROR_USAGE, "%s is no valid URL: %s", url, curl->url_strerror(code));
}

void http_address_join(struct buffer *out, const struct http_address *address, const char *path) {
    buffer_text(out, address->base);
    while (path[0] == '/' && out->bytes[out->size - 1] == '/') {
        out->size--;
    }
    buffer_text(out, path);
    buffer_text(out, address->query);
}
