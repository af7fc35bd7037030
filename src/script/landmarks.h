// Landmarks: the tables and functions that exist as soon as a game is loaded.
//
// Every VM of the game has the same ones. So a save names them instead of making new ones, and
// `state.heading == NORTH` or a method of a class still holds after loading. A landmark's id is a
// hash of the path that first reaches it, which does not change when the engine gains a function.
#pragma once

#include "script/vm.h"

// Walks everything that the libraries and the game's files hold. Call it after loading, and
// again after each file that is required later.
void landmarks_survey(lua_State *lua);

// The id of the value at this index, or 0.
uint64_t landmark_id(lua_State *lua, int index);

// Pushes the landmark with this id, or nil. Returns its type.
int landmark_push(lua_State *lua, uint64_t id);

// Whether it is a function or one of the engine's tables, whose content is never saved.
static inline bool landmark_is_fixed(uint64_t id) {
    return id & 1;
}

// Finds a landmark function that has this upvalue, and returns its id, or 0.
uint64_t landmark_find_upvalue(lua_State *lua, void *upvalue, int *place);

// One variable or table outside `state`, for finding out which of them a game changes.
struct landmark_digest {
    const char *name; // Lasts as long as the VM.
    uint64_t digest;  // Of its own content, not of what that holds in turn.
};

// Appends a digest of each to the VM's bytes, in the same order in every VM of the game.
void landmarks_digest(lua_State *lua);
