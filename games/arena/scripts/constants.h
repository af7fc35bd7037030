// The constants that scripts have, such as fray.MOD_RAIL and fray.WEAPON_RAIL.
#pragma once

#include <fray/fray.h>

extern const fray_type SCRIPT_TYPES[];
extern const char *const SCRIPT_CONSTANTS[];
