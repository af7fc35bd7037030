#include "scripts/functions.h"

#include "arena.h"
#include "combat/projectiles.h"
#include "view/effects.h"

// Each function but the first two has some of these.
struct call {
    fray_entity *subject, *other;
    const char *text;
    fray_vector origin, direction, angles, velocity;
    double seconds;
    int32_t weapon, team, points;

    fray_entity *made;
    int32_t answer;
    bool yes;
};

static bool check_player(fray_context *fray, const char *function, const fray_entity *entity) {
    if (!entity->seat) {
        fray_fail(fray, "fray.%s: expected a player, got a %s", function, entity->class_name);
    } else if (!data_of(entity)->tally.seasoned) {
        fray_fail(fray, "fray.%s: seat %d has no player yet; wait for fray.on_join", function,
                  entity->seat);
    }
    return entity->seat && data_of(entity)->tally.seasoned;
}

static bool check_class(fray_context *fray, const char *function, const char *name,
                        const char *ancestor) {
    bool fits = class_extends(fray, name, ancestor);
    if (!fits) {
        fray_fail(fray, "fray.%s: the class '%.80s' does not extend '%s'", function, name,
                  ancestor);
    }
    return fits;
}

static bool check_team(fray_context *fray, const char *function, int team) {
    int count = option_of(fray, OPTION_TEAMS).integer;
    if (team > count) {
        fray_fail(fray, "fray.%s: there is no team %d, as the option teams is %d", function, team,
                  count);
    }
    return team <= count;
}

static void damage(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct hit *hit = arguments;
    hit->point = fray_same(hit->point, (fray_vector){0}) ? middle_of(hit->target) : hit->point;
    hit->direction = fray_unit(hit->direction);
    hit->taken = damage_deal(fray, *hit);
}

static void slay(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct hit *hit = arguments;
    if (check_player(fray, "kill", hit->target) && player_has_body(fray, hit->target)) {
        damage_kill(fray, *hit);
    }
}

static void give(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    call->yes = check_player(fray, "give", call->subject) &&
                check_class(fray, "give", call->text, "item") &&
                player_has_body(fray, call->subject);
    if (call->yes) {
        item_give(fray, fray_actor_get(fray, call->text).entity, call->subject);
    }
}

static void launch(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    struct gun gun = gun_of(fray, (enum weapon)call->weapon);
    gun.projectile = call->text ? call->text : gun.projectile;
    if (!gun.projectile[0]) {
        fray_fail(fray, "fray.launch: weapon %d fires no projectile; name a class", call->weapon);
    } else if (check_class(fray, "launch", gun.projectile, "projectile")) {
        call->made =
            projectile_launch(fray, call->subject, &gun, call->origin, fray_unit(call->direction));
    }
}

static void drop(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (check_player(fray, "drop", call->subject) &&
        check_class(fray, "drop", call->text, "item")) {
        call->made = item_throw(fray, call->subject, call->text, call->seconds);
    }
}

static void respawn(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (check_player(fray, "respawn", call->subject) && !data_of(call->subject)->tally.spectating &&
        !bout_is_in(fray, STAGE_INTERMISSION)) {
        player_respawn(fray, call->subject);
    }
}

static void teleport(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (check_player(fray, "teleport", call->subject) && player_has_body(fray, call->subject)) {
        map_teleport(fray, call->subject, NULL,
                     (struct arrival){call->origin, call->angles, call->velocity});
    }
}

static void message(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (!call->subject || check_player(fray, "message", call->subject)) {
        effect_message(fray, call->subject ? call->subject->seat : FRAY_EVERYONE, call->text);
    }
}

static void status(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (!call->subject || check_player(fray, "status", call->subject)) {
        status_set(fray, call->subject ? call->subject : fray_world(fray), call->text);
    }
}

static void add_score(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (check_player(fray, "add_score", call->subject)) {
        score_add(fray, call->subject, call->points);
    }
}

static void add_team_score(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    if (check_team(fray, "add_team_score", call->team)) {
        score_add_to_team(fray, call->team, call->points);
    }
}

static void team_score(fray_context *fray, void *state, void *arguments) {
    struct call *call = arguments;
    if (check_team(fray, "team_score", call->team)) {
        call->answer = ((struct state *)state)->bout.team_frags[call->team];
    }
}

static void finish_map(fray_context *fray, void *state, void *arguments) {
    (void)state;
    ending_call_for(fray, ((struct call *)arguments)->text);
}

static void fire_targets(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    map_fire_targets(fray, call->subject, call->other);
}

static void stage(fray_context *fray, void *state, void *arguments) {
    (void)fray;
    ((struct call *)arguments)->answer = (int32_t)bout_stage(&((struct state *)state)->bout);
}

static void is_alive(fray_context *fray, void *state, void *arguments) {
    (void)state;
    struct call *call = arguments;
    call->yes = call->subject && player_has_body(fray, call->subject);
}

#define OF_HIT(member) offsetof(struct hit, member), false
#define IN(member) offsetof(struct call, member), false
#define OUT(member) offsetof(struct call, member), true
#define CALLS(function) sizeof(struct call), function

