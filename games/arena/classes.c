#include "classes.h"

#include "arena.h"
#include "combat/projectiles.h"

#define FIXED "{\"solid\": \"part\"}"
#define MOVING(fields) "{\"solid\": \"part\", \"movetype\": \"push\", " fields "}"

const fray_class CLASSES[] = {
    {"item", .spawn = item_spawn, .think = item_think, .touch = item_touch},
    {"projectile", .think = projectile_expire, .touch = projectile_touch},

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

    {"func_wall", .fields = FIXED},
    {"func_static", .fields = FIXED},
    {"func_rotating", MOVING("\"speed\": 100"), .spawn = rotor_spawn},
    {"mover", .think = mover_return, .blocked = mover_give_way, .arrived = mover_arrive},
    {"func_door", MOVING("\"speed\": 200, \"wait\": 2"), door_spawn, .extends = "mover"},
    {"func_plat", MOVING("\"speed\": 150, \"wait\": 1"), lift_spawn, .extends = "mover"},
    {"sensor", "{\"solid\": \"trigger\", \"visible\": false}", .touch = sensor_touch},
    {0},
};

#define AT(member) offsetof(struct data, member)

const fray_field FIELDS[] = {
    {"health: int 0..1000000", AT(health)},
    {"objective: vector", AT(objective)},
    {"armor: int 0..999", AT(kit.armor)},
    {"weapon: int 0..8", AT(kit.weapon)},
    {"weapons: int 0..511 -- bit N is weapon N", AT(kit.weapons)},
    {"ammo_melee: int 0..999", AT(kit.ammo[WEAPON_MELEE])},
    {"ammo_machine_gun: int 0..999", AT(kit.ammo[WEAPON_MACHINE_GUN])},
    {"ammo_shotgun: int 0..999", AT(kit.ammo[WEAPON_SHOTGUN])},
    {"ammo_grenades: int 0..999", AT(kit.ammo[WEAPON_GRENADES])},
    {"ammo_rockets: int 0..999", AT(kit.ammo[WEAPON_ROCKETS])},
    {"ammo_lightning: int 0..999", AT(kit.ammo[WEAPON_LIGHTNING])},
    {"ammo_rail: int 0..999", AT(kit.ammo[WEAPON_RAIL])},
    {"ammo_plasma: int 0..999", AT(kit.ammo[WEAPON_PLASMA])},
    {"power: float -- seconds left of the power-up", AT(kit.power)},

    {"frags: int", AT(tally.frags)},
    {"deaths: int", AT(tally.deaths)},

    {"spawnflags: int", AT(keys.spawnflags)},
    {"speed: float -10000..10000 -- units or degrees a second", AT(keys.speed)},
    {"wait: float -- seconds until it returns; negative for never", AT(keys.wait)},
    {"lip: float -10000..10000 = 8 -- how much of it stays in view", AT(keys.lip)},
    {"height: float -10000..10000 -- how far a lift goes down", AT(keys.height)},
    {0},
};
