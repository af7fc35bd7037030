#include "match/approvals.h"

// The last has the number of hashes added to it.
enum {
    STORED_UNRANKED,
    STORED_ALL,
    STORED_LIST,
};

bool approvals_list(const struct script_policy *policy, uint64_t hash) {
    for (size_t i = 0; i < policy->approved_count; i++) {
        if (policy->approved[i] == hash) {
            return true;
        }
    }
    return false;
}

bool approvals_allow(const struct script_policy *policy, uint64_t hash) {
    return !policy->ranked || policy->approves_all || approvals_list(policy, hash);
}

void approvals_encode(struct buffer *out, const struct script_policy *policy) {
    if (!policy->ranked || policy->approves_all) {
        buffer_varint(out, policy->ranked ? STORED_ALL : STORED_UNRANKED);
        return;
    }
    buffer_varint(out, STORED_LIST + policy->approved_count);
    for (size_t i = 0; i < policy->approved_count; i++) {
        buffer_fixed64(out, policy->approved[i]);
    }
}

struct script_policy approvals_decode(struct reader *reader, struct arena *arena) {
    uint32_t stored = reader_bounded(reader, STORED_LIST + APPROVALS_MAX_COUNT);
    size_t count = stored > STORED_LIST ? stored - STORED_LIST : 0;
    uint64_t *hashes = ARENA_ARRAY(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        hashes[i] = reader_fixed64(reader);
    }
    return (struct script_policy){.ranked = stored != STORED_UNRANKED,
                                  .approved = hashes,
                                  .approved_count = count,
                                  .approves_all = stored == STORED_ALL};
}
