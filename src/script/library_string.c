// The `string` library. Patterns are kept as they are: one that backtracks for too long is left by
// force (vm.c).
#include "script/library.h"

#include <lualib.h>

#include "match/addons/addon.h"

static int repeat(lua_State *lua) {
    size_t size;
    size_t separator_size;
    luaL_checklstring(lua, 1, &size);
    lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_size);
    bool in_addon = vm_of(lua)->addon;
    int most = in_addon ? ADDON_MAX_MEMORY : VM_MAX_MEMORY;
    if (count > most / (lua_Integer)(size + separator_size > 0 ? size + separator_size : 1)) {
        vm_fail(lua, "string.rep: %lld copies are too many for the %s's %d MiB of memory", count,
                in_addon ? "script" : "game", most >> 20);
    }
    return library_call_original(lua);
}

// Goes through the conversions first, so that none can print an address.
static int format(lua_State *lua) {
    size_t size;
    const char *next = luaL_checklstring(lua, 1, &size);
    const char *end = next + size;
    for (int argument = 2; next < end;) {
        if (*next++ != '%') {
            continue;
        }
        next += strspn(next, "-+ #0123456789.");
        if (*next == 'p') {
            vm_fail(lua, "string.format has no %%p here, as addresses differ between runs");
        }
        if (*next == 's' && argument <= lua_gettop(lua)) {
            library_to_text(lua, argument, NULL);
            lua_replace(lua, argument);
        }
        argument += *next++ != '%';
    }
    return library_call_original(lua);
}

const struct library STRING_LIBRARY = {
    .name = "string",
    .open = luaopen_string,
    .kept = FRAY_STRINGS("byte", "char", "find", "gmatch", "gsub", "len", "lower", "match", "pack",
                         "packsize", "reverse", "sub", "unpack", "upper"),
    .mended = (const luaL_Reg[]){{"format", format}, {"rep", repeat}, {0}},
};
