// The methods that every entity has.
#include "script/api_entity.h"

#include "script/api_level.h"
#include "script/api_vector.h"
#include "script/arguments.h"

static fray_entity *begin(lua_State *lua, const char *method) {
    fray_handle handle = api_entity_check(lua, 1, method);
    vm_recall_loans(lua);
    return fray_entity_get(vm_of(lua)->fray, handle);
}

static int remove_entity(lua_State *lua) {
    fray_entity_remove(vm_of(lua)->fray, begin(lua, "entity:remove"));
    vm_check_context(lua);
    return 0;
}

static int origin_at(lua_State *lua) {
    const fray_entity *entity = begin(lua, "entity:origin_at");
    fray_vector origin;
    lua_settop(lua, 2);
    int tick = argument_integer(lua, "entity:origin_at: tick");
    if (fray_entity_origin_at(vm_of(lua)->fray, entity, tick > 0 ? (uint32_t)tick : 0, &origin)) {
        api_vector_push(lua, origin);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int send(lua_State *lua, const char *method,
                void (*function)(fray_context *, fray_entity *, fray_vector, double)) {
    fray_entity *entity = begin(lua, method);
    lua_settop(lua, 3);
    lua_pushvalue(lua, 2);
    fray_vector goal = argument_vector(lua, method);
    function(vm_of(lua)->fray, entity, goal, luaL_checknumber(lua, 3));
    vm_check_context(lua);
    return 0;
}

static int move_to(lua_State *lua) {
    return send(lua, "entity:move_to", fray_entity_move_to);
}

static int turn_to(lua_State *lua) {
    return send(lua, "entity:turn_to", fray_entity_turn_to);
}

static int level_object(lua_State *lua) {
    const fray_level_object *object =
        fray_entity_object(vm_of(lua)->fray, begin(lua, "entity:level_object"));
    if (object) {
        api_push_level_object(lua, object);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int level_direction(lua_State *lua) {
    const fray_entity *entity = begin(lua, "entity:level_direction");
    api_vector_push(lua, fray_entity_direction(vm_of(lua)->fray, entity));
    return 1;
}

const luaL_Reg ENTITY_METHODS[] = {
    {"level_direction", level_direction},
    {"level_object", level_object},
    {"move_to", move_to},
    {"origin_at", origin_at},
    {"remove", remove_entity},
    {"turn_to", turn_to},
    {0},
};
