// The engine keeps the tickets. Lua keeps, under each ticket, its function or its list of them.
#include "script/api_timer.h"

#include <math.h>

#include "match/addons/addon.h"
#include "match/schedule.h"
#include "script/api_entity.h"
#include "script/api_event.h"
#include "script/arguments.h"
#include "script/convert.h"
#include "script/keys.h"
#include "script/modules.h"

static const char KEPT_NAME[] = "tickets";
static const char LISTENERS_KEY[] = "listeners";
static const char TICKET_HANDLER[] = "lua";

enum {
    SWEEP_INTERVAL = 256 // In tickets, at least.
};

static void forget_if_over(lua_State *lua, fray_ticket ticket) {
    if (!fray_is_pending(vm_of(lua)->fray, ticket)) {
        vm_push_kept(lua, KEPT_NAME);
        lua_pushnil(lua);
        lua_rawseti(lua, -2, (lua_Integer)ticket);
        lua_pop(lua, 1);
    }
}

// The more tickets the table on top of the stack has, the rounder a number it waits for. The
// state's hash covers that table, so nothing else may decide this.
static bool is_sweep_due(lua_State *lua, fray_ticket ticket) {
    fray_ticket roundness = ticket & -ticket;
    if (roundness < SWEEP_INTERVAL) {
        return false;
    }
    fray_ticket count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (++count > 2 * roundness) {
            lua_pop(lua, 2);
            return false;
        }
    }
    return true;
}

// Keeps the value at `index` for a new ticket, and returns the ticket to Lua. Nothing tells Lua of
// a ticket that ends with its owner, so now and then they are all looked at.
static int keep(lua_State *lua, fray_ticket ticket, int index) {
    vm_check_context(lua);
    vm_push_kept(lua, KEPT_NAME);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, -2, (lua_Integer)ticket);
    if (is_sweep_due(lua, ticket)) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            forget_if_over(lua, (fray_ticket)lua_tointeger(lua, -2));
        }
    }
    lua_pushinteger(lua, (lua_Integer)ticket);
    return 1;
}

static const char *handler_of(lua_State *lua) {
    return vm_of(lua)->addon ? ADDON_HANDLER.name : TICKET_HANDLER;
}

static fray_attachment read_owner(lua_State *lua, int index, const char *name) {
    const struct addon *addon = vm_of(lua)->addon;
    return (fray_attachment){lua_isnoneornil(lua, index) ? (fray_handle){0}
                                                         : api_entity_check(lua, index, name),
                             addon ? &addon->number : NULL, addon ? sizeof addon->number : 0};
}

static int after(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.after");
    double seconds = luaL_checknumber(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    fray_attachment attachment = read_owner(lua, 3, "fray.after: owner");
    return keep(lua, fray_after(fray, seconds, handler_of(lua), &attachment), 2);
}

static int every(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.every");
    double seconds = luaL_checknumber(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    fray_attachment attachment = read_owner(lua, 3, "fray.every: owner");
    return keep(lua, fray_every(fray, seconds, handler_of(lua), &attachment), 2);
}

static uint32_t read_rounds(lua_State *lua, int table) {
    double rounds = lua_getfield(lua, table, "rounds") == LUA_TNIL ? 1 : lua_tonumber(lua, -1);
    if (rounds != INFINITY && !(rounds >= 1 && rounds <= INT32_MAX && rounds == floor(rounds))) {
        argument_fail(lua, "fray.sequence: rounds", "a whole number from 1, or math.huge");
    }
    lua_pop(lua, 1);
    return rounds == INFINITY ? FRAY_FOREVER : (uint32_t)rounds;
}

// Pushes the list of a sequence's functions. Each is a step, with the waits before it.
static void read_steps(lua_State *lua, int table, lua_Integer length, fray_step *steps) {
    int count = 0;
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= length; i++) {
        int type = lua_rawgeti(lua, table, i);
        if (count == SCHEDULE_MAX_STEPS) {
            vm_fail(lua, "fray.sequence: expected at most %d steps", SCHEDULE_MAX_STEPS);
        }
        if (type == LUA_TFUNCTION) {
            steps[count].handler = handler_of(lua);
            lua_rawseti(lua, -2, ++count);
        } else if (type == LUA_TNUMBER && lua_tonumber(lua, -1) >= 0) {
            steps[count].wait += lua_tonumber(lua, -1);
            lua_pop(lua, 1);
        } else {
            vm_fail(lua, "fray.sequence: [%lld]: expected a function or seconds to wait, got %s", i,
                    convert_describe(lua, -1));
        }
    }
}

static int sequence(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.sequence");
    lua_settop(lua, 1);
    argument_table(lua, "fray.sequence");
    lua_Integer length = keys_count_sequence(lua, 1);
    struct keys others = keys_sort(lua, 1, length);
    for (size_t i = 0; i < others.count; i++) {
        if (others.sorted[i].kind == KEY_INTEGER) {
            vm_fail(lua, "fray.sequence: [%lld]: expected a function or seconds to wait, got nil",
                    length + 1);
        }
        key_push(lua, &others.sorted[i]);
        lua_pushnil(lua);
        argument_field(lua, "fray.sequence", FRAY_STRINGS("rounds", "owner"));
        lua_pop(lua, 2);
    }
    uint32_t rounds = read_rounds(lua, 1);
    lua_getfield(lua, 1, "owner");
    fray_attachment attachment = read_owner(lua, lua_gettop(lua), "fray.sequence: owner");
    fray_step steps[SCHEDULE_MAX_STEPS + 1] = {0};
    read_steps(lua, 1, length, steps);
    if (vm_of(lua)->addon && !steps[0].handler) { // Its first handler tells whose it is.
        vm_fail(lua, "fray.sequence: expected at least one function");
    }
    return keep(lua, fray_sequence(fray, steps, rounds, &attachment), lua_gettop(lua));
}

static int listen(lua_State *lua) {
    if (!vm_of(lua)->fray) {
        vm_fail(lua, "fray.listen needs a match: to listen from the start, use game.listeners");
    }
    const char *event = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    fray_attachment attachment = read_owner(lua, 3, "fray.listen: owner");
    return keep(lua, fray_listen(vm_of(lua)->fray, event, handler_of(lua), &attachment), 2);
}

// That of another script, or of the game, is none.
static fray_ticket read_ticket(lua_State *lua) {
    lua_Integer ticket = luaL_optinteger(lua, 1, 0);
    lua_settop(lua, 1);
    vm_push_slot(lua, SLOT_KEPT);
    bool is_own = lua_istable(lua, -1) && lua_getfield(lua, -1, KEPT_NAME) == LUA_TTABLE &&
                  lua_rawgeti(lua, -1, ticket) != LUA_TNIL;
    return is_own ? (fray_ticket)ticket : 0;
}

static int cancel(lua_State *lua) {
    fray_ticket ticket = read_ticket(lua);
    bool was_pending = fray_cancel(vm_context(lua, "fray.cancel"), ticket);
    vm_check_context(lua);
    if (was_pending) {
        forget_if_over(lua, ticket);
    }
    lua_pushboolean(lua, was_pending);
    return 1;
}

static int pending(lua_State *lua) {
    lua_pushboolean(lua, fray_is_pending(vm_context(lua, "fray.pending"), read_ticket(lua)));
    return 1;
}

static int time_left(lua_State *lua) {
    double seconds = fray_time_left(vm_context(lua, "fray.time_left"), read_ticket(lua));
    if (seconds == FRAY_NEVER) {
        lua_pushnil(lua);
    } else {
        lua_pushnumber(lua, seconds);
    }
    return 1;
}

void api_add_timers(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"after", after},       {"cancel", cancel},       {"emit", api_emit},
        {"every", every},       {"listen", listen},       {"pending", pending},
        {"sequence", sequence}, {"time_left", time_left}, {0},
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}

