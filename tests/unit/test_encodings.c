// Protobuf on the wire, and random values through both encodings.
#include "sample_schema.h"

#include "schema/protobuf.h"

struct wire_case {
    const char *field;
    struct span bytes;
    const char *text; // The value as JSON, or a part of the error.
};

static bool decode_protobuf(struct sample *sample, struct span bytes, fray_value *value) {
    return protobuf_decode(sample->type, bytes, &ROOT, &sample->arena, value, &sample->error) &&
           sample_validate(sample, value);
}

static bool decode_json(struct sample *sample, struct span bytes, fray_value *value) {
    return value_parse_json(sample->type, (const char *)bytes.bytes, bytes.size, &ROOT,
                            &sample->arena, value, &sample->error) &&
           sample_validate(sample, value);
}

static const struct encoding {
    void (*encode)(struct buffer *out, const struct type *type, const fray_value *value);
    bool (*decode)(struct sample *sample, struct span bytes, fray_value *value);
} ENCODINGS[] = {{protobuf_encode, decode_protobuf}, {value_write_json, decode_json}};

static fray_value assert_decodes(struct sample *sample, const struct wire_case *wire) {
    fray_value value;
    sample_declare(sample, wire->field);
    sample_assert(sample, decode_protobuf(sample, wire->bytes, &value));
    sample_assert_json(sample, &value, wire->text);
    return value;
}

static void values_have_the_bytes_that_the_protobuf_format_prescribes(void **state) {
    static const struct wire_case CASES[] = {
        {"a: int", SPAN("\x08\x96\x01"), "{'a':150}"},
        {"a: int", SPAN("\x08\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01"), "{'a':-2}"},
        {"a: int", SPAN(""), "{'a':0}"},
        {"a: int = 4", SPAN("\x08\x00"), "{'a':0}"},
        {"a: int?", SPAN("\x08\x00"), "{'a':0}"},
        {"a: int?", SPAN(""), "{'a':null}"},
        {"a: bool", SPAN("\x08\x01"), "{'a':true}"},
        {"a: float", SPAN("\x09\0\0\0\0\0\0\xf8\x3f"), "{'a':1.5}"},
        {"a: string", SPAN("\x0a\x07testing"), "{'a':'testing'}"},
        {"a: Color", SPAN("\x08\x02"), "{'a':'deep blue'}"},
        {"a: Point", SPAN("\x0a\x02\x10\x09"), "{'a':{'x':0,'y':9}}"},
        {"a: int[]", SPAN("\x0a\x06\x03\x8e\x02\x9e\xa7\x05"), "{'a':[3,270,86942]}"},
        {"a: string[]", SPAN("\x0a\x01x\x0a\x00"), "{'a':['x','']}"},
        {"a: int[]?", SPAN("\x0a\x00"), "{'a':[]}"},
        {"a: int[][]", SPAN("\x0a\x03\x0a\x01\x07\x0a\x00"), "{'a':[[7],[]]}"},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        fray_value value = assert_decodes(sample, &CASES[i]);
        struct buffer out = {0};
        protobuf_encode(&out, sample->type, &value);
        assert_span(buffer_span(&out), CASES[i].bytes);
        buffer_free(&out);
    }
}

