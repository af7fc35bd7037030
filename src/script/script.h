// A Lua game: one implementation of the game contract.
#pragma once

#include "match/match.h"

struct script;

// Runs the entry file, and prepares the rules from what it declares. What it prints goes to the
// log. The script must outlive the rules' matches. Free the rules afterwards, even if this fails.
struct script *script_open(struct files *files, const char *entry, struct log log,
                           struct rules *rules, struct error *error);
void script_free(struct script *script);

// Given a match's state or a house bot's memory, names a variable outside it that has been changed,
// or returns NULL.
const char *script_find_hidden_change(struct script *script, void *storage, struct arena *arena);
