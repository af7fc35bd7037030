#include "queue/board.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"

enum {
    AUDIT_MS = 1000,
    ACK_WAIT_MS = 3000, // For a worker to redeem a ticket, before another gets it.
    MAX_PULLS = 1 << 16,
    REPLICAS = 3,
    RESERVED_BYTES = 16 << 20, // For over 100,000 tickets, in an account that must be told.
    SETTLED_AUDITS = 2,        // After so many, a ticket has surely reached the stream.
};

struct notice {
    char ticket[TICKET_SIZE + 1];
    enum track track;
    bool published;
    int audits; // Since then.
};

struct board {
    const struct broker_settings *settings;
    const char *stream;
    const char *subjects[TRACK_COUNT], *all_subjects;
    struct arena arena;

    // The thread's.
    uv_thread_t thread;
    struct broker broker;
    struct buffer batch; // struct notice.
    uint64_t purged_at;  // So many tickets had ever reached the stream then.
    bool is_spurned;     // None has since, though some were published.

    uv_mutex_t mutex; // Over all that follows.
    uv_cond_t stirred;
    struct buffer notices; // struct notice, oldest first.
    bool has_news, closing;
    struct error problem;
};

static struct notice *first_notice(const struct buffer *notices) {
    return BUFFER_ITEMS(notices, struct notice);
}

static size_t notice_count(const struct buffer *notices) {
    return BUFFER_COUNT(notices, struct notice);
}

// In memory, as the database can fill it again. In a cluster it must outlast the loss of a node,
// since a stream whose only node is down cannot be made anew. A lone server refuses replicas.
static natsStatus make_stream(struct board *board) {
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = board->stream;
    config.Subjects = &board->all_subjects;
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_MemoryStorage;
    config.Replicas = REPLICAS;
    for (;;) {
        jsErrCode refusal = 0;
        natsStatus status = js_AddStream(NULL, board->broker.jetstream, &config, NULL, &refusal);
        if (refusal == JSStreamMaxBytesRequiredErr && config.MaxBytes != RESERVED_BYTES) {
            config.MaxBytes = RESERVED_BYTES;
        } else if (refusal && config.Replicas > 1) {
            config.Replicas = 1;
        } else {
            return status;
        }
    }
}

static natsStatus make_consumer(struct board *board, enum track track) {
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = TRACK_NAMES[track];
    config.FilterSubject = board->subjects[track];
    config.DeliverPolicy = js_DeliverAll;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = ACK_WAIT_MS * CLOCK_MILLISECOND;
    config.MaxWaiting = MAX_PULLS;
    return js_AddConsumer(NULL, board->broker.jetstream, board->stream, &config, NULL, NULL);
}

struct tally {
    bool found;         // The stream.
    uint64_t now, ever; // The tickets that are in it, and that have been.
};

// Makes what is missing of the stream, and counts its tickets.
static natsStatus inspect(struct board *board, struct tally *tally) {
    jsStreamInfo *info = NULL;
    natsStatus status = js_GetStreamInfo(&info, board->broker.jetstream, board->stream, NULL, NULL);
    bool has_consumers = info && info->State.Consumers == TRACK_COUNT;
    *tally = info ? (struct tally){true, info->State.Msgs, info->State.LastSeq} : (struct tally){0};
    jsStreamInfo_Destroy(info);
    status = status == NATS_NOT_FOUND ? make_stream(board) : status;
    for (enum track track = 0; status == NATS_OK && !has_consumers && track < TRACK_COUNT;
         track++) {
        status = make_consumer(board, track);
    }
    return status;
}

// A ticket leaves the stream only after it has been struck, so each of these must be there.
static uint64_t count_settled(struct board *board) {
    uint64_t count = 0;
    uv_mutex_lock(&board->mutex);
    for (size_t i = 0; i < notice_count(&board->notices); i++) {
        struct notice *notice = &first_notice(&board->notices)[i];
        notice->audits += notice->published && notice->audits < SETTLED_AUDITS;
        count += notice->audits == SETTLED_AUDITS;
    }
    uv_mutex_unlock(&board->mutex);
    return count;
}

static natsStatus start_afresh(struct board *board) {
    uv_mutex_lock(&board->mutex);
    for (size_t i = 0; i < notice_count(&board->notices); i++) {
        first_notice(&board->notices)[i].published = false;
        first_notice(&board->notices)[i].audits = 0;
    }
    uv_mutex_unlock(&board->mutex);
    return js_PurgeStream(board->broker.jetstream, board->stream, NULL, NULL);
}

