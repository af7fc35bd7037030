// fray replay verify, info and export.
#include <stdio.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/json.h"
#include "cli/output.h"
#include "cli/replay_game.h"
#include "replay/page.h"
#include "replay/rerun.h"
#include "runner/errand.h"
#include "schema/declaration_json.h"

enum {
    GAME,
    TRUST
};
enum {
    JSON
};

// Its output is the verdict, which goes on from the file's name.
static bool verify_in_worker(void *data, struct buffer *out, struct error *error) {
    struct rerun *rerun = data;
    const struct replay *replay = rerun->replay;
    const struct result *result = &replay->result;
    bool verified = rerun_verify(rerun, error);
    size_t gap_count = REPLAY_GAP_COUNT(replay);
    buffer_text(out, gap_count > 0 ? "is partly verified" : "is verified");
    if (result->end == END_ABORTED) {
        buffer_format(out, " up to tick %u, where its match was aborted.", result->ticks);
    } else {
        buffer_format(out, ": %u ticks, hash " HASH_FORMAT ".", result->ticks, result->hash);
    }
    for (size_t i = 0; i < gap_count; i++) {
        buffer_format(out, "\nAt tick %u it goes on from a checkpoint, which is taken on trust: %s",
                      REPLAY_GAPS(replay)[i].tick, REPLAY_GAPS(replay)[i].cause);
    }
    rerun_free(rerun);
    return verified;
}

static bool verify(struct arguments *arguments, struct error *error) {
    const char *path = arguments->words[0];
    struct replay *replay = replay_open(path, error);
    if (!replay) {
        return false;
    }
    struct game *game = replay_game_find(arguments, replay, error);
    struct rerun rerun = {
        .replay = replay,
        .rules = game ? &game->rules : NULL,
        .advice = "It can still be watched; to verify it, name the game as it was with --game",
    };
    struct buffer verdict = {0};
    bool verified = game && errand_run(verify_in_worker, &rerun, &verdict, error);
    if (verified) {
        output_result("%s %s", path, buffer_string(&verdict));
    }
    buffer_free(&verdict);
    game_close(game);
    replay_free(replay);
    return verified || error_prefix(error, "%s does not verify: ", path);
}

static void write_gaps(struct buffer *line, const struct replay *replay) {
    buffer_text(line, ",\"checkpoints\":[");
    for (size_t i = 0; i < REPLAY_GAP_COUNT(replay); i++) {
        json_open_object(line);
        json_member_integer(line, "tick", REPLAY_GAPS(replay)[i].tick);
        json_member_text(line, "cause", REPLAY_GAPS(replay)[i].cause);
        buffer_byte(line, '}');
    }
    buffer_byte(line, ']');
}

static void print_json(const struct replay *replay) {
    const struct replay_header *header = &replay->header;
    struct buffer line = {0};
    json_open_object(&line);
    json_member_text(&line, "game", header->game.name);
    json_member_text(&line, "author", header->game.author);
    json_member_text(&line, "version", header->game.version);
    if (header->derived) {
        buffer_format(&line, ",\"seed\":null,\"view\":%d", header->view);
    } else {
        json_member_text(&line, "seed", header->seed);
    }
    json_write_key(&line, "options");
    json_write_document(&line, header->options);
    if (*header->mods) {
        declaration_write_strings(&line, "mods", header->mods);
    }
    if (replay->has_result) {
        result_write_json(&line, &replay->result, header->players);
    } else {
        buffer_format(&line, ",\"ticks\":%u", replay->tick);
    }
    if (header->scripts.ranked) {
        json_member_flag(&line, "ranked", true);
    }
    if (REPLAY_GAP_COUNT(replay) > 0) {
        write_gaps(&line, replay);
    }
    if (replay->damage.code != ERROR_NONE) {
        json_member_text(&line, "damage", replay->damage.message);
    }
    buffer_text(&line, "}\n");
    output_bytes(buffer_span(&line));
    buffer_free(&line);
}

static void print_summary(const struct replay *replay) {
    const struct replay_header *header = &replay->header;
    output_result("game     %s %s, by %s", header->game.name, header->game.version,
                  header->game.author);
    if (!header->derived) {
        output_result("seed     %s", header->seed);
    } else if (header->view > 0) {
        output_result("view     seat %d's only", header->view);
    } else {
        output_result("view     the spectator's only");
    }
    for (const char *const *mod = header->mods; *mod; mod++) {
        output_result("mod      %s", *mod);
    }
    output_result("options  %s", header->options);
    output_result("ticks    %u to %u, in %zu bytes", header->first_tick, replay->tick,
                  replay->size);
    if (header->scripts.ranked) {
        output_result("ranked   yes");
    }
    for (size_t i = 0; i < REPLAY_GAP_COUNT(replay); i++) {
        output_result("gap      at tick %u it goes on from a checkpoint: %s",
                      REPLAY_GAPS(replay)[i].tick, REPLAY_GAPS(replay)[i].cause);
    }
    bool decided = replay->has_result && replay->result.end != END_ABORTED;
    if (decided && !header->derived) {
        output_result("hash     " HASH_FORMAT, replay->result.hash);
    } else if (!decided) {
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

static bool info(struct arguments *arguments, struct error *error) {
    struct replay *replay = replay_open(arguments->words[0], error);
    if (!replay) {
        return false;
    }
    while (replay_next(replay) != RECORD_NONE) {
    }
    (arguments_text(arguments, JSON) ? print_json : print_summary)(replay);
    output_warning(&replay->damage);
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
    struct game_request request = {
        replay_game_name(arguments, replay), .mounts = arguments_all(arguments, "--mount"),
        .former_mounts = replay->header.mounts, .mods = arguments_all(arguments, "--mod"),
        .former_mods = replay->header.mods};
    struct files *files = game_mount(&request, error);
    struct buffer page = {0};
    bool written =
        (files || !(arguments_text(arguments, GAME) || *request.mounts || *request.mods)) &&
        page_write(&page, replay, files, output_log(), error) &&
        disk_write(path, buffer_span(&page), error);
    if (written) {
        output_warning(&replay->damage);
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
    .flags =
        (const struct flag[]){
            [GAME] = GAME_FLAG, [TRUST] = TRUST_FLAG, MOUNT_FLAG, FORMER_MOD_FLAG, {0}},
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
    .flags = (const struct flag[]){[GAME] = GAME_FLAG, MOUNT_FLAG, FORMER_MOD_FLAG, {0}},
    .run = export,
};
