#include "house/errand.h"

#include <math.h>

#include "house/house.h"
#include "messages.h"

// An errand's appeal is its worth, in points of health, for each second that it takes.
static const double OVERHEAD = 1; // Seconds that are added to each.
static const double HUNT_WORTH = 70;
static const double CURIOSITY = 12, MOST_CURIOSITY = 40; // For an item that it has never had.
static const double CURIOSITY_GROWTH = 0.2;              // In each second of play.
static const double PATROL_APPEAL = 2, BOREDOM = 0.3; // The latter is added for each lonely second.
static const double OBJECTIVE_APPEAL = 30;
static const double RESOLVE = 1.4; // For the errand that it is on.

static const double REVIEW_SECONDS = 0.7;
static const double TOP_SPEED = 400; // To rule out what is too far, without asking the way.
static const double LONGEST_WAIT = 0.5;
static const double ARRIVAL = 64, TOUCHING = 24;
static const double HAUNT_RADIUS = 140, STALL_SECONDS = 4;

struct choice {
    enum purpose purpose;
    uint32_t spot;
    fray_vector goal;
    double seconds, appeal;
};

static struct spot *spot_of(const struct bot *bot) {
    return &bot->memory->atlas.spots[bot->memory->errand.spot % ATLAS_SPOTS];
}

// From 0, when it would flee, to 1 and more.
static double boldness(const struct bot *bot) {
    double vigor = clamped((bot->health + bot->kit.armor / 2.0 - 25) / 60, 0, 1.2);
    return bot->kit.power > 0 ? 2 : vigor * (0.4 + 0.6 * armory_strength(bot));
}

static double time_to(const struct bot *bot, fray_vector goal) {
    return fray_travel_time(bot->fray, bot->origin, goal);
}

static void offer(const struct bot *bot, struct choice *best, struct choice choice) {
    const struct errand *errand = &bot->memory->errand;
    choice.appeal *= choice.purpose == errand->purpose && choice.spot == errand->spot ? RESOLVE : 1;
    if (choice.seconds < FRAY_UNREACHABLE && choice.appeal > best->appeal) {
        *best = choice;
    }
}

static void consider_items(const struct bot *bot, struct choice *best) {
    const struct atlas *atlas = &bot->memory->atlas;
    double worths[ATLAS_WARES];
    atlas_appraise(bot, worths);
    double curiosity = fmin(CURIOSITY + bot->memory->played * CURIOSITY_GROWTH, MOST_CURIOSITY);
    for (uint32_t i = 0; i < atlas_size(atlas); i++) {
        const struct spot *spot = &atlas->spots[i];
        double worth = worths[spot->ware % ATLAS_WARES];
        double wait = spot->back - bot->now;
        worth += worth > 0 && !spot->visited ? curiosity : 0;
        double soonest = fmax(distance_between(spot_origin(spot), bot->origin) / TOP_SPEED, wait);
        if (worth * RESOLVE > best->appeal * (soonest + OVERHEAD)) {
            double seconds = time_to(bot, spot_origin(spot));
            if (wait < seconds + LONGEST_WAIT) {
                offer(bot, best,
                      (struct choice){PURPOSE_FETCH, i, spot_origin(spot), seconds,
                                      worth / (seconds + OVERHEAD)});
            }
        }
    }
}

static void consider_hunt(const struct bot *bot, struct choice *best) {
    const struct clue *clue = &bot->memory->clue;
    if (bot->now < clue->fresh_until && bot->now >= bot->memory->errand.hunts_from) {
        double seconds = time_to(bot, clue->place);
        offer(bot, best,
              (struct choice){PURPOSE_HUNT, 0, clue->place, seconds,
                              HUNT_WORTH * boldness(bot) / (seconds + OVERHEAD)});
    }
}

// The lonelier it is, the more places it compares, to take the one nearest to the level's middle.
// As all do so, they find each other on the largest of maps.
static fray_vector place_to_patrol(const struct bot *bot, double lonely_seconds) {
    fray_vector middle = bot->memory->atlas.middle;
    fray_vector best = fray_random_place(bot->fray, bot->origin);
    int count = errand_stalled_for(bot) > 1 ? 0 : (int)fmin(fmax(lonely_seconds / 2, 0), 8);
    for (int i = 0; i < count; i++) {
        fray_vector place = fray_random_place(bot->fray, bot->origin);
        best = distance_between(place, middle) < distance_between(best, middle) ? place : best;
    }
    return best;
}

static void consider_patrol(const struct bot *bot, struct choice *best) {
    const struct errand *errand = &bot->memory->errand;
    double lonely_seconds = bot->now - errand->company;
    double appeal = (PATROL_APPEAL + fmin(lonely_seconds, 20) * BOREDOM) * (0.1 + boldness(bot));
    if (appeal * RESOLVE > best->appeal) {
        fray_vector goal =
            errand->purpose == PURPOSE_PATROL ? errand->goal : place_to_patrol(bot, lonely_seconds);
        offer(bot, best, (struct choice){PURPOSE_PATROL, 0, goal, time_to(bot, goal), appeal});
    }
}

static void consider_objective(const struct bot *bot, struct choice *best) {
    if (bot->told[STATE_OBJECTIVE].kind != FRAY_ABSENT) {
        fray_vector goal = vector_of(bot->told[STATE_OBJECTIVE]);
        offer(bot, best,
              (struct choice){PURPOSE_OBJECTIVE, 0, goal, time_to(bot, goal), OBJECTIVE_APPEAL});
    }
}

