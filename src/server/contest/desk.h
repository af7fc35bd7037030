// A desk: what is remembered of one participant only while the server runs.
#pragma once

#include "server/contest/contest.h"
#include "server/visit.h"

enum {
    DESK_MATCHES_PER_HOUR = 1200, // Debug matches, and others that they create.
    DESK_WATCHING_MS = 3000,
};

enum quota {
    QUOTA_UPLOADS,
    QUOTA_TESTS,
    QUOTA_MATCHES,
    QUOTA_COUNT,
};

struct desk {
    char debug_id[MATCH_ID_SIZE + 1]; // Their latest debug match, or empty.
    int arriving;                     // Uploads that are being written.
    int64_t watched_until;            // Until then, their page counts as open.
    int64_t whole_at[QUOTA_COUNT];    // When each allowance will be whole again.
};

// It is good until another desk is asked for.
struct desk *desk_of(struct contest *contest, int participant);

// Takes one from the caller's hourly allowance. Returns false after refusing with 429. The admin
// has no quota.
bool desk_charge(struct visit *visit, enum quota quota);
