// Edits to the records of a specimen's replay, which is then verified against its game.
#include "frame.h"
#include "replay/rerun.h"
#include "specimens.h"

void fuzz_rerun(const uint8_t *bytes, size_t size) {
    struct reader input = reader_of((struct span){bytes, size});
    const struct specimen *specimen = specimen_choose(&input);
    struct buffer records = {0};
    specimen_edit(&records, buffer_span(&specimen->records), &input);

    struct error error = {0};
    struct rerun rerun = {.replay = replay_follow(buffer_span(&records), &error),
                          .rules = &specimen->plan.game->rules,
                          .advice = ""};
    if (!rerun.replay || !rerun_verify(&rerun, &error)) {
        frame_require_refusal(&error);
        REQUIRE_DONE(!span_equal(buffer_span(&records), buffer_span(&specimen->records)), &error);
    }
    rerun_free(&rerun);
    replay_free(rerun.replay);
    buffer_free(&records);
}
