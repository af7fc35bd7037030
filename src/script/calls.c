// The contract's calls, carried into Lua. A match's state, and a house bot's memory, is a pointer
// to its VM.
#include "script/script_private.h"

#include "match/addons/addon.h"
#include "match/addons/shares.h"
#include "script/convert.h"
#include "script/setters.h"
#include "script/state.h"

// What a call takes in and gives back.
struct call_data {
    int seat;
    const fray_input *inputs;
    const fray_value *given;
    struct span saved;
    fray_value result;
    const char *refusal;
    const char *command, *argument;
};

static const struct schema *schema_of(lua_State *lua) {
    return &vm_of(lua)->fray->setup.rules->schema;
}

// Pushes one of the game's functions, and its state.
static struct call_data *begin_as(lua_State *lua, enum call call) {
    vm_push_slot(lua, SLOT_FUNCTIONS + (int)call);
    vm_push_slot(lua, SLOT_STATE);
    return lua_touserdata(lua, 1);
}

// That of the call in progress. Only `init` and `join` come within others, as a level changes.
static struct call_data *begin(lua_State *lua) {
    return begin_as(lua, vm_of(lua)->fray->call);
}

// A game's function is called from the frame of a body below, which is at this level of a hook.
enum {
    BODY_LEVEL = 1
};

static void note_return(lua_State *lua, lua_Debug *frame) {
    lua_Debug deeper;
    if (!lua_getstack(lua, BODY_LEVEL + 1, &deeper) && lua_getinfo(lua, "Sl", frame) &&
        frame->currentline > 0) {
        lua_pushfstring(lua, "%s:%d", frame->short_src, frame->currentline);
        lua_setfield(lua, LUA_REGISTRYINDEX, "returned");
    }
}

// Reports what a function returned. To find the line that returned it, a function that only looks
// is run again under a hook.
_Noreturn static void fail_result(lua_State *lua, const struct error *error) {
    fray_context *fray = vm_of(lua)->fray;
    lua_Debug function;
    vm_push_slot(lua, SLOT_FUNCTIONS + (int)fray->call);
    lua_getinfo(lua, ">S", &function);
    lua_pushfstring(lua, "%s:%d", function.short_src, function.linedefined);
    lua_setfield(lua, LUA_REGISTRYINDEX, "returned");
    if (fray->call != CALL_HOUSE && fray->call != CALL_REFUSAL && !addons_would_pardon(fray)) {
        fray->setup.log = (struct log){0}; // The match is over, and has had these prints.
        fray->glancing = false;
        lua_pushinteger(lua, begin(lua)->seat);
        lua_sethook(lua, note_return, LUA_MASKRET, 0);
        lua_pcall(lua, 2, 0, 0);
        lua_sethook(lua, NULL, 0, 0);
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, "returned");
    vm_fail(lua, "%s: in what game.%s returned, %s", lua_tostring(lua, -1),
            script_function_name(fray->call), error->message);
}

// Validates it in the match's stead, which could not tell the line.
static void take_result(lua_State *lua, const struct type *type, const char *name,
                        fray_value *result) {
    struct arena *scratch = &vm_of(lua)->fray->scratch;
    struct value_path path = {.name = name, .index = 1};
    struct error error;
    if (!convert_read(lua, type, &path, scratch, result, &error) ||
        !value_validate(type, result, &path, scratch, &error)) {
        fail_result(lua, &error);
    }
    vm_of(lua)->fray->validated = true;
}

static int run_start(lua_State *lua) {
    lua_newtable(lua);
    vm_pop_to_slot(lua, SLOT_STATE);
    return 0;
}

static int run_init(lua_State *lua) {
    const fray_context *fray = vm_of(lua)->fray;
    begin_as(lua, CALL_INIT);
    lua_createtable(lua, 0, 3);
    set_integer(lua, "players", fray_seat_count(fray));
    vm_push_slot(lua, SLOT_OPTIONS);
    lua_setfield(lua, -2, "options");
    if (fray_team(fray, 1) > 0) {
        lua_newtable(lua);
        for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
            lua_pushinteger(lua, fray_team(fray, seat));
            lua_rawseti(lua, -2, seat);
        }
        lua_setfield(lua, -2, "teams");
    }
    if (fray->entities) {
        set_text(lua, "level", fray_current_level(fray) ? fray_current_level(fray)->name : NULL);
        set_integer(lua, "server_flags", fray_server_flags(fray));
    }
    lua_call(lua, 2, 0);
    return 0;
}

void script_push_command(lua_State *lua, const fray_command *command) {
    lua_createtable(lua, 0, 3);
    set_integer(lua, "sequence", command->sequence);
    set_integer(lua, "seen_tick", command->seen_tick);
    convert_push(lua, &schema_of(lua)->player_action, &command->action);
    lua_setfield(lua, -2, "action");
}

