#include "queue/inbox.h"

#include <string.h>

enum {
    HAND_BACK_MS = 200 // Or a worker that cannot take a job would be offered it without end.
};

void inbox_close(struct inbox *inbox) {
    natsSubscription_Destroy(inbox->subscription);
    inbox->subscription = NULL;
    broker_close(&inbox->broker);
}

// The consumer is the server's, which makes it again if it is lost.
static bool subscribe(struct inbox *inbox, struct error *error) {
    if (!broker_open(&inbox->broker, inbox->settings, error)) {
        return false;
    }
    struct arena arena = {0};
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = inbox->stream;
    options.Consumer = TRACK_NAMES[inbox->track];
    natsStatus status = js_PullSubscribe(&inbox->subscription, inbox->broker.jetstream,
                                         broker_subject(inbox->stream, options.Consumer, &arena),
                                         options.Consumer, NULL, &options, NULL);
    arena_free(&arena);
    if (status == NATS_NOT_FOUND || status == NATS_ERR) {
        error_set(error, ERROR_BUSY,
                  "NATS has no stream %s; is it the one that the server's --queue names?",
                  inbox->stream);
    } else if (status != NATS_OK) {
        broker_fail(status, error);
    }
    return status == NATS_OK;
}

static bool read_ticket(struct inbox *inbox) {
    const natsMsg *message = inbox->taken.Msgs[0];
    if (natsMsg_GetDataLength(message) != TICKET_SIZE) {
        return false;
    }
    memcpy(inbox->ticket, natsMsg_GetData(message), TICKET_SIZE);
    return strspn(inbox->ticket, "0123456789abcdefghijklmnopqrstuvwxyz") == TICKET_SIZE;
}

bool inbox_take(struct inbox *inbox, struct error *error) {
    if (!inbox->subscription && !subscribe(inbox, error)) {
        inbox_close(inbox);
        return false;
    }
    natsStatus status =
        natsSubscription_Fetch(&inbox->taken, inbox->subscription, 1, INBOX_WAIT_MS, NULL);
    if (status == NATS_OK && read_ticket(inbox)) {
        return true;
    }
    if (status == NATS_OK) {
        inbox_acknowledge(inbox); // Somebody else has published it.
    } else if (!(status == NATS_TIMEOUT ? broker_check_permissions(&inbox->broker, error)
                                        : broker_fail(status, error))) {
        inbox_close(inbox);
        return false;
    }
    return error_set(error, ERROR_NOT_FOUND, "no ticket has come");
}

void inbox_acknowledge(struct inbox *inbox) {
    natsMsg_Ack(inbox->taken.Msgs[0], NULL);
    natsMsgList_Destroy(&inbox->taken);
}

void inbox_hand_back(struct inbox *inbox) {
    natsMsg_NakWithDelay(inbox->taken.Msgs[0], HAND_BACK_MS, NULL);
    natsMsgList_Destroy(&inbox->taken);
}
