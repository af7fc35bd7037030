// The floor for empty jobs: tickets go through NATS, and there is no server and no database. Each
// lane posts a ticket for each that it takes. It prints how many went through in a second.
//
// bare_queue NATS_URL LANES TICKETS
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "base/clock.h"
#include "base/secret.h"
#include "queue/board.h"
#include "queue/inbox.h"

static const char STREAM[] = "bare";

struct circuit {
    struct broker_settings settings;
    struct board *board;
    atomic_long left;
};

static void post(struct circuit *circuit) {
    char ticket[TICKET_SIZE + 1];
    secret_make(ticket, TICKET_SIZE);
    board_post(circuit->board, TRACK_ANY, ticket);
}

static void run_lane(void *data) {
    struct circuit *circuit = data;
    struct inbox inbox = {&circuit->settings, STREAM, .track = TRACK_ANY};
    struct error error;
    post(circuit); // As a server keeps a spare for each lane.
    while (circuit->left-- > 0) {
        post(circuit);
        if (!inbox_take(&inbox, &error)) {
            fprintf(stderr, "bare_queue: %s\n", error.message);
            _Exit(1);
        }
        board_strike(circuit->board, inbox.ticket);
        inbox_acknowledge(&inbox);
    }
    inbox_close(&inbox);
    nats_ReleaseThreadMemory();
}

int main(int count, char **words) {
    if (count != 4) {
        fprintf(stderr, "usage: bare_queue NATS_URL LANES TICKETS\n");
        return 2;
    }
    size_t lanes = strtoul(words[2], NULL, 10);
    long tickets = strtol(words[3], NULL, 10);
    struct circuit circuit = {.settings.url = words[1], .left = tickets};
    struct error error;
    circuit.board = board_open(&circuit.settings, STREAM, &error);
    if (!circuit.board) {
        fprintf(stderr, "bare_queue: %s\n", error.message);
        return 1;
    }
    struct arena arena = {0};
    uv_thread_t *threads = ARENA_ARRAY(&arena, uv_thread_t, lanes);
    int64_t began = clock_now();
    for (size_t i = 0; i < lanes; i++) {
        uv_thread_create(&threads[i], run_lane, &circuit);
    }
    for (size_t i = 0; i < lanes; i++) {
        uv_thread_join(&threads[i]);
    }
    printf("%f\n", (double)tickets * CLOCK_SECOND / (double)(clock_now() - began));
    arena_free(&arena);
    board_close(circuit.board);
}
