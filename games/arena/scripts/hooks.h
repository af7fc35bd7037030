// The moments at which scripts have their say.
#pragma once

#include <fray/fray.h>

// Their places in HOOKS.
enum hook {
    HOOK_DAMAGE,
};

extern const fray_hook HOOKS[];
extern const fray_type SCRIPT_TYPES[];
