#include "script/traceback.h"

#include <ctype.h>

#include "base/memory.h"

enum {
    TRACEBACK_DEPTH = 6
};

static const char CALLED_FROM[] = "\n  called from ";

int traceback_find_line(lua_State *lua, int level, lua_Debug *frame) {
    for (; lua_getstack(lua, level, frame); level++) {
        if (lua_getinfo(lua, "Sl", frame) && frame->currentline > 0) {
            return level;
        }
    }
    return -1;
}

bool traceback_is_in(const char *message) {
    return strstr(message, CALLED_FROM);
}

bool traceback_has_place(const char *message) {
    const char *colon = strchr(message, ':');
    return colon && isdigit((unsigned char)colon[1]) &&
           colon[1 + strspn(colon + 1, "0123456789")] == ':';
}

// For those who are new to Lua, or come from other Luas.
static const char *advice_for(const char *message) {
    static const char LEFT_OUT[] =
        "; the sandbox leaves that out, to keep matches safe and repeatable";
    static const char *const ADVICE[][2] = {
        {"(global 'os')", LEFT_OUT},
        {"(global 'io')", LEFT_OUT},
        {"(global 'load')", LEFT_OUT},
        {"(global 'dofile')", LEFT_OUT},
        {"(global 'debug')", LEFT_OUT},
        {"(global 'package')", LEFT_OUT},
        {"(global 'collectgarbage')", LEFT_OUT},
        {"(global 'coroutine')", LEFT_OUT},
        {"(global 'fray')", "; start the file with: local fray = require(\"fray\")"},
        {"(global 'unpack')", "; Lua 5.4 has table.unpack"},
        {"(field 'pow')", "; write x ^ y"},
        {"(field 'atan2')", "; write math.atan(y, x)"},
        {"<eof> expected near", "; this comes after the file's `return`, or an `end` too many"},
    };
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++) {
        if (strstr(message, ADVICE[i][0])) {
            return ADVICE[i][1];
        }
    }
    return "";
}

int traceback_describe_error(lua_State *lua) {
    if (vm_of(lua)->overrun != OVERRUN_NONE) {
        return 1;
    }
    if (luaL_callmeta(lua, 1, "__tostring")) {
        lua_replace(lua, 1);
    }
    const char *message =
        lua_isstring(lua, 1) ? lua_tostring(lua, 1)
                             : lua_pushfstring(lua, "error with a %s value", luaL_typename(lua, 1));
    if (traceback_is_in(message)) { // It comes from a call within this one.
        lua_pushstring(lua, message);
        return 1;
    }
    lua_Debug frame;
    int level = traceback_find_line(lua, 1, &frame);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    if (level >= 0 && !traceback_has_place(message)) {
        lua_pushfstring(lua, "%s:%d: ", frame.short_src, frame.currentline);
        luaL_addvalue(&text);
    }
    luaL_addstring(&text, message);
    luaL_addstring(&text, advice_for(message));
    for (int shown = 0; level >= 0 && shown < TRACEBACK_DEPTH; shown++) {
        level = traceback_find_line(lua, level + 1, &frame);
        if (level >= 0) {
            lua_pushfstring(lua, "%s%s:%d", CALLED_FROM, frame.short_src, frame.currentline);
            luaL_addvalue(&text);
        }
    }
    luaL_pushresult(&text);
    return 1;
}
