// The flags by which `fray serve` and `fray worker` reach NATS.
#pragma once

#include "cli/command.h"
#include "queue/broker.h"

extern const struct flag QUEUE_FLAGS[];

// The URL is NULL without --queue. With one, this must come before any use of OpenSSL.
bool queue_read_flags(struct arguments *arguments, struct broker_settings *settings,
                      struct error *error);
