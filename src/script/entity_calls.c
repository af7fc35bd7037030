#include "script/entity_calls.h"

#include "script/api_actor.h"
#include "script/api_entity.h"
#include "script/api_trace.h"
#include "script/convert.h"
#include "script/keys.h"

const char *const HOOK_NAMES[HOOK_COUNT] = {
    "client_fields", "prepare",    "remove",         "populated", "start_frame",   "pre_think",
    "move",          "post_think", "prepare_player", "connect",   "put_in_server", "begin",
    "kill",          "fall",       "disconnect",     "shutdown",
};

// Copies into the class on top of the stack what it lacks from its ancestors. A parent that is
// unknown, or a circle of them, is refused elsewhere.
static void inherit(lua_State *lua, int classes, size_t most_depth) {
    int class = lua_gettop(lua);
    int ancestor = class + 1;
    lua_pushvalue(lua, class);
    for (size_t depth = 0; depth < most_depth && lua_istable(lua, ancestor); depth++) {
        lua_getfield(lua, ancestor, "extends");
        if (lua_rawget(lua, classes) != LUA_TTABLE) {
            break;
        }
        lua_replace(lua, ancestor);
        for (lua_pushnil(lua); lua_next(lua, ancestor); lua_settop(lua, ancestor + 1)) {
            lua_pushvalue(lua, -2);
            if (lua_rawget(lua, class) == LUA_TNIL) {
                lua_copy(lua, -3, -1);
                lua_pushvalue(lua, -2);
                lua_rawset(lua, class);
            }
        }
    }
    lua_settop(lua, class);
}

void entity_calls_keep(lua_State *lua, struct script *script, int game) {
    int top = lua_gettop(lua);
    vm_push_slot(lua, SLOT_HOOKS);
    for (enum hook hook = 0; hook < HOOK_COUNT; hook++) {
        script->hooks |= lua_getfield(lua, game, HOOK_NAMES[hook]) != LUA_TNIL ? 1U << hook : 0;
        lua_rawseti(lua, -2, hook + 1);
    }
    if (lua_getfield(lua, game, "classes") == LUA_TTABLE) {
        int classes = lua_gettop(lua);
        struct keys names = keys_sort_and_hold(lua, classes);
        vm_push_slot(lua, SLOT_CLASSES);
        for (size_t i = 0; i < names.count; i++) {
            key_push(lua, &names.sorted[i]);
            lua_rawget(lua, classes);
            inherit(lua, classes, names.count);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    }
    lua_settop(lua, top);
}

// What a call takes in and gives back.
struct entity_call {
    enum hook hook;
    enum entity_key key;
    fray_entity *self, *other;
    const fray_trace *trace;
    const fray_input *input;
    const fray_command *command;
    bool restored;
    fray_shutdown reason;
    bool declined;
    const char *const *names;
};

int script_appetite(lua_State *lua, int index) {
    lua_Debug function;
    if (!lua_isfunction(lua, index)) {
        return 0;
    }
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">u", &function);
    return function.isvararg ? INT32_MAX : function.nparams;
}

// A body's stack has its data, then the function that it calls, then the arguments.
enum {
    FUNCTION = 2
};

static void call(lua_State *lua, int result_count) {
    lua_call(lua, lua_gettop(lua) - FUNCTION, result_count);
}

// Pushes the game's function or nil, the state, and the entity if there is one.
static struct entity_call *begin(lua_State *lua) {
    struct entity_call *data = lua_touserdata(lua, 1);
    vm_push_slot(lua, SLOT_HOOKS);
    lua_rawgeti(lua, -1, data->hook + 1);
    lua_replace(lua, FUNCTION);
    vm_push_slot(lua, SLOT_STATE);
    if (data->self) {
        api_entity_push(lua, data->self->handle);
    }
    return data;
}

static int run_hook(lua_State *lua) {
    static const char *const REASONS[] = {"finished", "level_change", "stopped", "failed"};
    const struct entity_call *data = begin(lua);
    if (data->hook == HOOK_SHUTDOWN) {
        lua_pushstring(lua, REASONS[data->reason]);
    } else if (data->hook == HOOK_PREPARE_PLAYER || data->hook == HOOK_BEGIN) {
        lua_pushboolean(lua, data->restored);
    } else if (data->command && script_appetite(lua, FUNCTION) > 2) {
        script_push_command(lua, data->command);
    }
    call(lua, 0);
    return 0;
}

