// fray.emit, and an event's data as a Lua listener gets it.
#pragma once

#include "script/vm.h"

int api_emit(lua_State *lua);

// Whether this VM's listeners can be given it. If not, whoever emits it is told why.
bool api_event_reaches(const struct vm *vm, const fray_event *event);

void api_event_push(lua_State *lua, const fray_event *event);
