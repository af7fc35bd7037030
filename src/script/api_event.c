// Listeners in the VM that emits find the data itself in the registry, under the event's address.
// Those in other VMs get a copy.
#include "script/api_event.h"

#include "match/addons/addon.h"
#include "script/api_entity.h"
#include "script/convert.h"
#include "script/parcel.h"

// A game's match must not fail for a script's listening, so the game is only warned.
static void report_flaw(lua_State *lua, const struct parcel *parcel) {
    struct error error = parcel->flaw;
    error_prefix(&error,
                 "fray.emit: '%s' cannot reach a listener in another script: ", parcel->event.name);
    if (vm_of(lua)->addon) {
        vm_raise(lua, &error);
    }
    addons_warn(vm_of(lua)->fray->addons, "%s", error.message);
}

int api_emit(lua_State *lua) {
    fray_context *fray = vm_context(lua, "fray.emit");
    struct addons *addons = fray->addons;
    struct parcel parcel;
    parcel.event = (fray_event){.name = luaL_checkstring(lua, 1)};
    parcel.sender = vm_of(lua);
    parcel.flaw.code = ERROR_NONE;
    parcel.refused = false;
    lua_settop(lua, 2);
    if (addons) {
        parcel_pack(lua, &parcel);
    }
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &parcel.event);
    if (addons) {
        void *outer = addons->emission;
        addons->emission = &parcel;
        fray_emit(fray, &parcel.event);
        addons->emission = outer;
    } else {
        fray_emit(fray, &parcel.event);
    }
    vm_check(lua);
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &parcel.event);
    vm_check_context(lua);
    if (parcel.refused) {
        report_flaw(lua, &parcel);
    }
    return 0;
}

// NULL for an event that Lua has not emitted, and in a match without scripts.
static struct parcel *parcel_of(const struct vm *vm, const fray_event *event) {
    struct parcel *parcel = vm->fray->addons ? vm->fray->addons->emission : NULL;
    return parcel && &parcel->event == event ? parcel : NULL;
}

bool api_event_reaches(const struct vm *vm, const fray_event *event) {
    struct parcel *parcel = parcel_of(vm, event);
    if (parcel && parcel->sender != vm && parcel->flaw.code != ERROR_NONE) {
        parcel->refused = true;
        return false;
    }
    return true;
}

// Nothing tells the type of a native game's enum, which is therefore a number, or of its record,
// which is a list.
static void push_untyped(lua_State *lua, const fray_value *value, int depth) {
    luaL_checkstack(lua, 2, NULL);
    if (value->kind == FRAY_ENUM) {
        lua_pushinteger(lua, value->integer);
    } else if (value->kind < FRAY_ENUM) {
        convert_push(lua, &(struct type){.kind = value->kind}, value);
    } else {
        lua_newtable(lua);
        for (uint32_t i = 0; depth < PARCEL_MAX_DEPTH && i < value->count; i++) {
            push_untyped(lua, &value->items[i], depth + 1);
            lua_rawseti(lua, -2, i + 1);
        }
    }
}

static void push_detail(lua_State *lua, const fray_event *event, const fray_value *value) {
    const struct type *options = &vm_of(lua)->fray->setup.rules->schema.options;
    if (strcmp(event->name, "option") == 0 && value->kind != FRAY_STRING) {
        fray_value option = fray_event_detail(event, "name");
        int place = type_find_member(options, option.text, option.count);
        convert_push(lua, options->members[place].type, value);
    } else {
        push_untyped(lua, value, 0);
    }
}

static void push_details(lua_State *lua, const fray_event *event) {
    lua_newtable(lua);
    api_entity_push(lua, event->entity);
    lua_setfield(lua, -2, "entity");
    for (const fray_detail *detail = event->details; detail && detail->name; detail++) {
        push_detail(lua, event, &detail->value);
        lua_setfield(lua, -2, detail->name);
    }
}

void api_event_push(lua_State *lua, const fray_event *event) {
    const struct parcel *parcel = parcel_of(vm_of(lua), event);
    if (parcel && parcel->sender != vm_of(lua)) {
        parcel_push(lua, parcel);
    } else if (!parcel && (event->details || event->entity.generation)) {
        push_details(lua, event);
    } else {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, event);
    }
}
