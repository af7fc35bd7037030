#include "values.h"

#include "frame.h"
#include "schema/protobuf.h"
#include "schema/value_json.h"

void values_require_round_trips(const struct type *type, const fray_value *record) {
    const struct value_path path = {.name = type->name};
    struct arena arena = {0};
    struct buffer bytes = {0};
    struct error error = {0};
    fray_value back;

    protobuf_encode(&bytes, type, record);
    REQUIRE_DONE(protobuf_decode(type, buffer_span(&bytes), &path, &arena, &back, &error), &error);
    REQUIRE_DONE(value_validate(type, &back, &path, &arena, &error), &error);
    REQUIRE(value_equal(record, &back));

    bytes.size = 0;
    value_write_json(&bytes, type, record);
    const char *json = buffer_string(&bytes);
    REQUIRE_DONE(value_parse_json(type, json, bytes.size, &path, &arena, &back, &error), &error);
    REQUIRE_DONE(value_validate(type, &back, &path, &arena, &error), &error);
    REQUIRE(value_equal(record, &back));

    buffer_free(&bytes);
    arena_free(&arena);
}
