// fray replay verify, info and export.
#include <stdio.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/json.h"
#include "cli/command.h"
#include "cli/output.h"
#include "replay/page.h"
#include "replay/verify.h"
#include "runner/series.h"

enum {
    GAME,
    TRUST
};
enum {
    JSON
};

#define GAME_FLAG \
    { "--game", "GAME", "where the game is now (default: where it was recorded)" }

static const char *game_name(const struct arguments *arguments, const struct replay *replay) {
    const char *given = arguments_text(arguments, GAME);
    return given ? given : replay->header.location;
}

struct verifying {
    struct replay *replay;
    struct game *game;
    struct result verdict; // Aborted, with the reason, unless the replay verifies.
};

static const struct result *verify_in_worker(void *data, uint64_t index, struct error *failure) {
    (void)index;
    (void)failure;
    struct verifying *verifying = data;
    struct error error;
    if (!replay_verify(verifying->replay, &verifying->game->rules, &error)) {
        result_of_abort(&verifying->verdict, 0, 0, 0, error.message);
        return &verifying->verdict;
    }
    verifying->verdict = verifying->replay->result;
    if (verifying->verdict.end == END_ABORTED) {
        verifying->verdict.end = END_TICK_LIMIT;
    }
    return &verifying->verdict;
}

static bool take_verdict(void *data, uint64_t index, const struct result *result) {
    (void)index;
    struct verifying *verifying = data;
    verifying->verdict = *result;
    return true;
}

static void release_verifying(void *data) {
    struct verifying *verifying = data;
    game_close(verifying->game);
    replay_free(verifying->replay);
}

static struct game *open_recorded_game(struct arguments *arguments, const struct replay *replay,
                                       struct error *error) {
    struct savegame savegame;
    struct game_request request = {.name = game_name(arguments, replay),
                                   .trusted = arguments_text(arguments, TRUST)};
    if (replay->header.savegame.size > 0) {
        if (!savegame_decode(&savegame, replay->header.savegame, &arguments->arena, error)) {
            return NULL;
        }
        request.savegame = &savegame;
    }
    struct game *game = game_open(&request, error);
    if (!game && error->code == ERROR_NOT_FOUND) {
        error_append(error, "; say where it is now with --game");
    }
    return game;
}

static bool verify_with_game(struct arguments *arguments, struct verifying *verifying,
                             struct error *error) {
    struct series series = {.count = 1,
                            .jobs = 1,
                            .data = verifying,
                            .play = verify_in_worker,
                            .release = release_verifying,
                            .take = take_verdict};
    verifying->game = open_recorded_game(arguments, verifying->replay, error);
    if (!verifying->game || !series_run(&series, error)) {
        return false;
    }
    const struct result *verdict = &verifying->verdict;
    if (verdict->end == END_ABORTED) {
        return error_set(error, ERROR_MISMATCH, "%s", verdict->reason);
    }
    if (verdict->hash == 0) {
        output_result("%s is verified up to tick %u, where its match was aborted.",
                      arguments->words[0], verdict->ticks);
    } else {
        output_result("%s is verified: %u ticks, hash " HASH_FORMAT ".", arguments->words[0],
                      verdict->ticks, verdict->hash);
    }
    return true;
}

static bool verify(struct arguments *arguments, struct error *error) {
    struct verifying verifying = {.replay = replay_open(arguments->words[0], error)};
    bool verified =
        verifying.replay && (verify_with_game(arguments, &verifying, error) ||
                             error_prefix(error, "%s does not verify: ", arguments->words[0]));
    release_verifying(&verifying);
    return verified;
}

