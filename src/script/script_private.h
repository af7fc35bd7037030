// The inside of a Lua game, for the files of this folder.
#pragma once

#include "script/description.h"
#include "script/script.h"

struct script {
    fray_game game;
    struct arena arena;
    struct files *files;
    const char *entry;
    const char *http_module; // The name to require its HTTP translation by, or NULL.
    struct description_place place;
    unsigned functions; // A bit for each call that the game has a function for.
    unsigned hooks;     // The same for those of an entity game.
    struct vm *idle;    // Fresh VMs, each with the game loaded.
    size_t loaded;      // How many VMs have been made.
};

// A fresh VM for a match or a house bot, with fray.options filled in.
struct vm *script_take_vm(struct script *script, fray_context *fray, struct error *error);
void script_fill_options(struct vm *vm);
void script_return_vm(struct script *script, struct vm *vm);

// Runs a body in the VM that `storage` points to, which the first call takes. An error fails the
// context.
void script_run(fray_context *fray, const void *storage, lua_CFunction body, void *data);

// Whether its state is a VM.
bool script_is_lua(const fray_game *game);

// Each pushes what Lua gets of a seat's input.
void script_push_command(lua_State *lua, const fray_command *command);
void script_push_commands(lua_State *lua, const fray_input *input);

// What a Lua game calls the function for a call.
const char *script_function_name(enum call call);

// Sets the contract's calls, for the functions that the game has.
void script_bind_calls(struct script *script);
void script_bind_translation(struct script *script);
