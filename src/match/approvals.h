// Whether a match is ranked, and which scripts it may then run.
#pragma once

#include "base/reader.h"
#include "match/context.h"

enum {
    APPROVALS_MAX_COUNT = 4096
};

// Whether the hash is in the list; and whether it is, or need not be.
bool approvals_list(const struct script_policy *policy, uint64_t hash);
bool approvals_allow(const struct script_policy *policy, uint64_t hash);

void approvals_encode(struct buffer *out, const struct script_policy *policy);
struct script_policy approvals_decode(struct reader *reader, struct arena *arena);
