// The standings: as the leaderboard, and as CSV with names for the admin.
#include "base/csv.h"
#include "base/json.h"
#include "server/contest/api.h"
#include "store/leaderboard.h"

// Only the admin may name a round.
static bool read_table(struct visit *visit, struct league_table *table, struct error *error) {
    const struct contest *contest = visit->server->contest;
    const char *scope = request_parameter(visit->request, "scope");
    const char *named = request_parameter(visit->request, "round");
    *table = (struct league_table){0};
    if (scope && strcmp(scope, "all") != 0 && strcmp(scope, "latest") != 0) {
        return error_set(error, ERROR_VALUE, "scope must be latest or all");
    }
    bool all = scope ? strcmp(scope, "all") == 0 : contest->settings.ranks_all_rounds;
    int round = ALL_ROUNDS;
    bool chosen = true;
    if (named) {
        chosen = visit_read_id(named, "round", &round, error) &&
                 store_find_round(contest->store, round, visit->arena, &(struct round){0}, error);
    } else if (!all) {
        chosen = store_find_rated_round(contest->store, contest->edition->name, &round, error);
    }
    return chosen && ((!all && !round) ||
                      store_read_standings(contest->store, round, visit->arena, table, error));
}

// Equal wins with an equal rating share one: 1, 1, 3.
static int rank_of(const struct league_table *table, int place, int rank_above) {
    const struct league_row *row = &table->rows[place];
    bool tied = place > 0 && row[-1].outcomes[OUTCOME_WIN] == row->outcomes[OUTCOME_WIN] &&
                row[-1].rating.value == row->rating.value;
    return tied ? rank_above : place + 1;
}

void handle_leaderboard(struct visit *visit) {
    if (!visit->caller.admin && visit->server->contest->settings.leaderboard_hidden) {
        visit_refuse(visit, 403, "the contest's admin has hidden the leaderboard");
        return;
    }
    if (!visit->caller.admin && request_parameter(visit->request, "round")) {
        visit_refuse(visit, 403, "only the admin may name a round");
        return;
    }
    struct league_table table;
    struct error error;
    struct buffer out = {0};
    bool read = read_table(visit, &table, &error);
    buffer_byte(&out, '[');
    for (int i = 0, rank = 0; read && i < table.count; i++) {
        const struct league_row *row = &table.rows[i];
        rank = rank_of(&table, i, rank);
        json_open_object(&out);
        json_member_integer(&out, "id", row->member);
        json_member_integer(&out, "rank", rank);
        json_member_integer(&out, "wins", row->outcomes[OUTCOME_WIN]);
        json_member_integer(&out, "draws", row->outcomes[OUTCOME_DRAW]);
        json_member_integer(&out, "losses", row->outcomes[OUTCOME_LOSS]);
        json_member_number(&out, "rating", row->rating.value);
        json_member_number(&out, "low", row->rating.low);
        json_member_number(&out, "high", row->rating.high);
        buffer_byte(&out, '}');
    }
    buffer_byte(&out, ']');
    visit_conclude(visit, read, &out, &error);
}

void handle_standings_csv(struct visit *visit) {
    struct league_table table;
    struct participants everybody;
    struct error error;
    if (!read_table(visit, &table, &error) ||
        !store_list_participants(visit->server->store, visit->arena, &everybody, &error)) {
        visit_fail(visit, &error);
        return;
    }
    struct buffer out = {0};
    csv_begin(&out, FRAY_STRINGS("rank", "id", "name", "wins", "draws", "losses", "rating", "low",
                                 "high"));
    for (int i = 0, rank = 0; i < table.count; i++) {
        const struct league_row *row = &table.rows[i];
        bool known = row->member >= 1 && row->member <= everybody.count;
        rank = rank_of(&table, i, rank);
        csv_write_number(&out, rank);
        csv_write_number(&out, row->member);
        csv_write_text(&out, known ? everybody.items[row->member - 1].name : NULL);
        for (int outcome = OUTCOME_WIN; outcome <= OUTCOME_LOSS; outcome++) {
            csv_write_number(&out, (double)row->outcomes[outcome]);
        }
        csv_write_number(&out, row->rating.value);
        csv_write_number(&out, row->rating.low);
        csv_write_number(&out, row->rating.high);
        csv_end_row(&out);
    }
    visit_name_download(visit, "standings.csv");
    exchange_respond(visit->exchange, 200, CSV_MEDIA_TYPE, buffer_span(&out));
    buffer_free(&out);
}
