#include "server/standing_wish.h"

#include <stdlib.h>
#include <string.h>

#include "base/string_list.h"
#include "fray/context.h"

static const char KEY_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
static const char SETTING[] = "set.";
static const char MOD[] = "mod=";

char *standing_wish_take_part(const char **text, struct arena *arena) {
    const char *start = *text;
    const char *comma = strchr(start, ',');
    while (comma && comma[1 + strspn(comma + 1, KEY_LETTERS)] != '=') {
        comma = strchr(comma + 1, ',');
    }
    *text = comma ? comma + 1 : NULL;
    return arena_copy(arena, start, comma ? (size_t)(comma - start) : strlen(start));
}

static bool read_count(const char *key, const char *value, int least, int *count,
                       struct error *error) {
    char *end;
    long number = strtol(value, &end, 10);
    *count = (int)number;
    return (end != value && !*end && number >= least && number <= FRAY_MAX_SEATS) ||
           error_set(error, ERROR_USAGE, "%s: expected a whole number from %d to %d, got '%s'", key,
                     least, FRAY_MAX_SEATS, value);
}

static bool read_seating(struct standing_wish *wish, char *key, struct error *error) {
    char *value = key + strcspn(key, "=");
    *value++ = '\0';
    if (strcmp(key, "players") == 0) {
        return read_count(key, value, 1, &wish->players, error);
    }
    if (strcmp(key, "house") == 0) {
        return read_count(key, value, 0, &wish->house, error);
    }
    if (strcmp(key, "fill") == 0) {
        return read_count(key, value, 0, &wish->fill, error);
    }
    return error_set(
        error, ERROR_USAGE,
        "expected players=N, house=N, fill=N, mod=NAME or set.OPTION=VALUE, got '%s=%s'", key,
        value);
}

bool standing_wish_read(struct standing_wish *wish, const char *text, const char *const *shared,
                        struct arena *arena, struct error *error) {
    const char **next = ARENA_ARRAY(arena, const char *, strings_count(shared) + strlen(text) + 1);
    char *head = standing_wish_take_part(&text, arena);
    char *equals = strchr(head, '=');
    *wish = (struct standing_wish){.game = head, .settings = next};
    while (*shared) {
        *next++ = *shared++;
    }
    if (equals) {
        *equals = '\0';
        wish->name = head;
        wish->game = equals + 1;
    }
    bool valid = *wish->game || error_set(error, ERROR_USAGE, "expected [NAME=]GAME");
    while (valid && text) {
        char *part = standing_wish_take_part(&text, arena);
        if (strncmp(part, SETTING, strlen(SETTING)) == 0) {
            *next++ = part + strlen(SETTING);
        } else if (strncmp(part, MOD, strlen(MOD)) == 0) {
            const char *name = part + strlen(MOD);
            wish->mods = strings_with(wish->mods, *name ? name : NULL, arena);
        } else {
            valid = read_seating(wish, part, error);
        }
    }
    return valid;
}
