// The functions of the fray module that make and find entities, and change the level.
#include "script/api_entity.h"

#include "fray/absence.h"
#include "script/api.h"
#include "script/api_navigation.h"
#include "script/api_trace.h"
#include "script/api_vector.h"
#include "script/arguments.h"
#include "script/keys.h"

static struct entities *begin(lua_State *lua, const char *function) {
    struct entities *entities = entities_of(vm_context(lua, function), function);
    vm_check_context(lua);
    vm_recall_loans(lua);
    return entities;
}

// Takes an entity and its fields. They are set in the order of their names, so `x` comes after
// `origin`.
static int set_fields(lua_State *lua) {
    struct keys keys = keys_sort(lua, 2, 0);
    for (size_t i = 0; i < keys.count; i++) {
        key_push(lua, &keys.sorted[i]);
        argument_string(lua, "fray.spawn: a field's name");
        lua_pushvalue(lua, -1);
        lua_rawget(lua, 2);
        lua_settable(lua, 1);
    }
    return 0;
}

// With the entity on top of the stack. After a mistake nothing is left of it, as that may be
// caught.
static void furnish(lua_State *lua, struct entities *entities, fray_entity *entity) {
    lua_pushcfunction(lua, set_fields);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, 2);
    if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
        entities_abandon(entities, record_of(entity));
        vm_check(lua);
        api_entity_forget(lua, entity->handle);
        lua_error(lua);
    }
}

static int spawn(lua_State *lua) {
    struct entities *entities = begin(lua, "fray.spawn");
    fray_context *fray = entities->fray;
    const char *class_name = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2)) {
        argument_table(lua, "fray.spawn: fields");
    }
    fray_entity *entity = fray_entity_create(fray, class_name);
    vm_check_context(lua);
    api_entity_push(lua, entity->handle);
    if (!lua_isnil(lua, 2)) {
        furnish(lua, entities, entity);
    }
    bool spawned = fray_entity_spawn(fray, entity);
    if (entities_failed(entities) && vm_of(lua)->addon) {
        struct error error = fray->error;
        fray->error.code = ERROR_NONE;
        entities_retire(entities, record_of(entity));
        fray->error = error;
    }
    vm_check_context(lua);
    if (!spawned) {
        lua_pushnil(lua);
    }
    return 1;
}

static int use(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.use")->fray;
    fray_entity *entity = fray_entity_get(fray, api_entity_check(lua, 1, "fray.use"));
    fray_entity *activator =
        lua_isnoneornil(lua, 2)
            ? NULL
            : fray_entity_get(fray, api_entity_check(lua, 2, "fray.use: activator"));
    fray_entity_use(fray, entity, activator);
    vm_check_context(lua);
    return 0;
}

static int exists(lua_State *lua) {
    const fray_context *fray = begin(lua, "fray.exists")->fray;
    fray_handle handle = api_entity_handle(lua, 1);
    if (handle.generation == 0 && lua_toboolean(lua, 1)) {
        api_entity_check(lua, 1, "fray.exists");
    }
    lua_pushboolean(lua, fray_entity_exists(fray, handle));
    return 1;
}

static int world(lua_State *lua) {
    api_entity_push(lua, begin(lua, "fray.world")->records[0]->entity.handle);
    return 1;
}

static int player(lua_State *lua) {
    const struct entities *entities = begin(lua, "fray.player");
    api_entity_push(lua, entities->records[api_check_seat(lua, entities->fray, 1)]->entity.handle);
    return 1;
}

