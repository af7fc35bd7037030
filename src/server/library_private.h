// What the library's files share. library_places.c finds where games are, library.c lists them and
// holds their editions, library_entry.c keeps one game up to date, and library_questions.c answers
// those who ask. library_choices.c adds mods.
//
// Questions are numbered as they come. One is answered only from a look at the game's files that
// began after it, so whoever saves and then asks never gets the old game.
#pragma once

#include "base/string_list.h"
#include "server/library.h"

enum {
    LIBRARY_LOAD_MS = 5000,
    LIBRARY_RETRY_MS = 10000, // After a load that may have failed through no fault of the game.
};

// A look at a game's files.
struct look {
    uint64_t question; // The latest that had been asked.
    uint64_t stamp;
    bool settled;
};

struct entry {
    struct library *library;
    struct origin origin;
    const char *const *mods;  // As game_open takes them, or NULL.
    const char *const *bases; // The paths of the games that it extended when last loaded, or NULL.
    int question_count;       // Those that wait for it in particular.
    struct edition *edition;  // Or NULL, and then there is a failure.
    struct error failure;
    char declared[SCHEMA_MAX_NAME + 1]; // The name that it had when it last loaded.
    struct look known;                  // What the above are true of.
    uint64_t retry_ms;                  // By the loop's clock, or 0 for never.

    bool loading;
    struct look loaded; // What is being loaded.
    uint64_t looked;    // The latest question at the time of the last look.
    bool dropped;       // It is freed once it has loaded.
    struct arena arena;
};

struct library {
    struct server *server;
    const char *shelf;
    const char **folders; // From the root, and ended by NULL.
    const char *contest_name;
    struct buffer bundled; // struct origin
    struct buffer entries; // struct entry *
    size_t found_count;    // Of games in the folders, as they were last listed.
    struct entry *choices[LIBRARY_MAX_CHOICES]; // Those with mods, from the start.
    LIST_HEAD(, edition) editions;              // All that anyone holds.
    int loading_count;

    uint64_t question_count;
    TAILQ_HEAD(, question) questions;
    int waiting_count;

    uv_timer_t starter, sweeper;
    bool closing;
    struct arena arena;
};

static inline size_t library_count(const struct library *library) {
    return BUFFER_COUNT(&library->entries, struct entry *);
}

static inline struct entry *library_entry_at(const struct library *library, size_t place) {
    return BUFFER_ITEMS(&library->entries, struct entry *)[place];
}

// Sets the shelf, the folders and the bundled games, from the server's settings.
bool library_find_places(struct library *library, struct error *error);

// Brings the list of games up to date, but not yet what is known of each.
void library_list_games(struct library *library);
struct entry *library_find_entry(const struct library *library, const char *name); // Or NULL.

// An edition that anyone holds, or NULL. With no name, it may be of any game.
struct edition *library_find_held(const struct library *library, const char *name,
                                  const char *version);

// As library_find, for an entry that lasts while it has questions.
void library_ask_about(struct entry *entry, library_found *found, void *data);

// Answers those questions that need wait no longer.
void library_answer(struct library *library);

struct entry *entry_create(struct library *library, const struct origin *origin);
void entry_drop(struct entry *entry);

// Whether what is known of the game will do for this question. If not, it is being loaded.
bool entry_is_fresh(struct entry *entry, uint64_t question);
bool library_is_fresh(const struct library *library, uint64_t question); // Of every game.

// From then on, the library hears when the edition is released.
void library_adopt(struct library *library, struct edition *edition);

// Runs the chore that copies a game to the shelf, and prints what edition_read takes.
void library_describe(struct library *library, const char *path, const char *const *mods,
                      bool trusted,
                      void (*done)(void *data, struct span output, const struct error *failure),
                      void *data);

// An entry has finished loading.
void library_hear_load(struct library *library);
