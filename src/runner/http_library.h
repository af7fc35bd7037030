// libcurl, loaded when the first URL is named. Linking it would bring in 27 more libraries, and add
// 7 ms and 4.5 MiB to every run of Fray.
#pragma once

#include <curl/curl.h>

#include "base/error.h"

// clang-format off
#define LIBCURL_FUNCTIONS(X)                                                                       \
    X(global_init) X(free) X(slist_append) X(slist_free_all)                                       \
    X(url) X(url_set) X(url_get) X(url_strerror) X(url_cleanup)                                    \
    X(easy_init) X(easy_setopt) X(easy_getinfo) X(easy_strerror) X(easy_cleanup)                   \
    X(multi_init) X(multi_setopt) X(multi_add_handle) X(multi_remove_handle) X(multi_timeout)      \
    X(multi_socket_action) X(multi_perform) X(multi_poll) X(multi_info_read) X(multi_cleanup)
// clang-format on

// Each function by its name without "curl_".
struct libcurl {
#define DECLARE(name) __typeof__(curl_##name) *(name);
    LIBCURL_FUNCTIONS(DECLARE)
#undef DECLARE
};

// It stays loaded for the life of the process. Returns NULL if it is not installed.
const struct libcurl *libcurl_load(struct error *error);
