#include "script/script_private.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/watchdog.h"
#include "match/addons/tuning.h"
#include "script/api.h"
#include "script/api_timer.h"
#include "script/convert.h"
#include "script/entity_calls.h"
#include "script/keys.h"
#include "script/landmarks.h"
#include "script/library.h"
#include "script/modules.h"
#include "script/scripting.h"
#include "script/traceback.h"

// While a game is loaded, its table is kept where its state will be.
enum {
    SLOT_GAME = SLOT_STATE
};

// A game that needs more at once has long matches, or many seats: loading is then a small part.
enum {
    REUSED_VMS = 16
};

const char *script_function_name(enum call call) {
    return call == CALL_REFUSAL ? "allows" : call_name(call);
}

// Of the function on top of the stack.
static bool takes_at_most(lua_State *lua, int parameter_count) {
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">u", &function);
    return !function.isvararg && function.nparams <= parameter_count;
}

static int load_game(lua_State *lua) {
    struct script *script = lua_touserdata(lua, 1);
    library_open_all(lua);
    api_open(lua);
    modules_push(lua, script->entry);
    int game = lua_gettop(lua);
    for (enum call call = 0; call <= CALL_HOUSE && lua_istable(lua, game); call++) {
        if (lua_getfield(lua, game, script_function_name(call)) != LUA_TNIL) {
            script->functions |= 1U << call;
        }
        if (call == CALL_RENDER) { // One that has no `seat` cannot tell the views apart.
            script->game.one_view = !lua_isfunction(lua, -1) || takes_at_most(lua, 2);
        }
        vm_pop_to_slot(lua, SLOT_FUNCTIONS + (int)call);
    }
    if (lua_istable(lua, game)) {
        entity_calls_keep(lua, script, game);
    }
    vm_pop_to_slot(lua, SLOT_GAME);
    landmarks_survey(lua);
    return 0;
}

static struct vm *load_vm(struct script *script, struct log log, struct error *error) {
    struct vm *vm = vm_create(script->files, script->loaded++);
    vm->load_log = log;
    if (!vm_run(vm, load_game, script, error)) {
        vm_free(vm);
        return NULL;
    }
    (script->loaded <= REUSED_VMS ? vm_snapshot : vm_economize)(vm);
    return vm;
}

static int count_mentions(const struct files *files, const char *name) {
    int count = 0;
    for (const struct file *file = files_first(files); file; file = file->next) {
        for (const char *at = (const char *)file->content.bytes;
             *at && (at = strstr(at + 1, name));) {
            count += at[-1] == '.' || at[-1] == ':';
        }
    }
    return count;
}

// Takes the function on top of the stack.
static void blame_function(lua_State *lua, struct script *script) {
    lua_Debug function;
    lua_getinfo(lua, ">S", &function);
    snprintf(script->place.file, sizeof script->place.file, "%s", function.short_src);
    script->place.line = function.linedefined;
}

// A game may keep helpers in its table. But one that nothing calls, and that is a letter or two
// from a function that the game lacks, would be ignored in silence.
static void check_spelling(lua_State *lua, struct script *script, const char *name) {
    struct spelling spelling = {.typed = name};
    for (enum call call = 0; call <= CALL_HOUSE; call++) {
        if (!(script->functions & 1U << call)) {
            spelling_offer(&spelling, script_function_name(call));
        }
    }
    for (enum hook hook = 0; script_has_entities(script) && hook < HOOK_COUNT; hook++) {
        if (strcmp(name, HOOK_NAMES[hook]) == 0) {
            return;
        }
        if (!(script->hooks & 1U << hook)) {
            spelling_offer(&spelling, HOOK_NAMES[hook]);
        }
    }
    if (spelling.nearest[0] && count_mentions(script->files, name) < 2) {
        blame_function(lua, script);
        vm_fail(lua,
                "Fray never calls game.%s; did you mean '%s'? If it is a helper, make it local",
                name, spelling.nearest);
    }
}

static bool has_parameter(lua_State *lua, int place, const char *name) {
    const char *found = lua_getlocal(lua, NULL, place);
    return found && strcmp(found, name) == 0;
}

static void check_function(lua_State *lua, struct script *script, const char *name) {
    if (!lua_isfunction(lua, -1)) {
        script->place.culprit = name;
        vm_fail(lua, "game.%s: expected a function, got %s", name, convert_describe(lua, -1));
    }
    if (has_parameter(lua, 1, "self") && has_parameter(lua, 2, "state")) {
        blame_function(lua, script);
        vm_fail(lua, "write game.%s with a dot: a colon adds a parameter before the state", name);
    }
}

static void check_functions(lua_State *lua, struct script *script, int game) {
    struct keys keys = keys_sort(lua, game, 0);
    for (size_t i = 0; i < keys.count; i++) {
        key_push(lua, &keys.sorted[i]);
        if (lua_rawget(lua, game) == LUA_TFUNCTION && keys.sorted[i].kind == KEY_STRING) {
            check_spelling(lua, script, keys.sorted[i].text);
        }
        lua_pop(lua, 1);
    }
    for (enum call call = 0; call <= CALL_HOUSE; call++) {
        vm_push_slot(lua, SLOT_FUNCTIONS + (int)call);
        if (!lua_isnil(lua, -1)) {
            check_function(lua, script, script_function_name(call));
        }
        lua_pop(lua, 1);
    }
    for (enum hook hook = 0; script_has_entities(script) && hook < HOOK_COUNT; hook++) {
        if (lua_getfield(lua, game, HOOK_NAMES[hook]) != LUA_TNIL) {
            check_function(lua, script, HOOK_NAMES[hook]);
        }
        lua_pop(lua, 1);
    }
}

