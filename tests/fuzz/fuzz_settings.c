// The texts that the command line and its players read. The first byte says which follows.
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/config.h"
#include "frame.h"
#include "match/options.h"
#include "match/translator.h"
#include "runner/protocol.h"
#include "runner/runner.h"
#include "sandbox/languages.h"
#include "schema/protobuf.h"

enum {
    MAX_TICKS = 8
};

// A flag for each kind of value that config_paths.c knows.
static const struct command COMMAND = {
    .name = "fuzzed",
    .flags = (const struct flag[]){CONFIG_FLAG,
                                   TRUST_FLAG,
                                   CONTAINERS_FLAG,
                                   SET_FLAG,
                                   MOUNT_FLAG,
                                   MOD_FLAG,
                                   {"--contest", "GAME", ""},
                                   {"--room", "[NAME=]GAME", ""},
                                   {"--name", "TEXT", ""},
                                   {0}},
};

static void try_configuration(struct span text, struct arena *arena) {
    char *given[] = {"--config", arena_string(arena, frame_write("fray.conf", text)), NULL};
    struct arguments arguments;
    struct error error = {0};
    if (!arguments_parse(&arguments, &COMMAND, 2, given, &error)) {
        frame_require_refusal(&error);
        REQUIRE(strstr(error.message, "fray.conf"));
    } else if (arguments.origins) {
        const struct config_origin *last = arguments.origins;
        REQUIRE(text_is_utf8(last->value, strlen(last->value)));
        error_set(&error, ERROR_VALUE, "%s %s: refused", last->flag->name, last->value);
        config_blame(&arguments, &error);
        REQUIRE(strstr(error.message, "fray.conf"));
    }
    arena_free(&arguments.arena);
}

static void try_languages(struct span text, struct arena *arena) {
    struct error error = {0};
    setenv("FRAY_LANGUAGES", frame_write("languages.json", text), true);
    const struct language *language = languages_read(arena, &error);
    if (!language) {
        frame_require_refusal(&error);
    }
    struct blank *blanks = blank_add(NULL, "bot", words_of("{bot}", arena), arena);
    for (; language; language = language->next) {
        REQUIRE(language_is_source(language, language->entry));
        if (!setting_fill(&language->run, blanks, &(struct words){0}, arena, &error)) {
            frame_require_refusal(&error);
        }
    }
}

// Snake, which has a translation for Battlesnake.
static struct plan plan_snake(struct arena *arena) {
    static struct game *game;
    struct error error = {0};
    if (!game) {
        REQUIRE_DONE(game = game_open(&(struct game_request){.name = "snake"}, &error), &error);
    }
    fray_value *options = ARENA_ARRAY(arena, fray_value, 1);
    REQUIRE_DONE(
        options_from_settings(&game->rules, NULL, FRAY_STRINGS(NULL), arena, options, &error),
        &error);
    return (struct plan){.game = game, .options = options, .seat_count = 1, .max_ticks = MAX_TICKS};
}

static void hear(void *data, const struct remark *remark) {
    (void)data;
    REQUIRE(remark->kind != REMARK_MISS ||
            memmem(remark->text.bytes, remark->text.size, "moves.jsonl", strlen("moves.jsonl")));
}

static void try_moves(struct span text, struct arena *arena) {
    struct plan plan = plan_snake(arena);
    plan.player_names =
        FRAY_STRINGS(arena_format(arena, "moves:%s", frame_write("moves.jsonl", text)));
    plan.console.hear = hear;
    struct error error = {0};
    struct runner *runner = runner_create(&plan, &error);
    REQUIRE_DONE(runner, &error);
    runner_play(runner, (struct fixture){.seed = "fuzzed"});
    REQUIRE(runner_result(runner)->end != END_ABORTED);
    runner_free(runner);
}

static struct match *start_snake(struct arena *arena) {
    struct plan plan = plan_snake(arena);
    struct match *match = match_start(&(struct match_setup){
        .rules = &plan.game->rules, .options = plan.options, .seat_count = 1});
    REQUIRE(match_ask(match, &(uint64_t){0}));
    return match;
}

static void try_action(struct match *match, fray_value *action) {
    struct error error = {0};
    if (!match_judge(match, 1, action, &error)) {
        frame_require_refusal(&error);
    }
    REQUIRE(!match_failure(match));
}

// Each frame is taken both for a JoinRequest and for an answer.
static void try_frames(struct span bytes, struct arena *arena) {
    struct match *match = start_snake(arena);
    const struct schema *schema = &match_setup(match)->rules->schema;
    struct frame frame;
    for (long size; (size = protocol_read_frame(bytes, &frame)) > 0;) {
        REQUIRE((size_t)size == FRAME_HEADER_SIZE + frame.payload.size);
        bytes = (struct span){bytes.bytes + size, bytes.size - (size_t)size};
        struct error error = {0};
        if (!protocol_check_join(&frame, schema, &error)) {
            frame_require_refusal(&error);
        }
        fray_value action;
        if (protobuf_decode(&schema->player_action, protocol_decode_answer(frame.payload).payload,
                            &(struct value_path){.name = "PlayerAction"}, arena, &action, &error)) {
            try_action(match, &action);
        }
    }
    match_free(match);
}

// No reply may pass for a mistake of the game's.
static void try_reply(struct span text, struct arena *arena) {
    struct match *match = start_snake(arena);
    struct translator *translator = translator_create(match_setup(match), 1);
    struct buffer body = {0};
    buffer_append(&body, text.bytes, text.size);
    text_normalize(&body);
    buffer_string(&body);

    const fray_exchange exchanges[] = {
        {.occasion = FRAY_GREETING},
        {FRAY_TURN, 1, "fuzzed", match_observe(match, 1), .turn_ms = 500},
    };
    for (size_t i = 0; i < COUNT_OF(exchanges); i++) {
        struct error error = {0};
        fray_value action;
        if (!translator_reply(translator, &exchanges[i], buffer_span(&body), &action, &error)) {
            frame_require_refusal(&error);
            REQUIRE_DONE(error.code != ERROR_GAME, &error);
        } else if (exchanges[i].occasion == FRAY_TURN) {
            try_action(match, &action);
        }
        // What a snake has said of itself is in the next request.
        REQUIRE_DONE(translator_request(translator, 0, &exchanges[1], &(fray_request){0}, &error),
                     &error);
    }
    buffer_free(&body);
    translator_free(translator);
    match_free(match);
}

static const struct {
    uint8_t mark;
    void (*try_text)(struct span text, struct arena *arena);
} KINDS[] = {
    {'C', try_configuration}, {'L', try_languages}, {'M', try_moves},
    {'F', try_frames},        {'R', try_reply},
};

void fuzz_settings(const uint8_t *bytes, size_t size) {
    struct arena arena = {0};
    for (size_t i = 0; size > 0 && i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].mark == bytes[0]) {
            KINDS[i].try_text((struct span){bytes + 1, size - 1}, &arena);
        }
    }
    arena_free(&arena);
}
