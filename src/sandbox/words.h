// Lists of words, and the blanks in them: how the table of languages spells a command.
//
// A blank such as {flags} stands for a list. A word is repeated for each item of that list, so it
// vanishes if the list is empty. No shell is involved: whatever an item holds, it stays one word.
#pragma once

#include "base/arena.h"

// A zeroed list is empty. Its words are not copied.
struct words {
    const char **items; // Followed by NULL, unless there are none.
    size_t count, capacity;
};

void words_add(struct words *words, const char *word, struct arena *arena);
void words_add_all(struct words *words, const char *const *list, struct arena *arena); // Or NULL.
struct words words_of(const char *word, struct arena *arena);
const char *words_join(struct words words, const char *between, struct arena *arena);

// A relative path, spelt so that no program takes it for an option or a file of options.
const char *words_spell_file(const char *name, struct arena *arena);

// What the blanks stand for, as a chain. A blank hides any other of its name further on.
struct blank {
    const char *name;
    struct words words;
    struct blank *next;
};

struct blank *blank_add(struct blank *next, const char *name, struct words words,
                        struct arena *arena);
struct blank *blank_find(struct blank *blanks, const char *name);

// Finds the blanks in some words, and adds their names to `names`.
void words_find_blanks(struct words words, struct words *names, struct arena *arena);

// Adds the words to `out` with their blanks filled. {$NAME} is a variable of Fray's environment,
// and {{ is a brace. Fails for a blank that stands for nothing known.
bool words_fill(struct words words, struct blank *blanks, struct words *out, struct arena *arena,
                struct error *error);
