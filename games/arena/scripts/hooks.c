#include "scripts/hooks.h"

#include "combat/damage.h"

#define AT(type, member) offsetof(struct type, member), false
#define CHANGEABLE(type, member) offsetof(struct type, member), true

// clang-format off
#define HIT_DETAILS(access) \
    {"target: entity -- a player, or anything else that is solid and has health", \
     access(hit, target)}, \
    {"attacker: entity? -- who is to blame: mostly a player, and nil for the map", \
     access(hit, attacker)}, \
    {"inflictor: entity? -- the projectile, door or trigger; for an instant shot, the attacker", \
     AT(hit, inflictor)}, \
    {"mod: Mod -- the means of death: a weapon, or what else has done it", AT(hit, cause)}, \
    {"damage: float -- the points that health and armour share", access(hit, damage)}, \
    {"knockback: float 0..1000 -- the speed that each point gives, for up to 200 points", \
     access(hit, knockback)}, \
    {"point: vector -- where it struck, or where its blast was", AT(hit, point)}, \
    {"direction: vector -- the way that it throws the target, or zero", access(hit, direction)}
// clang-format on

static const fray_parameter COMING_HIT[] = {HIT_DETAILS(CHANGEABLE), {0}};

static const fray_parameter PAST_HIT[] = {
    HIT_DETAILS(AT),
    {"taken: int -- the points that went to health, even beyond what it had", AT(hit, taken)},
    {"absorbed: int -- those that armour took", AT(hit, absorbed)},
    {0},
};

static const fray_parameter FIRING[] = {
    {"player: entity -- who fires", AT(firing, player)},
    {"weapon: int -- one of WEAPON_*", AT(firing, gun.weapon)},
    {"delay: float 0..60 -- seconds until it can fire again, even if this shot is cancelled",
     CHANGEABLE(firing, gun.delay)},
    {"spread: float 0..45 -- degrees by which it may stray", CHANGEABLE(firing, gun.spread)},
    {"pellets: int 1..32 -- of an instant shot", CHANGEABLE(firing, gun.pellets)},
    {0},
};

static const fray_parameter LAUNCHING[] = {
    {"projectile: entity -- its next_think is its fuse", AT(launching, projectile)},
    {"player: entity? -- its owner, if that is a player", AT(launching, player)},
    {"weapon: int -- one of WEAPON_*", AT(launching, weapon)},
    {0},
};

static const fray_parameter IMPACT[] = {
    {"projectile: entity -- it is removed after the blast", AT(impact, projectile)},
    {"player: entity? -- its owner, if that is a player", AT(impact, player)},
    {"other: entity? -- what it has struck: the world for a wall, and nil if its fuse has run out",
     AT(impact, other)},
    {"point: vector -- where it is", AT(impact, point)},
    {"normal: vector -- the way that the struck face looks; upward without one",
     AT(impact, normal)},
    {"weapon: int -- one of WEAPON_*, which the next four come from", AT(impact, gun.weapon)},
    {"damage: float 0..100000 -- to what it has struck", CHANGEABLE(impact, gun.damage)},
    {"splash_damage: float 0..100000 -- to all else, at the middle of the blast",
     CHANGEABLE(impact, gun.splash_damage)},
    {"splash_radius: float 0..4096 -- where that has faded to nothing",
     CHANGEABLE(impact, gun.splash_radius)},
    {"knockback: float 0..1000 -- the speed that each point of damage gives",
     CHANGEABLE(impact, gun.knockback)},
    {0},
};

static const fray_parameter TAKING[] = {
    {"item: entity -- what is taken", AT(handover, item)},
    {"player: entity -- who takes it", AT(handover, player)},
    {0},
};

static const fray_parameter DROPPING[] = {
    {"item: entity -- what is dropped", AT(handover, item)},
    {"player: entity -- who drops it, and may be dead", AT(handover, player)},
    {0},
};

static const fray_parameter ACTIVATION[] = {
    {"player: entity -- who gets the power", AT(activation, player)},
    {"item: string -- the class of the item, such as item_quad", AT(activation, class_name)},
    {"seconds: float 0..600 -- what is added to the player's power",
     CHANGEABLE(activation, seconds)},
    {0},
};

static const fray_parameter PLAYER[] = {{"player: entity -- the player", .offset = 0}, {0}};

