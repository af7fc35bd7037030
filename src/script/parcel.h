// A parcel: an event's data, copied out of the VM that emits it, for listeners in others and in C.
#pragma once

#include "script/vm.h"

enum {
    PARCEL_MAX_VALUES = 4096,
    PARCEL_MAX_TEXT = 64 << 10,
    PARCEL_MAX_DEPTH = 16,
};

struct parcel {
    fray_event event; // With the details that a native game can take.
    const struct vm *sender;
    const struct datum *data;
    struct error flaw; // Why some of it cannot cross; its code is ERROR_NONE if all can.
    bool refused;      // A listener has gone without it for that.
};

// Fills a parcel from the value on top of the stack, and leaves that there. It lasts for the tick.
void parcel_pack(lua_State *lua, struct parcel *parcel);

// Pushes a fresh copy of its data.
void parcel_push(lua_State *lua, const struct parcel *parcel);
