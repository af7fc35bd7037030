#include "house/footwork.h"

#include <math.h>

#include "house/house.h"
#include "messages.h"

static const double LOOKAHEAD = 64, SKID_SECONDS = 0.15;
static const double DODGE_SECONDS = 0.35, WARNING_SECONDS = 0.9, BODY_RADIUS = 32;
static const double WEAVE = 0.7;         // How far it swerves from its way under fire.
static const double FINAL_SECONDS = 0.5; // Of the way to its objective, which it runs straight.
static const double HOP_RATE = 0.3;      // Jumps a second in a fight, for the best at dodging.
static const double WEDGED_SECONDS = 2.5, LOST_SECONDS = 6, DESPERATE_SECONDS = 9;

// It allows for the skid, and for not deciding again at once.
static bool is_safe(const struct bot *bot, fray_vector way, double seconds) {
    fray_vector offset = fray_times(way, LOOKAHEAD + 320 * seconds);
    return fray_is_safe_to_run(bot->fray, bot->origin,
                               fray_along(offset, flattened(bot->velocity), SKID_SECONDS));
}

static bool try_way(struct bot *bot, fray_vector way) {
    way = fray_unit(way);
    if (!is_safe(bot, way, bot->interval)) {
        return false;
    }
    bot->way = way;
    bot->jump = bot->crouch = false;
    return true;
}

// It steps away from the line of the nearest missile that would go off beside it.
static void mind_missiles(struct bot *bot) {
    struct footwork *footwork = &bot->memory->footwork;
    const fray_value *missiles = &bot->told[STATE_PROJECTILES];
    for (uint32_t i = 0; i < missiles->count && bot->now >= footwork->wary_from; i++) {
        const fray_value *missile = missiles->items[i].items;
        const struct gun *gun =
            &bot->memory->armory.guns[(uint32_t)missile[MISSILE_WEAPON].integer % WEAPON_END];
        fray_vector velocity = vector_of(missile[MISSILE_VELOCITY]);
        fray_vector gap = fray_subtract(bot->origin, vector_of(missile[MISSILE_ORIGIN]));
        double seconds = fray_dot(gap, velocity) / (fray_dot(velocity, velocity) + 1);
        fray_vector miss = fray_along(gap, velocity, -seconds);
        if (seconds < 0 || seconds > WARNING_SECONDS ||
            fray_length(miss) > gun->splash_radius + BODY_RADIUS) {
            continue;
        }
        footwork->wary_from = bot->now + DODGE_SECONDS + bot->skill->reaction;
        if (bot_chances(bot, bot->skill->dodging)) {
            fray_vector left = fray_unit(left_of(velocity));
            footwork->dash = fray_same(left, (fray_vector){0})
                                 ? flattened(miss)
                                 : fray_times(left, fray_dot(miss, left) < 0 ? -1 : 1);
            footwork->dash_until = bot->now + DODGE_SECONDS;
        }
    }
}

// It changes sides at uneven times, and when a wall stops it.
static void pick_side(struct bot *bot) {
    struct footwork *footwork = &bot->memory->footwork;
    bool is_stopped = footwork->side != 0 && fray_length(bot->velocity) < 30;
    if (bot->now >= footwork->side_until || (is_stopped && bot_chances(bot, 0.5))) {
        double other = footwork->side != 0 ? -footwork->side : bot_chances(bot, 0.5) ? 1 : -1;
        footwork->side = bot_chances(bot, bot->skill->footwork) ? other : 0;
        footwork->side_until = bot->now + bot_between(bot, 0.4, 1.2);
    }
}

static void strafe(struct bot *bot, fray_vector ahead, fray_vector left) {
    struct footwork *footwork = &bot->memory->footwork;
    pick_side(bot);
    if (try_way(bot, fray_along(ahead, left, footwork->side))) {
        return;
    }
    footwork->side = -footwork->side;
    try_way(bot, fray_along(ahead, left, footwork->side));
}

static void weave(struct bot *bot, const fray_steering *steering) {
    if (!steering->jump) {
        strafe(bot, steering->direction, fray_times(left_of(steering->direction), WEAVE));
    }
}

// It circles its foe at the range that suits its weapon. To close in, it follows its way there.
static void duel(struct bot *bot, const fray_steering *steering) {
    fray_vector gap = fray_subtract(bot->memory->foe.origin, bot->origin);
    fray_vector toward = fray_unit(flattened(gap));
    double excess = fray_length(gap) / (armory_best_range(armory_in_hand(bot)) + 1) - 1;
    if (excess > 0.5) {
        if (fray_dot(steering->direction, toward) > 0.7) {
            weave(bot, steering);
        }
        return;
    }
    strafe(bot, fray_times(toward, fabs(excess) < 0.2 ? 0 : clamped(excess * 2, -1, 1)),
           left_of(toward));
    bot->jump |= bot_chances(bot, HOP_RATE * bot->skill->dodging * bot->interval) &&
                 is_safe(bot, fray_unit(flattened(bot->velocity)), 0.7);
}

// As between two steep slopes, where it neither stands nor falls.
static bool is_wedged(const struct bot *bot) {
    return !bot->grounded && bot->told[STATE_WATER_LEVEL].integer < FRAY_WATER_LEVEL_WAIST &&
           errand_stalled_for(bot) > WEDGED_SECONDS && fabs(bot->velocity.z) < 20;
}

// Where no way that it knows gets it anywhere, it tries its luck; in the end, even over an edge.
static void break_out(struct bot *bot) {
    struct footwork *footwork = &bot->memory->footwork;
    if (bot->now >= footwork->dash_until) {
        footwork->dash = fray_axes_of((fray_vector){0, bot_between(bot, 0, 360), 0}).forward;
        footwork->dash_until = bot->now + bot_between(bot, 0.5, 1.2);
    }
    if (errand_stalled_for(bot) > DESPERATE_SECONDS || is_wedged(bot) ||
        is_safe(bot, footwork->dash, bot->interval)) {
        bot->way = footwork->dash;
        bot->jump = bot_chances(bot, 0.3);
    } else {
        footwork->dash_until = 0;
    }
}

void footwork_move(struct bot *bot, const fray_steering *steering) {
    const struct footwork *footwork = &bot->memory->footwork;
    bot->way = steering->direction;
    bot->jump = steering->jump;
    bot->crouch = steering->crouch;
    if (errand_stalled_for(bot) > LOST_SECONDS || (is_wedged(bot) && !steering->needs_view)) {
        break_out(bot);
        return;
    }
    if (steering->committed || steering->needs_view || !bot->grounded) {
        return;
    }
    mind_missiles(bot);
    if (bot->now < footwork->dash_until && try_way(bot, footwork->dash)) {
        return;
    }
    if (errand_allows_delay(bot)) {
        duel(bot, steering);
    } else if (bot->memory->errand.purpose == PURPOSE_OBJECTIVE && bot->memory->foe.in_sight &&
               steering->seconds > FINAL_SECONDS && !steering->crouch) {
        weave(bot, steering);
    }
}
