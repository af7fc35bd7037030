// Declarations of fields and types.
#include "sample_schema.h"

static void a_field_has_a_name_a_type_a_range_a_default_and_a_comment(void **state) {
    const struct member *field = sample_declare(*state, "size: int 5..40 = 11 -- cells a side");
    assert_string_equal(field->name, "size");
    assert_int_equal(field->type->kind, FRAY_INT);
    assert_true(field->type->low == 5 && field->type->high == 40);
    assert_int_equal(field->fallback.integer, 11);
    assert_string_equal(field->comment, "cells a side");
    assert_false(field->optional);
}

static void every_form_of_type_is_understood(void **state) {
    static const char *const FORMS[][2] = {
        {"a:bool", "bool"},
        {"  a : int  -5 .. -1  ", "int -5..-1"},
        {"a: int 1..", "int 1.."},
        {"a: float ..2.5", "float ..2.5"},
        {"a: float -1e3...5", "float -1000..0.5"},
        {"a: string 1..8", "string 1..8"},
        {"a: int[..8][] 0..2", "int[..8][] 0..2"},
        {"a: Point[]? -- or none", "Point[]"},
        {"a: Color[][][][]", "Color[][][][]"},
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        struct buffer text = {0};
        value_describe_type(&text, sample_declare(*state, FORMS[i][0])->type);
        assert_wrote(&text, FORMS[i][1]);
    }
}

static void defaults_are_read_with_or_without_quotes(void **state) {
    static const char *const DEFAULTS[][2] = {
        {"a: bool = true", "{'a':true}"},
        {"a: int = -3 -- below zero", "{'a':-3}"},
        {"a: float = .5", "{'a':0.5}"},
        {"a: string = plain words", "{'a':'plain words'}"},
        {"a: string = ''", "{'a':''}"},
        {"a: string = \"x -- y\" -- dashes", "{'a':'x -- y'}"},
        {"a: string = 'x -- y' -- dashes", "{'a':'x -- y'}"},
        {"a: string = it's -- an apostrophe", "{'a':'it\\u0027s'}"},
        {"a: Color = deep blue", "{'a':'deep blue'}"},
        {"a: Color = 'green'", "{'a':'green'}"},
    };
    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++) {
        fray_value left_out;
        fray_value given;
        sample_declare(*state, DEFAULTS[i][0]);
        sample_assert(*state, sample_read(*state, "{}", &left_out));
        sample_assert(*state, sample_read(*state, DEFAULTS[i][1], &given));
        assert_true(value_equal(&left_out, &given));
    }
}

static void a_comment_becomes_one_line_of_utf8(void **state) {
    assert_string_equal(sample_declare(*state, "a: int -- one\ntwo \xff")->comment, "one two ?");
}

static void a_bad_field_is_blamed_with_what_was_expected(void **state) {
    static const char *const MISTAKES[][2] = {
        {"", "expected a name"},
        {"2d: int", "expected a name"},
        {"a int", "expected ':' and a type at 'int'"},
        {"a:", "expected a type at the end"},
        {"a: integer", "there is no type 'integer'; did you mean 'int'?"},
        {"a: Piont", "did you mean 'Point'?"},
        {"a: int[8]", "expected ']'"},
        {"a: int[..0]", "a list's limit must be a whole number from 1"},
        {"a: int[][][][][]", "lists nest at most 4 deep"},
        {"a: int 5", "expected '..'"},
        {"a: int 6..5", "the range is empty"},
        {"a: int 0..1.5", "must be whole numbers"},
        {"a: int 0..2147483648", "from -2147483648 to 2147483647"},
        {"a: string -1..", "must be whole numbers from 0"},
        {"a: bool 0..1", "only int, float and string can have a range"},
        {"a: Point 0..1", "only int, float and string can have a range"},
        {"a: int wide", "expected a range, '= default' or '-- comment' at 'wide'"},
        {"a: int =", "expected a default at the end"},
        {"a: int? = 1", "drop the '?' or the default"},
        {"a: int 0..6 = 7", "the default: expected int 0..6, got 7"},
        {"a: bool = yes", "expected true or false"},
        {"a: Color = gren", "did you mean 'green'?"},
        {"a: int[] = [1]", "a list or a record cannot have a default"},
        {"max_size: int", "'max_size' is declared twice"},
        {"maxSize: int", "'max_size' and 'maxSize' would be one name in an SDK"},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        assert_false(sample_try(sample, FRAY_STRINGS("max_size: int", MISTAKES[i][0])));
        assert_error(&sample->error, ERROR_DECLARATION, "in player_state, ");
        assert_error(&sample->error, ERROR_DECLARATION, MISTAKES[i][1]);
        assert_string_equal(sample->schema.culprit, MISTAKES[i][0]);
    }
}

