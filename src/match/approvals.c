#include "match/approvals.h"

// The last has the number of digests added to it.
enum {
    STORED_UNRANKED,
    STORED_ALL,
    STORED_LIST,
};

bool approvals_list(const struct script_policy *policy, const struct digest *digest) {
    for (size_t i = 0; i < policy->approved_count; i++) {
        if (digest_equal(&policy->approved[i], digest)) {
            return true;
        }
    }
    return false;
}

bool approvals_allow(const struct script_policy *policy, const struct digest *digest) {
    return !policy->ranked || policy->approves_all || approvals_list(policy, digest);
}

void approvals_encode(struct buffer *out, const struct script_policy *policy) {
    if (!policy->ranked || policy->approves_all) {
        buffer_varint(out, policy->ranked ? STORED_ALL : STORED_UNRANKED);
        return;
    }
    buffer_varint(out, STORED_LIST + policy->approved_count);
    buffer_append(out, policy->approved, policy->approved_count * sizeof(struct digest));
}

struct script_policy approvals_decode(struct reader *reader, struct arena *arena) {
    uint32_t stored = reader_bounded(reader, STORED_LIST + APPROVALS_MAX_COUNT);
    size_t count = stored > STORED_LIST ? stored - STORED_LIST : 0;
    struct span listed = reader_bytes(reader, count * sizeof(struct digest));
    return (struct script_policy){.ranked = stored != STORED_UNRANKED,
                                  .approved = (void *)arena_copy(arena, listed.bytes, listed.size),
                                  .approved_count = listed.size / sizeof(struct digest),
                                  .approves_all = stored == STORED_ALL};
}
