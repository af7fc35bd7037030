#include "match/teams.h"

#include "match/options.h"

static const char OPTION[] = "teams";

bool rules_find_teams_option(struct rules *rules, struct error *error) {
    const struct type *options = &rules->schema.options;
    int place = type_find_member(options, OPTION, strlen(OPTION));
    bool decides =
        rules->game->teams == 0 && place >= 0 && options->members[place].type->kind == FRAY_INT;
    rules->teams_option = decides ? place : -1;
    if (decides && option_is_live(rules, OPTION)) {
        rules->culprit = "live_options";
        return error_set(error, ERROR_DECLARATION,
                         "live_options: the teams cannot change during a match");
    }
    return true;
}

int rules_team_count(const struct rules *rules, const fray_value *options, int seat_count) {
    const fray_value *chosen =
        rules->teams_option >= 0 ? &options->items[rules->teams_option] : NULL;
    if (!chosen || chosen->kind != FRAY_INT) {
        return rules->game->teams;
    }
    int count = chosen->integer < seat_count ? chosen->integer : seat_count;
    return count > 0 ? count : 0;
}

int teams_count_in_json(const struct rules *rules, const char *options, int seat_count) {
    struct arena arena = {0};
    fray_value values;
    int count = rules->teams_option >= 0 &&
                        options_from_json(rules, options, &arena, &values, &(struct error){0})
                    ? rules_team_count(rules, &values, seat_count)
                    : rules->game->teams;
    arena_free(&arena);
    return count;
}

const char *rules_seat_color(const struct rules *rules, int team_count, int seat) {
    const char *const *color = rules->game->colors;
    int number = team_count > 0 && rules->game->teams == 0 ? seat_team(team_count, seat) : seat;
    for (; color && *color && number > 1; number--) {
        color++;
    }
    return color ? *color : NULL;
}