void script_push_commands(lua_State *lua, const fray_input *input) {
    lua_createtable(lua, (int)input->command_count, 0);
    for (uint32_t i = 0; i < input->command_count; i++) {
        script_push_command(lua, &input->commands[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static int run_step(lua_State *lua) {
    const struct match_setup *setup = &vm_of(lua)->fray->setup;
    const fray_input *inputs = begin(lua)->inputs;
    lua_createtable(lua, setup->seat_count, 0);
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        if (inputs[seat].action) {
            convert_push(lua, &setup->rules->schema.player_action, inputs[seat].action);
            lua_rawseti(lua, -2, seat);
        }
    }
    bool with_commands = setup->rules->capabilities & CAPABILITY_COMMANDS;
    if (with_commands) {
        lua_createtable(lua, setup->seat_count, 0);
        for (int seat = 1; seat <= setup->seat_count; seat++) {
            script_push_commands(lua, &inputs[seat]);
            lua_rawseti(lua, -2, seat);
        }
    }
    lua_call(lua, 2 + with_commands, 0);
    return 0;
}

static int run_join(lua_State *lua) {
    lua_pushinteger(lua, begin_as(lua, CALL_JOIN)->seat);
    lua_call(lua, 2, 0);
    return 0;
}

static int run_leave(lua_State *lua) {
    lua_pushinteger(lua, begin(lua)->seat);
    lua_call(lua, 2, 0);
    return 0;
}

static int run_command(lua_State *lua) {
    const struct call_data *data = begin(lua);
    lua_pushinteger(lua, data->seat);
    lua_pushstring(lua, data->command);
    lua_pushstring(lua, data->argument);
    lua_call(lua, 4, 0);
    return 0;
}

static int run_waiting_for(lua_State *lua) {
    fray_context *fray = vm_of(lua)->fray;
    struct type seat = {.kind = FRAY_INT, .name = "int", .has_low = true, .has_high = true};
    struct type list = {.kind = FRAY_LIST, .name = "int[]", .element = &seat};
    seat.low = 1;
    seat.high = fray_seat_count(fray);
    list.high = MESSAGE_MAX_VALUES;

    fray_value seats;
    begin(lua);
    lua_call(lua, 1, 1);
    take_result(lua, &list, "seats", &seats);
    for (uint32_t i = 0; i < seats.count; i++) {
        fray_ask(fray, seats.items[i].integer);
    }
    return 0;
}

static int run_look(lua_State *lua) {
    const fray_context *fray = vm_of(lua)->fray;
    struct call_data *data = begin(lua);
    lua_pushinteger(lua, data->seat);
    lua_call(lua, 2, 1);
    if (fray->call == CALL_LEGAL) {
        take_result(lua, &fray->setup.rules->actions, "actions", &data->result);
    } else {
        take_result(lua, &schema_of(lua)->player_state, "PlayerState", &data->result);
    }
    return 0;
}

static int run_allows(lua_State *lua) {
    struct call_data *data = begin(lua);
    lua_pushinteger(lua, data->seat);
    convert_push(lua, &schema_of(lua)->player_action, data->given);
    lua_call(lua, 3, 2);
    if (!lua_toboolean(lua, -2)) {
        data->refusal = lua_isstring(lua, -1) ? arena_format(&vm_of(lua)->fray->scratch, "%.500s",
                                                             lua_tostring(lua, -1))
                                              : "the game does not allow that action now";
    }
    return 0;
}

static int run_render(lua_State *lua) {
    int seat = begin(lua)->seat;
    vm_push_slot(lua, SLOT_SCENE);
    if (seat > 0) {
        lua_pushinteger(lua, seat);
    } else {
        lua_pushnil(lua);
    }
    lua_call(lua, 3, 0);
    return 0;
}

static int run_house(lua_State *lua) {
    struct call_data *data = begin(lua);
    convert_push(lua, &schema_of(lua)->player_state, data->given);
    lua_insert(lua, -2);
    lua_call(lua, 2, 1);
    if (!lua_isnil(lua, -1)) {
        take_result(lua, &schema_of(lua)->player_action, "PlayerAction", &data->result);
    }
    return 0;
}

static int run_save(lua_State *lua) {
    struct vm *vm = vm_of(lua);
    vm_push_slot(lua, SLOT_STATE);
    state_save(lua, vm->fray->owner == LOG_GAME_SEAT ? "state" : "memory");
    fray_write(vm->fray, vm->bytes.bytes, vm->bytes.size);
    return 0;
}

static int run_load(lua_State *lua) {
    const struct call_data *data = lua_touserdata(lua, 1);
    state_load(lua, data->saved);
    vm_pop_to_slot(lua, SLOT_STATE);
    return 0;
}

// What a script has the game keep, such as each entity's traits, must not fill the game's VM.
static void leave_room(struct vm *vm) {
    static const size_t MOST = (size_t)VM_MAX_MEMORY / 4 * 3;
    if (vm->heap.books.used > MOST && script_is_acting(vm->fray)) {
        lua_gc(vm->lua, LUA_GCCOLLECT);
        if (vm->heap.books.used > MOST) {
            share_overdraw(vm->fray->addons->current);
        }
    }
}

// Even a call that only looks changes the VM, which no player can see.
void script_run(fray_context *fray, const void *storage, lua_CFunction body, void *data) {
    struct vm **vm = (struct vm **)storage;
    struct error error;
    if (!*vm) {
        *vm = script_take_vm(fray_game_data(fray), fray, &error);
        if (*vm) {
            vm_run(*vm, run_start, NULL, &error);
        }
    } else if ((*vm)->options != fray_options(fray)) {
        script_fill_options(*vm);
    }
    if (!*vm || !vm_run(*vm, body, data, &error)) {
        fray_fail(fray, "%s", error.message);
        if (fray->addons && (!*vm || (*vm)->overrun != OVERRUN_NONE)) {
            fray->addons->game_is_lost = true;
        }
    } else {
        leave_room(*vm);
    }
}

static struct call_data run(fray_context *fray, const void *storage, lua_CFunction body,
                            struct call_data data) {
    script_run(fray, storage, body, &data);
    return data;
}

static void init(fray_context *fray, void *state) {
    run(fray, state, run_init, (struct call_data){0});
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    run(fray, state, run_step, (struct call_data){.inputs = inputs});
}

static void join(fray_context *fray, void *state, int seat) {
    run(fray, state, run_join, (struct call_data){.seat = seat});
}

static void leave(fray_context *fray, void *state, int seat) {
    run(fray, state, run_leave, (struct call_data){.seat = seat});
}

static void command(fray_context *fray, void *state, int seat, const char *name,
                    const char *argument) {
    run(fray, state, run_command,
        (struct call_data){.seat = seat, .command = name, .argument = argument});
}

static void waiting_for(fray_context *fray, const void *state) {
    run(fray, state, run_waiting_for, (struct call_data){0});
}

static fray_value look(fray_context *fray, const void *state, int seat) {
    return run(fray, state, run_look, (struct call_data){.seat = seat}).result;
}

static const char *refusal(fray_context *fray, const void *state, int seat,
                           const fray_value *action) {
    return run(fray, state, run_allows, (struct call_data){.seat = seat, .given = action}).refusal;
}

static void render(fray_context *fray, const void *state, int seat) {
    run(fray, state, run_render, (struct call_data){.seat = seat});
}

static fray_value house(fray_context *fray, void *memory, const fray_value *player_state) {
    return run(fray, memory, run_house, (struct call_data){.given = player_state}).result;
}

static void save(fray_context *fray, const void *storage) {
    run(fray, storage, run_save, (struct call_data){0});
}

static void load(fray_context *fray, void *storage, const uint8_t *bytes, size_t size) {
    run(fray, storage, run_load, (struct call_data){.saved = {bytes, size}});
}

static void release(fray_context *fray, void *storage) {
    struct vm *vm = *(struct vm **)storage;
    if (vm) {
        script_return_vm(fray_game_data(fray), vm);
    }
}

bool script_is_lua(const fray_game *game) {
    return game->state.release == release;
}

void script_bind_calls(struct script *script) {
    fray_game *game = &script->game;
    game->state = (fray_storage){sizeof(struct vm *), save, load, release};
    game->house_memory = game->state;
#define IF_DEFINED(call, function) (script->functions & 1U << (call) ? (function) : NULL)
    game->init = IF_DEFINED(CALL_INIT, init);
    game->step = IF_DEFINED(CALL_STEP, step);
    game->join = IF_DEFINED(CALL_JOIN, join);
    game->leave = IF_DEFINED(CALL_LEAVE, leave);
    game->command = IF_DEFINED(CALL_COMMAND, command);
    game->waiting_for = IF_DEFINED(CALL_WAITING_FOR, waiting_for);
    game->observe = IF_DEFINED(CALL_OBSERVE, look);
    game->legal = IF_DEFINED(CALL_LEGAL, look);
    game->refusal = IF_DEFINED(CALL_REFUSAL, refusal);
    game->render = IF_DEFINED(CALL_RENDER, render);
    game->house = IF_DEFINED(CALL_HOUSE, house);
#undef IF_DEFINED
    script_bind_translation(script);
}
