#include "script/prototypes.h"

#include "base/hash.h"
#include "base/reader.h"
#include "script/modules.h"

// Lua's API cannot reach a function that is nested in another, but lua_dump writes them all. This
// file cuts each one out of its file's dump. SLOT_PROTOTYPES maps the cuttings to ids, and back.
_Static_assert(LUA_VERSION_NUM == 504, "the layout below is that of Lua 5.4's dumps");

enum {
    DUMP_HEADER_SIZE = 15 + sizeof(lua_Integer) + sizeof(lua_Number),
    DUMP_INSTRUCTION_SIZE = 4,
    DUMP_UPVALUE_SIZE = 3,
};

struct cutting {
    lua_State *lua;
    struct reader dump;
    struct span header, source; // Only the outermost function has the file's name in a dump.
    uint64_t id;                // Each function's is a hash of the one before.
};

static int add_to_dump(lua_State *lua, const void *bytes, size_t size, void *data) {
    (void)lua;
    buffer_append(data, bytes, size);
    return 0;
}

// Pushes the dump of the function on top of the stack.
static struct span push_dump(lua_State *lua) {
    struct buffer *bytes = &vm_of(lua)->bytes;
    size_t start = bytes->size;
    lua_dump(lua, add_to_dump, bytes, false);
    size_t size = bytes->size - start;
    bytes->size = start;
    return (struct span){(const uint8_t *)lua_pushlstring(lua, (char *)bytes->bytes + start, size),
                         size};
}

// Seven bits a byte, the most significant first; the last byte has its top bit set.
static size_t read_size(struct reader *dump) {
    size_t size = 0;
    uint8_t byte;
    do {
        byte = reader_byte(dump);
        size = size << 7 | (byte & 0x7f);
    } while (byte < 0x80 && !dump->failed);
    return size;
}

static void skip_string(struct reader *dump) {
    size_t size = read_size(dump);
    reader_bytes(dump, size > 0 ? size - 1 : 0);
}

static void skip_constants(struct reader *dump) {
    for (size_t count = read_size(dump); count > 0; count--) {
        int type = reader_byte(dump) & 0x0f;
        if (type == LUA_TSTRING) {
            skip_string(dump);
        } else if (type == LUA_TNUMBER) {
            reader_bytes(dump, sizeof(lua_Integer));
        }
    }
}

static void skip_debug_information(struct reader *dump) {
    reader_bytes(dump, read_size(dump));                           // Relative lines.
    for (size_t count = 2 * read_size(dump); count > 0; count--) { // Absolute lines.
        read_size(dump);
    }
    for (size_t count = read_size(dump); count > 0; count--) { // Local variables.
        skip_string(dump);
        read_size(dump);
        read_size(dump);
    }
    for (size_t count = read_size(dump); count > 0; count--) { // The names of upvalues.
        skip_string(dump);
    }
}

static void keep_cutting(struct cutting *cutting, size_t upvalue_count, struct span body) {
    lua_State *lua = cutting->lua;
    cutting->id = hash_more(cutting->id, "", 0) | 1;
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    luaL_addlstring(&text, (const char *)cutting->header.bytes, cutting->header.size);
    luaL_addchar(&text, (char)upvalue_count);
    luaL_addlstring(&text, (const char *)cutting->source.bytes, cutting->source.size);
    luaL_addlstring(&text, (const char *)body.bytes, body.size);
    luaL_pushresult(&text);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, (lua_Integer)cutting->id);
    lua_pushinteger(lua, (lua_Integer)cutting->id);
    lua_rawset(lua, -3);
}

static void cut_function(struct cutting *cutting) {
    struct reader *dump = &cutting->dump;
    const uint8_t *source = dump->next;
    skip_string(dump);
    const uint8_t *body = dump->next;
    if (!cutting->source.bytes) {
        cutting->source = (struct span){source, (size_t)(body - source)};
    }
    read_size(dump);       // The first line.
    read_size(dump);       // The last line.
    reader_bytes(dump, 3); // Parameters, whether there are more, and the size of the frame.
    reader_bytes(dump, read_size(dump) * DUMP_INSTRUCTION_SIZE);
    skip_constants(dump);
    size_t upvalue_count = read_size(dump);
    reader_bytes(dump, upvalue_count * DUMP_UPVALUE_SIZE);
    for (size_t count = read_size(dump); count > 0; count--) {
        cut_function(cutting);
    }
    skip_debug_information(dump);
    keep_cutting(cutting, upvalue_count, (struct span){body, (size_t)(dump->next - body)});
}

static void index_files(lua_State *lua) {
    int top = lua_gettop(lua);
    for (const struct file *file = files_first(vm_of(lua)->files); file; file = file->next) {
        if (vm_knows(vm_of(lua), file) && modules_compile(lua, file)) {
            struct cutting cutting = {
                .lua = lua, .dump = reader_of(push_dump(lua)), .id = file->hash};
            cutting.header = reader_bytes(&cutting.dump, DUMP_HEADER_SIZE);
            reader_byte(&cutting.dump);
            vm_push_slot(lua, SLOT_PROTOTYPES);
            cut_function(&cutting);
        }
        lua_settop(lua, top);
    }
}

// Replaces the key on top of the stack with its entry. Files are indexed only when they have to be,
// as most games keep no functions in their state.
static bool look_up(lua_State *lua) {
    vm_push_slot(lua, SLOT_PROTOTYPES);
    lua_pushvalue(lua, -2);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        index_files(lua);
        lua_copy(lua, -3, -1);
        lua_rawget(lua, -2);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return !lua_isnil(lua, -1);
}

uint64_t prototype_id(lua_State *lua) {
    push_dump(lua);
    look_up(lua);
    uint64_t id = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return id;
}

bool prototype_instantiate(lua_State *lua, uint64_t id) {
    lua_pushinteger(lua, (lua_Integer)id);
    if (!look_up(lua)) {
        return false;
    }
    size_t size;
    const char *dump = lua_tolstring(lua, -1, &size);
    int status = luaL_loadbufferx(lua, dump, size, "=saved", "b");
    lua_remove(lua, -2);
    return status == LUA_OK;
}
