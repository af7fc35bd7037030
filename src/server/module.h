// A game's client module: `client.ts` and the TypeScript files that it imports, made into one
// JavaScript module. All of this is slow, and so is for a chore or a command.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#define MODULE_ENTRY "client.ts"

// Within `share`: what "fray-client" stands for, a file that holds a module to it, and tsc's
// settings.
#define MODULE_CONTRACT "client-contract.ts"
#define MODULE_PROOF "templates/client/proof.ts"
#define MODULE_SETTINGS "templates/client/tsconfig.json"

// Their places beside a game.
#define MODULE_CONTRACT_COPY ".fray/fray-client.ts"
#define MODULE_PROOF_COPY ".fray/proof.ts"
#define MODULE_SETTINGS_COPY "tsconfig.json"

enum {
    MODULE_MAX_SIZE = 4 << 20,
    MODULE_COMPILE_SECONDS = 8,
    MODULE_TYPE_CHECK_SECONDS = 120,
};

// A game's TypeScript files, copied as clean text into a folder that holds nothing else. So no tool
// can see the game's Lua or its data, and a zip is as good as a folder.
struct module {
    const char *folder; // NULL if the game has no module.
    struct arena arena;
};

// The game is a folder or a zip. Close the module afterwards, even if this fails.
bool module_open(struct module *module, const char *game, struct error *error);
void module_close(struct module *module);

// Appends the JavaScript. The author's mistake is ERROR_GAME, and begins with its file and line.
bool module_compile(struct module *module, struct buffer *out, struct error *error);

// The same for a game's module, if it has one.
bool module_compile_game(const char *game, struct buffer *out, struct error *error);

// Checks the types against the contract. It is ERROR_NOT_FOUND if there is no tsc.
bool module_check_types(struct module *module, struct error *error);

// For those two: runs a tool in the folder. If it finds fault, that is ERROR_GAME, and `log` has
// what it printed.
bool module_run_tool(struct module *module, const char *const *arguments, int seconds,
                     struct buffer *log, struct error *error);
const char *module_path(struct module *module, const char *name);
