#include "script/api_trace.h"

#include "base/memory.h"
#include "script/api_entity.h"
#include "script/api_vector.h"
#include "script/arguments.h"
#include "script/keys.h"
#include "script/setters.h"

void api_trace_push(lua_State *lua, const fray_trace *trace) {
    lua_createtable(lua, 0, 8);
    set_number(lua, "fraction", trace->fraction);
    api_vector_set(lua, "end_position", trace->end_position);
    api_vector_set(lua, "normal", trace->normal);
    api_vector_set(lua, "velocity", trace->velocity);
    api_entity_push(lua, trace->entity ? trace->entity->handle : (fray_handle){0});
    lua_setfield(lua, -2, "entity");
    set_integer(lua, "contents", trace->contents);
    set_flag(lua, "starts_inside", trace->starts_inside);
    set_flag(lua, "stuck", trace->stuck);
}

static fray_context *begin(lua_State *lua, const char *function) {
    vm_recall_loans(lua);
    return vm_context(lua, function);
}

static void read_option(lua_State *lua, fray_context *fray, fray_probe *probe) {
    enum {
        MINS,
        MAXS,
        MASK,
        IGNORE,
    };
    int option =
        argument_field(lua, "fray.trace", FRAY_STRINGS("mins", "maxs", "mask", "ignore", "tick"));
    if (option == MINS) {
        probe->box.mins = argument_vector(lua, "mins");
    } else if (option == MAXS) {
        probe->box.maxs = argument_vector(lua, "maxs");
    } else if (option == MASK) {
        probe->mask = (uint32_t)argument_integer(lua, "mask");
    } else if (option == IGNORE) {
        probe->ignore = fray_entity_get(fray, api_entity_check(lua, -1, "ignore"));
    } else {
        int tick = argument_integer(lua, "tick");
        probe->tick = tick > 0 ? (uint32_t)tick : 0;
        probe->rewind = true;
    }
}

static int trace(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.trace");
    lua_settop(lua, 3);
    fray_probe probe = {.start = argument_point(lua, 1, "fray.trace: from")};
    probe.end = argument_point(lua, 2, "fray.trace: to");
    if (!lua_isnil(lua, 3)) {
        argument_table(lua, "fray.trace: options");
        for (lua_pushnil(lua); keys_step(lua, 3); lua_pop(lua, 1)) {
            read_option(lua, fray, &probe);
        }
    }
    fray_trace result = fray_cast(fray, &probe);
    vm_check_context(lua);
    api_trace_push(lua, &result);
    return 1;
}

static int contents_at(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.contents_at");
    lua_settop(lua, 1);
    lua_pushinteger(lua, fray_contents_at(fray, argument_point(lua, 1, "fray.contents_at: point")));
    vm_check_context(lua);
    return 1;
}

static int can_see(lua_State *lua) {
    fray_context *fray = begin(lua, "fray.can_see");
    lua_settop(lua, 2);
    fray_vector eye = argument_point(lua, 1, "fray.can_see: eye");
    lua_pushboolean(lua, fray_can_see(fray, eye, argument_point(lua, 2, "fray.can_see: target")));
    vm_check_context(lua);
    return 1;
}

#define CONSTANT(name) \
    { #name, FRAY_##name }

void api_add_traces(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"can_see", can_see}, {"contents_at", contents_at}, {"trace", trace}, {0}};
    static const struct {
        const char *name;
        int contents;
    } CONSTANTS[] = {
        CONSTANT(CONTENTS_SOLID),  CONSTANT(CONTENTS_WATER), CONSTANT(CONTENTS_SLIME),
        CONSTANT(CONTENTS_LAVA),   CONSTANT(CONTENTS_CLIP),  CONSTANT(CONTENTS_BODY),
        CONSTANT(CONTENTS_LADDER), CONSTANT(CONTENTS_SKY),   CONSTANT(CONTENTS_SLICK),
        CONSTANT(CONTENTS_OPAQUE), CONSTANT(MASK_LIQUID),    CONSTANT(MASK_SHOT),
        CONSTANT(MASK_PLAYER),
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        set_integer(lua, CONSTANTS[i].name, CONSTANTS[i].contents);
    }
}