static void print_json(const struct replay *replay) {
    const struct replay_header *header = &replay->header;
    const char *const texts[][2] = {{"game", header->game.name},
                                    {"author", header->game.author},
                                    {"version", header->game.version},
                                    {"seed", header->seed}};
    struct buffer line = {0};
    buffer_byte(&line, '{');
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        json_write_key(&line, texts[i][0]);
        json_write_text(&line, texts[i][1]);
    }
    json_write_key(&line, "options");
    json_write_document(&line, header->options);
    if (replay->has_result) {
        result_write_json(&line, &replay->result, header->players);
    } else {
        buffer_format(&line, ",\"ticks\":%u", replay->tick);
    }
    if (replay->damage.code != ERROR_NONE) {
        json_write_key(&line, "damage");
        json_write_text(&line, replay->damage.message);
    }
    printf("%s}\n", buffer_string(&line));
    buffer_free(&line);
}

static void print_summary(const struct replay *replay) {
    const struct replay_header *header = &replay->header;
    output_result("game     %s %s, by %s", header->game.name, header->game.version,
                  header->game.author);
    output_result("seed     %s", header->seed);
    output_result("options  %s", header->options);
    output_result("ticks    %u to %u, in %zu bytes", header->first_tick, replay->tick,
                  replay->size);
    if (replay->has_result && replay->result.end != END_ABORTED) {
        output_result("hash     " HASH_FORMAT, replay->result.hash);
    } else {
        for (int seat = 1; seat <= header->seat_count; seat++) {
            output_result("seat %-3d %s, with a score of %.10g", seat, header->players[seat - 1],
                          replay->scores[seat]);
        }
    }
    if (replay->damage.code != ERROR_NONE) {
        output_result("damage   %s", replay->damage.message);
    }
    if (replay->has_result) {
        output_result("%s", "");
        output_match(&replay->result, header->players);
    }
}

static void warn_of_damage(const struct replay *replay) {
    if (replay->damage.code != ERROR_NONE) {
        output_message("fray: warning: %s", replay->damage.message);
    }
}

static bool info(struct arguments *arguments, struct error *error) {
    struct replay *replay = replay_open(arguments->words[0], error);
    if (!replay) {
        return false;
    }
    while (replay_next(replay) != RECORD_NONE) {
    }
    (arguments_text(arguments, JSON) ? print_json : print_summary)(replay);
    warn_of_damage(replay);
    replay_free(replay);
    return true;
}

static bool export(struct arguments *arguments, struct error *error) {
    const char *path = arguments->words[1];
    if (disk_is_same(arguments->words[0], path)) {
        return error_set(error, ERROR_USAGE,
                         "the page would replace the replay; name another file");
    }
    struct replay *replay = replay_open(arguments->words[0], error);
    if (!replay) {
        return false;
    }
    // A game that has gone from where it was is no failure: its pictures were most likely kept.
    struct files *files = game_mount(game_name(arguments, replay), error);
    struct buffer page = {0};
    bool written = (files || !arguments_text(arguments, GAME)) &&
                   page_write(&page, replay, files, output_log(), error) &&
                   disk_write(path, buffer_span(&page), error);
    if (written) {
        warn_of_damage(replay);
        output_message("Wrote %s: open it in a browser.", path);
    }
    buffer_free(&page);
    files_free(files);
    replay_free(replay);
    return written;
}

const struct command REPLAY_VERIFY_COMMAND = {
    .name = "replay verify",
    .words = "FILE",
    .summary = "play a replay's actions again, and compare",
    .least_words = 1,
    .most_words = 1,
    .flags = (const struct flag[]){[GAME] = GAME_FLAG, [TRUST] = TRUST_FLAG, {0}},
    .run = verify,
};

const struct command REPLAY_INFO_COMMAND = {
    .name = "replay info",
    .words = "FILE",
    .summary = "print a replay's game, players and result",
    .least_words = 1,
    .most_words = 1,
    .flags = (const struct flag[]){[JSON] = {"--json", NULL, "print one line of JSON"}, {0}},
    .run = info,
};

const struct command REPLAY_EXPORT_COMMAND = {
    .name = "replay export",
    .words = "FILE OUT.html",
    .summary = "make a page that shows a replay, offline",
    .least_words = 2,
    .most_words = 2,
    .flags = (const struct flag[]){[GAME] = GAME_FLAG, {0}},
    .run = export,
};