static void push_function(lua_State *lua, const fray_cause *cause) {
    if (cause->ticket == 0) {
        const struct script *script = fray_game_data(vm_of(lua)->fray);
        modules_push(lua, script->entry);
        lua_getfield(lua, -1, LISTENERS_KEY);
        lua_getfield(lua, -1, cause->event->name);
        return;
    }
    vm_push_kept(lua, KEPT_NAME);
    if (lua_rawgeti(lua, -1, (lua_Integer)cause->ticket) == LUA_TTABLE) {
        lua_rawgeti(lua, -1, cause->step + 1);
    }
    forget_if_over(lua, cause->ticket);
}

int api_push_handler(lua_State *lua, const fray_cause *cause) {
    int top = lua_gettop(lua);
    push_function(lua, cause);
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
    vm_push_slot(lua, SLOT_STATE);
    if (cause->event) {
        api_event_push(lua, cause->event);
    } else {
        lua_pushinteger(lua, (lua_Integer)cause->round + 1);
    }
    return 2;
}

static int run_handler(lua_State *lua) {
    const fray_cause *cause = lua_touserdata(lua, 1);
    if (api_event_reaches(vm_of(lua), cause->event)) {
        lua_call(lua, api_push_handler(lua, cause), 0);
        vm_recall_loans(lua); // An event may have many more listeners.
    }
    return 0;
}

static void handle(fray_context *fray, void *state, const fray_cause *cause) {
    fray_cause copy = *cause;
    script_run(fray, state, run_handler, &copy);
}

void api_bind_handlers(lua_State *lua, int game, struct script *script) {
    int top = lua_gettop(lua);
    struct keys keys = {0};
    script->place.culprit = LISTENERS_KEY;
    if (lua_getfield(lua, game, LISTENERS_KEY) != LUA_TNIL) {
        argument_table(lua, "game.listeners");
        keys = keys_sort(lua, top + 1, 0);
    }
    fray_handler *handlers = ARENA_ARRAY(&script->arena, fray_handler, keys.count + 2);
    handlers[0] = (fray_handler){TICKET_HANDLER, handle, NULL};
    for (size_t i = 0; i < keys.count; i++) {
        key_push(lua, &keys.sorted[i]);
        const char *event =
            arena_string(&script->arena, argument_string(lua, "a key of game.listeners"));
        const char *name = arena_format(&script->arena, "game.listeners.%s", event);
        if (lua_rawget(lua, top + 1) != LUA_TFUNCTION) {
            argument_fail(lua, name, "a function");
        }
        lua_pop(lua, 1);
        handlers[i + 1] = (fray_handler){name, handle, event};
    }
    script->game.handlers = handlers;
    script->place.culprit = NULL;
    lua_settop(lua, top);
}