static int players(lua_State *lua) {
    const struct entities *entities = begin(lua, "fray.players");
    int count = 0;
    lua_createtable(lua, entities->fray->setup.seat_count, 0);
    for (int seat = 1; seat <= entities->fray->setup.seat_count; seat++) {
        if (entities->records[seat]->presence == PRESENCE_ACTIVE) {
            api_entity_push(lua, entities->records[seat]->entity.handle);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

// A search, with room for what it points to.
struct query {
    fray_search search;
    fray_vector point;
    fray_box box;
    fray_value axes[3];
};

static fray_vector read_corner(lua_State *lua, int place) {
    lua_rawgeti(lua, -1, place);
    fray_vector corner = argument_vector(lua, "a corner of box");
    lua_pop(lua, 1);
    return corner;
}

static void read_criterion(lua_State *lua, struct query *query) {
    enum {
        CLASS,
        FIELD,
        POINT,
        RADIUS,
        BOX,
        TICK
    };
    fray_search *search = &query->search;
    int criterion =
        argument_field(lua, "fray.find",
                       FRAY_STRINGS("class", "field", "point", "radius", "box", "tick", "value"));
    if (criterion == CLASS) {
        search->class_name = argument_string(lua, "class");
    } else if (criterion == FIELD) {
        search->field = argument_string(lua, "field");
    } else if (criterion == POINT) {
        query->point = argument_vector(lua, "point");
        search->point = &query->point;
    } else if (criterion == RADIUS) {
        search->radius = argument_number(lua, "radius");
    } else if (criterion == BOX) {
        argument_table(lua, "box");
        query->box.mins = read_corner(lua, 1);
        query->box.maxs = read_corner(lua, 2);
        search->box = &query->box;
    } else if (criterion == TICK) {
        int tick = argument_integer(lua, "tick");
        search->tick = tick > 0 ? (uint32_t)tick : 0;
        search->rewind = true;
    }
}

// Leaves the value on the stack, which keeps its text alive.
static void read_wanted_value(lua_State *lua, const struct entities *entities,
                              struct query *query) {
    const char *name = query->search.field;
    const struct entity_field *field = name ? field_find(entities->rules->fields, name) : NULL;
    lua_pushliteral(lua, "value");
    if (lua_rawget(lua, 1) != LUA_TNIL && !name) {
        vm_fail(lua, "fray.find: a value needs a field");
    }
    if (field && field->kind != FIELD_ENTITY) {
        query->search.value = api_entity_read_value(lua, field, query->axes);
    } else if (field && lua_toboolean(lua, -1)) {
        query->search.entity = api_entity_check(lua, -1, "value");
    }
}

static int find(lua_State *lua) {
    struct entities *entities = begin(lua, "fray.find");
    struct query query = {0};
    lua_settop(lua, 1);
    if (!lua_isnil(lua, 1)) {
        if (!lua_istable(lua, 1)) {
            argument_fail(lua, "fray.find", "a table, as in { class = \"enemy\" }");
        }
        for (lua_pushnil(lua); keys_step(lua, 1); lua_pop(lua, 1)) {
            read_criterion(lua, &query);
        }
        read_wanted_value(lua, entities, &query);
    }
    entities_search(entities, &query.search);
    vm_check_context(lua);
    int count = (int)BUFFER_COUNT(&entities->found, struct entity_record *);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        api_entity_push(lua,
                        BUFFER_ITEMS(&entities->found, struct entity_record *)[i]->entity.handle);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int force_retouch(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.force_retouch")->fray;
    lua_settop(lua, 1);
    fray_force_retouch(fray, argument_integer(lua, "fray.force_retouch: ticks"));
    vm_check_context(lua);
    return 0;
}

static int change_level(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.change_level")->fray;
    fray_change_level(fray, luaL_checkstring(lua, 1));
    vm_check_context(lua);
    return 0;
}

static int has_page(lua_State *lua) {
    const fray_context *fray = begin(lua, "fray.has_page")->fray;
    lua_pushboolean(lua, fray_has_page(fray, api_check_seat(lua, fray, 1)));
    return 1;
}

static int loading(lua_State *lua) {
    const fray_context *fray = begin(lua, "fray.loading")->fray;
    lua_pushboolean(lua, fray_is_loading(fray, api_check_seat(lua, fray, 1)));
    return 1;
}

static int returning(lua_State *lua) {
    const fray_context *fray = begin(lua, "fray.returning")->fray;
    lua_pushboolean(lua, fray_is_returning(fray, api_check_seat(lua, fray, 1)));
    return 1;
}

static int server_flags(lua_State *lua) {
    lua_pushinteger(lua, begin(lua, "fray.server_flags")->server_flags);
    return 1;
}

static int set_server_flags(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.set_server_flags")->fray;
    lua_Integer flags = luaL_checkinteger(lua, 1);
    if (flags < 0 || flags > UINT32_MAX) {
        vm_fail(lua, "fray.set_server_flags: expected 32 bits, got %lld", flags);
    }
    fray_set_server_flags(fray, (uint32_t)flags);
    vm_check_context(lua);
    return 0;
}

static int state(lua_State *lua) {
    const fray_context *fray = vm_context(lua, "fray.state");
    if (fray->owner != LOG_GAME_SEAT) {
        vm_fail(lua, "fray.state cannot be called from %s", call_name(fray->call));
    }
    vm_push_slot(lua, SLOT_STATE);
    return 1;
}

void api_add_entities(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"change_level", change_level},
        {"exists", exists},
        {"find", find},
        {"force_retouch", force_retouch},
        {"has_page", has_page},
        {"loading", loading},
        {"player", player},
        {"players", players},
        {"returning", returning},
        {"server_flags", server_flags},
        {"set_server_flags", set_server_flags},
        {"spawn", spawn},
        {"state", state},
        {"use", use},
        {"world", world},
        {0},
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
    api_add_enum(lua, field_find(ENGINE_FIELDS, "movetype")->type);
    api_add_enum(lua, field_find(ENGINE_FIELDS, "solid")->type);
    api_add_navigation(lua);
    api_add_traces(lua);
    api_add_vectors(lua);
    api_entity_open(lua);
}