// clang-format off
const fray_function FUNCTIONS[] = {
    {"damage -- Hurts something as a shot does, with every hook. It must be solid, and have health.",
     FRAY_PARAMETERS(
         {"target: entity -- what is hurt", OF_HIT(target)},
         {"damage: float 0..1000000 -- the points that health and armour share", OF_HIT(damage)},
         {"attacker: entity? -- who is to blame, and gets the frag", OF_HIT(attacker)},
         {"mod: Mod = unknown -- a weapon's obeys shields, sides and the stage", OF_HIT(cause)},
         {"inflictor: entity? -- what has done it, such as a trap", OF_HIT(inflictor)},
         {"direction: vector -- the way that it throws the target", OF_HIT(direction)},
         {"knockback: float 0..1000 = 5 -- the speed that each point gives", OF_HIT(knockback)},
         {"point: vector -- where it strikes; by default, the target's middle", OF_HIT(point)},
         {"taken: int -- the points that went to health", offsetof(struct hit, taken), true}),
     sizeof(struct hit), damage},
    {"kill -- Kills a living player. No armour or shield helps, and fray.on_damage is not asked.",
     FRAY_PARAMETERS(
         {"player: entity -- who dies", OF_HIT(target)},
         {"attacker: entity? -- who gets the frag; without one, the player loses one",
          OF_HIT(attacker)},
         {"mod: Mod = unknown -- the means of death", OF_HIT(cause)}),
     sizeof(struct hit), slay},
    {"give -- Gives a living player what an item holds, up to its limits.",
     FRAY_PARAMETERS(
         {"player: entity -- who gets it", IN(subject)},
         {"item: string -- a class that extends item, such as weapon_railgun", IN(text)},
         {"given: bool -- false if the player is not alive", OUT(yes)}),
     CALLS(give)},
    {"launch -- Fires a projectile from anywhere, with a weapon's speed, fuse and damage.",
     FRAY_PARAMETERS(
         {"owner: entity? -- who is to blame for it; it flies through its owner", IN(subject)},
         {"weapon: int 1..8 = 5 -- one of WEAPON_*", IN(weapon)},
         {"origin: vector -- where it starts", IN(origin)},
         {"direction: vector -- the way that it flies, of any length", IN(direction)},
         {"class: string? -- one that extends projectile, in place of the weapon's own", IN(text)},
         {"projectile: entity? -- nil if a hook has removed it", OUT(made)}),
     CALLS(launch)},
    {"drop -- Throws a new item from a player, who loses nothing by it and cannot take it for a "
     "second. It falls, never comes back once it is taken, and expires.",
     FRAY_PARAMETERS(
         {"player: entity -- who drops it, dead or alive", IN(subject)},
         {"item: string -- a class that extends item, such as item_quad", IN(text)},
         {"seconds: float 0..3600 = 20 -- until it is removed; 0 for never", IN(seconds)},
         {"dropped: entity? -- nil if a hook has cancelled it", OUT(made)}),
     CALLS(drop)},
    {"respawn -- Begins a new life for a player at once, with no death if it is alive. It does "
     "nothing to a spectator, or in the intermission.",
     FRAY_PARAMETERS({"player: entity -- who comes back", IN(subject)}),
     CALLS(respawn)},
    {"teleport -- Moves a living player as a teleporter does, and telefrags whoever is there.",
     FRAY_PARAMETERS(
         {"player: entity -- who goes", IN(subject)},
         {"origin: vector -- where to: 24 above its feet", IN(origin)},
         {"angles: vector -- its view there; player.angles keeps it", IN(angles)},
         {"velocity: vector -- by default, it stands still", IN(velocity)}),
     CALLS(teleport)},
    {"message -- Shows a text in the middle of the screen for a few seconds.",
     FRAY_PARAMETERS(
         {"player: entity? -- who sees it, or nil for everybody", IN(subject)},
         {"text: string -- it is cut after 240 bytes", IN(text)}),
     CALLS(message)},
    {"status -- Sets a line that stays at the top of the screen. A player's own takes the "
     "place of everybody's.",
     FRAY_PARAMETERS(
         {"player: entity? -- whose line it is, or nil for everybody's", IN(subject)},
         {"text: string? -- it is cut after 240 bytes; nil or \"\" takes the line away", IN(text)}),
     CALLS(status)},
    {"add_score -- Adds to a player's frags, and not to its team's.",
     FRAY_PARAMETERS(
         {"player: entity -- who scores", IN(subject)},
         {"points: int -1000000..1000000 = 1 -- negative takes some away", IN(points)}),
     CALLS(add_score)},
    {"add_team_score -- Adds to a team's frags, which decide the match and count toward frag_limit.",
     FRAY_PARAMETERS(
         {"team: int 1..4 = 1 -- one of TEAM_*", IN(team)},
         {"points: int -1000000..1000000 = 1 -- negative takes some away", IN(points)}),
     CALLS(add_team_score)},
    {"team_score -- Tells a team's score.",
     FRAY_PARAMETERS(
         {"team: int 1..4 = 1 -- one of TEAM_*", IN(team)},
         {"score: int -- its frags on this map", OUT(answer)}),
     CALLS(team_score)},
    {"finish_map -- Ends play after this tick, as a limit does: the intermission and the next map "
     "follow. It does nothing outside play.",
     FRAY_PARAMETERS(
         {"reason: string? -- what people are told, if the match ends with this map", IN(text)}),
     CALLS(finish_map)},
    {"fire_targets -- After an entity's delay: shows its message, removes its killtarget and uses "
     "its target.",
     FRAY_PARAMETERS(
         {"entity: entity -- whose keys count", IN(subject)},
         {"activator: entity? -- who has set it off, and sees the message", IN(other)}),
     CALLS(fire_targets)},
    {"stage -- Tells how far the match on this map has come. Before its first tick, ask "
     "fray.on_stage instead.",
     FRAY_PARAMETERS({"stage: Stage -- one of STAGE_*", OUT(answer)}),
     CALLS(stage)},
    {"is_alive -- Tells whether something is a player who is in the fight.",
     FRAY_PARAMETERS(
         {"player: entity? -- any entity, or nil", IN(subject)},
         {"alive: bool -- false for the dead, for spectators, and in the intermission", OUT(yes)}),
     CALLS(is_alive)},
    {0},
};
// clang-format on
