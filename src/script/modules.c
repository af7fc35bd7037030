#include "script/modules.h"

#include "base/text.h"
#include "match/addons/addon.h"
#include "script/landmarks.h"

bool modules_compile(lua_State *lua, const struct file *file) {
    const char *source = (const char *)file->content.bytes;
    size_t skipped = source[0] == '#' ? strcspn(source, "\n") : 0; // A "#!" line, as Lua allows.
    const char *chunk_name = lua_pushfstring(lua, "@%s", files_title(file->name));
    vm_of(lua)->compiling = files_title(file->name);
    int status =
        luaL_loadbufferx(lua, source + skipped, file->content.size - skipped, chunk_name, "t");
    vm_of(lua)->compiling = NULL;
    lua_remove(lua, -2);
    if (status != LUA_OK && source[0] == LUA_SIGNATURE[0]) {
        lua_pop(lua, 1);
        lua_pushfstring(lua, "%s:1: this is compiled Lua, and only source can be loaded",
                        files_title(file->name));
    }
    return status == LUA_OK;
}

// Sets a file's entry to the value on top of the stack, and pops it.
static void record(lua_State *lua, int slot, const char *file_name) {
    vm_push_slot(lua, slot);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, file_name);
    lua_pop(lua, 1);
}

// A game's file runs again when a save is loaded, so it may not touch the match, even in the middle
// of one. An add-on is saved whole.
static void run_file(lua_State *lua) {
    struct vm *vm = vm_of(lua);
    fray_context *fray = vm->fray;
    if (!fray || vm->addon) {
        lua_call(lua, 0, 1);
        return;
    }
    vm->fray = NULL;
    vm->load_log = fray->setup.log;
    int status = lua_pcall(lua, 0, 1, 0);
    vm->fray = fray;
    if (status != LUA_OK) {
        lua_error(lua);
    }
}

static const struct file *read_file(lua_State *lua, const char *name) {
    struct vm *vm = vm_of(lua);
    struct error error;
    if (vm->addon) {
        const struct file *file = addon_require(vm->addon, name);
        vm_check_context(lua);
        return file;
    }
    const struct file *file = files_read(vm->files, name, vm->file_use, &error);
    if (!file) {
        vm_raise(lua, &error);
    }
    return file;
}

void modules_push(lua_State *lua, const char *file_name) {
    vm_push_slot(lua, SLOT_MODULES);
    int type = lua_getfield(lua, -1, file_name);
    lua_remove(lua, -2);
    if (type != LUA_TNIL && !lua_toboolean(lua, -1)) {
        vm_fail(lua, "%s requires itself, directly or through another file, or failed before",
                file_name);
    }
    if (type != LUA_TNIL) {
        return;
    }
    lua_pop(lua, 1);
    if (!modules_compile(lua, read_file(lua, file_name))) {
        lua_error(lua);
    }
    lua_pushboolean(lua, false); // Stands for a file that is still running.
    record(lua, SLOT_MODULES, file_name);
    run_file(lua);
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    record(lua, SLOT_MODULES, file_name);
    lua_pushvalue(lua, -1);
    record(lua, SLOT_NEW_MODULES, file_name);
    if (vm_of(lua)->fray && vm_of(lua)->file_use == FILE_RULES && !vm_of(lua)->addon) {
        landmarks_survey(lua);
    }
}

void modules_run_known(lua_State *lua) {
    for (const struct file *file = files_first(vm_of(lua)->files); file; file = file->next) {
        if (vm_knows(vm_of(lua), file)) {
            modules_push(lua, file->name);
            lua_pop(lua, 1);
        }
    }
}

int modules_require(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    if (strcmp(name, "fray") == 0) {
        vm_push_slot(lua, SLOT_LIBRARIES);
        lua_getfield(lua, -1, "fray");
        return 1;
    }
    if (name[0] == '/' || strstr(name, "..") || strchr(name, '@')) {
        vm_fail(lua, "require reaches only files inside the %s's folder, and not '%s'",
                vm_of(lua)->addon ? "script" : "game", name);
    }
    if (text_ends_with(name, ".lua")) {
        vm_fail(lua, "require takes a name without \".lua\", and not '%s'", name);
    }
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    modules_push(lua, lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, name, ".", "/")));
    return 1;
}
