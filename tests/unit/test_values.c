// Validation of values, and their JSON.
#include "sample_schema.h"

#include <math.h>

static fray_value holding(fray_kind kind, fray_value *items, uint32_t count) {
    return (fray_value){.kind = kind, .count = count, .items = items};
}

static bool validate_field(struct sample *sample, fray_value field) {
    fray_value record = holding(FRAY_RECORD, &field, 1);
    return sample_validate(sample, &record);
}

static void what_is_left_out_takes_its_default_or_its_zero(void **state) {
    assert_true(
        sample_try(*state, FRAY_STRINGS("a: bool", "b: float", "c: string", "d: Color", "e: int[]",
                                        "f: Point", "g: Point?", "h: int = 4")));
    for (const char *const *json = FRAY_STRINGS("{}", "null", "{'h':null}"); *json; json++) {
        fray_value value;
        sample_assert(*state, sample_read(*state, *json, &value));
        sample_assert_json(
            *state, &value,
            "{'a':false,'b':0,'c':'','d':'red','e':[],'f':{'x':0,'y':0},'g':null,'h':4}");
    }
}

static void values_at_the_edge_of_their_declaration_pass(void **state) {
    static const char *const CASES[][3] = {
        {"a: int[] 0..6", "{'a':[0,6.0]}", "{'a':[0,6]}"},
        {"a: int[]", "{'a':[-2147483648,2147483647]}", "{'a':[-2147483648,2147483647]}"},
        {"a: int = 4", "{'a':0}", "{'a':0}"},
        {"a: bool[..2]", "{'a':[true,false]}", "{'a':[true,false]}"},
        {"a: string 3..3", "{'a':'é\\u0000🐍'}", "{'a':'é\\u0000🐍'}"},
        {"a: Point", " { 'a' : { 'y' : 9, 'x' : 1 } } ", "{'a':{'x':1,'y':9}}"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        fray_value value;
        sample_declare(*state, CASES[i][0]);
        sample_assert(*state, sample_read(*state, CASES[i][1], &value));
        sample_assert_json(*state, &value, CASES[i][2]);
    }
}

static void a_mistake_gives_its_path_and_what_was_expected(void **state) {
    static const char *const MISTAKES[][3] = {
        {"a: int 0..6", "{'a':7}", "State.a: expected int 0..6, got 7"},
        {"a: int 0..6", "{'a':-1}", "State.a: expected int 0..6, got -1"},
        {"a: int 1..6", "{}", "State.a: expected int 1..6, got nothing"},
        {"a: int", "{'a':1.5}", "State.a: expected int, got 1.5"},
        {"a: int", "{'a':2147483648}", "State.a: expected int, got 2147483648"},
        {"a: int", "{'a':'3'}", "State.a: expected int, got the string \"3\""},
        {"a: bool", "{'a':1}", "State.a: expected bool, got 1"},
        {"a: float 0..1", "{'a':1.25}", "State.a: expected float 0..1, got 1.25"},
        {"a: string ..2", "{'a':'été'}", "State.a: expected string ..2, got 3 characters"},
        {"a: int[..2]", "{'a':[1,2,3]}", "State.a: expected int[..2], got 3 items"},
        {"a: int[]", "{'a':[1,null]}", "State.a[1]: expected int, got null"},
        {"a: Point[][]", "{'a':[[],[{'y':10}]]}", "State.a[1][0].y: expected int 0..9, got 10"},
        {"a: Point", "{'a':[1,2]}", "State.a: expected Point, got a list"},
        {"a: Point", "{'a':{'z':1}}", "State.a: Point has no field 'z'; the choices are x, y"},
        {"a: Color", "{'a':'Red'}", "State.a: Color has no value 'Red'; did you mean 'red'?"},
        {"a: int", "{'a':1,'a':2}", "State: not JSON: duplicate"},
        {"a: int", "{'a':1} and more", "State: not JSON"},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        fray_value value;
        sample_declare(sample, MISTAKES[i][0]);
        assert_false(sample_read(sample, MISTAKES[i][1], &value));
        assert_error(&sample->error, ERROR_VALUE, MISTAKES[i][2]);
    }
}

static void mistakes_that_json_cannot_make_are_caught_too(void **state) {
    fray_value absent[3] = {0};
    const struct {
        const char *field;
        fray_value value;
        const char *message;
    } mistakes[] = {
        {"a: float", fray_float(NAN), "got NaN"},
        {"a: float", fray_float(-INFINITY), "got an infinity"},
        {"a: string", fray_string("\xff"), "got bytes that are not UTF-8"},
        {"a: Color", fray_enum(3), "got 3, which is none of its values"},
        {"a: Color", fray_enum(-1), "got -1, which is none of its values"},
        {"a: Color", fray_int(1), "expected Color, got an int"},
        {"a: int", {.kind = 99}, "got no kind of value"},
        {"a: Point", holding(FRAY_RECORD, absent, 3), "3 fields, which is too many"},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        sample_declare(sample, mistakes[i].field);
        assert_false(validate_field(sample, mistakes[i].value));
        assert_error(&sample->error, ERROR_VALUE, mistakes[i].message);
    }
}

static void paths_for_lua_count_from_one(void **state) {
    struct sample *sample = *state;
    const struct type *type = sample_declare(sample, "a: float[] 0..1")->type;
    fray_value list = holding(FRAY_LIST, (fray_value[]){fray_int(1), fray_int(2)}, 2);
    struct value_path path = {.name = "list", .index = 1};
    assert_false(value_validate(type, &list, &path, &sample->arena, &sample->error));
    assert_error(&sample->error, ERROR_VALUE, "list[2]: expected float 0..1, got 2");
}

static void a_value_that_holds_itself_is_refused(void **state) {
    struct sample *sample = *state;
    sample_declare(sample, "a: Tree");
    fray_value fields[2] = {holding(FRAY_RECORD, fields, 2)};
    assert_false(validate_field(sample, fields[0]));
    assert_error(&sample->error, ERROR_VALUE, "32 levels");
}

static void a_list_shared_many_times_counts_every_time(void **state) {
    struct sample *sample = *state;
    sample_declare(sample, "a: int[][]");
    fray_value row = value_container(FRAY_LIST, 1100, &sample->arena);
    fray_value rows = value_container(FRAY_LIST, 1100, &sample->arena);
    for (uint32_t i = 0; i < rows.count; i++) {
        rows.items[i] = row;
    }
    assert_false(validate_field(sample, rows));
    assert_error(&sample->error, ERROR_VALUE, "a message may have 1048576 values");
}

// Each Wide has 1,024 fields.
static bool declare_with_wide(struct sample *sample, const char *const *fields) {
    const char **wide = ARENA_ARRAY(&sample->arena, const char *, SCHEMA_MAX_MEMBERS + 1);
    for (int i = 0; i < SCHEMA_MAX_MEMBERS; i++) {
        wide[i] = arena_format(&sample->arena, "f%d: int", i);
    }
    const fray_type types[] = {{"Wide", .fields = wide}, {0}};
    return sample_parse(sample, &(fray_game){.types = types, .player_state = fields});
}

static void short_json_for_many_wide_records_is_refused_before_they_are_made(void **state) {
    struct sample *sample = *state;
    sample_assert(sample, declare_with_wide(sample, FRAY_STRINGS("a: Wide[]")));
    struct buffer json = {0};
    buffer_text(&json, "{\"a\":[{}");
    for (int i = 0; i < 20000; i++) {
        buffer_text(&json, ",{}");
    }
    buffer_text(&json, "]}");

    assert_false(sample_read(sample, buffer_string(&json), &(fray_value){0}));
    assert_error(&sample->error, ERROR_VALUE, "a message may have 1048576 values");
    assert_in_range(arena_size(&sample->arena), 0, 64 << 20);
    buffer_free(&json);
}

static void a_random_value_fits_a_message_however_large_its_type_can_be(void **state) {
    struct sample *sample = *state;
    struct random random = seeded("large");
    const char *const fields[] = {"a: Wide[..16][..16][..16][..16]", "a: string[..16] 9000000.."};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        sample_assert(sample, declare_with_wide(sample, FRAY_STRINGS(fields[i])));
        fray_value value = value_random(sample->type, &random, &sample->arena);
        sample_assert(sample, sample_validate(sample, &value));
    }
}

