#include "house/foe.h"

#include "house/house.h"
#include "messages.h"

static const double REMEMBERED_SECONDS = 1.2; // One who is back so soon is no surprise.
static const double CLUE_SECONDS = 8;
static const double GLANCE_SECONDS = 0.6, GLANCE_PAUSE = 1.5, GLANCE_RANGE = 800;
static const double LOYALTY = 0.55;   // Another must be so much nearer to take the foe's place.
static const double SAME_PLAYER = 96; // A sound so near a player is taken for that one's.

bool foe_is_near(const struct bot *bot) {
    const struct foe *foe = &bot->memory->foe;
    return foe->seat && bot->now >= foe->noticed && bot->now - foe->seen < REMEMBERED_SECONDS;
}

static bool is_among(const fray_value *players, fray_vector place) {
    for (uint32_t i = 0; i < players->count; i++) {
        if (distance_between(vector_of(players->items[i].items[OTHER_ORIGIN]), place) <
            SAME_PLAYER) {
            return true;
        }
    }
    return false;
}

static const fray_value *choose(const struct bot *bot) {
    const fray_value *enemies = &bot->told[STATE_ENEMIES];
    const fray_value *chosen = NULL;
    double nearest = __builtin_inf();
    for (uint32_t i = 0; i < enemies->count; i++) {
        const fray_value *enemy = enemies->items[i].items;
        double distance = distance_between(vector_of(enemy[OTHER_ORIGIN]), bot->origin);
        distance *= enemy[OTHER_SEAT].integer == bot->memory->foe.seat ? LOYALTY : 1;
        if (distance < nearest) {
            nearest = distance;
            chosen = enemy;
        }
    }
    return chosen;
}

static void watch(struct bot *bot, const fray_value *enemy) {
    struct foe *foe = &bot->memory->foe;
    if (enemy[OTHER_SEAT].integer != foe->seat ||
        bot->now - foe->seen > REMEMBERED_SECONDS + bot->interval) {
        double alertness = foe_is_near(bot) ? 0.5 : 1;
        foe->seat = enemy[OTHER_SEAT].integer;
        foe->noticed = bot->now + bot->skill->reaction * alertness * bot_between(bot, 0.8, 1.3);
        foe->expected = (fray_vector){0};
        aim_startle(bot);
    }
    foe->seen = bot->now;
    foe->in_sight = bot->now >= foe->noticed;
    foe->powered = enemy[OTHER_POWERED].boolean;
    foe->origin = vector_of(enemy[OTHER_ORIGIN]);
    foe->velocity = vector_of(enemy[OTHER_VELOCITY]);
    foe->expected = fray_along(foe->expected, fray_subtract(foe->velocity, foe->expected),
                               bot_easing(bot, bot->skill->reaction));
    bot->memory->clue.place = foe->origin;
    bot->memory->clue.fresh_until = bot->now + CLUE_SECONDS;
}

static void suspect(struct bot *bot, fray_vector place, bool glances) {
    struct clue *clue = &bot->memory->clue;
    clue->place = place;
    clue->fresh_until = bot->now + CLUE_SECONDS;
    if (glances) {
        clue->glance_from = bot->now + bot->skill->reaction;
        clue->glance_until = clue->glance_from + GLANCE_SECONDS + bot->interval;
    }
}

// Of several noises, it minds the nearest. In a team, steps may as well be a friend's.
static void listen(struct bot *bot) {
    struct house_memory *memory = bot->memory;
    const fray_value *sounds = &bot->told[STATE_SOUNDS];
    bool has_clue = bot->now < memory->clue.fresh_until - CLUE_SECONDS / 2;
    double nearest = has_clue ? distance_between(memory->clue.place, bot->origin) + SAME_PLAYER
                              : __builtin_inf();
    for (uint32_t i = 0; i < sounds->count; i++) {
        enum noise_kind kind = (enum noise_kind)sounds->items[i].items[SOUND_KIND].integer;
        fray_vector place = vector_of(sounds->items[i].items[SOUND_ORIGIN]);
        double distance = distance_between(place, bot->origin);
        if (kind == NOISE_PICKUP && bot->skill->counts) {
            atlas_take(bot, place);
        }
        if (kind == NOISE_DEATH && distance_between(place, memory->foe.origin) < SAME_PLAYER) {
            memory->foe.seat = 0;
            memory->clue.fresh_until = 0;
            return;
        }
        bool is_sign = kind != NOISE_BLAST && kind != NOISE_DEATH &&
                       (kind == NOISE_SHOT || !bot->told[STATE_TEAM].integer);
        if (is_sign && distance < nearest && !is_among(&bot->told[STATE_ALLIES], place)) {
            nearest = distance;
            suspect(bot, place,
                    distance < GLANCE_RANGE && bot->now > memory->clue.glance_until + GLANCE_PAUSE);
        }
    }
}

// What the map does to a player comes from its own origin.
static void feel(struct bot *bot) {
    if (bot->told[STATE_HURT_FROM].kind == FRAY_ABSENT) {
        return;
    }
    fray_vector place = vector_of(bot->told[STATE_HURT_FROM]);
    double own_stride = fray_length(bot->velocity) * bot->interval + 8;
    if (distance_between(place, bot->origin) > own_stride) {
        suspect(bot, place, bot->now > bot->memory->clue.glance_until);
    }
}

void foe_perceive(struct bot *bot) {
    listen(bot);
    feel(bot);
    const fray_value *enemy = choose(bot);
    bot->memory->foe.in_sight = false;
    if (enemy) {
        watch(bot, enemy);
    }
}
