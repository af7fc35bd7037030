#include "classes.h"

#include "arena.h"
#include "combat/projectiles.h"
#include "map/fixtures.h"

#define FIXED "{\"solid\": \"part\"}"
#define MOVING "{\"solid\": \"part\", \"movetype\": \"push\"}"
#define VOLUME "{\"solid\": \"trigger\", \"visible\": false}"

const fray_class CLASSES[] = {
    {"item", .spawn = item_spawn, .think = item_think, .touch = item_touch},
    {"projectile", .spawn = projectile_spawn, .think = projectile_expire,
     .touch = projectile_touch},

    {.name = "info_player_deathmatch"},
    {.name = "team_spawn"},
    {"team_CTF_redspawn", .extends = "team_spawn"},
    {"team_CTF_bluespawn", .extends = "team_spawn"},
    {"team_CTF_redplayer", .extends = "team_spawn"},
    {"team_CTF_blueplayer", .extends = "team_spawn"},
    {"info_player_team1", .extends = "team_spawn"},
    {"info_player_team2", .extends = "team_spawn"},
    {.name = "info_player_start"},
    {"info_player_coop", .extends = "info_player_start"},
    {.name = "info_intermission"},
    {"info_player_intermission", .extends = "info_intermission"},

    // Each has a role in map/, and its mappers' names in actors/map.json.
    {"fixture", .spawn = fixture_spawn},
    {"wall", FIXED, .extends = "fixture"},
    {"pusher", MOVING, .blocked = mover_crush, .extends = "fixture"},
    {"mover", .think = mover_think, .blocked = mover_block, "pusher", mover_arrive},
    {"door", .touch = door_touch, .extends = "mover"},
    {"lift", .extends = "mover"},
    {"button", .touch = button_touch, mover_crush, .extends = "mover"},
    {"secret_door", .think = secret_door_think, door_touch, .extends = "pusher",
     secret_door_arrive},
    {"train", .think = train_think, .extends = "pusher", train_arrive},
    {"rotor", .extends = "pusher"},
    {"bobber", .think = bobber_think, .blocked = mover_flatten, .extends = "pusher"},
    {"pendulum", .think = pendulum_think, .blocked = mover_flatten, .extends = "pusher"},
    {"trigger", VOLUME, .touch = trigger_touch, .extends = "fixture"},
    {"hurt", VOLUME, .touch = hurt_touch, .extends = "fixture"},
    {"exit", VOLUME, .touch = exit_touch, .extends = "fixture"},
    {"pad", .touch = pad_touch, .extends = "fixture"},
    {"teleporter", .touch = teleporter_touch, .extends = "fixture"},
    {"killer", .extends = "fixture"},
    {"relay", .extends = "fixture"},
    {"counter", .extends = "fixture"},
    {"starter", .think = fire_think, .extends = "fixture"},
    {"delayer", .think = fire_think, .extends = "fixture"},
    {"timer", .think = timer_think, .extends = "fixture"},
    {"giver", .extends = "fixture"},
    {"printer", .extends = "fixture"},
    {"disarmer", .extends = "fixture"},

    {.name = "helper"}, // No map may place one.
    {"sensor", VOLUME, .touch = sensor_touch, .extends = "helper"},
    {"errand", .think = errand_think, .extends = "helper"},
    {0},
};

#define AT(member) offsetof(struct data, member)

const fray_field FIELDS[] = {
    {"health: int 0..1000000 -- whatever is solid and has some can be hurt. A player dies at 0",
     AT(health)},
    {"objective: vector -- where a player's bot is told to go; zero for nowhere", AT(objective)},
    {"armor: int 0..999 -- a player's, which takes two thirds of each hit", AT(kit.armor)},
    {"weapon: int 0..8 -- one of WEAPON_*: in a player's hands, or what fired a projectile",
     AT(kit.weapon)},
    {"weapons: int 0..511 -- those that a player has, such as 1 << WEAPON_RAIL", AT(kit.weapons)},
    {"ammo_melee: int 0..999 -- unused, unless the drill has an ammo_limit",
     AT(kit.ammo[WEAPON_MELEE])},
    {"ammo_machine_gun: int 0..999 -- a player's bullets", AT(kit.ammo[WEAPON_MACHINE_GUN])},
    {"ammo_shotgun: int 0..999 -- a player's shells", AT(kit.ammo[WEAPON_SHOTGUN])},
    {"ammo_grenades: int 0..999 -- a player's grenades", AT(kit.ammo[WEAPON_GRENADES])},
    {"ammo_rockets: int 0..999 -- a player's rockets", AT(kit.ammo[WEAPON_ROCKETS])},
    {"ammo_lightning: int 0..999 -- a player's shots of lightning", AT(kit.ammo[WEAPON_LIGHTNING])},
    {"ammo_rail: int 0..999 -- a player's slugs for the railgun", AT(kit.ammo[WEAPON_RAIL])},
    {"ammo_plasma: int 0..999 -- a player's plasma bolts", AT(kit.ammo[WEAPON_PLASMA])},
    {"power: float -- seconds left of a player's power-up", AT(kit.power)},

    {"frags: int -- a player's on this map. Change them with fray.add_score", AT(tally.frags)},
    {"deaths: int -- a player's on this map", AT(tally.deaths)},
    {"spectating: bool -- whether a player only watches. Setting it takes effect in its next turn",
     AT(tally.spectating)},
    {"seasoned: bool -- a player has entered the match, on this map or before. Only read it",
     AT(tally.seasoned)},

    {"spawnflags: int -- the mapper's flags, whose meaning depends on the class",
     AT(keys.spawnflags)},
    {"target: string? -- the targetname of what it uses, or leads to", AT(keys.target)},
    {"killtarget: string? -- the targetname of what it removes", AT(keys.killtarget)},
    {"message: string? -- what its activator is shown", AT(keys.message)},
    {"map: string? -- where an exit leads; of a player or the world, its line of fray.status",
     AT(keys.map)},
    {"speed: float -- of a mover, a pad or a teleporter: mostly units or degrees a second",
     AT(keys.speed)},
    {"wait: float -- seconds until a mover returns or a trigger works again; negative for never",
     AT(keys.wait)},
    {"random: float -10000..10000 -- seconds by which a wait varies either way", AT(keys.random)},
    {"delay: float -- seconds until its targets are used", AT(keys.delay)},
    {"dmg: float -- the damage of a trigger_hurt, or of a mover that is blocked", AT(keys.dmg)},
    {"count: int -- the uses that a trigger_counter still waits for", AT(keys.count)},
    {"lip: float -10000..10000 -- how much of a door, a lift or a button stays in view",
     AT(keys.lip)},
    {"height: float -10000..10000 -- how far a lift or a func_bobbing moves, or how far above a "
     "destination one arrives",
     AT(keys.height)},
    {"phase: float -10000..10000 -- how much of a cycle a func_bobbing or a pendulum lags",
     AT(keys.phase)},
    {"t_width: float -10000..10000 -- the length of a secret door's first move", AT(keys.t_width)},
    {"t_length: float -10000..10000 -- the length of its second", AT(keys.t_length)},
    {"leader: entity -- the same door for all doors that are joined", AT(leader)},
    {0},
};

const char *const SPAWN_PARAMETERS[] = {
    "health",           "armor",        "weapon",        "weapons",      "ammo_melee",
    "ammo_machine_gun", "ammo_shotgun", "ammo_grenades", "ammo_rockets", "ammo_lightning",
    "ammo_rail",        "ammo_plasma",  "spectating",    "seasoned",     NULL,
};