static int run_with_input(lua_State *lua) {
    const fray_input *input = begin(lua)->input;
    int appetite = script_appetite(lua, FUNCTION);
    if (appetite > 2) {
        convert_push(lua, &vm_of(lua)->fray->setup.rules->schema.player_action,
                     input->action ? input->action : &(fray_value){0});
    }
    if (appetite > 3) {
        script_push_commands(lua, input);
    }
    call(lua, 0);
    return 0;
}

// It runs for every entity, so that each has its table from then on.
static int run_prepare(lua_State *lua) {
    struct entity_call *data = begin(lua);
    api_actor_give_traits(lua, data->self);
    if (!lua_isnil(lua, FUNCTION)) {
        call(lua, 1);
        data->declined = lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
    }
    return 0;
}

static int run_forget(lua_State *lua) {
    const struct entity_call *data = lua_touserdata(lua, 1);
    api_entity_forget(lua, data->self->handle);
    return 0;
}

static int run_client_fields(lua_State *lua) {
    static const struct type NAME = {FRAY_STRING, "string", .high = MESSAGE_MAX_SIZE};
    static const struct type NAMES = {FRAY_LIST, "string[]", .high = MESSAGE_MAX_VALUES,
                                      .element = &NAME};
    fray_context *fray = vm_of(lua)->fray;
    struct entity_call *data = begin(lua);
    lua_Debug function;
    lua_pushvalue(lua, FUNCTION);
    lua_getinfo(lua, ">S", &function);
    call(lua, 1);

    fray_value list = {0};
    struct error error;
    bool valid = convert_read(lua, &NAMES, &(struct value_path){.name = "fields", .index = 1},
                              &fray->scratch, &list, &error);
    const char **names = ARENA_ARRAY(&fray->scratch, const char *, list.count + 1);
    for (uint32_t i = 0; valid && i < list.count; i++) {
        names[i] = list.items[i].text;
        valid = client_field_parse(fray->entities, names[i], &(struct client_field){0}, &error);
    }
    if (!valid) {
        vm_fail(lua, "%s:%d: in what game.client_fields returned, %s", function.short_src,
                function.linedefined, error.message);
    }
    data->names = names;
    return 0;
}

static int run_behavior(lua_State *lua) {
    const struct entity_call *data = lua_touserdata(lua, 1);
    api_entity_push(lua, data->self->handle);
    api_entity_push_function(lua, FUNCTION, record_of(data->self), data->key);
    lua_insert(lua, FUNCTION);
    if (data->other) {
        api_entity_push(lua, data->other->handle);
    }
    if (data->trace && script_appetite(lua, FUNCTION) > 2) {
        api_trace_push(lua, data->trace);
    }
    call(lua, 0);
    return 0;
}

static int run_use(lua_State *lua) {
    const struct entity_call *data = lua_touserdata(lua, 1);
    api_entity_push(lua, data->self->handle);
    if (lua_getfield(lua, FUNCTION, "use") == LUA_TFUNCTION) {
        lua_insert(lua, FUNCTION);
        api_entity_push(lua, data->other ? data->other->handle : (fray_handle){0});
        call(lua, 0);
    }
    return 0;
}

static int run_spawn(lua_State *lua) {
    const struct entity_call *data = lua_touserdata(lua, 1);
    api_entity_push_class(lua, record_of(data->self));
    lua_getfield(lua, -1, "spawn");
    lua_replace(lua, FUNCTION);
    api_entity_push(lua, data->self->handle);
    call(lua, 0);
    return 0;
}

#define RUN(body, ...) script_run(fray, state, (body), &(struct entity_call){__VA_ARGS__})

void script_spawn(fray_context *fray, void *state, fray_entity *self) {
    RUN(run_spawn, .self = self);
}

void script_think(fray_context *fray, void *state, fray_entity *self) {
    RUN(run_behavior, .key = KEY_THINK, .self = self);
}

void script_arrived(fray_context *fray, void *state, fray_entity *self) {
    RUN(run_behavior, .key = KEY_ARRIVED, .self = self);
}

void script_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                  const fray_trace *trace) {
    RUN(run_behavior, .key = KEY_TOUCH, .self = self, .other = other, .trace = trace);
}

void script_blocked(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                    const fray_trace *trace) {
    RUN(run_behavior, .key = KEY_BLOCKED, .self = self, .other = other, .trace = trace);
}

static const char *const *client_fields(fray_context *fray, void *state) {
    struct entity_call data = {.hook = HOOK_CLIENT_FIELDS};
    script_run(fray, state, run_client_fields, &data);
    return data.names;
}