static void a_record_that_no_message_could_hold_is_refused_as_it_is_declared(void **state) {
    struct sample *sample = *state;
    assert_false(sample_try(sample, FRAY_STRINGS("a: string 9000000..", "b: string 9000000..")));
    assert_error(&sample->error, ERROR_DECLARATION, "9000000..\": no such record would fit");
}

static void a_partial_record_keeps_only_what_was_given(void **state) {
    struct sample *sample = *state;
    assert_true(
        sample_try(sample, FRAY_STRINGS("from: int 1..9", "to: int 1..9", "fast: bool = true")));
    fray_value record = holding(FRAY_RECORD, (fray_value[]){{0}, fray_int(3)}, 2);
    assert_true(value_validate_given(sample->type, &record, &ROOT, &sample->arena, &sample->error));
    struct buffer out = {0};
    value_write_json_given(&out, sample->type, &record);
    assert_wrote(&out, "{\"to\":3}");

    record.items[1] = fray_int(10);
    assert_false(
        value_validate_given(sample->type, &record, &ROOT, &sample->arena, &sample->error));
    assert_error(&sample->error, ERROR_VALUE, "State.to: expected int 1..9, got 10");
}

static void text_from_a_command_line_needs_no_quotes(void **state) {
    static const char *const CASES[][3] = {
        {"a: int", "+05", "{'a':5}"},
        {"a: bool", "TRUE", "{'a':true}"},
        {"a: bool", "0", "{'a':false}"},
        {"a: string", "12", "{'a':'12'}"},
        {"a: Color", "green", "{'a':'green'}"},
        {"a: int[]", "[1, 2]", "{'a':[1,2]}"},
        {"a: int", "5 apples", NULL},
        {"a: int", "", NULL},
        {"a: float", "nan", NULL},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const struct type *type = sample_declare(sample, CASES[i][0])->type;
        fray_value field;
        bool parsed =
            value_parse_text(type, CASES[i][1], &ROOT, &sample->arena, &field, &sample->error);
        assert_int_equal(parsed, CASES[i][2] != NULL);
        if (parsed) {
            fray_value record = holding(FRAY_RECORD, &field, 1);
            sample_assert_json(sample, &record, CASES[i][2]);
        }
    }
}

