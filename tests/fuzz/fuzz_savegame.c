// A savegame. The first byte says which part of one the rest is: the file, its body, or edits to a
// specimen's match or to its house bot's memory, from which a few ticks are then played.
#include <zstd.h>

#include "base/hash.h"
#include "frame.h"
#include "specimens.h"

static void try_file(struct span file) {
    struct arena arena = {0};
    struct error error = {0};
    struct savegame savegame;
    if (savegame_decode(&savegame, file, &arena, &error)) {
        struct buffer again = {0};
        savegame_encode(&again, &savegame);
        REQUIRE_DONE(savegame_decode(&savegame, buffer_span(&again), &arena, &error), &error);
        buffer_free(&again);
    } else {
        frame_require_refusal(&error);
    }
    arena_free(&arena);
}

static void try_body(struct span body) {
    struct buffer file = {0};
    buffer_text(&file, "FRAYSAVE");
    buffer_varint(&file, SAVEGAME_FORMAT);
    buffer_fixed64(&file, hash_bytes(body.bytes, body.size));
    size_t room = ZSTD_compressBound(body.size);
    size_t size = ZSTD_compress(buffer_reserve(&file, room), room, body.bytes, body.size, 1);
    file.size += size;
    try_file(buffer_span(&file));
    buffer_free(&file);
}

static void go_on(const struct specimen *specimen, const struct savegame *savegame, bool is_sound) {
    enum {
        STAGES = 3 * 4
    };
    struct plan plan = specimen->plan;
    plan.savegame = savegame;
    plan.max_ticks = UINT32_MAX;
    struct buffer records = {0};
    struct error error = {0};
    struct runner *runner = runner_create(&plan, &error);
    REQUIRE_DONE(runner, &error);

    runner_start(runner, (struct fixture){specimen->seed, .records = &records});
    for (int i = 0; i < STAGES && runner_proceed(runner); i++) {
    }
    runner_cut_short(runner);
    while (runner_proceed(runner)) {
    }
    const struct result *result = runner_result(runner);
    REQUIRE(result->end != END_ABORTED || (!is_sound && result->reason[0]));

    runner_free(runner);
    buffer_free(&records);
}

static void try_edits(struct reader *input, bool of_player) {
    const struct specimen *specimen = specimen_choose(input);
    struct savegame savegame = specimen->savegame;
    struct span *part = of_player ? &savegame.players[1].section : &savegame.match;
    struct buffer edited = {0};
    specimen_edit(&edited, *part, input);
    bool is_sound = span_equal(*part, buffer_span(&edited));
    *part = buffer_span(&edited);
    go_on(specimen, &savegame, is_sound);
    buffer_free(&edited);
}

void fuzz_savegame(const uint8_t *bytes, size_t size) {
    struct reader input = reader_of((struct span){bytes, size});
    uint8_t part = reader_byte(&input);
    if (part == 'F') {
        try_file((struct span){bytes, size});
    } else if (part == 'B') {
        try_body(reader_bytes(&input, input.left));
    } else {
        try_edits(&input, part == 'H');
    }
}