static bool audit(struct board *board, struct error *error) {
    bool is_new = !board->broker.connection;
    if (is_new && !broker_open(&board->broker, board->settings, error)) {
        return false;
    }
    struct tally tally;
    natsStatus status = inspect(board, &tally);
    is_new = is_new || !tally.found;
    bool has_lost = !is_new && tally.now < count_settled(board);
    board->is_spurned =
        !is_new && tally.ever == board->purged_at && (has_lost || board->is_spurned);
    if (status == NATS_OK && (is_new || has_lost)) {
        board->purged_at = tally.ever;
        status = start_afresh(board);
    }
    if (status != NATS_OK) {
        broker_fail(status, error);
        broker_close(&board->broker);
        return false;
    }
    return !board->is_spurned ||
           error_set(error, ERROR_REFUSED,
                     "NATS drops the tickets; see that it has memory for JetStream, and that the "
                     "server's user may publish to %s",
                     board->all_subjects);
}

static void publish(struct board *board) {
    board->batch.size = 0;
    uv_mutex_lock(&board->mutex);
    for (size_t i = 0; i < notice_count(&board->notices); i++) {
        struct notice *notice = &first_notice(&board->notices)[i];
        if (!notice->published) {
            notice->published = true;
            buffer_append(&board->batch, notice, sizeof *notice);
        }
    }
    uv_mutex_unlock(&board->mutex);
    for (size_t i = 0; i < notice_count(&board->batch); i++) {
        const struct notice *notice = &first_notice(&board->batch)[i];
        natsConnection_PublishString(board->broker.connection, board->subjects[notice->track],
                                     notice->ticket);
    }
}

// Returns false once the board is closing.
static bool await_news(struct board *board, const struct error *problem, int64_t deadline) {
    uv_mutex_lock(&board->mutex);
    board->problem = *problem;
    int64_t left = deadline - clock_now();
    if (!board->has_news && !board->closing && left > 0) {
        uv_cond_timedwait(&board->stirred, &board->mutex, (uint64_t)left);
    }
    board->has_news = false;
    bool going = !board->closing;
    uv_mutex_unlock(&board->mutex);
    return going;
}

static void tend(void *data) {
    struct board *board = data;
    struct error problem = board->problem;
    int64_t audit_at = clock_now() + AUDIT_MS * CLOCK_MILLISECOND;
    while (await_news(board, &problem, audit_at)) {
        if (clock_now() >= audit_at) {
            problem.code = ERROR_NONE;
            audit(board, &problem);
            audit_at = clock_now() + AUDIT_MS * CLOCK_MILLISECOND;
        }
        if (board->broker.connection) {
            publish(board);
        }
    }
    nats_ReleaseThreadMemory();
}

static void board_free(struct board *board) {
    broker_close(&board->broker);
    broker_shut_down();
    uv_cond_destroy(&board->stirred);
    uv_mutex_destroy(&board->mutex);
    buffer_free(&board->batch);
    buffer_free(&board->notices);
    arena_free(&board->arena);
    free(board);
}

struct board *board_open(const struct broker_settings *settings, const char *stream,
                         struct error *error) {
    struct board *board = memory_zeroed(sizeof *board);
    board->settings = settings;
    board->stream = stream;
    board->all_subjects = broker_subject(stream, ">", &board->arena);
    for (enum track track = 0; track < TRACK_COUNT; track++) {
        board->subjects[track] = broker_subject(stream, TRACK_NAMES[track], &board->arena);
    }
    uv_mutex_init(&board->mutex);
    uv_cond_init(&board->stirred);
    if (!audit(board, &board->problem) && board->problem.code != ERROR_BUSY) {
        *error = board->problem;
    } else if (uv_thread_create(&board->thread, tend, board) != 0) {
        error_set(error, ERROR_SYSTEM, "cannot start a thread");
    } else {
        return board;
    }
    board_free(board);
    return NULL;
}

void board_close(struct board *board) {
    uv_mutex_lock(&board->mutex);
    board->closing = true;
    uv_cond_signal(&board->stirred);
    uv_mutex_unlock(&board->mutex);
    uv_thread_join(&board->thread);
    board_free(board);
}

void board_post(struct board *board, enum track track, const char *ticket) {
    struct notice notice = {.track = track};
    snprintf(notice.ticket, sizeof notice.ticket, "%s", ticket);
    uv_mutex_lock(&board->mutex);
    buffer_append(&board->notices, &notice, sizeof notice);
    board->has_news = true;
    uv_mutex_unlock(&board->mutex);
    uv_cond_signal(&board->stirred);
}

void board_strike(struct board *board, const char *ticket) {
    uv_mutex_lock(&board->mutex);
    struct notice *notices = first_notice(&board->notices);
    size_t count = notice_count(&board->notices);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(notices[i].ticket, ticket) == 0) {
            memmove(&notices[i], &notices[i + 1], (count - i - 1) * sizeof *notices);
            board->notices.size -= sizeof *notices;
            break;
        }
    }
    uv_mutex_unlock(&board->mutex);
}

bool board_check(struct board *board, struct error *error) {
    uv_mutex_lock(&board->mutex);
    *error = board->problem;
    uv_mutex_unlock(&board->mutex);
    return error->code == ERROR_NONE;
}
