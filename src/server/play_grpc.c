#include "server/play_grpc.h"

#include "net/client_address.h"
#include "runner/protocol.h"
#include "sdk/proto.h"
#include "server/caller.h"
#include "server/contest/debug.h"

void grpc_conclude(struct exchange *exchange, struct span turn) {
    grpc_send(exchange, turn);
    grpc_finish(exchange, GRPC_OK, NULL);
}

static void announce_seat(struct visit *visit, bool has_ended) {
    exchange_header(visit->exchange, "fray-seat",
                    arena_format(visit->arena, "%d", visit->caller.seat));
    exchange_header(visit->exchange, "fray-match", visit->match->id);
    if (has_ended) {
        exchange_header(visit->exchange, "fray-ended", "1");
    }
}

static void send_stored_ending(struct visit *visit) {
    struct buffer turn = {0};
    announce_seat(visit, true);
    seat_write_last_turn(&turn, visit->match->result, visit->caller.seat);
    grpc_conclude(visit->exchange, buffer_span(&turn));
    buffer_free(&turn);
}

static bool find_debug_seat(struct visit *visit, bool joins) {
    const char *named = request_header(visit->request, "fray-match");
    named = named && *named ? named : NULL;
    return joins && !named ? debug_start(visit) : debug_resume(visit, named);
}

// A call's message may come long after its head, so its token is looked at again.
struct seat *grpc_find_seat(struct visit *visit, bool joins) {
    struct error error;
    if (!caller_identify(visit, &error)) {
        visit_fail(visit, &error);
    } else if (visit->caller.participant && !find_debug_seat(visit, joins)) {
        return NULL;
    } else if (!visit->caller.seat) {
        grpc_finish(visit->exchange, GRPC_UNAUTHENTICATED, "the seat has been given up");
    } else if (visit->room) {
        return &visit->room->seats[visit->caller.seat];
    } else if (visit->match->result) {
        send_stored_ending(visit);
    } else {
        grpc_finish(visit->exchange, GRPC_UNAVAILABLE, "the server is stopping");
    }
    return NULL;
}

static bool check_sdk(struct visit *visit, const struct edition *edition, struct span join,
                      struct error *error) {
    const struct schema *schema = &edition->rules.schema;
    const char *service = proto_service_name(edition->rules.game->name, visit->arena);
    const char *fingerprint = request_header(visit->request, "fray-schema");
    if (strcmp(visit->parts[0], service) != 0) {
        error_set(error, ERROR_MISMATCH, "this seat is in a match of %s, and the SDK is for %.64s",
                  edition->name, visit->parts[0]);
    } else if (protocol_check_join(&(struct frame){FRAME_MESSAGE, join}, schema, error) &&
               protocol_knows_fingerprint(span_of(fingerprint ? fingerprint : ""), schema)) {
        return true;
    } else if (error->code == ERROR_VALUE) {
        return false;
    } else {
        error_set(error, ERROR_MISMATCH, "the SDK was made for another version of %s",
                  edition->name);
    }
    // The match's own version is named, as the game may have changed again since it was made.
    return error_append(error,
                        "; update it from %s/api/clients/LANGUAGE?game=%s&version=%s and keep "
                        "your own files",
                        visit_origin(visit), client_escape(edition->name, visit->arena),
                        edition->version);
}

static bool take_name(struct visit *visit, struct seat *seat, struct error *error) {
    const char *given = request_header(visit->request, "fray-name");
    struct span decoded;
    char name[SEAT_NAME_SIZE] = "";
    if (given && !request_decode(span_of(given), '+', visit->arena, &decoded)) {
        return error_set(error, ERROR_VALUE, "fray-name: expected percent-encoded text");
    }
    if (given && !seat_read_name((const char *)decoded.bytes, decoded.size, name, error)) {
        return error_prefix(error, "fray-name: ");
    }
    seat_rename(seat, name);
    return true;
}

bool grpc_greet(struct visit *visit, struct seat *seat, struct span join) {
    struct error error;
    error.code = ERROR_NONE;
    if (!check_sdk(visit, seat->room->edition, join, &error) || !take_name(visit, seat, &error)) {
        visit_fail(visit, &error);
        return false;
    }
    announce_seat(visit, seat->room->phase == PHASE_FINISHED);
    return true;
}
