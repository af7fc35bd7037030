// A message with every kind of field: as protobuf or, if it begins with '{', as JSON.
#include "frame.h"
#include "schema/protobuf.h"
#include "schema/value_json.h"
#include "schema/value_mend.h"
#include "values.h"

static const struct type *message_type(void) {
    static struct schema schema;
    const fray_type types[] = {
        {"Tree", .fields = FRAY_STRINGS("left: Tree?", "children: Tree[]", "name: string ..4")},
        {"Point", .fields = FRAY_STRINGS("x: int", "y: float 0..9")},
        {"Color", .values = FRAY_STRINGS("red", "green", "deep blue")},
        {0},
    };
    const char *const *fields = FRAY_STRINGS(
        "flag: bool", "count: int -5..500", "weight: float", "label: string", "color: Color",
        "point: Point", "tree: Tree?", "maybe: int?", "given: int = 7", "word: string 1..3 = 'ab'",
        "numbers: int[]", "flags: bool[..3]", "weights: float[]?", "labels: string[]",
        "colors: Color[]", "points: Point[]", "grid: int[][] 0..9", "forest: Tree[..2][][]?");
    struct error error = {0};
    if (!schema.types) {
        REQUIRE_DONE(
            schema_parse(&schema, &(fray_game){.types = types, .player_action = fields}, &error),
            &error);
    }
    return &schema.player_action;
}

void fuzz_protobuf(const uint8_t *bytes, size_t size) {
    const struct type *type = message_type();
    const struct value_path path = {.name = "PlayerAction"};
    struct arena arena = {0};
    struct error error = {0};
    fray_value value;
    bool read =
        size > 0 && bytes[0] == '{'
            ? value_parse_json(type, (const char *)bytes, size, &path, &arena, &value, &error)
            : protobuf_decode(type, (struct span){bytes, size}, &path, &arena, &value, &error);
    if (read && !value_validate(type, &value, &path, &arena, &error)) {
        value = value_mend(type, value, &arena);
        read = value_validate(type, &value, &path, &arena, &error);
        REQUIRE(read || strstr(error.message, "a message may have"));
    }
    if (read) {
        values_require_round_trips(type, &value);
    } else {
        frame_require_refusal(&error);
    }
    arena_free(&arena);
}
