#include "server/crew.h"

#include <poll.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "server/child.h"
#include "server/hand.h"
#include "server/lull.h"

enum {
    PARTING_MS = 1000,
    MAX_LULLED_HANDS = 64,
    IDLE_PARTS = 12, // These two are of the server's patience.
    STOPPED_PARTS = 4,
};

struct crew {
    struct server *server;
    struct hand *hands;
    bool closing;
    uv_timer_t parting;
    struct lull lull;
    uv_prepare_t luller;
};

struct crew *crew_open(struct server *server) {
    struct crew *crew = memory_zeroed(sizeof *crew);
    crew->server = server;
    uv_timer_init(server->loop, &crew->parting);
    uv_prepare_init(server->loop, &crew->luller);
    crew->parting.data = crew->luller.data = crew;
    return crew;
}

static void keep_lull(uv_prepare_t *luller) {
    struct crew *crew = luller->data;
    struct pollfd watches[MAX_LULLED_HANDS];
    nfds_t count = 0;
    struct hand *hand = crew->hands;
    for (; hand && count < MAX_LULLED_HANDS; hand = hand->next) {
        hand_flush(hand);
        watches[count++] = (struct pollfd){hand->leaving ? -1 : hand->descriptor, .events = POLLIN};
    }
    int timeout = uv_backend_timeout(luller->loop);
    if (hand || !lull_is_kept(&crew->lull, uv_now(luller->loop))) {
        uv_prepare_stop(luller);
    } else if (timeout != 0) {
        poll(watches, count, timeout > 0 && timeout < LULL_MS ? timeout : LULL_MS);
        uv_update_time(luller->loop);
    }
}

void crew_count_action(struct crew *crew, bool in_real_time) {
    uint64_t now = uv_now(crew->server->loop);
    lull_count(&crew->lull, in_real_time, now);
    if (lull_is_kept(&crew->lull, now) && !crew->closing) {
        uv_prepare_start(&crew->luller, keep_lull);
    }
}

static void free_crew(uv_handle_t *luller) {
    free(luller->data);
}

static void close_luller(uv_handle_t *parting) {
    struct crew *crew = parting->data;
    uv_close((uv_handle_t *)&crew->luller, free_crew);
}

static void close_if_alone(struct crew *crew) {
    if (crew->closing && !crew->hands) {
        uv_close((uv_handle_t *)&crew->parting, close_luller);
    }
}

static void forget_hand(void *data, struct hand *hand) {
    struct crew *crew = data;
    struct hand **place = &crew->hands;
    while (*place != hand) {
        place = &(*place)->next;
    }
    *place = hand->next;
    crew->server->metrics.workers--;
    close_if_alone(crew);
}

static void dismiss_all(uv_timer_t *parting) {
    const struct crew *crew = parting->data;
    for (struct hand *hand = crew->hands; hand; hand = hand->next) {
        hand_dismiss(hand);
    }
}

void crew_close(struct crew *crew) {
    if (crew) {
        crew->closing = true;
        dismiss_all(&crew->parting);
        uv_timer_start(&crew->parting, dismiss_all, PARTING_MS, 0);
        close_if_alone(crew);
    }
}

void crew_sweep(struct crew *crew, int64_t now) {
    int64_t patience = crew->server->settings.patience_ms * CLOCK_MILLISECOND;
    for (struct hand *hand = crew->hands; hand; hand = hand->next) {
        if (!child_is_stopped(&hand->process)) {
            hand->stopped_since = 0;
        } else if (!hand->stopped_since) {
            hand->stopped_since = now;
        } else if (now - hand->stopped_since > patience / STOPPED_PARTS) {
            child_kill(&hand->process);
        }
        if (hand->room_count == 0 && now - hand->idle_since > patience / IDLE_PARTS) {
            hand_dismiss(hand);
        }
    }
}

static uint64_t level_of_berth(const struct berth *berth) {
    const char *level = berth->map.level;
    return level ? hash_bytes(level, strlen(level)) : 0;
}

static bool needs_new_hand(const struct berth *berth) {
    return berth->map.path || (berth->secluded && !berth->alone);
}

static bool suits(const struct hand *hand, const struct edition *edition,
                  const struct berth *berth) {
    return hand->edition == edition && !hand->leaving && hand->alone == berth->alone &&
           !(hand->alone && hand->room_count > 0) && !hand->spent && !needs_new_hand(berth) &&
           hand->level == level_of_berth(berth) && !hand->stopped_since;
}

static struct hand *hire(struct crew *crew, struct edition *edition, const struct berth *berth,
                         struct error *error) {
    struct hand *hand = memory_zeroed(sizeof *hand);
    *hand = (struct hand){crew->server,
                          edition,
                          forget_hand,
                          crew,
                          .next = crew->hands,
                          .level = level_of_berth(berth),
                          .spent = needs_new_hand(berth),
                          .alone = berth->alone};
    crew->hands = hand;
    crew->server->metrics.workers++;
    return hand_start(hand, berth->map.path, error) ? hand : NULL;
}

// Rooms share a worker only once there are as many workers as there may be.
bool crew_take_berth(struct crew *crew, struct edition *edition, struct berth *berth,
                     struct error *error) {
    struct hand *best = NULL;
    int count = 0;
    for (struct hand *hand = crew->hands; hand; hand = hand->next) {
        if (suits(hand, edition, berth)) {
            best = !best || hand->room_count < best->room_count ? hand : best;
            count++;
        }
    }
    if (!best || (best->room_count > 0 && count < crew->server->settings.worker_count)) {
        struct hand *hired = hire(crew, edition, berth, error);
        best = hired ? hired : best;
    }
    if (best) {
        hand_take(best, berth);
    }
    return best;
}
