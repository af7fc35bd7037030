// An uplink: one thread's connection to the server. These calls block.
#pragma once

#include "base/buffer.h"
#include "runner/http_library.h"
#include "worker/outpost.h"

// What a thread must see to even while it waits for the server.
struct duty {
    int (*descriptor)(void *data); // To be read; or -1.
    void (*attend)(void *data);
    void *data;
};

struct uplink {
    int status;          // Of the last answer, or 0 if none came.
    struct buffer reply; // Its body.
    struct duty duty;    // Or zeros.

    const struct outpost *outpost;
    const struct libcurl *curl;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *headers;
    char words[CURL_ERROR_SIZE];
};

// The first must be opened before there are other threads. Close it even if this fails.
bool uplink_open(struct uplink *uplink, const struct outpost *outpost, struct error *error);
void uplink_close(struct uplink *uplink);

// The path goes on from the shift's. Any status but 2xx is a failure: ERROR_BUSY if it may pass,
// ERROR_NOT_FOUND if the server knows the shift or the job no more, and ERROR_MISMATCH if this
// worker is not wanted.
bool uplink_ask(struct uplink *uplink, const char *method, const char *path, struct span body,
                struct error *error);

// The same, again and again while the failure may pass and a lease could still be held.
bool uplink_insist(struct uplink *uplink, const char *method, const char *path, struct span body,
                   struct error *error);
