#include "server/contest/chart.h"

#include "base/json.h"

struct mark {
    int member;
    size_t start, end;
};

int chart_rank_of(const struct league_table *table, int place, int rank_above) {
    const struct league_row *row = &table->rows[place];
    bool tied = place > 0 && row[-1].outcomes[OUTCOME_WIN] == row->outcomes[OUTCOME_WIN] &&
                row[-1].rating.value == row->rating.value;
    return tied ? rank_above : place + 1;
}

static void write_row(struct buffer *out, const struct league_row *row, int rank) {
    buffer_byte(out, '{');
    json_member_integer(out, "id", row->member);
    json_member_integer(out, "rank", rank);
    json_member_integer(out, "wins", row->outcomes[OUTCOME_WIN]);
    json_member_integer(out, "draws", row->outcomes[OUTCOME_DRAW]);
    json_member_integer(out, "losses", row->outcomes[OUTCOME_LOSS]);
    json_member_number(out, "rating", row->rating.value);
    json_member_number(out, "low", row->rating.low);
    json_member_number(out, "high", row->rating.high);
    buffer_byte(out, '}');
}

void chart_draw(struct chart *chart, int round, const struct league_table *table) {
    chart_erase(chart);
    chart->is_drawn = true;
    chart->round = round;
    for (int i = 0, rank = 0; i < table->count; i++) {
        struct mark mark = {table->rows[i].member, .start = chart->rows.size};
        rank = chart_rank_of(table, i, rank);
        write_row(&chart->rows, &table->rows[i], rank);
        mark.end = chart->rows.size;
        buffer_append(&chart->marks, &mark, sizeof mark);
    }
}

void chart_erase(struct chart *chart) {
    buffer_free(&chart->rows);
    buffer_free(&chart->marks);
    *chart = (struct chart){0};
}

void chart_write(const struct chart *chart, int most, int member, struct buffer *out) {
    const struct mark *marks = BUFFER_ITEMS(&chart->marks, struct mark);
    buffer_byte(out, '[');
    for (size_t i = 0; i < BUFFER_COUNT(&chart->marks, struct mark); i++) {
        if (i < (size_t)most || marks[i].member == member) {
            json_write_comma(out);
            buffer_append(out, chart->rows.bytes + marks[i].start, marks[i].end - marks[i].start);
        }
    }
    buffer_byte(out, ']');
}