static void unpacked_repeated_and_split_fields_are_merged(void **state) {
    static const struct wire_case CASES[] = {
        {"a: int[]", SPAN("\x08\x01\x0a\x02\x02\x03\x08\x04"), "{'a':[1,2,3,4]}"},
        {"a: int", SPAN("\x08\x01\x08\x02"), "{'a':2}"},
        {"a: Point", SPAN("\x0a\x02\x10\x09\x0a\x02\x08\x01"), "{'a':{'x':1,'y':9}}"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_decodes(*state, &CASES[i]);
    }
}

static void bad_protobuf_is_refused_with_the_reason(void **state) {
    static const struct wire_case MISTAKES[] = {
        {"a: int", SPAN("\x10\x01"), "State: PlayerState has no field number 2"},
        {"a: int", SPAN("\x0a\x00"), "State.a: expected int, got another protobuf wire type"},
        {"a: int", SPAN("\x08\x80\x80\x80\x80\x10"), "State.a: expected int, got more than 32"},
        {"a: int", SPAN("\x08\x80"), "not well-formed"},
        {"a: int", SPAN("\x00\x00"), "not well-formed"},
        {"a: int", SPAN("\x0b\x0c"), "not well-formed"},
        {"a: string", SPAN("\x0a\x05xy"), "not well-formed"},
        {"a: string", SPAN("\x0a\x01\xff"), "not UTF-8"},
        {"a: float[]", SPAN("\x0a\x03xyz"), "State.a: the bytes are not well-formed"},
        {"a: Point[]", SPAN("\x0a\x00\x0a\x02\x10\x0a"), "State.a[1].y: expected int 0..9, got 10"},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        fray_value value;
        sample_declare(sample, MISTAKES[i].field);
        assert_false(decode_protobuf(sample, MISTAKES[i].bytes, &value));
        assert_error(&sample->error, ERROR_VALUE, MISTAKES[i].text);
    }
}

static void deep_nesting_is_refused_before_the_stack_runs_out(void **state) {
    struct sample *sample = *state;
    sample_declare(sample, "a: Tree");
    struct buffer out = {0};
    size_t begun[5000];
    for (size_t i = 0; i < COUNT_OF(begun); i++) {
        protobuf_write_tag(&out, 1, PROTOBUF_SIZED);
        begun[i] = buffer_begin_sized(&out);
    }
    for (size_t i = COUNT_OF(begun); i-- > 0;) {
        buffer_end_sized(&out, begun[i]);
    }
    fray_value value;
    assert_false(decode_protobuf(sample, buffer_span(&out), &value));
    assert_error(&sample->error, ERROR_VALUE, "values, 16 MiB of text and 32 levels");
    buffer_free(&out);
}

// Declares a random PlayerState, and returns a random value of it.
static fray_value invent(struct sample *sample, struct random *random) {
    static const char *const TYPES[][2] = {
        {"bool", ""},
        {"int", "-2147483648..2147483647"},
        {"int", "0..2"},
        {"float", ""},
        {"float", "-1e308..1e308"},
        {"string", ""},
        {"Color", ""},
        {"string", "120..140"},
        {"Point", ""},
        {"Tree", ""},
    };
    static const char *const SHAPES[] = {"", "", "?", "[]", "[]?", "[..3][]"};
    const char *fields[20] = {0};
    arena_reset(&sample->arena);
    for (size_t i = 0, count = random_below(random, COUNT_OF(fields)); i < count; i++) {
        const char *const *type = TYPES[random_below(random, COUNT_OF(TYPES))];
        const char *shape = SHAPES[random_below(random, COUNT_OF(SHAPES))];
        fields[i] = arena_format(&sample->arena, "field%zu: %s%s %s", i, type[0], shape, type[1]);
    }
    sample_assert(sample, sample_try(sample, fields));
    fray_value value = value_random(sample->type, random, &sample->arena);
    sample_assert(sample, sample_validate(sample, &value));
    return value;
}

static void assert_survives(struct sample *sample, const struct encoding *encoding,
                            const fray_value *value) {
    struct buffer out = {0};
    fray_value back;
    encoding->encode(&out, sample->type, value);
    sample_assert(sample, encoding->decode(sample, buffer_span(&out), &back));
    assert_true(value_equal(value, &back));
    buffer_free(&out);
}

static void random_values_of_random_schemas_survive_both_encodings(void **state) {
    struct random random = seeded("round trip");
    for (int round = 0; round < 1000; round++) {
        fray_value value = invent(*state, &random);
        for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
            assert_survives(*state, &ENCODINGS[i], &value);
        }
    }
}

// A copy with up to three bytes changed, and at times cut short. The sanitizer guards its end.
static struct span mutate(struct span original, struct random *random, struct arena *arena) {
    size_t size = random_below(random, 4) ? original.size : random_below(random, original.size + 1);
    uint8_t *bytes = arena_allocate(arena, size);
    if (size > 0) {
        memcpy(bytes, original.bytes, size);
        for (uint64_t left = 1 + random_below(random, 3); left > 0; left--) {
            uint8_t bit = (uint8_t)(1 << random_below(random, 8));
            bytes[random_below(random, size)] ^= bit;
        }
    }
    return (struct span){bytes, size};
}

static void mutated_bytes_give_a_valid_value_or_an_error(void **state) {
    struct sample *sample = *state;
    struct random random = seeded("mutation");
    int accepted = 0;
    for (size_t round = 0; round < 600; round++) {
        const struct encoding *encoding = &ENCODINGS[round % 2];
        fray_value value = invent(sample, &random);
        struct buffer out = {0};
        encoding->encode(&out, sample->type, &value);
        for (int attempt = 0; attempt < 20; attempt++) {
            struct span bytes = mutate(buffer_span(&out), &random, &sample->arena);
            if (encoding->decode(sample, bytes, &value)) {
                assert_survives(sample, &ENCODINGS[(round + 1) % 2], &value);
                accepted++;
            } else {
                assert_error(&sample->error, ERROR_VALUE, "State");
            }
        }
        buffer_free(&out);
    }
    assert_in_range(accepted, 600, 11400); // Both outcomes are well tried.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(values_have_the_bytes_that_the_protobuf_format_prescribes),
        SAMPLE_TEST(unpacked_repeated_and_split_fields_are_merged),
        SAMPLE_TEST(bad_protobuf_is_refused_with_the_reason),
        SAMPLE_TEST(deep_nesting_is_refused_before_the_stack_runs_out),
        SAMPLE_TEST(random_values_of_random_schemas_survive_both_encodings),
        SAMPLE_TEST(mutated_bytes_give_a_valid_value_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
