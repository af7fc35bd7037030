#include "server/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char ADMIN_PREFIX[] = "ADMIN-";
static const char PARTICIPANT_PREFIX[] = "PARTICIPANT-";
static const char WORKER_PREFIX[] = "WORKER-";
static const char SEAT_PREFIX[] = "SEAT-";

// What follows a prefix, or NULL if the token starts otherwise.
static const char *after(const char *prefix, const char *token) {
    return strncmp(token, prefix, strlen(prefix)) == 0 ? token + strlen(prefix) : NULL;
}

const char *token_make_for_seat(struct stored_match *match, int seat, struct arena *arena) {
    char secret[SECRET_SIZE + 1];
    secret_make(secret, SECRET_SIZE);
    const char *token = arena_format(arena, "%s%s-%d-%s", SEAT_PREFIX, match->id, seat, secret);
    match->seats[seat].token = digest_of(token);
    return token;
}

const char *token_make_for_participant(struct participant *participant, struct arena *arena) {
    char secret[SECRET_SIZE + 1];
    secret_make(secret, SECRET_SIZE);
    const char *token = arena_format(arena, "%s%d-%s", PARTICIPANT_PREFIX, participant->id, secret);
    participant->token = digest_of(token);
    return token;
}

const char *token_make_for_worker(struct worker_token *made, const struct digest *key,
                                  struct arena *arena) {
    char secret[SECRET_SIZE + 1];
    char digits[DIGEST_DIGITS + 1];
    secret_make(secret, SECRET_SIZE);
    const char *token = arena_format(arena, "%s%d-%s", WORKER_PREFIX, made->id, secret);
    if (!digest_is_none(key)) {
        token = arena_format(arena, "%s-%s", token, digest_spell(*key, digits));
    }
    made->digest = digest_of(token);
    return token;
}

const char *token_make_for_admin(struct arena *arena) {
    char secret[SECRET_SIZE + 1];
    secret_make(secret, SECRET_SIZE);
    return arena_format(arena, "%s%s", ADMIN_PREFIX, secret);
}

struct digest token_admin_digest(const char *token) {
    const char *secret = after(ADMIN_PREFIX, token);
    return digest_of(secret && *secret ? secret : token);
}

bool token_read_claim(const char *token, char match_id[MATCH_ID_SIZE + 1], int *seat) {
    const char *id = after(SEAT_PREFIX, token);
    if (!id || strcspn(id, "-") != MATCH_ID_SIZE || !id[MATCH_ID_SIZE]) {
        return false;
    }
    long number = strtol(id + MATCH_ID_SIZE + 1, NULL, 10);
    memcpy(match_id, id, MATCH_ID_SIZE);
    match_id[MATCH_ID_SIZE] = '\0';
    *seat = (int)number;
    return number >= 1 && number <= FRAY_MAX_SEATS;
}

static int read_id(const char *prefix, const char *token) {
    const char *id = after(prefix, token);
    long number = id ? strtol(id, NULL, 10) : 0;
    return number >= 1 && number <= INT32_MAX ? (int)number : 0;
}

int token_read_participant(const char *token) {
    return read_id(PARTICIPANT_PREFIX, token);
}

int token_read_worker(const char *token) {
    return read_id(WORKER_PREFIX, token);
}

struct digest token_read_key(const char *token) {
    struct digest key = {0};
    const char *dash = strrchr(token, '-');
    if (dash) {
        digest_read(dash + 1, &key);
    }
    return key;
}

bool token_fits_seat(const char *token, const struct stored_match *match, int seat) {
    struct digest digest = digest_of(token);
    return seat <= match->seat_count && digest_equal(&digest, &match->seats[seat].token);
}

const char *token_trim(const char *token, struct arena *arena) {
    while (isspace((unsigned char)*token)) {
        token++;
    }
    size_t size = strlen(token);
    while (size > 0 && isspace((unsigned char)token[size - 1])) {
        size--;
    }
    return arena_copy(arena, token, size);
}
