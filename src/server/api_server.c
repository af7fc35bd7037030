// The routes about the server itself: its health, its metrics and its certificate.
#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/handlers.h"

void handle_health(struct visit *visit) {
    struct buffer out = {0};
    buffer_text(&out, "{\"status\":\"ok\"}");
    visit_reply_json(visit, 200, &out);
}

void handle_certificate(struct visit *visit) {
    struct span pin = server_pin(visit->server);
    if (pin.size > 0) {
        exchange_respond(visit->exchange, 200, "application/x-pem-file", pin);
    } else {
        visit_refuse(visit, 404, "this server has no certificate that needs pinning");
    }
}

// As in Prometheus's own convention, a counter is that whose name ends in _total.
static void announce(struct buffer *out, const char *name, const char *help) {
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
                  text_ends_with(name, "_total") ? "counter" : "gauge");
}

static void write_counts(struct buffer *out, const struct metrics *own,
                         const struct listener_counts *net) {
    const struct {
        const char *name;
        uint64_t value;
        const char *help;
    } rows[] = {
        {"fray_rooms", own->rooms, "Rooms that are open."},
        {"fray_workers", own->workers, "Processes that play matches."},
        {"fray_viewers", own->viewers, "Streams of events that are open."},
        {"fray_players", own->players, "People and remote bots that are connected."},
        {"fray_connections", net->connections, "Connections that are open."},
        {"fray_matches_created_total", own->matches_created, "Matches created."},
        {"fray_matches_finished_total", own->matches_finished, "Matches played to their end."},
        {"fray_matches_aborted_total", own->matches_aborted, "Matches aborted."},
        {"fray_turns_total", own->turns, "Turns of people and remote bots."},
        {"fray_events_encoded_total", own->events_encoded, "Scene events encoded."},
        {"fray_events_sent_total", own->events_sent, "Scene events sent to viewers."},
        {"fray_workers_lost_total", own->workers_lost, "Workers that crashed or were killed."},
        {"fray_requests_throttled_total", own->requests_throttled, "Requests that came too often."},
        {"fray_connections_accepted_total", net->connections_accepted, "Connections accepted."},
        {"fray_connections_refused_total", net->connections_refused, "Connections over a limit."},
        {"fray_received_bytes_total", net->bytes_received, "Bytes received."},
        {"fray_sent_bytes_total", net->bytes_sent, "Bytes sent."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        announce(out, rows[i].name, rows[i].help);
        buffer_format(out, "%s %" PRIu64 "\n", rows[i].name, rows[i].value);
    }
    announce(out, "fray_responses_total", "Responses, by the class of their status.");
    for (size_t digit = 1; digit < COUNT_OF(net->responses); digit++) {
        buffer_format(out, "fray_responses_total{status=\"%zuxx\"} %" PRIu64 "\n", digit,
                      net->responses[digit]);
    }
}

static void write_process(struct buffer *out) {
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    announce(out, "process_cpu_seconds_total", "The server's CPU time, without its workers'.");
    buffer_format(out, "process_cpu_seconds_total %ld.%06ld\n", used.tv_sec, used.tv_nsec / 1000);

    size_t resident = 0;
    uv_resident_set_memory(&resident);
    announce(out, "process_resident_memory_bytes", "The server's memory, without its workers'.");
    buffer_format(out, "process_resident_memory_bytes %zu\n", resident);
}

void handle_metrics(struct visit *visit) {
    struct buffer out = {0};
    write_counts(&out, &visit->server->metrics, listener_counts(visit->server->listener));
    write_process(&out);
    exchange_respond(visit->exchange, 200, "text/plain; version=0.0.4; charset=utf-8",
                     buffer_span(&out));
    buffer_free(&out);
}
