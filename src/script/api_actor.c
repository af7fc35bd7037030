#include "script/api_actor.h"

#include "fray/actor.h"
#include "match/entity_traits.h"
#include "script/api_entity.h"
#include "script/convert.h"

void api_actor_give_traits(lua_State *lua, const fray_entity *entity) {
    fray_context *fray = vm_of(lua)->fray;
    const struct type *type = &fray->setup.rules->schema.traits;
    if (type->member_count == 0) {
        return;
    }
    const fray_value *traits = fray_entity_traits(fray, entity);
    vm_check_context(lua);
    api_entity_push(lua, entity->handle);
    struct value_path root = {.name = entity->class_name, .index = 1};
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        struct value_path path = {.parent = &root, .name = member->name};
        fray_value trait = traits[i];
        fray_value given = {0};
        struct error error;
        lua_pushstring(lua, member->name);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, -3) != LUA_TNIL &&
            !(convert_read(lua, member->type, &path, &fray->scratch, &given, &error) &&
              traits_override(member->type, &trait, given, &path, &fray->scratch, &error))) {
            vm_raise(lua, &error);
        }
        convert_push(lua, member->type, &trait);
        lua_replace(lua, -2);
        lua_rawset(lua, -3);
    }
    lua_pop(lua, 1);
}

static int actor(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.actor");
    fray_actor found = fray_actor_get(fray, luaL_checkstring(lua, 1));
    vm_check_context(lua);
    const struct entity_rules *rules = fray->setup.rules->entities;
    convert_push(lua, rules->traits, &record_of(found.entity)->class->traits);
    for (const struct entity_field *field = rules->fields; field->name; field++) {
        api_entity_push_field(lua, field, record_of(found.entity));
        lua_setfield(lua, -2, field->name);
    }
    lua_pushstring(lua, found.parent);
    lua_setfield(lua, -2, "extends");
    return 1;
}

static int actors(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.actors");
    const char *const *names = fray_actor_names(fray, luaL_optstring(lua, 1, NULL));
    vm_check_context(lua);
    lua_newtable(lua);
    for (int i = 0; names[i]; i++) {
        lua_pushstring(lua, names[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

void api_add_actors(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"actor", actor}, {"actors", actors}, {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
