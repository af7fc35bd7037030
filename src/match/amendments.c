#include "match/amendments.h"

fray_game *rules_amend(struct rules *rules) {
    if (!rules->amended) {
        rules->amended = (void *)arena_copy(&rules->arena, rules->game, sizeof *rules->game);
        rules->game = rules->amended;
    }
    return rules->amended;
}

void rules_add_type(struct rules *rules, fray_type type) {
    fray_game *game = rules_amend(rules);
    size_t count = 0;
    for (; game->types && game->types[count].name; count++) {
        if (strcmp(game->types[count].name, type.name) == 0) {
            return;
        }
    }
    fray_type *types = ARENA_ARRAY(&rules->arena, fray_type, count + 2);
    for (size_t i = 0; i < count; i++) {
        types[i] = game->types[i];
    }
    types[count] = type;
    game->types = types;
}

static bool has_line_for(const char *const *list, const char *name) {
    for (; list && *list; list++) {
        const char *start = *list + strspn(*list, " ");
        if (strcspn(start, ": ") == strlen(name) && strncmp(start, name, strlen(name)) == 0) {
            return true;
        }
    }
    return false;
}

void rules_add_option(struct rules *rules, const char *declaration, bool live) {
    fray_game *game = rules_amend(rules);
    const char *name = arena_copy(&rules->arena, declaration, strcspn(declaration, ": "));
    if (!has_line_for(game->options, name)) {
        game->options = strings_with(game->options, declaration, &rules->arena);
    }
    if (live && !has_line_for(game->live_options, name)) {
        game->live_options = strings_with(game->live_options, name, &rules->arena);
    }
}
