#include "house/armory.h"

#include "house/house.h"

static const double BODY_RADIUS = 20;
static const double USUAL_RANGE = 400, LONGEST_RANGE = 600;
static const double SIDESTEP = 110; // How far a target strays from its course in a second.
static const double LONGEST_FLIGHT = 1.6, LONGEST_LOB = 0.9; // In seconds.
static const double HABIT = 1.25, FONDNESS = 1.3; // For the one in hand, and for its favourite.
static const double REVIEW_SECONDS = 0.5;

void armory_learn(struct bot *bot) {
    struct armory *armory = &bot->memory->armory;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun *gun = &armory->guns[weapon];
        *gun = gun_of(bot->fray, weapon);
        gun->speed = gun->projectile[0] ? gun->speed : 0;
        gun->title = gun->model = gun->sound = gun->pickup = gun->projectile = NULL;
    }
    armory->favorite =
        WEAPON_SHOTGUN + (uint32_t)fray_random_below(bot->fray, WEAPON_END - WEAPON_SHOTGUN);
}

bool armory_is_learned(const struct armory *armory) {
    bool learned = true;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        learned = learned && armory->guns[weapon].weapon == weapon;
    }
    return learned && armory->guns[WEAPON_NONE].weapon == WEAPON_NONE;
}

const struct gun *armory_in_hand(const struct bot *bot) {
    return &bot->memory->armory.guns[bot->kit.weapon];
}

static bool can_fire(const struct bot *bot, enum weapon weapon) {
    return kit_can_fire(&bot->kit, &bot->memory->armory.guns[weapon]);
}

double armory_reach(const struct gun *gun) {
    if (gun->speed > 0) {
        return gun->speed * (gun->lift > 0 ? LONGEST_LOB : LONGEST_FLIGHT);
    }
    double scattered = 3 * BODY_RADIUS / (gun->spread * RADIANS_IN_DEGREE + 1e-9);
    return clamped(scattered, 0, gun->range + BODY_RADIUS / 2);
}

double armory_best_range(const struct gun *gun) {
    return clamped(armory_reach(gun) / 5 + gun->splash_radius / 2, 0, LONGEST_RANGE);
}

// The damage to expect of its first shot and of a second's more.
static double promise_of(const struct bot *bot, const struct gun *gun, double distance) {
    double stray = distance * (gun->spread + bot->skill->aim_error / 2) * RADIANS_IN_DEGREE;
    stray += gun->speed > 0 ? SIDESTEP * distance / gun->speed : 0;
    double radius = BODY_RADIUS + gun->splash_radius / 3;
    double chance = radius * radius / (radius * radius + stray * stray);
    double margin = (int32_t)gun->weapon == bot->kit.weapon ? 1 : HABIT;
    bool is_unfit = distance * margin > armory_reach(gun) || distance < gun->splash_radius * 1.2;
    return gun->damage * gun->pellets * (1 + 1 / gun->delay) * chance * (gun->lift > 0 ? 0.5 : 1) *
           (is_unfit ? 0.001 : 1);
}

enum weapon armory_choose(struct bot *bot) {
    struct armory *armory = &bot->memory->armory;
    if (bot->now < armory->review) {
        return WEAPON_NONE;
    }
    armory->review = bot->now + REVIEW_SECONDS;
    double distance =
        foe_is_near(bot) ? distance_between(bot->memory->foe.origin, bot->origin) : USUAL_RANGE;
    enum weapon best = WEAPON_NONE;
    double most = 0;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        double promise = promise_of(bot, &armory->guns[weapon], distance);
        promise *= (int32_t)weapon == bot->kit.weapon ? HABIT : 1;
        promise *= weapon == armory->favorite ? FONDNESS : 1;
        if (can_fire(bot, weapon) && promise > most) {
            most = promise;
            best = weapon;
        }
    }
    return (int32_t)best == bot->kit.weapon ? WEAPON_NONE : best;
}

double armory_strength(const struct bot *bot) {
    int count = 0;
    for (enum weapon weapon = WEAPON_SHOTGUN; weapon < WEAPON_END; weapon++) {
        count += can_fire(bot, weapon);
    }
    return count == 0 ? 0 : count == 1 ? 0.7 : 1;
}
