#include "runner/http_library.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

#include "base/memory.h"

static const char LIBRARY_FILE[] = "libcurl.so.4";

static const struct {
    const char *name;
    size_t offset;
} FUNCTIONS[] = {
#define LOCATE(name) {"curl_" #name, offsetof(struct libcurl, name)},
    LIBCURL_FUNCTIONS(LOCATE)
#undef LOCATE
};

static bool find_functions(struct libcurl *curl) {
    void *library = dlopen(LIBRARY_FILE, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; library && i < COUNT_OF(FUNCTIONS); i++) {
        void *function = dlsym(library, FUNCTIONS[i].name);
        if (!function) {
            return false;
        }
        memcpy((char *)curl + FUNCTIONS[i].offset, &function, sizeof function);
    }
    return library;
}

const struct libcurl *libcurl_load(struct error *error) {
    static struct libcurl curl;
    static bool loaded;
    if (loaded) {
        return &curl;
    }
    if (!find_functions(&curl)) {
        error_set(error, ERROR_SYSTEM, "to reach a URL, Fray needs libcurl 7.80 or later: %s",
                  dlerror());
        return NULL;
    }
    CURLcode code = curl.global_init(CURL_GLOBAL_DEFAULT);
    loaded = code == CURLE_OK ||
             error_set(error, ERROR_SYSTEM, "cannot start libcurl: %s", curl.easy_strerror(code));
    return loaded ? &curl : NULL;
}
