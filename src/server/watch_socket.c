// GET /api/matches/{id}/watch: one view as snapshots, for somebody who does not play it.
#include "net/websocket.h"
#include "server/handlers.h"
#include "server/subscriber.h"

enum {
    MAX_MESSAGE_SIZE = 1024
};

// All but a receipt is ignored.
static void receive(void *subscriber, struct span bytes) {
    struct reader message = reader_of(bytes);
    if (reader_byte(&message) == SUBSCRIBER_RECEIPT) {
        subscriber_acknowledge(subscriber, &message);
    }
}

static void close_socket(void *subscriber) {
    subscriber_leave(subscriber);
}

void handle_watch(struct visit *visit) {
    static const struct exchange_handler HANDLER = {.receive = receive, .close = close_socket};
    int view;
    if (!visit_choose_view(visit, &view) || !websocket_accept(visit->exchange, MAX_MESSAGE_SIZE) ||
        !subscriber_check_protocol(visit)) {
        return;
    }
    struct subscriber *subscriber = ARENA_ARRAY(visit->arena, struct subscriber, 1);
    exchange_handle(visit->exchange, &HANDLER, subscriber);
    subscriber_join(subscriber, visit, view, false);
    if (!subscriber->room) {
        subscriber_send_done(visit->exchange);
    }
}
