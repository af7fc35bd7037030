// A game's HTTP translation, carried into Lua. Its file is read only when a server plays, into a VM
// of that seat's own, and is no part of the rules.
#include "script/script_private.h"

#include "script/arguments.h"
#include "script/convert.h"
#include "script/modules.h"
#include "script/setters.h"

// What a call takes in and gives back.
struct call_data {
    const fray_exchange *exchange;
    struct span body;
    fray_request request;
    fray_value action;
    const char *refusal;
};

static void push_exchange(lua_State *lua, const fray_exchange *exchange) {
    static const char *const OCCASIONS[] = {[FRAY_GREETING] = "greeting",
                                            [FRAY_START] = "start",
                                            [FRAY_TURN] = "turn",
                                            [FRAY_END] = "end"};
    const fray_context *fray = vm_of(lua)->fray;
    lua_newtable(lua);
    set_text(lua, "occasion", OCCASIONS[exchange->occasion]);
    if (exchange->occasion == FRAY_GREETING) {
        return;
    }
    set_integer(lua, "seat", exchange->seat);
    set_integer(lua, "players", fray_seat_count(fray));
    set_integer(lua, "turn_ms", exchange->turn_ms);
    set_integer(lua, "latency_ms", exchange->latency_ms);
    set_text(lua, "match_id", exchange->match_id);
    if (exchange->player_state) {
        convert_push(lua, &fray->setup.rules->schema.player_state, exchange->player_state);
        lua_setfield(lua, -2, "view");
    }
}

// Pushes the translation's function for the call in progress, and the exchange. Returns what to
// call the function's result in an error.
static const char *begin(lua_State *lua, const struct call_data *data) {
    fray_context *fray = vm_of(lua)->fray;
    const struct script *script = fray_game_data(fray);
    const char *name = call_name(fray->call);
    vm_of(lua)->file_use = FILE_TRANSLATION;
    lua_pushcfunction(lua, modules_require);
    lua_pushstring(lua, script->http_module);
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1) || lua_getfield(lua, -1, name) != LUA_TFUNCTION) {
        vm_fail(lua, "%s.lua must return a table with the functions request and reply",
                script->http_module);
    }
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    push_exchange(lua, data->exchange);
    return arena_format(&fray->scratch, "%s:%d: in what %s returned", function.short_src,
                        function.linedefined, name);
}

// Reads a string of the table on top of the stack, or returns NULL if it has none.
static const char *read_text(lua_State *lua, const char *field, bool required, const char *place) {
    struct arena *scratch = &vm_of(lua)->fray->scratch;
    const char *text = NULL;
    if (lua_getfield(lua, -1, field) != LUA_TNIL || required) {
        text = argument_string(lua, arena_format(scratch, "%s, %s", place, field));
        text = arena_string(scratch, text);
    }
    lua_pop(lua, 1);
    return text;
}

static int run_request(lua_State *lua) {
    struct call_data *data = lua_touserdata(lua, 1);
    const char *place = begin(lua, data);
    vm_push_slot(lua, SLOT_STATE);
    lua_call(lua, 2, 1);
    if (lua_isnil(lua, -1)) {
        return 0;
    }
    argument_table(lua, place);
    const char *owner = arena_format(&vm_of(lua)->fray->scratch, "%s, the request", place);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        argument_field(lua, owner, FRAY_STRINGS("path", "body"));
    }
    data->request.path = read_text(lua, "path", true, place);
    data->request.body = read_text(lua, "body", false, place);
    return 0;
}

// An action is made from a server's words, so one that breaks its declaration is the server's miss.
static int run_reply(lua_State *lua) {
    struct call_data *data = lua_touserdata(lua, 1);
    fray_context *fray = vm_of(lua)->fray;
    begin(lua, data);
    lua_pushlstring(lua, (const char *)data->body.bytes, data->body.size);
    vm_push_slot(lua, SLOT_STATE);
    lua_call(lua, 3, 2);
    if (!lua_toboolean(lua, -2)) {
        const char *reason = lua_tostring(lua, -1);
        data->refusal = reason ? arena_format(&fray->scratch, "%.500s", reason) : NULL;
        return 0;
    }
    lua_pop(lua, 1);
    const struct type *type = &fray->setup.rules->schema.player_action;
    struct error error;
    if (data->exchange->occasion == FRAY_TURN &&
        !convert_read(lua, type, &(struct value_path){.name = type->name, .index = 1},
                      &fray->scratch, &data->action, &error)) {
        data->refusal = arena_string(&fray->scratch, error.message);
    }
    return 0;
}

static fray_request request(fray_context *fray, void *memory, const fray_exchange *exchange) {
    struct call_data data = {.exchange = exchange};
    script_run(fray, memory, run_request, &data);
    return data.request;
}

static const char *reply(fray_context *fray, void *memory, const fray_exchange *exchange,
                         const char *body, size_t size, fray_value *action) {
    struct call_data data = {.exchange = exchange, .body = {(const uint8_t *)body, size}};
    script_run(fray, memory, run_reply, &data);
    *action = data.action;
    return data.refusal;
}

void script_bind_translation(struct script *script) {
    if (script->http_module) {
        const fray_storage *vm = &script->game.state;
        script->game.http = (fray_translation){vm->size, request, reply, vm->release};
    }
}
