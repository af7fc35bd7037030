#include "scripts/hooks.h"

#include "combat/damage.h"

const fray_type SCRIPT_TYPES[] = {
    {"Mod",
     .values = FRAY_STRINGS("unknown", "melee", "machine_gun", "shotgun", "grenades", "rockets",
                            "lightning", "rail", "plasma", "telefrag", "crush", "landing", "void",
                            "lava", "slime", "drowning", "hurt", "suicide")},
    {0},
};

#define HIT(member) .offset = offsetof(struct hit, member)

const fray_hook HOOKS[] = {
    [HOOK_DAMAGE] = {"damage -- something is about to be hurt",
                     FRAY_PARAMETERS({"target: entity", HIT(target), true},
                                     {"attacker: entity?", HIT(attacker), true},
                                     {"mod: Mod -- the means of death", HIT(cause)},
                                     {"damage: float", HIT(damage), true})},
    {0},
};
