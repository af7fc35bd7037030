// A subscriber: a WebSocket that is sent one view of a room as snapshots, with its news and chat.
//
// Nothing is queued for one that is slow. It is passed over until it has caught up, and is then
// sent the view whole.
#pragma once

#include <sys/queue.h>

#include "runner/note.h"
#include "server/visit.h"

enum {
    SUBSCRIBER_PROTOCOL = 1,
    SUBSCRIBER_LAG_SECONDS = 2, // How much it may leave unacknowledged.
};

// The first byte of a client's binary message.
enum {
    SUBSCRIBER_RECEIPT = 1,
    SUBSCRIBER_ACTION = 2,
    SUBSCRIBER_HELD_ACTION = 3,
    SUBSCRIBER_COMMANDS = 4,
};

enum following {
    FOLLOWING_SOON, // It waits for a whole snapshot.
    FOLLOWING_NOW,
    FOLLOWING_LATER, // It has fallen behind.
};

// It lives in its exchange's arena.
struct subscriber {
    LIST_ENTRY(subscriber) in_room;
    struct room *room; // NULL once it has left.
    struct exchange *exchange;
    int view;
    bool plays; // If so, its seat closes it.
    bool admin;
    struct digest token; // Of the seat that entitles it to watch;
    bool needs_token;    // if it needs one.
    enum following following;
    uint32_t request; // Its latest for a whole snapshot, as the room counts them.
    uint32_t sent, received;
};

LIST_HEAD(subscribers, subscriber);

// For an accepted socket. Returns false after closing one that speaks another protocol.
bool subscriber_check_protocol(struct visit *visit);

// Greets it. If the match has no room, or has ended, it is told so and follows nothing.
void subscriber_join(struct subscriber *subscriber, struct visit *visit, int view, bool plays);
void subscriber_leave(struct subscriber *subscriber);
bool subscriber_is_host(const struct subscriber *subscriber);

// Takes the count that follows the first byte of a binary message.
void subscriber_acknowledge(struct subscriber *subscriber, struct reader *message);

// Says that the match has ended, and closes the socket.
void subscriber_send_done(struct exchange *exchange);

// For the room.
void subscribers_greet_worker(struct room *room);         // Once that has loaded the match.
void subscribers_greet_seat(struct room *room, int seat); // Once its substitute has left.
void subscribers_hear(struct room *room, const struct note *note);
void subscribers_announce(struct room *room, struct span summary);
void subscribers_tell(struct room *room, struct span message);
void subscribers_finish(struct room *room);
