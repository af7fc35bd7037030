// What games, hosts and pages ask about the level, and about the way to the next.
#include "match/entities.h"

#include "fray/absence.h"
#include "match/addons/shares.h"
#include "match/entity_table.h"
#include "match/house.h"

const fray_level *fray_current_level(const fray_context *fray) {
    const struct entities *entities = fray->call == CALL_HOUSE ? house_world(fray) : fray->entities;
    return entities ? entities->level : NULL;
}

void fray_change_level(fray_context *fray, const char *name) {
    struct entities *entities = entities_to_change(fray, "change_level");
    const fray_level *level = entities ? fray_level_load(fray, name ? name : "") : NULL;
    if (level && share_change_level(fray, level)) {
        entities->next_level = level;
    }
}

uint32_t fray_server_flags(const fray_context *fray) {
    return fray->entities ? fray->entities->server_flags : 0;
}

void fray_set_server_flags(fray_context *fray, uint32_t flags) {
    struct entities *entities = entities_to_change(fray, "set_server_flags");
    if (entities) {
        entities->server_flags = flags;
    }
}

void entities_order_level(struct entities *entities, const char *name, bool afresh) {
    const char *fault = *name ? fray_check_level(entities->fray, name) : NULL;
    if (fault) { // Loading it would make the broken file a part of the rules.
        fray_fail(entities->fray, "%s", fault);
        return;
    }
    entities->next_level = *name ? fray_level_load(entities->fray, name) : entities->level;
    entities_pass_on(entities, afresh ? PASSAGE_AFRESH : PASSAGE_ONWARD);
}

void entities_set_page(struct entities *entities, int seat, bool has_page) {
    entities->pages = (entities->pages & ~seat_bit(seat)) | (has_page ? seat_bit(seat) : 0);
    if (!has_page && fray_is_loading(entities->fray, seat)) {
        entities_finish_loading(entities, seat);
    }
}

void entities_expect_return(struct entities *entities, int seat) {
    if (entities) {
        entities->returning = seat;
    }
}

bool fray_is_returning(const fray_context *fray, int seat) {
    return fray->entities && seat >= 1 && seat == fray->entities->returning;
}

bool fray_has_page(const fray_context *fray, int seat) {
    return fray->entities && seat >= 1 && seat <= fray->setup.seat_count &&
           fray->entities->pages & seat_bit(seat);
}

bool fray_is_loading(const fray_context *fray, int seat) {
    return fray->entities && seat >= 1 && seat <= fray->setup.seat_count &&
           fray->entities->loading & seat_bit(seat);
}
