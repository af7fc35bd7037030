// Tokens. Only their digests are kept.
#pragma once

#include "store/matches.h"
#include "store/participants.h"
#include "store/worker_tokens.h"

// A new "SEAT-match-seat-secret", whose digest is put in the seat.
const char *token_make_for_seat(struct stored_match *match, int seat, struct arena *arena);

// A new "PARTICIPANT-id-secret", whose digest is put in the participant.
const char *token_make_for_participant(struct participant *participant, struct arena *arena);

// A new "WORKER-id-secret", whose digest is put in `made`. Unless that of the server's key is none,
// it goes on with "-key", by which the worker knows a server whose certificate nobody has signed.
const char *token_make_for_worker(struct worker_token *made, const struct digest *key,
                                  struct arena *arena);

// A new "ADMIN-secret".
const char *token_make_for_admin(struct arena *arena);

// The same for "secret" and "ADMIN-secret", so that an operator may choose either.
struct digest token_admin_digest(const char *token);

// The match and the seat that a token claims, if it is spelt as a seat's.
bool token_read_claim(const char *token, char match_id[MATCH_ID_SIZE + 1], int *seat);

// The id that a token claims, if it is spelt as a participant's, or as a worker's; else 0.
int token_read_participant(const char *token);
int token_read_worker(const char *token);

// The key in a worker's token, or none.
struct digest token_read_key(const char *token);

bool token_fits_seat(const char *token, const struct stored_match *match, int seat);

// A copy without the white space that pasting leaves at its ends.
const char *token_trim(const char *token, struct arena *arena);
