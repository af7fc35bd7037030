// The calls of an entity game, carried into Lua.
#pragma once

#include "script/script_private.h"

enum hook {
    HOOK_CLIENT_FIELDS,
    HOOK_PREPARE,
    HOOK_REMOVE,
    HOOK_POPULATED,
    HOOK_START_FRAME,
    HOOK_PRE_THINK,
    HOOK_MOVE,
    HOOK_POST_THINK,
    HOOK_PREPARE_PLAYER,
    HOOK_CONNECT,
    HOOK_PUT_IN_SERVER,
    HOOK_BEGIN,
    HOOK_KILL,
    HOOK_FALL,
    HOOK_DISCONNECT,
    HOOK_SHUTDOWN,
    HOOK_COUNT,
};

// What a Lua game calls each.
extern const char *const HOOK_NAMES[HOOK_COUNT];

// In every VM, as the game at this index is loaded: keeps its functions and its classes.
void entity_calls_keep(lua_State *lua, struct script *script, int game);

// Sets the contract's calls, for the functions that the game has.
void entity_calls_bind(struct script *script);

// How many arguments the function at this index can see. What it cannot is never built.
int script_appetite(lua_State *lua, int index);

// What a class has as its `spawn` in the contract.
fray_think script_spawn;

// Whether the game's description, which has been read, asks for the capability.
bool script_has_entities(const struct script *script);

// Reads `entities` and `classes` of the game at this index, and raises an error at a mistake.
void entity_description_read(lua_State *lua, struct script *script, int game);

// The fields and traits of the class on top of the stack, as JSON in the VM's bytes. Its other
// members are its methods and constants, which its entities read from it.
const char *entity_description_defaults(lua_State *lua, const fray_entities *game,
                                        const char *label);