struct opening {
    struct script *script;
    struct rules *rules;
};

static int describe_game(lua_State *lua) {
    const struct opening *opening = lua_touserdata(lua, 1);
    struct script *script = opening->script;
    vm_push_slot(lua, SLOT_GAME);
    int game = lua_gettop(lua);
    description_read(lua, game, &script->arena, &script->game, &script->place);
    script->http_module = description_read_http(lua, game, &script->arena, &script->place);
    check_functions(lua, script, game);
    script_bind_calls(script);
    entity_description_read(lua, script, game);
    scripting_read(lua, script, game);
    api_bind_handlers(lua, game, script);

    struct error error;
    if (!rules_prepare(opening->rules, &script->game, script->files, &error)) {
        script->place.culprit = opening->rules->culprit;
        vm_raise(lua, &error);
    }
    // The rules of a game with movement have made their own copy of the description.
    fray_game *described = (fray_game *)opening->rules->game;
    description_read_keys(lua, game, &opening->rules->schema.player_action, &script->arena,
                          described, &script->place);
    return 0;
}

// Until fray.game is found, mistakes are put at the end of the file, where `return game` belongs.
static void place_at_end(struct script *script) {
    const struct file *file = files_first(script->files);
    snprintf(script->place.file, sizeof script->place.file, "%s", script->entry);
    script->place.line = 1;
    for (size_t i = 0; i + 1 < file->content.size; i++) {
        script->place.line += file->content.bytes[i] == '\n';
    }
}

struct script *script_open(struct files *files, const char *entry, struct log log,
                           struct rules *rules, struct error *error) {
    struct script *script = memory_zeroed(sizeof *script);
    script->game = (fray_game){.contract = FRAY_CONTRACT, .data = script};
    script->files = files;
    script->entry = arena_string(&script->arena, entry);
    *rules = (struct rules){0};

    watchdog_enter("loading", 0);
    struct vm *vm = load_vm(script, log, error);
    bool opened = vm;
    if (vm) {
        place_at_end(script);
        opened = vm_run(vm, describe_game, &(struct opening){script, rules}, error);
        if (!opened && !traceback_has_place(error->message)) { // An actor's has its own.
            description_locate(&script->place, files, error);
        }
        script_return_vm(script, vm);
    }
    watchdog_leave();
    if (!opened) {
        script_free(script);
        return NULL;
    }
    return script;
}

void script_free(struct script *script) {
    if (!script) {
        return;
    }
    while (script->idle) {
        struct vm *vm = script->idle;
        script->idle = vm->next_idle;
        vm_free(vm);
    }
    arena_free(&script->arena);
    free(script);
}

static int fill_options(lua_State *lua) {
    const struct match_setup *setup = &vm_of(lua)->fray->setup;
    vm_push_slot(lua, SLOT_OPTIONS);
    convert_fill(lua, &setup->rules->schema.options, setup->options);
    const struct type *options = &setup->rules->schema.options;
    for (uint32_t i = 0; setup->rules->walkers && i < options->member_count; i++) {
        if (option_is_tunable(setup->rules, (int)i)) {
            lua_pushnil(lua);
            lua_setfield(lua, -2, options->members[i].name);
        }
    }
    return 0;
}

void script_fill_options(struct vm *vm) {
    struct error ignored; // It can only overrun, which the next call reports.
    vm->options = fray_options(vm->fray);
    vm_run(vm, fill_options, NULL, &ignored);
}

struct vm *script_take_vm(struct script *script, fray_context *fray, struct error *error) {
    struct vm *vm = script->idle;
    if (vm) {
        script->idle = vm->next_idle;
    } else {
        vm = load_vm(script, (struct log){0}, error);
    }
    if (vm) {
        vm->fray = fray;
        script_fill_options(vm);
    }
    return vm;
}

void script_return_vm(struct script *script, struct vm *vm) {
    if (!vm->reusable) {
        vm_free(vm);
        return;
    }
    vm_reset(vm);
    vm->next_idle = script->idle;
    script->idle = vm;
}

static int digest_landmarks(lua_State *lua) {
    landmarks_digest(lua);
    return 0;
}

static const char *describe_variable(const char *name, struct arena *arena) {
    if (strcmp(name, "_G") == 0) {
        return "a global variable";
    }
    return text_ends_with(name, ".lua") ? arena_format(arena, "the table that %s returns", name)
                                        : arena_format(arena, "the variable '%s'", name);
}

const char *script_find_hidden_change(struct script *script, void *storage, struct arena *arena) {
    struct error ignored;
    struct vm *used = *(struct vm **)storage;
    struct vm *fresh = used ? script_take_vm(script, used->fray, &ignored) : NULL;
    if (!fresh) {
        return NULL;
    }
    const char *found = NULL;
    if (vm_run(used, digest_landmarks, NULL, &ignored) &&
        vm_run(fresh, digest_landmarks, NULL, &ignored) && used->bytes.size >= fresh->bytes.size) {
        const struct landmark_digest *before = BUFFER_ITEMS(&fresh->bytes, struct landmark_digest);
        const struct landmark_digest *after = BUFFER_ITEMS(&used->bytes, struct landmark_digest);
        for (size_t i = 0; !found && i < BUFFER_COUNT(&fresh->bytes, struct landmark_digest); i++) {
            if (before[i].digest != after[i].digest && before[i].name[0]) {
                found = describe_variable(before[i].name, arena);
            }
        }
    }
    script_return_vm(script, fresh);
    return found;
}
