// A match: a pure function of its setup and of each tick's inputs.
//
// A tick is match_ask, then match_submit for any of the seats that were asked, then match_step. A
// game's mistake fails the match for good: from then on every function here returns false or NULL,
// and match_failure says what happened.
#pragma once

#include "match/context.h"

enum {
    MATCH_MAX_COMMANDS = 64, // From one seat in one tick.
    MATCH_LABEL_SIZE = 40,
};

struct match;

// Starts a match, or goes on from what match_save wrote. Either returns a match, if a failed one.
struct match *match_start(const struct match_setup *setup);
struct match *match_load(const struct match_setup *setup, struct span saved);

// As match_load, for a savegame that is to be played: an entity game then hears of its players.
struct match *match_resume(const struct match_setup *setup, struct span saved);
void match_free(struct match *match);

const struct match_setup *match_setup(const struct match *match);
const struct error *match_failure(const struct match *match); // NULL while all is well.
const struct standing *match_standing(const struct match *match);
void *match_state(struct match *match); // For the host of the game, which knows what it is.
uint32_t match_tick(const struct match *match);
uint32_t match_missed(const struct match *match, int seat);

// Room for a name that its players agree on. It starts empty, and the match never reads it.
char *match_label(struct match *match);

// Memory that lasts until the end of the step, where actions belong.
struct arena *match_scratch(struct match *match);

// The seats that people play, as seat_bit, from the next match_ask on. Whatever `act_every` is,
// they are asked in every tick. It is an input, which a replay records.
void match_set_people(struct match *match, uint64_t seats);
uint64_t match_people(const struct match *match);

// Finds the seats that act this tick, as a set of seat_bit, with what each sees and may do.
bool match_ask(struct match *match, uint64_t *asked);

// A seat's valid PlayerState, which lasts until the end of the step.
const fray_value *match_observe(struct match *match, int seat);

// An asked seat's list of legal actions, or NULL if the game lists none.
const fray_value *match_legal(const struct match *match, int seat);

// Validates and completes an action, and says why the seat may not take it, if so.
bool match_judge(struct match *match, int seat, fray_value *action, struct error *why);

// How many commands the seat may submit in this tick: at least one.
uint32_t match_allowance(const struct match *match, int seat);

// Judges a command, and keeps it for the step. An asked seat that has none has missed its turn.
bool match_submit(struct match *match, int seat, fray_command command, struct error *why);
const fray_input *match_input(const struct match *match, int seat);

// A seat that does nothing in this tick has then not missed it: a person in real time need not act.
void match_excuse(struct match *match, int seat);
uint64_t match_excused(const struct match *match); // As seat_bit.

// Forgets the commands that a seat has submitted in this tick.
void match_withdraw(struct match *match, int seat);

bool match_step(struct match *match);

// Between ticks: a player takes a seat, or gives it up. Or they give one of the game's commands.
bool match_join(struct match *match, int seat);
bool match_leave(struct match *match, int seat);
bool match_command(struct match *match, int seat, const char *name, const char *argument);

// The seats without a player, as seat_bit.
uint64_t match_vacant(const struct match *match);

// Lists of cues: what has happened since the last step began, and all that has been precached.
struct span match_cues(const struct match *match);
struct span match_precached(const struct match *match);

// Replaces the scene with a seat's view, or with a spectator's for seat 0.
bool match_render(struct match *match, int seat, struct scene *scene);

// The seats, as seat_bit, whose view may differ from a spectator's.
uint64_t match_own_views(const struct match *match);

// Whether a spectator may be shown more than a player: by `render`, or in a 3D level.
bool match_hides_things(const struct match *match);

// Between ticks. The hash covers the tick, the scores, the random stream's position and the game's
// state, and tells nothing about the seed.
bool match_hash(struct match *match, uint64_t *hash);
bool match_save(struct match *match, struct buffer *out);

// Tells one stay on a level from the next: 1 + the tick of the latest change of level since the
// match was started or loaded, or 0.
uint32_t match_visit(const struct match *match);

// The seats whose pages the game is waiting for, as seat_bit.
uint64_t match_loading(const struct match *match);

// The name of the level that its entities are in, or NULL.
const char *match_level_name(const struct match *match);
