// gRPC server reflection, by which a client learns the games' services without their .proto files.
// Its v1 and v1alpha have the same messages.
#include "base/text.h"
#include "net/grpc.h"
#include "schema/protobuf.h"
#include "sdk/descriptor.h"
#include "sdk/proto.h"
#include "server/handlers.h"
#include "server/library.h"

enum {
    REFLECTION_MAX_REQUEST_SIZE = 4 << 10,
    REFLECTION_MAX_BACKLOG = 64 << 10,
};

// The numbers of grpc/reflection/v1/reflection.proto.
// clang-format off
enum { REQUEST_HOST = 1, REQUEST_FILE = 3, REQUEST_SYMBOL, REQUEST_EXTENSION,
       REQUEST_EXTENSION_NUMBERS, REQUEST_SERVICES };
enum { RESPONSE_HOST = 1, RESPONSE_REQUEST, RESPONSE_FILES = 4, RESPONSE_EXTENSION_NUMBERS,
       RESPONSE_SERVICES, RESPONSE_ERROR };
enum { FILES_FILE = 1, NUMBERS_TYPE = 1, SERVICES_SERVICE = 1, SERVICE_NAME = 1 };
enum { REFUSAL_CODE = 1, REFUSAL_MESSAGE };
// clang-format on

struct inquiry {
    struct edition *const *editions;
    const char *subject; // The name that is asked about.
    struct buffer response, descriptor;
    struct arena arena;
};

static void refuse(struct inquiry *inquiry, enum grpc_status status, const char *message) {
    size_t begun = protobuf_begin_message(&inquiry->response, RESPONSE_ERROR);
    protobuf_write_number(&inquiry->response, REFUSAL_CODE, status);
    protobuf_write_text(&inquiry->response, REFUSAL_MESSAGE, message);
    buffer_end_sized(&inquiry->response, begun);
}

static void refuse_subject(struct inquiry *inquiry) {
    refuse(inquiry, GRPC_NOT_FOUND,
           arena_format(&inquiry->arena, "no game on this server has '%s'", inquiry->subject));
}

static void describe(struct inquiry *inquiry, const struct edition *edition) {
    struct sdk_game game = {edition->rules.game->name, .schema = &edition->rules.schema};
    descriptor_write(&inquiry->descriptor, &game);
}

// The first game whose package holds the symbol, if any. A copy of a game has the same package.
static const struct edition *find_package(struct inquiry *inquiry, const char *symbol) {
    for (struct edition *const *edition = inquiry->editions; *edition; edition++) {
        const char *package = proto_package_name((*edition)->rules.game->name, &inquiry->arena);
        size_t size = strlen(package);
        if (strncmp(symbol, package, size) == 0 && symbol[size] == '.') {
            return *edition;
        }
    }
    return NULL;
}

static bool describe_symbol(struct inquiry *inquiry) {
    const struct edition *edition = find_package(inquiry, inquiry->subject);
    if (edition) {
        describe(inquiry, edition);
    }
    return edition && descriptor_declares(buffer_span(&inquiry->descriptor), inquiry->subject);
}

static void give_descriptor(struct inquiry *inquiry) {
    size_t begun = protobuf_begin_message(&inquiry->response, RESPONSE_FILES);
    protobuf_write_bytes(&inquiry->response, FILES_FILE, buffer_span(&inquiry->descriptor));
    buffer_end_sized(&inquiry->response, begun);
}

static void answer_file(struct inquiry *inquiry) {
    for (struct edition *const *edition = inquiry->editions; *edition; edition++) {
        const char *name = proto_file_name((*edition)->rules.game->name, &inquiry->arena);
        if (strcmp(name, inquiry->subject) == 0) {
            describe(inquiry, *edition);
            give_descriptor(inquiry);
            return;
        }
    }
    refuse_subject(inquiry);
}

static void answer_symbol(struct inquiry *inquiry) {
    (describe_symbol(inquiry) ? give_descriptor : refuse_subject)(inquiry);
}

static void answer_extension(struct inquiry *inquiry) {
    refuse(inquiry, GRPC_NOT_FOUND, "no message on this server has extensions");
}

static void answer_extension_numbers(struct inquiry *inquiry) {
    if (!describe_symbol(inquiry)) {
        refuse_subject(inquiry);
        return;
    }
    size_t begun = protobuf_begin_message(&inquiry->response, RESPONSE_EXTENSION_NUMBERS);
    protobuf_write_text(&inquiry->response, NUMBERS_TYPE, inquiry->subject);
    buffer_end_sized(&inquiry->response, begun);
}