static void values_are_equal_only_in_every_part(void **state) {
    static const char *const DIFFERENT[] = {
        "{}",        "{'a':[]}",  "{'a':[{}]}",       "{'a':[{},{}]}", "{'a':[{'y':1}]}",
        "{'b':'x'}", "{'b':'y'}", "{'b':'x\\u0000'}", "{'c':0.5}",     "{'d':true}",
    };
    assert_true(
        sample_try(*state, FRAY_STRINGS("a: Point[]?", "b: string", "c: float", "d: bool")));
    for (size_t i = 0; i < COUNT_OF(DIFFERENT); i++) {
        for (size_t j = 0; j < COUNT_OF(DIFFERENT); j++) {
            fray_value first;
            fray_value second;
            sample_assert(*state, sample_read(*state, DIFFERENT[i], &first));
            sample_assert(*state, sample_read(*state, DIFFERENT[j], &second));
            assert_int_equal(value_equal(&first, &second), i == j);
        }
    }
}

static void random_values_reach_all_of_a_range_and_nothing_else(void **state) {
    struct sample *sample = *state;
    struct random random = seeded("range");
    const struct type *type = sample_declare(sample, "a: int -3..4")->type;
    unsigned seen = 0;
    for (int draw = 0; draw < 200; draw++) {
        seen |= 1U << (value_random(type, &random, &sample->arena).integer + 3);
    }
    assert_int_equal(seen, 0xff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(what_is_left_out_takes_its_default_or_its_zero),
        SAMPLE_TEST(values_at_the_edge_of_their_declaration_pass),
        SAMPLE_TEST(a_mistake_gives_its_path_and_what_was_expected),
        SAMPLE_TEST(mistakes_that_json_cannot_make_are_caught_too),
        SAMPLE_TEST(paths_for_lua_count_from_one),
        SAMPLE_TEST(a_value_that_holds_itself_is_refused),
        SAMPLE_TEST(a_list_shared_many_times_counts_every_time),
        SAMPLE_TEST(short_json_for_many_wide_records_is_refused_before_they_are_made),
        SAMPLE_TEST(a_random_value_fits_a_message_however_large_its_type_can_be),
        SAMPLE_TEST(a_record_that_no_message_could_hold_is_refused_as_it_is_declared),
        SAMPLE_TEST(a_partial_record_keeps_only_what_was_given),
        SAMPLE_TEST(text_from_a_command_line_needs_no_quotes),
        SAMPLE_TEST(values_are_equal_only_in_every_part),
        SAMPLE_TEST(random_values_reach_all_of_a_range_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
