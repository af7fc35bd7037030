#include "server/product.h"

#include <stdio.h>

#include "base/hash.h"
#include "server/chores.h"
#include "server/maps.h"

struct product {
    struct edition *edition;
    const char *name, *media_type, *disposition; // In the edition's arena.
    struct buffer content;
    char tag[sizeof "\"0123456789abcdef\""]; // Empty until it has been made.
    struct error failure;
    uint64_t retry_ms;     // By the loop's clock.
    struct buffer waiting; // struct visit *. Not empty while it is being made.
    struct product *next;
};

static struct product *find_or_add(struct edition *edition, const struct product_order *order,
                                   struct arena *scratch) {
    const char *name =
        arena_format(scratch, "%s %s", order->command, order->word ? order->word : "");
    for (struct product *product = edition->products; product; product = product->next) {
        if (strcmp(product->name, name) == 0) {
            return product;
        }
    }
    struct arena *arena = &edition->arena;
    struct product *product = ARENA_ARRAY(arena, struct product, 1);
    *product = (struct product){edition, arena_string(arena, name), order->media_type,
                                .next = edition->products};
    if (order->file_name) {
        product->disposition = arena_format(arena, "attachment; filename=\"%s\"", order->file_name);
    }
    edition->products = product;
    return product;
}

static void answer(struct visit *visit, const struct product *product) {
    if (!product->tag[0]) {
        visit_fail(visit, &product->failure);
        return;
    }
    exchange_header(visit->exchange, "etag", product->tag);
    const char *known = request_header(visit->request, "if-none-match");
    if (known && strstr(known, product->tag)) {
        exchange_respond(visit->exchange, 304, NULL, (struct span){0});
        return;
    }
    if (product->disposition) {
        exchange_header(visit->exchange, "content-disposition", product->disposition);
    }
    exchange_respond(visit->exchange, 200, product->media_type, buffer_span(&product->content));
}

static void take_output(void *data, struct span output, const struct error *failure) {
    struct product *product = data;
    struct visit **visits = BUFFER_ITEMS(&product->waiting, struct visit *);
    if (!failure) {
        buffer_append(&product->content, output.bytes, output.size);
        snprintf(product->tag, sizeof product->tag, "\"" HASH_FORMAT "\"",
                 hash_bytes(output.bytes, output.size));
    } else if (failure->code == ERROR_BUSY) {
        product->failure = *failure;
    } else {
        error_set(&product->failure, ERROR_GAME, "cannot make this from %s: %s",
                  product->edition->name, failure->message);
        product->retry_ms = uv_now(visits[0]->server->loop) + PRODUCT_RETRY_MS;
    }
    for (size_t i = 0; i < BUFFER_COUNT(&product->waiting, struct visit *); i++) {
        answer(visits[i], product);
        exchange_release(visits[i]->exchange);
    }
    buffer_free(&product->waiting);
    edition_release(product->edition);
}

static void make(struct product *product, const struct product_order *order, struct visit *visit) {
    struct edition *edition = product->edition;
    const char *trust = edition->trusted ? "--trust" : NULL;
    const struct server *server = visit->server;
    const char *const *arguments =
        FRAY_STRINGS("internal", order->command, edition->path, "--depot", server->depot,
                     order->word ? order->word : trust, order->word ? trust : NULL);
    edition_retain(edition);
    chores_run(server->chores,
               &(struct chore){
                   .arguments = maps_add_mounts(server, arguments, NULL, visit->arena),
                   .input = order->input,
                   .most_output = PRODUCT_MAX_SIZE,
                   .limit_ms = PRODUCT_LIMIT_MS,
                   .done = take_output,
                   .data = product,
               });
}

void product_serve(struct visit *visit, struct edition *edition,
                   const struct product_order *order) {
    struct product *product = find_or_add(edition, order, visit->arena);
    size_t waiting = BUFFER_COUNT(&product->waiting, struct visit *);
    if (product->tag[0] || uv_now(visit->server->loop) < product->retry_ms) {
        answer(visit, product);
    } else if (waiting == PRODUCT_MAX_WAITING) {
        visit_refuse(visit, 503,
                     "%d requests wait for this, which is the limit; try again in a moment",
                     PRODUCT_MAX_WAITING);
    } else {
        exchange_retain(visit->exchange);
        buffer_append(&product->waiting, &visit, sizeof(struct visit *));
        if (waiting == 0) {
            make(product, order, visit);
        }
    }
}

void products_free(struct product *first) {
    for (struct product *product = first; product; product = product->next) {
        buffer_free(&product->content);
    }
}
