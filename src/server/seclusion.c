#include "server/seclusion.h"

#include "base/files_scripts.h"
#include "match/addons/vocabulary.h"
#include "match/options.h"
#include "server/room.h"

static bool runs_scripts(const struct order *order, struct arena *arena) {
    const struct rules *rules = &order->edition->rules;
    fray_value options;
    return rules->scripting_option >= 0 &&
           options_from_json(rules, order->options, arena, &options, &(struct error){0}) &&
           rules_scripting(rules, &options) != SCRIPTING_OFF;
}

bool seclusion_is_due(const struct server *server, const struct order *order) {
    struct arena arena = {0};
    bool due =
        runs_scripts(order, &arena) && (order->map.path || order->edition->has_foreign_scripts ||
                                        files_mounts_have_scripts(server->mounted));
    arena_free(&arena);
    return due;
}

static bool is_counted(const struct room *room) {
    return room->secluded && room->phase != PHASE_FINISHED && !room->match.standing &&
           room->match.purpose == PURPOSE_ROOM;
}

bool seclusion_check_space(const struct room *room, struct error *error) {
    size_t count;
    struct room *const *rooms = rooms_list(room->server->rooms, &count);
    int secluded = 0;
    for (size_t i = 0; is_counted(room) && i < count; i++) {
        secluded += is_counted(rooms[i]);
    }
    return secluded < SECLUSION_MAX_ROOMS ||
           error_set(error, ERROR_BUSY,
                     "%d matches with scripts have a process each already; try again later, or "
                     "set the option scripting to off",
                     SECLUSION_MAX_ROOMS);
}
