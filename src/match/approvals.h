// Whether a match is ranked, and which scripts it may then run.
#pragma once

#include "base/reader.h"
#include "base/secret.h"
#include "match/context.h"

enum {
    APPROVALS_MAX_COUNT = 4096
};

// What a script is known by. Its file's own hash will not do, as a stranger can forge that.
static inline struct digest script_digest(const struct file *file) {
    return digest_of_bytes(file->content.bytes, file->content.size);
}

// Whether the digest is in the list; and whether it is, or need not be.
bool approvals_list(const struct script_policy *policy, const struct digest *digest);
bool approvals_allow(const struct script_policy *policy, const struct digest *digest);

void approvals_encode(struct buffer *out, const struct script_policy *policy);
struct script_policy approvals_decode(struct reader *reader, struct arena *arena);
