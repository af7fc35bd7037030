// What a match asks of its entities. Each function that takes them stands inside one of the
// match's calls to its game, and calls the game in the order of docs/entities.md.
#pragma once

#include "base/reader.h"
#include "match/context.h"

// Sets `fray->entities`, if the game has the capability.
void entities_create(fray_context *fray, void *state);

// Shuts the level down first, if that is still to be done.
void entities_free(struct entities *entities);

// In place of `init`: begins the first level, without its players.
void entities_start(struct entities *entities);

// Before anything changes in a step: adds the tick that was shown to the history.
void entities_begin_tick(struct entities *entities);

// Each in place of the game's function of that name, which it calls too.
void entities_step(struct entities *entities, const fray_input *inputs);
void entities_join(struct entities *entities, int seat);
void entities_leave(struct entities *entities, int seat);

// Whose join fray_is_returning tells of, or 0 for nobody's. `entities` may be NULL.
void entities_expect_return(struct entities *entities, int seat);

// Returns false if the command is not the engine's.
bool entities_command(struct entities *entities, int seat, const char *name);

// Tells the game of each player who is there when a savegame goes on.
void entities_resume(struct entities *entities);

// Changes the level, and puts the players back where they were.
void entities_revise_level(struct entities *entities, const char *name);

// The host's change of level, to that one or with an empty name to the same. Afresh, nothing is
// carried over, not even the scores.
void entities_order_level(struct entities *entities, const char *name, bool afresh);

// Goes to `next_level` at once.
enum passage {
    PASSAGE_ONWARD,
    PASSAGE_AFRESH,
    PASSAGE_REVISION, // Nobody's page is waited for.
};
void entities_pass_on(struct entities *entities, enum passage passage);

// A seat's player is at a page or not, as from now; and that page has shown the level.
void entities_set_page(struct entities *entities, int seat, bool has_page);
void entities_finish_loading(struct entities *entities, int seat);

// These two end every call that may change the state. The first acts if the game has asked for
// another level, and the second shuts the level down if the game has finished.
void entities_change_level(struct entities *entities);
void entities_settle(struct entities *entities);

// The seats, as seat_bit, that some entity is visible to alone.
uint64_t entities_private_seats(const struct entities *entities);

// A function that cannot be saved fails the context, and so does a level that cannot be loaded.
void entities_save(struct entities *entities, struct buffer *out);
void entities_load(struct entities *entities, struct reader *reader);

// Once the whole match has loaded. Until then, there is no level to shut down.
void entities_go_on(struct entities *entities);
