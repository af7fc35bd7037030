// A tournament's pairings, in the terms of `fray match`.
#include "cli/tournament.h"

#include <inttypes.h>

#include "base/string_list.h"
#include "cli/output.h"

int event_entrant(const struct event *event, const struct pairing *pairing, int seat) {
    return pairing->entrants[(seat - 1) % event->roster.side_count];
}

const char *event_seed(struct event *event, const struct pairing *pairing) {
    return arena_format(&event->scratch, "%s/%" PRIu64, event->session.seed, pairing->seed);
}

// Whether one of SESSION_FLAGS bears on a single match, other than by its seed.
static bool is_repeated(const char *flag) {
    return !strings_include(FRAY_STRINGS("--seed", "--jobs", "--reuse", "--json"), flag);
}

static void repeat_flags(struct event *event, struct buffer *command) {
    const struct arguments *arguments = event->session.arguments;
    for (const struct flag *flag = SESSION_FLAGS; flag->name; flag++) {
        const char **value = arguments->values[arguments_place(arguments, flag->name)];
        for (; *value && is_repeated(flag->name); value++) {
            buffer_format(command, " %s", flag->name);
            if (flag->value) {
                buffer_format(command, " %s", output_quote(*value, &event->scratch));
            }
        }
    }
}

const char *event_command(struct event *event, const struct pairing *pairing) {
    struct arena *arena = &event->scratch;
    struct buffer command = {0};
    buffer_format(&command, "fray match %s",
                  output_quote(event->session.arguments->words[0], arena));
    for (int seat = 1; seat <= event->roster.seat_count; seat++) {
        int entrant = event_entrant(event, pairing, seat);
        buffer_format(&command, " %s",
                      entrant == TOURNAMENT_STAND_IN ? "house"
                                                     : output_quote(event->names[entrant], arena));
    }
    buffer_format(&command, " --seed %s", output_quote(event_seed(event, pairing), arena));
    repeat_flags(event, &command);
    const char *text = arena_string(arena, buffer_string(&command));
    buffer_free(&command);
    return text;
}
