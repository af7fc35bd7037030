#include "house/house.h"

#include <math.h>

#include "messages.h"

// A replay stores every action, and round numbers take less room.
static const double STEPS_IN_DEGREE = 4, STEPS_IN_STRIDE = 10;

static const double LEVEL_GAZE = 0.3; // The share of a climb or a descent that its eyes follow.
static const double GAZE_SECONDS = 0.2, SHORTEST_GAZE = 24;

static struct bot bot_of(fray_context *fray, struct house_memory *memory, const fray_value *told) {
    struct bot bot = {
        fray,
        memory,
        skill_of(fray, told[STATE_SEAT].integer),
        told,
        .now = fray_time(fray),
        .interval = (double)option_of(fray, OPTION_ACT_EVERY).integer / TICK_RATE,
        .origin = vector_of(told[STATE_ORIGIN]),
        .velocity = vector_of(told[STATE_VELOCITY]),
        .health = told[STATE_HEALTH].integer,
        .kit = {told[STATE_ARMOR].integer, told[STATE_WEAPON].integer,
                .power = told[STATE_POWER].number},
        .grounded = told[STATE_GROUNDED].boolean,
        .yaw = told[STATE_YAW].number,
        .pitch = told[STATE_PITCH].number,
    };
    bot.eye = raised(bot.origin, STANDING_EYE);
    for (uint32_t i = 0; i < told[STATE_WEAPONS].count; i++) {
        const fray_value *arm = told[STATE_WEAPONS].items[i].items;
        bot.kit.weapons |= (int32_t)weapon_bit((enum weapon)arm[ARM_NUMBER].integer);
        bot.kit.ammo[arm[ARM_NUMBER].integer] = arm[ARM_AMMO].integer;
    }
    return bot;
}

// It starts afresh with each level, and again as play begins there.
static void learn_level(struct bot *bot) {
    struct house_memory *memory = bot->memory;
    double played = bot->told[STATE_PLAYED].number;
    if (!armory_is_learned(&memory->armory) || played < memory->played ||
        (memory->played == 0 && played > 0)) {
        memset(memory, 0, sizeof *memory);
        armory_learn(bot);
        atlas_learn(bot, bot->now - played);
    }
    memory->played = played;
}

// It asks to come back after a second or two, as a person would.
static void lie_dead(struct bot *bot) {
    size_t life = offsetof(struct house_memory, foe);
    memset((char *)bot->memory + life, 0, sizeof *bot->memory - life);
    bot->jump = bot_chances(bot, bot_easing(bot, bot->skill->reaction));
}

static void look_ahead(struct bot *bot, const fray_steering *steering) {
    fray_vector ahead = fray_along(fray_subtract(steering->waypoint, bot->origin),
                                   flattened(bot->velocity), GAZE_SECONDS);
    if (fray_length(flattened(ahead)) > SHORTEST_GAZE) {
        aim_along(bot, (fray_vector){ahead.x, ahead.y, ahead.z * LEVEL_GAZE});
    }
}

static void look(struct bot *bot, const fray_steering *steering) {
    const struct clue *clue = &bot->memory->clue;
    const struct foe *foe = &bot->memory->foe;
    bool is_free = !steering->needs_view || errand_allows_delay(bot);
    if (is_free && foe->in_sight) {
        aim_at_foe(bot);
    } else if (steering->needs_view) {
        aim_along(bot, fray_axes_of(steering->view).forward);
    } else if (foe_is_near(bot) ||
               (bot->now >= clue->glance_from && bot->now < clue->glance_until)) {
        aim_along(bot, fray_subtract(foe_is_near(bot) ? foe->origin : clue->place, bot->origin));
    } else {
        look_ahead(bot, steering);
    }
}

static double stepped(double number, double steps) {
    return floor(number * steps + 0.5) / steps;
}

static fray_value action_of(const struct bot *bot, enum weapon weapon) {
    double yaw = stepped(bot->yaw, STEPS_IN_DEGREE);
    double pitch = stepped(bot->pitch, STEPS_IN_DEGREE);
    fray_stride stride = fray_stride_toward(bot->fray, bot->way, (fray_vector){pitch, yaw, 0});
    fray_value action = fray_record(bot->fray, ACTION_FIELDS);
    action.items[ACTION_FORWARD] = fray_float(stepped(stride.forward, STEPS_IN_STRIDE));
    action.items[ACTION_SIDE] = fray_float(stepped(stride.side, STEPS_IN_STRIDE));
    action.items[ACTION_YAW] = fray_float(yaw - 360 * floor(yaw / 360));
    action.items[ACTION_PITCH] = fray_float(pitch);
    action.items[ACTION_JUMP] = fray_bool(bot->jump);
    action.items[ACTION_CROUCH] = fray_bool(bot->crouch);
    action.items[ACTION_FIRE] = fray_bool(bot->fire && !weapon);
    action.items[ACTION_WEAPON] = fray_int((int32_t)weapon);
    return action;
}

fray_value house_act(fray_context *fray, void *memory, const fray_value *player_state) {
    struct bot bot = bot_of(fray, memory, player_state->items);
    learn_level(&bot);
    if (bot.health == 0) {
        lie_dead(&bot);
        return action_of(&bot, WEAPON_NONE);
    }
    foe_perceive(&bot);
    errand_review(&bot);
    fray_steering steering = errand_steer(&bot);
    footwork_move(&bot, &steering);
    look(&bot, &steering);
    return action_of(&bot, armory_choose(&bot));
}
