#include "server/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char ADMIN_PREFIX[] = "ADMIN-";
static const char PARTICIPANT_PREFIX[] = "PARTICIPANT-";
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

int token_read_participant(const char *token) {
    const char *id = after(PARTICIPANT_PREFIX, token);
    long number = id ? strtol(id, NULL, 10) : 0;
    return number >= 1 && number <= INT32_MAX ? (int)number : 0;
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