static void a_bad_type_is_refused(void **state) {
    const char *const *plain = FRAY_STRINGS("a: int");
    const struct {
        fray_type type;
        const char *message;
    } mistakes[] = {
        {{"two words", .fields = plain}, "must be a letter, then"},
        {{"int", .fields = plain}, "is taken by Fray"},
        {{"player_state", .fields = plain}, "is taken by Fray"},
        {{"OUTER", .fields = plain}, "would be one name in an SDK"},
        {{"Inner", .fields = NULL}, "needs fields or values"},
        {{"Inner", .values = (const char *const[]){NULL}}, "types.Inner has 0 members"},
        {{"Inner", .values = FRAY_STRINGS("up", "up")}, "'up' is declared twice"},
        {{"Inner", .values = FRAY_STRINGS("-- nameless")}, "must be 1 to 63 bytes"},
        {{"Inner", .fields = FRAY_STRINGS("outer: Outer")}, "would hold itself without end"},
    };
    struct sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        fray_type types[] = {{"Outer", .fields = FRAY_STRINGS("a: Inner")}, mistakes[i].type, {0}};
        assert_false(sample_parse(sample, &(fray_game){.types = types}));
        assert_error(&sample->error, ERROR_DECLARATION, mistakes[i].message);
    }
}

static uint64_t fingerprint_of(struct sample *sample, const char *field) {
    sample_declare(sample, field);
    return sample->schema.fingerprint;
}

static void the_fingerprint_changes_only_when_an_sdk_must(void **state) {
    uint64_t original = fingerprint_of(*state, "a: int");
    assert_int_equal(fingerprint_of(*state, "a : int 0..9 -- a digit"), original);
    for (const char *const *field =
             FRAY_STRINGS("b: int", "a: float", "a: int[]", "a: int?", "a: int = 1");
         *field; field++) {
        assert_int_not_equal(fingerprint_of(*state, *field), original);
    }
}

static void the_fingerprint_ignores_options_and_the_order_of_types(void **state) {
    struct sample *sample = *state;
    fray_type first = {"First", .values = FRAY_STRINGS("one")};
    fray_type second = {"Second", .values = FRAY_STRINGS("one")};
    assert_true(sample_parse(sample, &(fray_game){.types = (fray_type[]){first, second, {0}}}));
    uint64_t original = sample->schema.fingerprint;
    assert_true(sample_parse(sample, &(fray_game){.types = (fray_type[]){second, first, {0}},
                                                  .options = FRAY_STRINGS("size: int = 3")}));
    assert_int_equal(sample->schema.fingerprint, original);
}

static void any_jumble_of_tokens_is_a_field_or_a_declaration_error(void **state) {
    static const char *const TOKENS[] = {"[", "]", "[]", "..", "?",  "=",     "--", " ",
                                         "0", "7", "-",  "\"", "\\", "1e999", "'",  "\xff"};
    static const char *const TYPES[] = {"int", "float", "string", "Color", "Tree"};
    struct sample *sample = *state;
    struct random random = seeded("jumble");
    for (size_t round = 0; round < 10000; round++) {
        char *field = arena_format(&sample->arena, "a: %s ", TYPES[round % COUNT_OF(TYPES)]);
        for (uint64_t left = random_below(&random, 7); left > 0; left--) {
            const char *token = TOKENS[random_below(&random, COUNT_OF(TOKENS))];
            field = arena_format(&sample->arena, "%s%s", field, token);
        }
        if (sample_try(sample, FRAY_STRINGS(field))) {
            fray_value value = value_random(sample->type, &random, &sample->arena);
            sample_assert(sample, sample_validate(sample, &value));
        } else {
            assert_error(&sample->error, ERROR_DECLARATION, "in player_state, ");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_field_has_a_name_a_type_a_range_a_default_and_a_comment),
        SAMPLE_TEST(every_form_of_type_is_understood),
        SAMPLE_TEST(defaults_are_read_with_or_without_quotes),
        SAMPLE_TEST(a_comment_becomes_one_line_of_utf8),
        SAMPLE_TEST(a_bad_field_is_blamed_with_what_was_expected),
        SAMPLE_TEST(a_bad_type_is_refused),
        SAMPLE_TEST(the_fingerprint_changes_only_when_an_sdk_must),
        SAMPLE_TEST(the_fingerprint_ignores_options_and_the_order_of_types),
        SAMPLE_TEST(any_jumble_of_tokens_is_a_field_or_a_declaration_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
