// The errands: trials of uploads, and tests against the opponent.
#pragma once

#include "server/contest/queue.h"

// The upload is in the store, as building.
void trial_request(struct contest *contest, const struct upload *upload);

// Stores a match that waits, and gives its id. It is played with whatever version is current then.
bool test_request(struct contest *contest, int participant, char id[MATCH_ID_SIZE + 1],
                  struct error *error);

// Each queues what an earlier server left in the store.
bool trials_resume(struct contest *contest, struct error *error);
bool tests_resume(struct contest *contest, struct error *error);
