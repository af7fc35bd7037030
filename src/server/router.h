// The router: takes each request past the guards and its route's rule, to its handler.
#pragma once

#include "net/exchange.h"

// The listener's `accept`. Its data is the server.
void router_accept(void *server, struct exchange *exchange);