static bool prepare(fray_context *fray, void *state, fray_entity *entity) {
    struct entity_call data = {HOOK_PREPARE, .self = entity};
    script_run(fray, state, run_prepare, &data);
    return !data.declined;
}

// The table is emptied even if the game's function fails, as a script may catch that and go on.
static void remove_entity(fray_context *fray, void *state, fray_entity *entity) {
    const struct script *script = fray_game_data(fray);
    if (script->hooks & 1U << HOOK_REMOVE) {
        RUN(run_hook, HOOK_REMOVE, .self = entity);
    }
    RUN(run_forget, .self = entity);
}

static void use(fray_context *fray, void *state, fray_entity *entity, fray_entity *activator) {
    RUN(run_use, .self = entity, .other = activator);
}

static void populated(fray_context *fray, void *state) {
    RUN(run_hook, .hook = HOOK_POPULATED);
}

static void start_frame(fray_context *fray, void *state) {
    RUN(run_hook, .hook = HOOK_START_FRAME);
}

static void pre_think(fray_context *fray, void *state, fray_entity *player,
                      const fray_input *input) {
    RUN(run_with_input, HOOK_PRE_THINK, .self = player, .input = input);
}

static void move(fray_context *fray, void *state, fray_entity *player,
                 const fray_command *command) {
    RUN(run_hook, HOOK_MOVE, .self = player, .command = command);
}

static void post_think(fray_context *fray, void *state, fray_entity *player,
                       const fray_input *input) {
    RUN(run_with_input, HOOK_POST_THINK, .self = player, .input = input);
}

static void prepare_player(fray_context *fray, void *state, fray_entity *player, bool restored) {
    RUN(run_hook, HOOK_PREPARE_PLAYER, .self = player, .restored = restored);
}

static void connect_player(fray_context *fray, void *state, fray_entity *player) {
    RUN(run_hook, HOOK_CONNECT, .self = player);
}

static void put_in_server(fray_context *fray, void *state, fray_entity *player) {
    RUN(run_hook, HOOK_PUT_IN_SERVER, .self = player);
}

static void begin_player(fray_context *fray, void *state, fray_entity *player, bool restored) {
    RUN(run_hook, HOOK_BEGIN, .self = player, .restored = restored);
}

static void kill_player(fray_context *fray, void *state, fray_entity *player) {
    RUN(run_hook, HOOK_KILL, .self = player);
}

static void fall(fray_context *fray, void *state, fray_entity *player) {
    RUN(run_hook, HOOK_FALL, .self = player);
}

static void disconnect(fray_context *fray, void *state, fray_entity *player) {
    RUN(run_hook, HOOK_DISCONNECT, .self = player);
}

static void shut_down(fray_context *fray, void *state, fray_shutdown reason) {
    RUN(run_hook, HOOK_SHUTDOWN, .reason = reason);
}

void entity_calls_bind(struct script *script) {
    static const fray_behavior BEHAVIORS[] = {
        {script_think, script_touch}, {script_arrived, script_blocked}, {0}};
    fray_entities *game = &script->game.entities;
    game->behaviors = BEHAVIORS;
    game->prepare = prepare;
    game->remove = remove_entity;
    game->use = use;
#define IF_DEFINED(hook, function) (script->hooks & 1U << (hook) ? (function) : NULL)
    game->client_fields = IF_DEFINED(HOOK_CLIENT_FIELDS, client_fields);
    game->populated = IF_DEFINED(HOOK_POPULATED, populated);
    game->start_frame = IF_DEFINED(HOOK_START_FRAME, start_frame);
    game->pre_think = IF_DEFINED(HOOK_PRE_THINK, pre_think);
    game->move = IF_DEFINED(HOOK_MOVE, move);
    game->post_think = IF_DEFINED(HOOK_POST_THINK, post_think);
    game->prepare_player = IF_DEFINED(HOOK_PREPARE_PLAYER, prepare_player);
    game->connect = IF_DEFINED(HOOK_CONNECT, connect_player);
    game->put_in_server = IF_DEFINED(HOOK_PUT_IN_SERVER, put_in_server);
    game->begin = IF_DEFINED(HOOK_BEGIN, begin_player);
    game->kill = IF_DEFINED(HOOK_KILL, kill_player);
    game->fall = IF_DEFINED(HOOK_FALL, fall);
    game->disconnect = IF_DEFINED(HOOK_DISCONNECT, disconnect);
    game->shutdown = IF_DEFINED(HOOK_SHUTDOWN, shut_down);
#undef IF_DEFINED
}
