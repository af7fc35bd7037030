// The least that can be served on src/net, as the floor for the server's benchmarks: any gRPC call
// gets each of its messages back. It prints its port, and runs until it is killed.
#include <stdio.h>

#include "net/grpc.h"
#include "net/listener.h"

enum {
    MAX_MESSAGE_SIZE = 1 << 20
};

static void echo(void *exchange, struct span message) {
    grpc_send(exchange, message);
}

static void finish(void *exchange) {
    grpc_finish(exchange, GRPC_OK, NULL);
}

static void greet(void *data, struct exchange *exchange) {
    static const struct exchange_handler HANDLER = {.receive = echo, .hang_up = finish};
    (void)data;
    exchange_handle(exchange, &HANDLER, exchange);
    grpc_accept(exchange, MAX_MESSAGE_SIZE);
}

int main(void) {
    struct listener_setup setup = {.loop = uv_default_loop(), .host = "127.0.0.1", .accept = greet};
    struct error error;
    struct listener *listener = listener_open(&setup, &error);
    if (!listener) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%d\n", listener_port(listener));
    fflush(stdout);
    return uv_run(setup.loop, UV_RUN_DEFAULT);
}
