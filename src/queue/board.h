// The board: a server's side of the queue. It keeps a stream on NATS filled with the tickets that
// are open, from a thread of its own, so only board_open blocks.
//
// A ticket is published without waiting for an answer. Instead, the stream is audited each second:
// if it has gone, or holds fewer tickets than are open, it is filled again.
#pragma once

#include "queue/broker.h"

// The settings and the name are borrowed. It fails only if the operator is needed: if NATS is
// merely away, that is a problem until it comes.
struct board *board_open(const struct broker_settings *settings, const char *stream,
                         struct error *error);
void board_close(struct board *board);

void board_post(struct board *board, enum track track, const char *ticket);

// Before any worker is told that it has been redeemed, or is void.
void board_strike(struct board *board, const char *ticket);

// Whether the last audit could be made, and NATS keeps what is published.
bool board_check(struct board *board, struct error *error);
