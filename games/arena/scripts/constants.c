#include "scripts/constants.h"

// As enum cause.
static const char *const CAUSES[] = {
    "unknown -- a script's doing. Like all that is no weapon, it ignores shields and sides",
    "melee -- the drill",
    "machine_gun -- a bullet",
    "shotgun -- all the pellets of one shot that strike one target",
    "grenades -- a grenade, or its blast",
    "rockets -- a rocket, or its blast",
    "lightning -- the lightning gun's beam",
    "rail -- the railgun",
    "plasma -- a plasma bolt, or its splash",
    "telefrag -- another player has teleported to the same place",
    "crush -- a door, a lift or the like",
    "landing -- a hard landing, which armour does not soften",
    "void -- falling out of the map. One who survives it is put back at a spawn point",
    "lava -- standing or swimming in lava",
    "slime -- standing or swimming in slime",
    "drowning -- want of air, which armour does not soften",
    "hurt -- a trigger_hurt or a target_kill",
    "suicide -- the command kill, or fleeing a fight to spectate",
    NULL,
};

// As enum stage.
static const char *const STAGES[] = {
    "play -- weapons harm, items can be taken, and frags count. Bots alone have no other stage",
    "waiting -- for people's pages to load the map",
    "countdown -- before play. When it ends, every player is spawned anew",
    "intermission -- the scores are shown, and nobody moves",
    NULL,
};

// As enum ending.
static const char *const ENDINGS[] = {
    "none -- play goes on",
    "frags -- a side has reached frag_limit",
    "time -- time_limit has run out",
    "exit -- a player has reached the map's exit",
    "script -- a script has called fray.finish_map",
    NULL,
};

const fray_type SCRIPT_TYPES[] = {
    {"Mod", .values = CAUSES},
    {"Stage", .values = STAGES},
    {"Ending", .values = ENDINGS},
    {0},
};

const char *const SCRIPT_CONSTANTS[] = {
    "WEAPON_NONE: int = 0 -- empty hands",
    "WEAPON_MELEE: int = 1 -- the drill",
    "WEAPON_MACHINE_GUN: int = 2 -- the machine gun",
    "WEAPON_SHOTGUN: int = 3 -- the shotgun",
    "WEAPON_GRENADES: int = 4 -- the grenade launcher, whose projectile is a grenade",
    "WEAPON_ROCKETS: int = 5 -- the rocket launcher, whose projectile is a rocket",
    "WEAPON_LIGHTNING: int = 6 -- the lightning gun",
    "WEAPON_RAIL: int = 7 -- the railgun",
    "WEAPON_PLASMA: int = 8 -- the plasma gun, whose projectile is a plasma_bolt",
    "TEAM_RED: int = 1 -- the first team",
    "TEAM_BLUE: int = 2 -- the second team",
    "TEAM_GREEN: int = 3 -- the third team",
    "TEAM_YELLOW: int = 4 -- the fourth team",
    NULL,
};