static void answer_services(struct inquiry *inquiry) {
    struct buffer *out = &inquiry->response;
    size_t begun = protobuf_begin_message(out, RESPONSE_SERVICES);
    for (struct edition *const *edition = inquiry->editions; *edition; edition++) {
        const char *name = proto_service_name((*edition)->rules.game->name, &inquiry->arena);
        if (find_package(inquiry, name) == *edition) {
            size_t service = protobuf_begin_message(out, SERVICES_SERVICE);
            protobuf_write_text(out, SERVICE_NAME, name);
            buffer_end_sized(out, service);
        }
    }
    buffer_end_sized(out, begun);
}

static void answer_nothing(struct inquiry *inquiry) {
    refuse(inquiry, GRPC_INVALID_ARGUMENT, "the request asks for nothing that is known here");
}

static void (*const ANSWERS[REQUEST_SERVICES + 1])(struct inquiry *inquiry) = {
    [REQUEST_FILE] = answer_file,           [REQUEST_SYMBOL] = answer_symbol,
    [REQUEST_EXTENSION] = answer_extension, [REQUEST_EXTENSION_NUMBERS] = answer_extension_numbers,
    [REQUEST_SERVICES] = answer_services,
};

// Fails if the request is not protobuf.
static bool answer(struct inquiry *inquiry, struct span request) {
    void (*chosen)(struct inquiry *) = answer_nothing;
    struct reader reader = reader_of(request);
    struct protobuf_field field;
    while (reader.left > 0 && protobuf_read_field(&reader, &field)) {
        if (field.wire != PROTOBUF_SIZED || field.number > REQUEST_SERVICES) {
            continue;
        }
        char *text = arena_copy(&inquiry->arena, field.payload.bytes, field.payload.size);
        text_mend(text, field.payload.size);
        if (field.number == REQUEST_HOST) {
            protobuf_write_text(&inquiry->response, RESPONSE_HOST, text);
        } else if (ANSWERS[field.number]) {
            chosen = ANSWERS[field.number];
            inquiry->subject = text;
        }
    }
    protobuf_write_bytes(&inquiry->response, RESPONSE_REQUEST, request);
    chosen(inquiry);
    return !reader.failed;
}

static void respond(struct visit *visit, struct span request) {
    struct inquiry inquiry = {0};
    inquiry.editions = library_list(visit->server->library, &inquiry.arena);
    if (answer(&inquiry, request)) {
        grpc_send(visit->exchange, buffer_span(&inquiry.response));
    } else {
        grpc_finish(visit->exchange, GRPC_INVALID_ARGUMENT,
                    "the message is not a ServerReflectionRequest");
    }
    buffer_free(&inquiry.response);
    buffer_free(&inquiry.descriptor);
    arena_free(&inquiry.arena);
}

// Its requests wait until the library has looked for games that are new or changed.
struct interview {
    struct visit *visit;
    struct buffer backlog; // Each is sized.
    bool ready, hung_up;
};

static void receive(void *data, struct span request) {
    struct interview *interview = data;
    if (interview->ready) {
        respond(interview->visit, request);
    } else if (interview->backlog.size < REFLECTION_MAX_BACKLOG) {
        buffer_sized(&interview->backlog, request.bytes, request.size);
    } else {
        grpc_finish(interview->visit->exchange, GRPC_RESOURCE_EXHAUSTED,
                    "too many requests at once");
    }
}

static void hang_up(void *data) {
    struct interview *interview = data;
    interview->hung_up = true;
    if (interview->ready) {
        grpc_finish(interview->visit->exchange, GRPC_OK, NULL);
    }
}

static void catch_up(void *data, struct edition *none, const struct error *failure) {
    (void)none;
    struct interview *interview = data;
    struct exchange *exchange = interview->visit->exchange;
    if (failure) {
        grpc_finish(exchange, GRPC_UNAVAILABLE, failure->message);
    }
    interview->ready = true;
    struct reader backlog = reader_of(buffer_span(&interview->backlog));
    while (backlog.left > 0 && exchange_is_open(exchange)) {
        respond(interview->visit, reader_sized(&backlog));
    }
    if (interview->hung_up) {
        hang_up(interview);
    }
    buffer_free(&interview->backlog);
    exchange_release(exchange);
}

void handle_reflection(struct visit *visit) {
    static const struct exchange_handler HANDLER = {.receive = receive, .hang_up = hang_up};
    struct interview *interview = ARENA_ARRAY(visit->arena, struct interview, 1);
    interview->visit = visit;
    exchange_handle(visit->exchange, &HANDLER, interview);
    grpc_accept(visit->exchange, REFLECTION_MAX_REQUEST_SIZE);
    grpc_begin(visit->exchange);
    exchange_retain(visit->exchange);
    library_refresh(visit->server->library, catch_up, interview);
}
