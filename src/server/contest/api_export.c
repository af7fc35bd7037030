// A round's matches as CSV, with a row for each seat. It is sent a page in each turn of the loop.
#include "base/csv.h"
#include "base/date.h"
#include "server/contest/api.h"

// It lives in the visit's arena.
struct export {
    struct visit *visit;
    struct match_filter filter;
    struct participants everybody;
    uv_idle_t idle;
};

static void write_seat(struct buffer *out, const struct export *export,
                       const struct stored_match *match, int number) {
    const struct stored_seat *seat = &match->seats[number];
    const struct seat_result *result = &match->result->seats[number];
    bool known = seat->participant >= 1 && seat->participant <= export->everybody.count;
    csv_write_number(out, match->round);
    csv_write_number(out, (double)match->pairing);
    csv_write_text(out, match->id);
    csv_write_text(out, date_of(match->ended_ms).text);
    csv_write_number(out, match->result->ticks);
    csv_write_text(out, match->result->reason);
    csv_write_number(out, number);
    csv_write_number(out, seat->participant);
    csv_write_text(out, known ? export->everybody.items[seat->participant - 1].name : seat->name);
    csv_write_number(out, seat->version);
    csv_write_number(out, result->score);
    csv_write_text(out,
                   match->status == STATUS_ABORTED ? "aborted" : outcome_name(result->outcome));
    csv_write_number(out, result->missed);
    csv_end_row(out);
}

static void send_page(uv_idle_t *idle) {
    struct export *export = idle->data;
    struct exchange *exchange = export->visit->exchange;
    struct arena arena = {0};
    struct buffer out = {0};
    struct match_page page;
    struct error error;
    bool read =
        store_list_matches(export->visit->server->store, &export->filter, &arena, &page, &error);
    for (int i = 0; read && i < page.count; i++) {
        for (int seat = 1; page.matches[i].result && seat <= page.matches[i].seat_count; seat++) {
            write_seat(&out, export, &page.matches[i], seat);
        }
        export->filter.before = page.matches[i].number;
    }
    exchange_write(exchange, buffer_span(&out));
    bool is_last = !read || page.count < MATCH_PAGE_SIZE;
    if (is_last) {
        (read ? exchange_end : exchange_abort)(exchange);
    }
    if (is_last || !exchange_is_open(exchange) || !exchange_has_room(exchange)) {
        uv_idle_stop(idle);
    }
    buffer_free(&out);
    arena_free(&arena);
}

static void go_on(void *data) {
    uv_idle_start(&((struct export *)data)->idle, send_page);
}

static void release(uv_handle_t *idle) {
    exchange_release(((struct export *)idle->data)->visit->exchange);
}

static void stop(void *data) {
    uv_close((uv_handle_t *)&((struct export *)data)->idle, release);
}

void handle_matches_csv(struct visit *visit) {
    static const struct exchange_handler HANDLER = {.writable = go_on, .close = stop};
    struct store *store = visit->server->store;
    struct export *export = ARENA_ARRAY(visit->arena, struct export, 1);
    struct error error;
    if (!visit_read_id(visit->parts[0], "round", &export->filter.round, &error) ||
        !store_find_round(store, export->filter.round, visit->arena, &(struct round){0}, &error) ||
        !store_list_participants(store, visit->arena, &export->everybody, &error)) {
        visit_fail(visit, &error);
        return;
    }
    export->visit = visit;
    uv_idle_init(visit->server->loop, &export->idle);
    export->idle.data = export;
    exchange_retain(visit->exchange);
    exchange_handle(visit->exchange, &HANDLER, export);

    struct buffer out = {0};
    csv_begin(&out, FRAY_STRINGS("round", "number", "match", "ended", "ticks", "reason", "seat",
                                 "id", "name", "version", "score", "outcome", "missed"));
    visit_name_download(visit, arena_format(visit->arena, "round-%d.csv", export->filter.round));
    exchange_begin(visit->exchange, 200, CSV_MEDIA_TYPE);
    exchange_write(visit->exchange, buffer_span(&out));
    buffer_free(&out);
    go_on(export);
}
