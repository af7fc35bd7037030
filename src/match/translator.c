#include "match/translator.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "schema/value_json.h"

struct translator {
    fray_context context;
    const fray_translation *translation;
    void *memory;
};

static fray_request request_plainly(fray_context *fray, void *memory,
                                    const fray_exchange *exchange) {
    struct buffer *json = memory;
    if (exchange->occasion != FRAY_TURN) {
        return (fray_request){0};
    }
    json->size = 0;
    value_write_json(json, &fray->setup.rules->schema.player_state, exchange->player_state);
    return (fray_request){.path = "", .body = buffer_string(json)};
}

static const char *reply_plainly(fray_context *fray, void *memory, const fray_exchange *exchange,
                                 const char *body, size_t size, fray_value *action) {
    (void)memory;
    (void)exchange;
    const struct type *type = &fray->setup.rules->schema.player_action;
    struct error error;
    return value_parse_json(type, body, size, &(struct value_path){.name = type->name},
                            &fray->scratch, action, &error)
               ? NULL
               : arena_string(&fray->scratch, error.message);
}

static void release_plainly(fray_context *fray, void *memory) {
    (void)fray;
    buffer_free(memory);
}

static const fray_translation PLAIN = {
    .memory_size = sizeof(struct buffer),
    .request = request_plainly,
    .reply = reply_plainly,
    .release = release_plainly,
};

struct translator *translator_create(const struct match_setup *setup, int seat) {
    struct translator *translator = memory_zeroed(sizeof *translator);
    struct match_setup unseeded = *setup;
    unseeded.key = (struct random_key){0};
    context_start(&translator->context, &unseeded, seat);
    const fray_translation *own = &setup->rules->game->http;
    translator->translation = own->request ? own : &PLAIN;
    translator->memory = memory_zeroed(translator->translation->memory_size);
    return translator;
}

void translator_free(struct translator *translator) {
    if (translator) {
        context_release(&translator->context,
                        &(fray_storage){.release = translator->translation->release},
                        translator->memory);
        free(translator);
    }
}

// Like a house bot, a translator lives on after a mistake.
static bool leave(fray_context *context, struct error *error) {
    if (context_leave(context)) {
        return true;
    }
    *error = context->error;
    context->error.code = ERROR_NONE;
    return false;
}

// A game must not be able to reach beyond the URL that its host has named.
static bool stays_below_url(const char *path) {
    const char *end = path;
    while (isalnum((unsigned char)*end) || (*end && strchr("/-_.~", *end))) {
        end++;
    }
    return !*end && (path[0] == '/' || !path[0]) && !strstr(path, "..");
}

bool translator_request(struct translator *translator, uint32_t tick, const fray_exchange *exchange,
                        fray_request *request, struct error *error) {
    fray_context *context = &translator->context;
    context->tick = tick;
    arena_reset(&context->scratch);
    context_enter(context, CALL_REQUEST, context->owner);
    *request = translator->translation->request(context, translator->memory, exchange);
    if (!request->path && exchange->occasion == FRAY_TURN) {
        fray_fail(context, "the HTTP translation made no request for a turn");
    } else if (request->path && !stays_below_url(request->path)) {
        fray_fail(context,
                  "the HTTP translation's path: expected \"\", or '/' and then letters, digits and "
                  "\"/-_.~\" without \"..\", got '%.80s'",
                  request->path);
    }
    return leave(context, error);
}

bool translator_reply(struct translator *translator, const fray_exchange *exchange,
                      struct span body, fray_value *action, struct error *error) {
    fray_context *context = &translator->context;
    *action = (fray_value){0};
    context_enter(context, CALL_REPLY, context->owner);
    const char *refusal = translator->translation->reply(
        context, translator->memory, exchange, (const char *)body.bytes, body.size, action);
    if (!leave(context, error)) {
        return false;
    }
    if (!refusal && exchange->occasion == FRAY_TURN && action->kind == FRAY_ABSENT) {
        refusal = "the reply holds no action";
    }
    return !refusal || error_set(error, ERROR_REFUSED, "%s", refusal);
}
