// A tournament's standings, for programs.
#include "cli/tournament.h"

#include <stdio.h>

#include "base/json.h"
#include "cli/output.h"

static void write_count(struct buffer *out, const char *key, uint64_t count) {
    json_member_integer(out, key, (int64_t)count);
}

static void write_placing(struct buffer *out, struct event *event, const struct placing *placing) {
    const struct career *career = placing->career;
    const struct conduct *conduct = &event->conducts[placing->entrant];
    json_write_comma(out);
    buffer_byte(out, '{');
    json_member_text(out, "name", event->names[placing->entrant]);
    write_count(out, "wins", career->outcomes[OUTCOME_WIN]);
    write_count(out, "draws", career->outcomes[OUTCOME_DRAW]);
    write_count(out, "losses", career->outcomes[OUTCOME_LOSS]);
    json_member_number(out, "rating", placing->rating.value);
    json_member_number(out, "low", placing->rating.low);
    json_member_number(out, "high", placing->rating.high);
    write_count(out, "rank", (uint64_t)placing->rank);
    write_count(out, "entrant", (uint64_t)placing->entrant + 1);
    write_count(out, "matches", career->matches);
    write_count(out, "titles", career->titles);
    write_count(out, "byes", career->byes);
    write_count(out, "missed", conduct->missed);
    if (conduct->missed > 0) {
        buffer_text(out, ",\"first_miss\":{");
        write_count(out, "tick", conduct->first.tick);
        json_member_text(out, "reason", conduct->first.reason);
        json_member_text(out, "command", event_command(event, &conduct->pairing));
        buffer_byte(out, '}');
    }
    buffer_byte(out, '}');
}

static void write_pair(struct buffer *out, const struct pair *pair) {
    json_write_comma(out);
    buffer_format(out, "{\"entrants\":[%d,%d]", pair->first + 1, pair->second + 1);
    write_count(out, "ahead", pair->ahead);
    write_count(out, "level", pair->level);
    write_count(out, "behind", pair->behind);
    buffer_byte(out, '}');
}

static void write_verdict(struct buffer *out, const struct verdict *verdict) {
    buffer_format(out, ",\"difference\":{\"significant\":%s",
                  verdict->significant ? "true" : "false");
    json_member_number(out, "p_value", verdict->p_value);
    write_count(out, "seeds_ahead", verdict->ahead);
    write_count(out, "seeds_behind", verdict->behind);
    buffer_byte(out, '}');
}

void event_print_json(struct event *event, const struct standings *standings) {
    struct buffer out = {0};
    buffer_byte(&out, '{');
    write_count(&out, "matches", tournament_ledger(event->tournament)->matches);
    buffer_text(&out, ",\"standings\":[");
    for (int i = 0; i < standings->count; i++) {
        write_placing(&out, event, &standings->placings[i]);
    }
    buffer_byte(&out, ']');
    if (standings->count == 2) {
        write_verdict(&out, &standings->verdict);
    }
    json_member_text(&out, "game", event->session.game->rules.game->name);
    json_member_text(&out, "seed", event->session.seed);
    json_member_text(&out, "format", event->format->name);
    write_count(&out, "seats", (uint64_t)event->session.plan.seat_count);
    json_member_text(&out, "rated_by", standings->by_score ? "mean_score" : "bradley_terry");
    write_count(&out, "planned", event->progress.total);
    write_count(&out, "aborted", event->aborted + event->given_up);
    buffer_text(&out, ",\"pairs\":[");
    for (size_t i = 0; i < standings->pair_count; i++) {
        write_pair(&out, &standings->pairs[i]);
    }
    buffer_text(&out, "]}\n");
    output_bytes(buffer_span(&out));
    buffer_free(&out);
}
