// An inbox: a worker's side of the queue. It takes tickets from one track, one at a time, and
// connects again whenever it must. These calls block.
#pragma once

#include "queue/broker.h"

enum {
    INBOX_WAIT_MS = 1000
};

// Set the first three, which are borrowed, in a zeroed inbox.
struct inbox {
    const struct broker_settings *settings;
    const char *stream;
    enum track track;

    char ticket[TICKET_SIZE + 1]; // The one that was taken last.
    struct broker broker;
    natsSubscription *subscription;
    natsMsgList taken;
};

// Waits for INBOX_WAIT_MS at most. ERROR_NOT_FOUND means only that no ticket came.
bool inbox_take(struct inbox *inbox, struct error *error);

// One of these follows each ticket that is taken. The second leaves it to be delivered again.
void inbox_acknowledge(struct inbox *inbox);
void inbox_hand_back(struct inbox *inbox);

void inbox_close(struct inbox *inbox);
