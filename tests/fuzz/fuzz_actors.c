// Files of actors, the second laid over the first.
#include "assets/actors.h"
#include "shelf.h"

static const fray_game GAME = {
    .types =
        (const fray_type[]){{"Gun", .fields = FRAY_STRINGS("damage: int 1..9", "next: Gun?")}, {0}},
    .player_state = FRAY_STRINGS("bounty: int", "gun: Gun", "drops: string[]"),
};

static void check_actor(const struct actors *actors, const struct actor *actor) {
    const struct actor *parent = actors_find(actors, actor->parent);
    REQUIRE(actors_find(actors, actor->name) == actor && (!parent || parent < actor));
    struct error error;
    error_set(&error, ERROR_VALUE, "it is too much");
    actors_blame(actors, actor, "health", &error);
    frame_require_refusal(&error);
}

void fuzz_actors(const uint8_t *bytes, size_t size) {
    struct shelf shelf = shelf_open(FRAY_STRINGS("a.json", "b.json"), (struct span){bytes, size});
    struct schema schema = {0};
    struct error error = {0};
    REQUIRE_DONE(schema_parse(&schema, &GAME, &error), &error);
    struct actor_terms terms = {
        FRAY_STRINGS("a.json", files_has(shelf.files, "b.json") ? "b.json" : NULL),
        FRAY_STRINGS("enemy"), FRAY_STRINGS("health", "origin", "sprite"), &schema.player_state};
    struct actors actors;
    if (actors_load(&actors, shelf.files, &terms, &error)) {
        for (size_t i = 0; i < actors.count; i++) {
            check_actor(&actors, &actors.list[i]);
        }
    } else {
        frame_require_refusal(&error);
    }
    actors_free(&actors);
    schema_free(&schema);
    shelf_close(&shelf);
}
