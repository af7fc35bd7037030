// What scripts may have arena do, such as fray.damage.
//
// A wrong kind of argument is the script's mistake. A wrong moment, as when the player happens to
// be dead, is none: the function does nothing.
#pragma once

#include <fray/fray.h>

extern const fray_function FUNCTIONS[];
