// A tournament's standings, for people.
#include "cli/tournament.h"

#include <inttypes.h>

#include "cli/output.h"

enum column {
    RANK,
    RATING,
    MEAN_SCORE,
    INTERVAL,
    MATCHES,
    WINS,
    DRAWS,
    LOSSES,
    TITLES,
    BYES,
    MISSED,
    COLUMN_COUNT
};

static const char *const HEADINGS[COLUMN_COUNT] = {
    "rank",  "rating", "mean score", "95% interval", "matches", "wins",
    "draws", "losses", "titles",     "byes",         "missed",
};

struct row {
    const char *cells[COLUMN_COUNT]; // NULL in a column that is left out.
    const char *name;
};

// A name that was typed more than once is told apart by its place on the command line.
static const char *label(struct event *event, int entrant) {
    for (int other = 0; other < event->entrant_count; other++) {
        if (other != entrant && strcmp(event->names[other], event->names[entrant]) == 0) {
            return arena_format(&event->scratch, "%s #%d", event->names[entrant], entrant + 1);
        }
    }
    return event->names[entrant];
}

static struct row make_row(struct event *event, const struct placing *placing, bool by_score,
                           bool byes) {
    struct arena *arena = &event->scratch;
    const struct career *career = placing->career;
    struct estimate rating = placing->rating;
    struct row row = {.name = label(event, placing->entrant)};
    row.cells[RANK] = arena_format(arena, "%d", placing->rank);
    row.cells[MISSED] = arena_format(arena, "%" PRIu64, event->conducts[placing->entrant].missed);
    if (by_score) {
        row.cells[MEAN_SCORE] =
            career->matches > 0 ? arena_format(arena, "%.6g", rating.value) : "";
        row.cells[INTERVAL] =
            career->matches > 1 ? arena_format(arena, "%.6g to %.6g", rating.low, rating.high) : "";
        row.cells[MATCHES] = arena_format(arena, "%" PRIu64, career->matches);
        return row;
    }
    row.cells[RATING] = arena_format(arena, "%.0f", rating.value);
    row.cells[INTERVAL] = arena_format(arena, "%.0f to %4.0f", rating.low, rating.high);
    for (int outcome = OUTCOME_WIN; outcome <= OUTCOME_LOSS; outcome++) {
        row.cells[WINS + outcome] = arena_format(arena, "%" PRIu64, career->outcomes[outcome]);
    }
    if (event->format == &BRACKET_FORMAT) {
        row.cells[TITLES] = arena_format(arena, "%" PRIu64, career->titles);
    }
    row.cells[BYES] = byes ? arena_format(arena, "%" PRIu64, career->byes) : NULL;
    return row;
}

static void print_rows(const struct row *rows, int count) {
    int widths[COLUMN_COUNT] = {0};
    for (const struct row *row = rows; row < rows + count; row++) {
        for (int column = 0; column < COLUMN_COUNT; column++) {
            int width = row->cells[column] ? (int)strlen(row->cells[column]) : 0;
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (const struct row *row = rows; row < rows + count; row++) {
        struct buffer line = {0};
        for (int column = 0; column < COLUMN_COUNT; column++) {
            if (row->cells[column]) {
                buffer_format(&line, "%*s  ", widths[column], row->cells[column]);
            }
        }
        output_result("%s%s", buffer_string(&line), row->name);
        buffer_free(&line);
    }
}

static void print_placings(struct event *event, const struct standings *standings) {
    bool byes = false;
    for (int i = 0; i < standings->count; i++) {
        byes = byes || standings->placings[i].career->byes > 0;
    }
    struct row *rows = ARENA_ARRAY(&event->scratch, struct row, (size_t)standings->count + 1);
    for (int i = 0; i < standings->count; i++) {
        rows[i + 1] = make_row(event, &standings->placings[i], standings->by_score, byes);
    }
    for (int column = 0; column < COLUMN_COUNT; column++) {
        rows[0].cells[column] = rows[1].cells[column] ? HEADINGS[column] : NULL;
    }
    rows[0].name = "player";
    print_rows(rows, standings->count + 1);
}

static const char *describe_leads(struct event *event, const struct standings *standings) {
    const struct verdict *verdict = &standings->verdict;
    if (verdict->ahead + verdict->behind == 0) {
        return "neither was ahead on any seed";
    }
    return arena_format(&event->scratch,
                        "%s was ahead on %" PRIu64 " seed%s, and behind on %" PRIu64,
                        label(event, standings->placings[0].entrant), verdict->ahead,
                        verdict->ahead == 1 ? "" : "s", verdict->behind);
}

static void print_verdict(struct event *event, const struct standings *standings) {
    const struct verdict *verdict = &standings->verdict;
    const char *chance = verdict->p_value < 0.001
                             ? "p < 0.001"
                             : arena_format(&event->scratch, "p = %.3f", verdict->p_value);
    output_result("\nThe difference is %s (%s): %s.",
                  verdict->significant ? "significant" : "not significant", chance,
                  describe_leads(event, standings));
    bool leads = standings->placings[1].rank > 1 && verdict->behind == 0;
    if (!standings->by_score && leads && !verdict->significant) {
        output_result(
            "The %d matches of a seed share their luck, and count as one. It takes a lead "
            "on at least %d seeds\nto tell, so play more --matches.",
            event->roster.side_count, VERDICT_LEAST_SEEDS);
    }
}

static void print_conduct(struct event *event, int entrant) {
    const struct conduct *conduct = &event->conducts[entrant];
    if (conduct->missed > 0) {
        output_result("\n%s missed %" PRIu64 " turn%s, first at tick %u: %s\n  %s",
                      label(event, entrant), conduct->missed, conduct->missed == 1 ? "" : "s",
                      conduct->first.tick, conduct->first.reason,
                      event_command(event, &conduct->pairing));
    }
}

void event_print_table(struct event *event, const struct standings *standings) {
    print_placings(event, standings);
    if (standings->count == 2) {
        print_verdict(event, standings);
    }
    for (int i = 0; i < standings->count; i++) {
        print_conduct(event, standings->placings[i].entrant);
    }
    uint64_t matches = tournament_ledger(event->tournament)->matches;
    output_result("\n%" PRIu64 " match%s, seed %s", matches, matches == 1 ? "" : "es",
                  event->session.seed);
}
