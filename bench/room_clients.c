// Players for the benchmark of rooms: each sends ten inputs a second over a WebSocket that is
// already open, and notes when its snapshots come.
//
// Usage: room_clients fray|colyseus WARM_SECONDS SECONDS DESCRIPTOR...
// It prints a line once it is warm, and then its figures.
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/reader.h"

enum {
    INPUTS_A_SECOND = 10,
    READ_SIZE = 4096,
    EVENT_BATCH = 256,
    FIRST_DESCRIPTOR_WORD = 4,
};

enum {
    FRAME_BINARY = 0x82,
    FRAME_PING = 0x89,
    FRAME_PONG = 0x8a,
    FRAME_MASKED = 0x80,
    FRAME_SIZE_16 = 126,
};

enum {
    FRAY_ACTION = 2,
    COLYSEUS_JOIN = 10,
    COLYSEUS_DATA = 13,
    COLYSEUS_PATCH = 15,
};

struct client {
    int descriptor;
    struct buffer inbox;
    uint64_t snapshot_count;
    int64_t heard_at;
};

static bool is_fray, measuring;
static struct buffer gaps; // int64_t
static size_t bytes_heard;

// A mask of zeros leaves the payload as it is. The server still applies it.
static void send_frame(const struct client *client, uint8_t head, struct span payload) {
    uint8_t frame[FRAME_SIZE_16 + 6] = {head, (uint8_t)(FRAME_MASKED | payload.size)};
    memcpy(frame + 6, payload.bytes, payload.size);
    if (send(client->descriptor, frame, 6 + payload.size, MSG_NOSIGNAL) < 0) {
        perror("room_clients: send");
        exit(1);
    }
}

static void write_big_endian(struct buffer *out, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    buffer_fixed64(out, __builtin_bswap64(bits));
}

// The same two numbers, as each server's own client sends them: in JSON, or in MessagePack.
static void send_input(const struct client *client, uint64_t serial) {
    static struct buffer message;
    double x = (double)(serial * 37 % 200) / 100 - 0.995;
    double y = (double)(serial * 59 % 200) / 100 - 0.995;
    message.size = 0;
    if (is_fray) {
        buffer_byte(&message, FRAY_ACTION);
        buffer_varint(&message, client->snapshot_count);
        buffer_varint(&message, client->snapshot_count);
        buffer_format(&message, "{\"x\":%.3f,\"y\":%.3f}", x, y);
    } else {
        buffer_append(&message, (uint8_t[]){COLYSEUS_DATA, 0, 0x82, 0xa1, 'x', 0xcb}, 6);
        write_big_endian(&message, x);
        buffer_append(&message, (uint8_t[]){0xa1, 'y', 0xcb}, 3);
        write_big_endian(&message, y);
    }
    send_frame(client, FRAME_BINARY, buffer_span(&message));
}

static void take_frame(struct client *client, uint8_t head, struct span payload, int64_t now) {
    if (head == FRAME_PING) {
        send_frame(client, FRAME_PONG, payload);
    } else if (head != FRAME_BINARY) {
        return;
    } else if (is_fray || payload.bytes[0] == COLYSEUS_PATCH) {
        if (measuring) {
            buffer_append(&gaps, &(int64_t){now - client->heard_at}, sizeof(int64_t));
            bytes_heard += payload.size;
        }
        client->heard_at = now;
        client->snapshot_count++;
    } else if (payload.bytes[0] == COLYSEUS_JOIN) {
        send_frame(client, FRAME_BINARY, (struct span){payload.bytes, 1});
    }
}

static void hear(struct client *client) {
    struct buffer *inbox = &client->inbox;
    ssize_t size = recv(client->descriptor, buffer_reserve(inbox, READ_SIZE), READ_SIZE, 0);
    if (size <= 0) {
        fputs("room_clients: the server closed a socket\n", stderr);
        exit(1);
    }
    inbox->size += (size_t)size;
    for (int64_t now = clock_now();;) {
        struct reader reader = reader_of(buffer_span(inbox));
        uint8_t head = reader_byte(&reader);
        size_t length = reader_byte(&reader);
        if (length == FRAME_SIZE_16) {
            length = (size_t)reader_byte(&reader) << 8;
            length |= reader_byte(&reader);
        }
        struct span payload = reader_bytes(&reader, length);
        if (reader.failed) {
            return;
        }
        take_frame(client, head, payload, now);
        buffer_drop_front(inbox, inbox->size - reader.left);
    }
}

// The inputs of all clients are spread evenly over each tenth of a second. It never sleeps on
// the sockets, or a server would be charged for waking it, as it is not for a distant player.
static void play(int poll, struct client *clients, uint64_t count, int64_t seconds) {
    int64_t start = clock_now();
    int64_t spacing = CLOCK_SECOND / INPUTS_A_SECOND / (int64_t)count;
    uint64_t sent = 0;
    for (int64_t now = start; now < start + seconds * CLOCK_SECOND; now = clock_now()) {
        for (; start + (int64_t)sent * spacing <= now; sent++) {
            const struct client *client = &clients[sent % count];
            if (client->snapshot_count > 0) {
                send_input(client, sent + sent / count);
            }
        }
        struct epoll_event events[EVENT_BATCH];
        int ready = epoll_wait(poll, events, EVENT_BATCH, 0);
        for (int i = 0; i < ready; i++) {
            hear(events[i].data.ptr);
        }
        if (ready < EVENT_BATCH) {
            nanosleep(&(struct timespec){.tv_nsec = CLOCK_MILLISECOND / 2}, NULL);
        }
    }
}

static int compare_gaps(const void *first, const void *second) {
    return (*(const int64_t *)first > *(const int64_t *)second) -
           (*(const int64_t *)first < *(const int64_t *)second);
}

int main(int word_count, char **words) {
    if (word_count <= FIRST_DESCRIPTOR_WORD) {
        return 2;
    }
    is_fray = strcmp(words[1], "fray") == 0;
    size_t count = (size_t)word_count - FIRST_DESCRIPTOR_WORD;
    struct client *clients = memory_zeroed(count * sizeof *clients);
    int poll = epoll_create1(0);
    for (size_t i = 0; i < count; i++) {
        clients[i].descriptor = (int)strtol(words[FIRST_DESCRIPTOR_WORD + i], NULL, 10);
        epoll_ctl(poll, EPOLL_CTL_ADD, clients[i].descriptor,
                  &(struct epoll_event){EPOLLIN, .data.ptr = &clients[i]});
    }
    play(poll, clients, count, strtol(words[2], NULL, 10));
    puts("warm");
    fflush(stdout);
    measuring = true;
    play(poll, clients, count, strtol(words[3], NULL, 10));

    size_t gap_count = BUFFER_COUNT(&gaps, int64_t);
    if (gap_count > 0) {
        qsort(gaps.bytes, gap_count, sizeof(int64_t), compare_gaps);
        int64_t gap = BUFFER_ITEMS(&gaps, int64_t)[gap_count * 99 / 100];
        printf("%zu %zu %f\n", gap_count, bytes_heard, (double)gap / CLOCK_MILLISECOND);
    }
    free(clients);
    return gap_count == 0;
}
