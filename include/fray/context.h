// What a game may ask of the engine, during any of the calls that the engine makes to it.
#pragma once

#include "fray/value.h"

// The engine, as one match, one house bot or one seat's translation sees it. It is the first
// argument of every call in either direction, and a game keeps no copy of it.
typedef struct fray_context fray_context;

#define FRAY_MAX_SEATS 64
#define FRAY_PRINTF(format_place) __attribute__((format(printf, format_place, (format_place) + 1)))

// How many seats the match has. Seats count from 1.
int fray_seat_count(const fray_context *fray);

// A seat's team, from 1, or 0 in a game without teams. Seats are dealt to teams in turn.
int fray_team(const fray_context *fray, int seat);

// How many steps the match has taken.
uint32_t fray_tick(const fray_context *fray);

// The match's time in seconds: its ticks over the tick rate, or one second for each without a rate.
// During a think or a timer, it is the time that this was due.
double fray_time(const fray_context *fray);

// Whether a seat has a player. One that has none is never asked.
bool fray_is_present(const fray_context *fray, int seat);

// The options' current values, in declared order.
const fray_value *fray_options(const fray_context *fray);

// The `data` member of the game's description.
void *fray_game_data(const fray_context *fray);

// The match's state, as the game's call was given it; or NULL for a house bot or a translation.
void *fray_state(fray_context *fray);

// Zeroed memory that lasts until the end of the tick.
void *fray_scratch(fray_context *fray, size_t size);

// A list or a record in scratch memory, with every item absent, for the game to fill.
fray_value fray_list(fray_context *fray, uint32_t count);
fray_value fray_record(fray_context *fray, uint32_t count);

// Random numbers: 64 bits, a whole number in [0, bound), and a fraction in [0, 1). The calls that
// may change the state draw on the match's stream, and a house bot on its own. The other calls get
// a stream that depends only on the seed, the tick, the call and the seat, so that watching a match
// cannot change it.
uint64_t fray_random_bits(fray_context *fray);
uint64_t fray_random_below(fray_context *fray, uint64_t bound);
double fray_random_fraction(fray_context *fray);

// In `waiting_for`: asks a seat for an action this tick.
void fray_ask(fray_context *fray, int seat);

// In a call that may change the state: sets a running score. The highest wins.
void fray_set_score(fray_context *fray, int seat, double score);

// A seat's running score.
double fray_score(fray_context *fray, int seat);

// In a call that may change the state: ends the match after this tick, with the scores as they
// then stand. The reason is shown to people, and may be NULL.
void fray_finish(fray_context *fray, const char *reason);

// In a `save` call: appends to what is saved.
void fray_write(fray_context *fray, const void *bytes, size_t size);

// The bytes of a file in the game's folder, which last as long as the game, or NULL if there is no
// such file. A replay records the file's hash, and a savegame its content.
const uint8_t *fray_file(fray_context *fray, const char *name, size_t *size);

// Adds a line to the log, which is kept with the tick.
void fray_log(fray_context *fray, const char *format, ...) FRAY_PRINTF(2);

// Reports a mistake and returns. Once the game's call has returned too, the match is aborted with
// this message, or the house bot or the translated server misses its turn. Misusing any function
// here has the same effect.
void fray_fail(fray_context *fray, const char *format, ...) FRAY_PRINTF(2);
