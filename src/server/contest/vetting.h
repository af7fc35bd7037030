// Vetting: the scripts that a contest's matches could run, and which of them its admin has
// approved.
#pragma once

#include "server/contest/contest.h"

struct vetted {
    const char *name; // NULL for an approval of a digest that the server had no file for.
    struct digest digest;
    const char *text; // NULL if only its approval is left.
    size_t size;
    bool needed; // No round starts unless it is approved.
    bool approved;
};

struct vetting {
    struct vetted *items;
    size_t count;
};

// Those of the next round, then any others of the round that is being played, then the approvals
// that are of neither.
bool vetting_list(struct contest *contest, struct arena *arena, struct vetting *list,
                  struct error *error);

// Fails with ERROR_REFUSED, and names them, if any that is needed is not approved.
bool vetting_check(struct contest *contest, struct arena *arena, struct error *error);

// What a round's match is held to, as of now.
bool vetting_policy(struct contest *contest, const struct edition *edition, struct arena *arena,
                    struct script_policy *policy, struct error *error);