static const fray_parameter ENTRANCE[] = {
    {"player: entity -- who is about to appear", AT(entrance, player)},
    {"point: entity? -- the spawn point that was chosen, if the map has any", AT(entrance, point)},
    {"origin: vector -- 24 above its feet. If another place is taken, it appears beside that",
     CHANGEABLE(entrance, origin)},
    {"angles: vector -- its view: pitch, yaw and roll", CHANGEABLE(entrance, angles)},
    {0},
};

static const fray_parameter FRAG[] = {
    {"attacker: entity? -- who is to blame, or nil for the map", AT(frag, attacker)},
    {"target: entity -- the player who has died", AT(frag, target)},
    {"scorer: entity -- who gets the points: the attacker if it is a player, else the target",
     AT(frag, scorer)},
    {"mod: Mod -- the means of death", AT(frag, cause)},
    {"points: int -1000000..1000000 -- for the scorer: 1, or -1 for itself or a team mate",
     CHANGEABLE(frag, points)},
    {"team_points: int -1000000..1000000 -- the same for its team, if it has one",
     CHANGEABLE(frag, team_points)},
    {0},
};

static const fray_parameter STAGE[] = {{"stage: Stage -- the one that begins", .offset = 0}, {0}};

static const fray_parameter FINALE[] = {
    {"ending: Ending -- what has brought it about", AT(finale, ending)},
    {"reason: string -- what people are told, if the match ends with this map",
     CHANGEABLE(finale, reason)},
    {0},
};

const fray_hook HOOKS[] = {
    [HOOK_DAMAGE] = {"damage -- Something is about to be hurt; the power-up and armour have yet "
                     "to count. Change the target to redirect it, or return false to cancel it.",
                     COMING_HIT},
    [HOOK_DAMAGED] = {"damaged -- Something has been hurt, whether it has survived or not.",
                      PAST_HIT},
    [HOOK_PAIN] = {"pain -- Something has been hurt, and has survived.", PAST_HIT},
    [HOOK_DIE] = {"die -- A player has died, and the death has been scored; or something else "
                  "has lost all its health.",
                  PAST_HIT},
    [HOOK_FIRE] = {"fire -- A player is about to fire. Return false, and there is no shot and no "
                   "ammunition is used.",
                   FIRING},
    [HOOK_LAUNCH] = {"launch -- A projectile has been fired or launched, and has yet to move.",
                     LAUNCHING},
    [HOOK_IMPACT] = {"impact -- A projectile is about to go off; a grenade's bounce is only a "
                     "touch. Return false, and it stays in the world.",
                     IMPACT},
    [HOOK_PICKUP] = {"pickup -- A player is about to take an item that it has a use for, or one "
                     "that gives nothing. Return false, and the item stays.",
                     TAKING},
    [HOOK_PICKED_UP] = {"picked_up -- A player has taken an item, which is now hidden. One that "
                        "was dropped is removed after this.",
                        TAKING},
    [HOOK_DROP] = {"drop -- An item has been dropped: a dead player's weapon, or by fray.drop. "
                   "Return false to remove it.",
                   DROPPING},
    [HOOK_ACTIVATE] = {"activate -- A power-up that was taken or given is about to take effect. "
                       "Return false, and it is spent without any.",
                       ACTIVATION},
    [HOOK_JOIN] = {"join -- A player has entered this map, and is yet to be placed and armed.",
                   PLAYER},
    [HOOK_LEAVE] = {"leave -- A player is about to leave the match.", PLAYER},
    [HOOK_RESPAWN] = {"respawn -- A player has begun a life, be it the first: it is alive, placed "
                      "and armed.",
                      PLAYER},
    [HOOK_SPAWN_POINT] = {"spawn_point -- A place has been chosen for a player to appear in.",
                          ENTRANCE},
    [HOOK_FRAG] = {"frag -- A death during play is about to be scored. Return false for no points.",
                   FRAG},
    [HOOK_STAGE] = {"stage -- A stage has begun. A map's first is told of in its first tick.",
                    STAGE},
    [HOOK_FINISH] = {"finish -- Play on this map is about to end. Return false to play on; a limit "
                     "that stays reached asks again in each tick.",
                     FINALE},
    {0},
};
