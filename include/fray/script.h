// What a game offers to scripts: those that lie beside its maps, and those of mods.
//
// It names no language. The engine finds the scripts, runs them within limits, and saves them.
// docs/scripting.md has the rules; a game with entities gets the engine's own hooks for nothing.
#pragma once

#include "fray/entity.h"

struct fray_type;

// A member of a struct that passes between the game and a script. Its type is bool, int (int32_t),
// float (double), string (const char *), an enum (int32_t), vector (fray_vector) or entity
// (fray_entity *). A string or an entity that is declared `T?` may be NULL.
typedef struct fray_parameter {
    const char *declaration; // "name: type [low..high] [= default] [-- comment]".
    size_t offset;
    bool out; // Of a hook: scripts may change it. Of a function: it is a result.
} fray_parameter;

// A list of them, ended by an empty one.
#define FRAY_PARAMETERS(...) ((const fray_parameter[]){__VA_ARGS__, {.declaration = NULL}})

// A moment at which the game lets scripts have their say. In Lua, "damage" is fray.on_damage. If
// its first detail is an entity, a script may ask to hear only of one class.
typedef struct fray_hook {
    const char *declaration; // "name [-- comment]".
    const fray_parameter *details;
} fray_hook;

// Something that scripts may have the game do. Its call may change the state.
typedef struct fray_function {
    const char *declaration; // "name [-- comment]".
    const fray_parameter *parameters;
    size_t size; // Of the struct that holds them: at most FRAY_MAX_ARGUMENTS.

    // The arguments are valid, and those that were left out have their defaults. fray_fail here is
    // the script's mistake, and does not abort the match.
    void (*call)(fray_context *fray, void *state, void *arguments);
} fray_function;

#define FRAY_MAX_ARGUMENTS 512 // Bytes.

// The `scripting` member of a game. Each list ends with an empty entry, and may be NULL.
typedef struct fray_scripting {
    const fray_hook *hooks;
    const fray_function *functions;

    // Enums for parameters. Each value is a constant too: "lava" of "Cause" is CAUSE_LAVA.
    const struct fray_type *types;
    const char *const *constants; // Each is "NAME: type = value [-- comment]".
} fray_scripting;

// Whether any script hears the hook at this place in `hooks`.
bool fray_is_hooked(const fray_context *fray, int hook);

// In a call that may change the state: calls the scripts that hear it, which may change the `out`
// details. Returns false if one has cancelled it; later ones are then not called.
//
// A script may have done anything meanwhile: moved, hurt or removed any entity, or come into the
// game again through one of its functions. Its own mistakes never fail the game.
bool fray_call_hook(fray_context *fray, int hook, void *details);