static void choose(struct bot *bot) {
    struct errand *errand = &bot->memory->errand;
    struct choice best = {PURPOSE_NONE, .goal = bot->origin};
    atlas_look(bot);
    consider_objective(bot, &best);
    consider_hunt(bot, &best);
    consider_patrol(bot, &best);
    consider_items(bot, &best);
    if (best.purpose != errand->purpose || best.spot != errand->spot ||
        (best.purpose != PURPOSE_FETCH && distance_between(best.goal, errand->goal) > ARRIVAL)) {
        errand->deadline = bot->now + best.seconds * 1.5 + 3;
    }
    errand->purpose = best.purpose;
    errand->spot = best.spot;
    errand->goal = best.goal;
    errand->seconds = best.seconds;
    errand->review = bot->now + REVIEW_SECONDS * bot_between(bot, 0.8, 1.2);
}

static void finish(struct bot *bot) {
    bot->memory->errand.purpose = PURPOSE_NONE;
    bot->memory->errand.review = 0;
}

static void give_up(struct bot *bot) {
    struct errand *errand = &bot->memory->errand;
    if (errand->purpose == PURPOSE_FETCH) {
        atlas_give_up(bot, spot_of(bot));
    } else if (errand->purpose == PURPOSE_HUNT) {
        errand->hunts_from = bot->now + STALL_SECONDS;
    }
    finish(bot);
}

static bool is_done(struct bot *bot) {
    struct errand *errand = &bot->memory->errand;
    bool is_there = distance_between(errand->goal, bot->origin) < ARRIVAL;
    if (errand->purpose == PURPOSE_FETCH) {
        struct spot *spot = spot_of(bot);
        bool is_due = spot->back <= bot->now;
        return spot->back > bot->now + errand->seconds + 2 * LONGEST_WAIT ||
               (is_due && bot->now >= errand->review && atlas_sees_empty(bot, spot));
    }
    if (errand->purpose == PURPOSE_HUNT && is_there && !bot->memory->foe.in_sight) {
        bot->memory->clue.fresh_until = 0;
        return true;
    }
    return errand->purpose == PURPOSE_PATROL && is_there;
}

double errand_stalled_for(const struct bot *bot) {
    return bot->now - bot->memory->errand.haunt_since;
}

static void watch_progress(struct bot *bot) {
    struct errand *errand = &bot->memory->errand;
    bool holds_objective = errand->purpose == PURPOSE_OBJECTIVE && errand->seconds < OVERHEAD;
    if (errand->haunt_since == 0 || holds_objective ||
        distance_between(errand->haunt, bot->origin) > HAUNT_RADIUS) {
        errand->haunt = bot->origin;
        errand->haunt_since = bot->now;
    }
    double stall = errand_stalled_for(bot);
    bool stalls_anew =
        floor(stall / STALL_SECONDS) > floor(fmax(stall - bot->interval, 0) / STALL_SECONDS);
    errand->deadline += errand_allows_delay(bot) ? bot->interval : 0;
    if (errand->purpose != PURPOSE_NONE && (stalls_anew || bot->now > errand->deadline)) {
        give_up(bot);
    }
}

static bool has_new_objective(const struct bot *bot) {
    const struct errand *errand = &bot->memory->errand;
    fray_value objective = bot->told[STATE_OBJECTIVE];
    return errand->purpose == PURPOSE_OBJECTIVE &&
           (objective.kind == FRAY_ABSENT ||
            distance_between(vector_of(objective), errand->goal) > ARRIVAL);
}

void errand_review(struct bot *bot) {
    struct errand *errand = &bot->memory->errand;
    if (errand->company == 0 || bot->memory->foe.in_sight) {
        errand->company = bot->now;
    }
    atlas_take(bot, bot->origin);
    watch_progress(bot);
    if (is_done(bot)) {
        finish(bot);
    }
    errand->review = has_new_objective(bot) ? 0 : errand->review;
    // In the air, the ways that it would compare may start on any floor below.
    bool has_footing = bot->grounded || bot->told[STATE_WATER_LEVEL].integer > 0;
    if (bot->now >= errand->review && (has_footing || errand->purpose == PURPOSE_NONE)) {
        choose(bot);
    }
}

fray_steering errand_steer(struct bot *bot) {
    struct errand *errand = &bot->memory->errand;
    fray_body body = {bot->origin, bot->velocity, bot->grounded,
                      bot->told[STATE_WATER_LEVEL].integer};
    fray_steering steering = fray_steer(bot->fray, &errand->course, &body, errand->goal);
    errand->seconds = steering.seconds;
    if (steering.arrived && errand->purpose != PURPOSE_OBJECTIVE && !bot->memory->foe.in_sight) {
        errand->deadline = fmin(errand->deadline, bot->now + 2 * LONGEST_WAIT);
    }
    return steering;
}

bool errand_allows_delay(const struct bot *bot) {
    const struct errand *errand = &bot->memory->errand;
    const struct foe *foe = &bot->memory->foe;
    bool is_close = errand->seconds < OVERHEAD;
    if (!foe->in_sight || bot->memory->aim.blocked || errand_stalled_for(bot) > STALL_SECONDS ||
        bot->told[STATE_WATER_LEVEL].integer >= FRAY_WATER_LEVEL_WAIST) {
        return false;
    }
    if (errand->purpose == PURPOSE_FETCH) {
        return !is_close && boldness(bot) > (foe->powered ? 1 : 0.45);
    }
    return errand->purpose != PURPOSE_OBJECTIVE ||
           distance_between(errand->goal, bot->origin) < TOUCHING;
}
