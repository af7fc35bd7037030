// A native game reads `overrides`. A Lua game's entity has a copy of its own, in the game's VM.
#include "script/addon/traits.h"

#include "fray/actor.h"
#include "match/entity_traits.h"
#include "script/api_entity.h"
#include "script/convert.h"
#include "script/script_private.h"

struct copy {
    const struct entity_record *record;
    const struct member *trait;
    fray_value value;
};

// Pushes the entity and the trait's name.
static struct copy *begin(lua_State *lua) {
    struct copy *copy = lua_touserdata(lua, 1);
    api_entity_push(lua, copy->record->entity.handle);
    lua_pushstring(lua, copy->trait->name);
    return copy;
}

// One that the game has made invalid is passed over.
static int read_copy(lua_State *lua) {
    struct copy *copy = begin(lua);
    struct arena *scratch = &vm_of(lua)->fray->scratch;
    struct value_path path = {.name = copy->trait->name};
    struct error ignored;
    fray_value value = {0};
    if (lua_rawget(lua, -2) != LUA_TNIL &&
        convert_read(lua, copy->trait->type, &path, scratch, &value, &ignored) &&
        value_validate(copy->trait->type, &value, &path, scratch, &ignored)) {
        copy->value = value;
    }
    return 0;
}

static int write_copy(lua_State *lua) {
    const struct copy *copy = begin(lua);
    convert_push(lua, copy->trait->type, &copy->value);
    lua_rawset(lua, -3);
    return 0;
}

// Until it is prepared, an entity has no copy.
static void visit_game(lua_State *lua, lua_CFunction body, struct copy *copy) {
    fray_context *fray = vm_of(lua)->fray;
    if (script_is_lua(fray->setup.rules->game) &&
        (record_is_active(copy->record) || copy->record->entity.seat)) {
        script_run(fray, fray_state(fray), body, copy);
    }
    vm_check_context(lua);
}

static struct copy as_overridden(fray_context *fray, const struct entity_record *record,
                                 int place) {
    return (struct copy){record, &fray->setup.rules->entities->traits->members[place],
                         fray_entity_traits(fray, &record->entity)[place]};
}

void addon_trait_push(lua_State *lua, const struct entity_record *record, int place) {
    struct copy copy = as_overridden(vm_of(lua)->fray, record, place);
    visit_game(lua, read_copy, &copy);
    convert_push(lua, copy.trait->type, &copy.value);
}

void addon_trait_set(lua_State *lua, struct entity_record *record, int place) {
    fray_context *fray = vm_of(lua)->fray;
    struct copy copy = as_overridden(fray, record, place);
    struct value_path path = {.name = copy.trait->name, .index = 1};
    struct error error;
    fray_value given = {0};
    visit_game(lua, read_copy, &copy);
    if (lua_isnil(lua, -1)) {
        copy.value = record->class->traits.items[place];
    } else if (!convert_read(lua, copy.trait->type, &path, &fray->scratch, &given, &error) ||
               !traits_override(copy.trait->type, &copy.value, given, &path, &fray->scratch,
                                &error)) {
        vm_raise(lua, &error);
    }
    traits_set(fray, &record->entity, place, given.kind == FRAY_ABSENT ? given : copy.value);
    vm_check_context(lua);
    visit_game(lua, write_copy, &copy);
}
