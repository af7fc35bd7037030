// Tests of values, which need a schema, an arena and somewhere to put an error.
#pragma once

#include "unit.h"

#include <stdlib.h>

#include "schema/value_json.h"

#define SAMPLE_TEST(test) cmocka_unit_test_setup_teardown(test, sample_open, sample_close)

struct sample {
    struct schema schema;
    const struct type *type; // Its PlayerState.
    struct arena arena;
    struct error error;
};

static const struct value_path ROOT = {.name = "State"};

static inline int sample_open(void **state) {
    *state = memory_zeroed(sizeof(struct sample));
    return 0;
}

static inline int sample_close(void **state) {
    struct sample *sample = *state;
    schema_free(&sample->schema);
    arena_free(&sample->arena);
    free(sample);
    return 0;
}

static inline bool sample_parse(struct sample *sample, const fray_game *game) {
    schema_free(&sample->schema);
    sample->type = &sample->schema.player_state;
    return schema_parse(&sample->schema, game, &sample->error);
}

// Declares a PlayerState, whose fields can use the types Point, Color and Tree.
static inline bool sample_try(struct sample *sample, const char *const *fields) {
    const fray_type types[] = {
        {"Tree", .fields = FRAY_STRINGS("left: Tree?", "children: Tree[]")},
        {"Point", .fields = FRAY_STRINGS("x: int", "y: int 0..9")},
        {"Color", .values = FRAY_STRINGS("red", "green -- go", "deep blue")},
        {0},
    };
    return sample_parse(sample, &(fray_game){.types = types, .player_state = fields});
}

static inline void sample_assert(const struct sample *sample, bool succeeded) {
    if (!succeeded) {
        FAIL("%s", sample->error.message);
    }
}

static inline const struct member *sample_declare(struct sample *sample, const char *field) {
    sample_assert(sample, sample_try(sample, FRAY_STRINGS(field)));
    return sample->type->members;
}

static inline bool sample_validate(struct sample *sample, fray_value *value) {
    return value_validate(sample->type, value, &ROOT, &sample->arena, &sample->error);
}

// A copy in which single quotes are double, so that a test's JSON needs no backslashes.
static inline const char *sample_quoted(struct sample *sample, const char *json) {
    char *copy = arena_string(&sample->arena, json);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

static inline bool sample_read(struct sample *sample, const char *json, fray_value *value) {
    return value_parse_json(sample->type, sample_quoted(sample, json), strlen(json), &ROOT,
                            &sample->arena, value, &sample->error) &&
           sample_validate(sample, value);
}

static inline void sample_assert_json(struct sample *sample, const fray_value *value,
                                      const char *json) {
    struct buffer out = {0};
    value_write_json(&out, sample->type, value);
    assert_wrote(&out, sample_quoted(sample, json));
}
