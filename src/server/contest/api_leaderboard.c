// The standings: as the leaderboard, and as CSV with names for the admin.
#include "base/csv.h"
#include "server/contest/api.h"
#include "store/leaderboard.h"

enum {
    NO_ROUND = -1 // Has been rated yet, so the table is empty.
};

// Only the admin may name a round.
static bool choose_round(struct visit *visit, int *round, struct error *error) {
    const struct contest *contest = visit->server->contest;
    const char *scope = request_parameter(visit->request, "scope");
    const char *named = request_parameter(visit->request, "round");
    if (scope && strcmp(scope, "all") != 0 && strcmp(scope, "latest") != 0) {
        return error_set(error, ERROR_VALUE, "scope must be latest or all");
    }
    if (named) {
        return visit_read_id(named, "round", round, error) &&
               store_find_round(contest->store, *round, visit->arena, &(struct round){0}, error);
    }
    if (scope ? strcmp(scope, "all") == 0 : contest->settings.ranks_all_rounds) {
        *round = ALL_ROUNDS;
        return true;
    }
    bool found = store_find_rated_round(contest->store, contest->edition->name, round, error);
    *round = *round ? *round : NO_ROUND;
    return found;
}

static const struct chart *find_chart(struct visit *visit, struct error *error) {
    struct contest *contest = visit->server->contest;
    struct league_table table;
    int round = NO_ROUND;
    if (!choose_round(visit, &round, error)) {
        return NULL;
    }
    struct chart *chart = round == ALL_ROUNDS ? &contest->overall_chart : &contest->round_chart;
    if (!chart->is_drawn || chart->round != round) {
        if (!store_read_standings(contest->store, round, visit->arena, &table, error)) {
            return NULL;
        }
        chart_draw(chart, round, &table);
    }
    return chart;
}

static bool read_most(const struct visit *visit, int *most, struct error *error) {
    const char *digits = request_parameter(visit->request, "most");
    *most = CONTEST_MAX_PARTICIPANTS;
    return !digits || visit_read_id(digits, "", most, error) ||
           error_set(error, ERROR_VALUE, "most must be a whole number, from 1");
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
    struct error error;
    struct buffer out = {0};
    int most;
    const struct chart *chart = read_most(visit, &most, &error) ? find_chart(visit, &error) : NULL;
    if (chart) {
        chart_write(chart, most, visit->caller.participant, &out);
    }
    visit_conclude(visit, chart, &out, &error);
}

void handle_standings_csv(struct visit *visit) {
    struct league_table table;
    struct participants everybody;
    struct error error;
    int round = NO_ROUND;
    if (!choose_round(visit, &round, &error) ||
        !store_read_standings(visit->server->store, round, visit->arena, &table, &error) ||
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
        rank = chart_rank_of(&table, i, rank);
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
