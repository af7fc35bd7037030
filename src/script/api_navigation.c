#include "script/api_navigation.h"

#include <math.h>

#include "base/memory.h"
#include "fray/navigation.h"
#include "script/api_entity.h"
#include "script/api_vector.h"
#include "script/arguments.h"
#include "script/keys.h"
#include "script/setters.h"

#define COURSE_KEY "course"

static const char *const KINDS[] = {"fixture", "door", "lift", "pad", "teleporter", "hazard", NULL};
static const char *const TRAVELS[] = {"walk",   "crouch", "swim", "jump",      "drop",
                                      "ladder", "lift",   "pad",  "teleporter"};

static void push_seconds(lua_State *lua, double seconds) {
    if (isinf(seconds)) {
        lua_pushnil(lua);
    } else {
        lua_pushnumber(lua, seconds);
    }
}

static int declare_passage(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.declare_passage");
    lua_settop(lua, 3);
    lua_pushvalue(lua, 1);
    fray_passage passage = {
        .kind = (fray_passage_kind)argument_choice(lua, "fray.declare_passage: kind", KINDS)};
    passage.entity = fray_entity_get(fray, api_entity_check(lua, 2, "fray.declare_passage"));
    passage.start = passage.end = passage.entity->origin;
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 3)) {
        fray_vector *const vectors[] = {&passage.start, &passage.end, &passage.velocity};
        const char *const *fields = FRAY_STRINGS("from", "to", "velocity", "speed");
        argument_table(lua, "fray.declare_passage: figures");
        for (lua_pushnil(lua); keys_step(lua, 3); lua_pop(lua, 1)) {
            int field = argument_field(lua, "fray.declare_passage", fields);
            if ((size_t)field < COUNT_OF(vectors)) {
                *vectors[field] = argument_vector(lua, fields[field]);
            } else {
                passage.speed = argument_number(lua, "speed");
            }
        }
    }
    fray_declare_passage(fray, &passage);
    vm_check_context(lua);
    return 0;
}

static int travel_time(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.travel_time");
    lua_settop(lua, 2);
    fray_vector from = argument_point(lua, 1, "fray.travel_time: from");
    double seconds = fray_travel_time(fray, from, argument_point(lua, 2, "fray.travel_time: to"));
    vm_check_context(lua);
    push_seconds(lua, seconds);
    return 1;
}

static int random_place(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.random_place");
    lua_settop(lua, 1);
    fray_vector place = fray_random_place(fray, argument_point(lua, 1, "fray.random_place: from"));
    vm_check_context(lua);
    api_vector_push(lua, place);
    return 1;
}

static int is_safe_to_run(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.is_safe_to_run");
    lua_settop(lua, 2);
    fray_vector from = argument_point(lua, 1, "fray.is_safe_to_run: from");
    fray_vector offset = argument_point(lua, 2, "fray.is_safe_to_run: offset");
    lua_pushboolean(lua, fray_is_safe_to_run(fray, from, offset));
    vm_check_context(lua);
    return 1;
}

static int find_path(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.find_path");
    lua_settop(lua, 2);
    fray_vector from = argument_point(lua, 1, "fray.find_path: from");
    fray_path path = fray_find_path(fray, from, argument_point(lua, 2, "fray.find_path: to"));
    vm_check_context(lua);
    if (path.count == 0) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, (int)path.count, 0);
    for (uint32_t i = 0; i < path.count; i++) {
        lua_createtable(lua, 0, 2);
        api_vector_set(lua, "origin", path.points[i].origin);
        set_text(lua, "travel", TRAVELS[path.points[i].travel]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushnumber(lua, path.seconds);
    return 2;
}

static fray_body read_body(lua_State *lua, int index) {
    fray_body body = {0};
    lua_pushvalue(lua, index);
    argument_table(lua, "fray.steer: body");
    lua_getfield(lua, index, "origin");
    body.origin = argument_vector(lua, "fray.steer: body.origin");
    lua_getfield(lua, index, "velocity");
    body.velocity = argument_vector(lua, "fray.steer: body.velocity");
    if (lua_getfield(lua, index, "grounded") != LUA_TBOOLEAN) {
        argument_fail(lua, "fray.steer: body.grounded", "true or false");
    }
    body.grounded = lua_toboolean(lua, -1);
    if (lua_getfield(lua, index, "water_level") != LUA_TNIL) {
        body.water_level = argument_integer(lua, "fray.steer: body.water_level");
    }
    lua_pop(lua, 5);
    return body;
}

// It is kept as a string, which is saved like any other.
static fray_course read_course(lua_State *lua, int index) {
    fray_course course = {0};
    lua_pushvalue(lua, index);
    argument_table(lua, "fray.steer: memory");
    if (lua_getfield(lua, index, COURSE_KEY) == LUA_TSTRING &&
        lua_rawlen(lua, -1) == sizeof course) {
        memcpy(&course, lua_tostring(lua, -1), sizeof course);
    }
    lua_pop(lua, 2);
    return course;
}

static void push_action(lua_State *lua, fray_context *fray, const fray_steering *steering,
                        fray_vector view) {
    fray_stride stride = fray_stride_toward(fray, steering->direction, view);
    lua_createtable(lua, 0, 6);
    set_number(lua, "forward", stride.forward);
    set_number(lua, "side", stride.side);
    set_number(lua, "pitch", view.x);
    set_number(lua, "yaw", view.y);
    set_flag(lua, "jump", steering->jump);
    set_flag(lua, "crouch", steering->crouch);
}

static int steer(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.steer");
    lua_settop(lua, 4);
    fray_course course = read_course(lua, 1);
    fray_body body = read_body(lua, 2);
    fray_steering steering =
        fray_steer(fray, &course, &body, argument_point(lua, 3, "fray.steer: goal"));
    vm_check_context(lua);
    lua_pushlstring(lua, (const char *)&course, sizeof course);
    lua_setfield(lua, 1, COURSE_KEY);

    fray_vector aim = lua_isnil(lua, 4) ? steering.view : argument_point(lua, 4, "fray.steer: aim");
    push_action(lua, fray, &steering, steering.needs_view ? steering.view : aim);
    lua_createtable(lua, 0, 5);
    api_vector_set(lua, "direction", steering.direction);
    api_vector_set(lua, "waypoint", steering.waypoint);
    set_flag(lua, "committed", steering.committed);
    set_flag(lua, "arrived", steering.arrived);
    push_seconds(lua, steering.seconds);
    lua_setfield(lua, -2, "seconds");
    return 2;
}

static int stride_toward(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.stride_toward");
    lua_settop(lua, 2);
    fray_vector direction = argument_point(lua, 1, "fray.stride_toward: direction");
    fray_stride stride =
        fray_stride_toward(fray, direction, argument_point(lua, 2, "fray.stride_toward: angles"));
    vm_check_context(lua);
    lua_pushnumber(lua, stride.forward);
    lua_pushnumber(lua, stride.side);
    return 2;
}

void api_add_navigation(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"declare_passage", declare_passage},
        {"find_path", find_path},
        {"is_safe_to_run", is_safe_to_run},
        {"random_place", random_place},
        {"steer", steer},
        {"stride_toward", stride_toward},
        {"travel_time", travel_time},
        {0},
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
