// A game's declarations, one a line, and then what is made from them: values and SDKs.
//
// A line "{Name" begins a record, "|Name" an enum, and ">", "<" and "?" the state, the action and
// the options.
#include "base/memory.h"
#include "frame.h"
#include "sdk/language.h"
#include "values.h"

// Each heading's place in the array of lines holds the NULL that ends the list before it.
static fray_game read_game(char *text, size_t size, struct arena *arena) {
    const char **lines = ARENA_ARRAY(arena, const char *, size + 2);
    fray_type *types = ARENA_ARRAY(arena, fray_type, size + 1);
    fray_game game = {.name = "fuzzed", .types = types};
    for (char *line; (line = strsep(&text, "\n")); lines++) {
        if (line[0] == '{') {
            *types++ = (fray_type){line + 1, .fields = lines + 1};
        } else if (line[0] == '|') {
            *types++ = (fray_type){line + 1, .values = lines + 1};
        } else if (line[0] == '>') {
            game.player_state = lines + 1;
        } else if (line[0] == '<') {
            game.player_action = lines + 1;
        } else if (line[0] == '?') {
            game.options = lines + 1;
        } else {
            *lines = line;
        }
    }
    return game;
}

static void try_random_value(const struct type *type, struct arena *arena) {
    struct random random = {0};
    struct error error = {0};
    fray_value value = value_random(type, &random, arena);
    REQUIRE_DONE(value_validate(type, &value, &(struct value_path){.name = "drawn"}, arena, &error),
                 &error);
    values_require_round_trips(type, &value);
}

// One for each input, as they are slow beside the parser.
static void try_sdk(const struct schema *schema) {
    static const struct sdk_language *const LANGUAGES[] = {&SDK_PYTHON, &SDK_TYPESCRIPT,
                                                           &SDK_CSHARP, &SDK_C, &SDK_PROTO};
    const struct sdk_language *language = LANGUAGES[schema->fingerprint % COUNT_OF(LANGUAGES)];
    struct sdk_output output = {.game = &(struct sdk_game){"fuzzed", schema, NULL}};
    struct error error = {0};
    if (!language->generate(&output, &error) ||
        (language->generate_starter && !sdk_add_starter(&output, language, &error))) {
        REQUIRE(error.code == ERROR_DECLARATION);
    }
    sdk_free_output(&output);
}

void fuzz_declarations(const uint8_t *bytes, size_t size) {
    struct arena arena = {0};
    fray_game game = read_game(arena_copy(&arena, bytes, size), size, &arena);
    struct schema schema;
    struct error error = {0};
    if (schema_parse(&schema, &game, &error)) {
        try_random_value(&schema.player_state, &arena);
        try_random_value(&schema.player_action, &arena);
        try_sdk(&schema);
    } else {
        frame_require_refusal(&error);
    }
    schema_free(&schema);
    arena_free(&arena);
}
