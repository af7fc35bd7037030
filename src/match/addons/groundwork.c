#include "match/addons/groundwork.h"

#include <math.h>

#include "match/addons/addon.h"
#include "match/guide.h"
#include "match/walkers.h"

static struct groundwork present_groundwork(const struct entities *entities) {
    return (struct groundwork){walker_rules_of_world(entities),
                               (uint32_t)BUFFER_COUNT(&entities->guide->features, struct feature)};
}

struct groundwork groundwork_of(const struct entities *entities) {
    const struct addons *addons = entities->fray->addons;
    return addons && addons->charting.is_held ? addons->charting.held
                                              : present_groundwork(entities);
}

bool groundwork_equal(const struct groundwork *first, const struct groundwork *second) {
    bool equal = first->passage_count == second->passage_count &&
                 first->movement.style == second->movement.style;
    for (int i = 0; i < MOVEMENT_OPTION_COUNT; i++) {
        equal &= first->movement.options[i] == second->movement.options[i];
    }
    return equal;
}

void groundwork_note_change(struct addons *addons) {
    addons->charting.changed = addons->fray->setup.rules->walkers;
}

static uint64_t cost_of_change(const fray_context *fray) {
    return (uint64_t)GROUNDWORK_SECONDS * (uint64_t)fray->setup.rules->game->tick_rate;
}

static bool can_afford_change(const struct addons *addons) {
    const fray_context *fray = addons->fray;
    return addons->charting.paid_off <=
           fray->tick + (GROUNDWORK_CHANGES - 1) * cost_of_change(fray);
}

// A level begins with its own groundwork even if that is not earned, and no more is owed for it.
static void pay_for_change(struct addons *addons) {
    struct charting *charting = &addons->charting;
    const fray_context *fray = addons->fray;
    if (can_afford_change(addons)) {
        charting->paid_off = charting->paid_off > fray->tick ? charting->paid_off : fray->tick;
        charting->paid_off += cost_of_change(fray);
    }
    charting->is_held = !can_afford_change(addons);
    charting->held = present_groundwork(fray->entities);
}

// Only a step catches up, as going on from a savegame is a call that the saved match never had.
void groundwork_settle(struct addons *addons) {
    if (!addons) {
        return;
    }
    struct charting *charting = &addons->charting;
    if (charting->is_held && addons->fray->call == CALL_STEP && can_afford_change(addons)) {
        struct groundwork present = present_groundwork(addons->fray->entities);
        charting->is_held = false;
        charting->changed = !groundwork_equal(&present, &charting->held);
    }
    if (charting->changed && !charting->is_held) {
        pay_for_change(addons);
    }
    charting->changed = false;
}

void groundwork_save(const struct addons *addons, struct buffer *out) {
    const struct charting *charting = &addons->charting;
    buffer_varint(out, charting->paid_off);
    buffer_byte(out, charting->is_held);
    if (charting->is_held) {
        buffer_varint(out, charting->held.passage_count);
        buffer_varint(out, charting->held.movement.style);
        for (int i = 0; i < MOVEMENT_OPTION_COUNT; i++) {
            buffer_double(out, charting->held.movement.options[i]);
        }
    }
}

static void read_groundwork(const struct rules *rules, struct reader *reader,
                            struct groundwork *groundwork) {
    groundwork->passage_count = reader_bounded(reader, TERRAIN_MAX_FEATURES);
    groundwork->movement =
        movement_rules_of(reader_bounded(reader, MOVEMENT_STYLE_COUNT - 1), rules->game->tick_rate);
    for (int i = 0; i < MOVEMENT_OPTION_COUNT; i++) {
        double number = reader_double(reader);
        groundwork->movement.options[i] =
            fabs(number) <= ENTITY_MAX_LENGTH ? number : reader_fail(reader);
    }
}

void groundwork_load(struct addons *addons, struct reader *reader) {
    const struct rules *rules = addons->fray->setup.rules;
    struct charting *charting = &addons->charting;
    *charting = (struct charting){.paid_off = reader_bounded(reader, UINT32_MAX)};
    charting->is_held = reader_bounded(reader, rules->walkers != NULL);
    if (charting->is_held) {
        read_groundwork(rules, reader, &charting->held);
    }
}
