// Whole files and folders.
#include "scratch.h"

#include "base/places.h"

static void assert_holds(const char *path, const char *text) {
    struct buffer content = {0};
    struct error error;
    assert_true(disk_read(path, strlen(text), &content, &error));
    assert_wrote(&content, text);
}

static void assert_lists(const char *path, const char *expected) {
    struct arena arena = {0};
    struct buffer names = {0};
    for (const char *const *name = disk_list(path, &arena); *name; name++) {
        buffer_format(&names, "%s;", *name);
    }
    assert_wrote(&names, expected);
    arena_free(&arena);
}

static void writing_replaces_a_file_and_leaves_no_draft(void **state) {
    scratch_write("a/b/note", "the first text");
    scratch_write("a/b/note", "second");
    assert_holds("a/b/note", "second");
    assert_lists("a/b", "note;");
}

static void writing_goes_through_a_link(void **state) {
    scratch_write("target", "old");
    assert_int_equal(symlink("target", "link"), 0);
    scratch_write("link", "new");
    assert_holds("target", "new");
}

static void a_file_one_byte_over_the_limit_is_refused(void **state) {
    struct buffer content = {0};
    struct error error;
    scratch_write("note", "12345");
    assert_false(disk_read("note", 4, &content, &error));
    assert_error(&error, ERROR_VALUE, "note is larger than the limit");
    buffer_free(&content);
}

static void failures_name_the_path_and_the_cause(void **state) {
    struct buffer content = {0};
    struct error error;
    scratch_write("folder/file", "");
    assert_false(disk_read("absent", 9, &content, &error));
    assert_error(&error, ERROR_NOT_FOUND, "cannot read absent: No such file");
    assert_false(disk_read("folder", 9, &content, &error));
    assert_error(&error, ERROR_SYSTEM, "cannot read folder: Is a directory");
    assert_false(disk_write("absent/file", (struct span){0}, &error));
    assert_error(&error, ERROR_NOT_FOUND, "cannot write absent/file: No such file");
    assert_false(disk_make_folder("folder/file", &error));
    assert_error(&error, ERROR_SYSTEM, "'folder/file' is not a folder");
    buffer_free(&content);
}

static void a_write_that_would_fail_is_foreseen(void **state) {
    struct error error;
    scratch_write("folder/file", "");
    assert_true(disk_check_writable("folder/new", &error));
    assert_false(disk_check_writable("folder", &error));
    assert_false(disk_check_writable("absent/new", &error));
    assert_false(disk_check_writable("folder/file/new", &error));
    assert_false(disk_check_writable("", &error));
    assert_lists("folder", "file;");
}

static void a_listing_is_sorted_and_without_hidden_names(void **state) {
    scratch_write("b", "");
    scratch_write(".hidden", "");
    scratch_write("c/inner", "");
    scratch_write("a", "");
    assert_lists(".", "a;b;c;");
    assert_lists("absent", "");
}

static void a_path_splits_at_its_last_slash(void **state) {
    static const char *const PATHS[][3] = {
        {"a/b/c.lua", "a/b", "c.lua"}, {"c.lua", ".", "c.lua"}, {"/c.lua", "/", "c.lua"}};
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        assert_string_equal(disk_folder_of(PATHS[i][0], &arena), PATHS[i][1]);
        assert_string_equal(disk_name_of(PATHS[i][0]), PATHS[i][2]);
    }
    arena_free(&arena);
}

static void the_cache_follows_the_xdg_rules(void **state) {
    struct arena arena = {0};
    struct error error;
    setenv("HOME", *state, 1);
    setenv("XDG_CACHE_HOME", *state, 1);
    assert_non_null(places_cache(&arena, "first", &error));
    setenv("XDG_CACHE_HOME", "relative/paths/are/ignored", 1);
    assert_non_null(places_cache(&arena, "second", &error));
    assert_lists("fray", "first;");
    assert_lists(".cache/fray", "second;");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(writing_replaces_a_file_and_leaves_no_draft),
        SCRATCH_TEST(writing_goes_through_a_link),
        SCRATCH_TEST(a_file_one_byte_over_the_limit_is_refused),
        SCRATCH_TEST(failures_name_the_path_and_the_cause),
        SCRATCH_TEST(a_write_that_would_fail_is_foreseen),
        SCRATCH_TEST(a_listing_is_sorted_and_without_hidden_names),
        SCRATCH_TEST(a_path_splits_at_its_last_slash),
        SCRATCH_TEST(the_cache_follows_the_xdg_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
