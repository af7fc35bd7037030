// fray connect: plays a local player in a seat on a server.
#include <signal.h>
#include <stdlib.h>

#include "cli/environment.h"
#include "cli/output.h"
#include "cli/session.h"
#include "remote/relay.h"

struct visitor {
    struct session session; // Its game is the local copy, if the player needs one.
    const char *player_name;
    struct remote remote;
    struct briefing briefing;
};

static void hear(void *data, const struct remark *remark) {
    const struct visitor *visitor = data;
    output_message("[tick %u, seat %d] %s%.*s", remark->tick, visitor->briefing.seat,

                   remark->kind == REMARK_MISS ? "missed its turn: " : "", (int)remark->text.size,
                   (const char *)remark->text.bytes);
}

static bool open_remote(struct visitor *visitor, struct error *error) {
    const char *certificate = session_flag(&visitor->session, "--cert");
    struct arena *arena = &visitor->session.arguments->arena;
    struct remote_settings settings = {
        .url = environment_read("SERVER_NAME", arena),
        .token = environment_take_secret("FRAY_TOKEN", arena),
        .certificate = certificate ? certificate : environment_read("FRAY_CERT", arena),
        .bot = visitor->player_name,
    };
    return remote_open(&visitor->remote, &settings, error);
}

// The house bot and the translation for a web server are the game's own code.
static bool needs_copy(const struct visitor *visitor) {
    return (strcmp(visitor->player_name, "house") == 0 && visitor->briefing.has_house) ||
           HTTP_PLAYER.recognize(visitor->player_name, &visitor->briefing.rules);
}

// A name that the server chose is looked for among the bundled games alone.
static const char *find_copy(const struct visitor *visitor) {
    struct arena *arena = &visitor->session.arguments->arena;
    const char *chosen = session_flag(&visitor->session, "--game");
    for (const char *const *name = game_list_bundled(arena); *name && !chosen; name++) {
        chosen = strcmp(*name, visitor->briefing.game.name) == 0 ? *name : NULL;
    }
    return chosen;
}

static bool open_copy(struct visitor *visitor, struct error *error) {
    struct session *session = &visitor->session;
    const struct briefing *briefing = &visitor->briefing;
    struct game_request request = {find_copy(visitor), session_flag(session, "--trust"),
                                   .log = output_log()};
    if (!request.name) {
        return error_set(error, ERROR_NOT_FOUND,
                         "this player needs the code of %s, which is not bundled here; name a copy "
                         "with --game",
                         briefing->game_name);
    }
    session->game = game_open(&request, error);
    return session->game &&
           (session->game->rules.schema.fingerprint == briefing->rules.schema.fingerprint ||
            error_set(error, ERROR_MISMATCH,
                      "this player needs the code of the server's %s, and %s here has other "
                      "messages; name a copy with --game",
                      briefing->game_name, request.name));
}

static bool report(const struct visitor *visitor, const struct result *result,
                   struct error *error) {
    const struct client_address *address = &visitor->remote.address;
    int seat = visitor->briefing.seat;
    output_ending(result);
    if (result->end == END_ABORTED && !result->reason[0]) {
        output_result("The fault is the game's: see the match's page.");
    }
    if (result->end != END_ABORTED) {
        output_result("Seat %d ranks %d of %d, with a score of %.10g.", seat,
                      result->seats[seat].rank, result->seat_count, result->seats[seat].score);
    }
    output_result("The match: %s://%s/m/%s", address->secure ? "https" : "http", address->authority,
                  visitor->briefing.match_id);
    return result->end != END_ABORTED || error_set(error, ERROR_GAME, "%s", "");
}

static bool play(struct visitor *visitor, struct error *error) {
    struct session *session = &visitor->session;
    struct line line = {
        .remote = &visitor->remote,
        .briefing = &visitor->briefing,
        .name = session_flag(session, "--name"),
        .log = output_log(),
    };
    struct relay_order order = {
        .player_name = visitor->player_name,
        .terms = session->plan.terms,
        .rules = session->game ? &session->game->rules : &visitor->briefing.rules,
        .seed = session_flag(session, "--seed"),
        .console = {hear, visitor},
        .line = &line,
    };
    if (visitor->briefing.has_ended) {
        output_message(
            "The match of this token has ended already; another match needs another token.");
    }
    struct result result;
    return relay_play(&order, &result, error) && report(visitor, &result, error);
}

static bool run(struct arguments *arguments, struct error *error) {
    struct visitor visitor = {.session.arguments = arguments, .player_name = arguments->words[0]};
    signal(SIGPIPE, SIG_IGN);
    bool played =
        open_remote(&visitor, error) && briefing_fetch(&visitor.briefing, &visitor.remote, error) &&
        (!needs_copy(&visitor) || open_copy(&visitor, error)) &&
        session_confine(&visitor.session, arguments->words, error) && play(&visitor, error);
    session_close(&visitor.session);
    briefing_free(&visitor.briefing);
    remote_close(&visitor.remote);
    return played;
}

const struct command CONNECT_COMMAND = {
    .name = "connect",
    .words = "PLAYER",
    .summary = "play a bot from here, in a seat on a server",
    .details =
        "SERVER_NAME is the server's URL, and FRAY_TOKEN a seat's token or a participant's. The\n"
        "game's messages come from the server, so a bot needs no SDK and no copy of the "
        "game.\n\n" PLAYER_HELP,
    .least_words = 1,
    .most_words = 1,
    .flags =
        (const struct flag[]){
            {"--name", "TEXT", "what to call the player"},
            {"--cert", "FILE",
             "the certificate to pin (default: FRAY_CERT, or the bot's server.pem)"},
            {"--seed", "TEXT", "decides the chance of house and random (default: a new one)"},
            CONFINEMENT_FLAGS,
            {"--game", "GAME", "a copy of the game, for house or a URL (default: the bundled one)"},
            TRUST_FLAG,
            {0},
        },
    .run = run,
};
