// Mounted folders and zips.
#include "scratch.h"

#include <zip.h>

#include "base/files.h"
#include "fray/game.h"

// The entries are a name, its text, the next name, and so on. They are stored unpacked.
static void write_zip(const char *const *entries) {
    zip_t *zip = zip_open("game.zip", ZIP_CREATE, NULL);
    for (; *entries; entries += 2) {
        zip_source_t *source = zip_source_buffer(zip, entries[1], strlen(entries[1]), 0);
        zip_int64_t index = zip_file_add(zip, entries[0], source, 0);
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    assert_int_equal(zip_close(zip), 0);
}

static struct files *mount(const char *path) {
    struct error error;
    struct files *files = disk_is_folder(path) ? files_mount_folder(path, &error)
                                               : files_mount_zip(path, "game.lua", &error);
    if (!files) {
        FAIL("%s", error.message);
    }
    return files;
}

static const struct file *assert_reads(struct files *files, const char *name, const char *text) {
    struct error error;
    const struct file *file = files_read(files, name, FILE_RULES, &error);
    if (!file) {
        FAIL("%s", error.message);
    }
    assert_string_equal((const char *)file->content.bytes, text);
    assert_int_equal(file->content.size, strlen(text));
    return file;
}

static void assert_refuses(struct files *files, const char *name, enum error_code code,
                           const char *part) {
    struct error error;
    assert_null(files_read(files, name, FILE_RULES, &error));
    assert_error(&error, code, part);
}

static void a_file_is_read_once_and_then_kept(void **state) {
    scratch_write("game/lib/rules.lua", "first");
    struct files *files = mount("game");
    assert_reads(files, "lib/rules.lua", "first");
    scratch_write("game/lib/rules.lua", "second");
    assert_reads(files, "lib/rules.lua", "first");
    assert_null(files_first(files)->next);
    files_free(files);
}

static void only_lua_is_cleaned_and_its_hash_ignores_how_it_was_saved(void **state) {
    scratch_write("game/unix.lua", "x\n");
    scratch_write("game/windows.lua", "\ufeffx\r\n");
    scratch_write("game/data.bin", "x\r\n");
    struct files *files = mount("game");
    uint64_t hash = assert_reads(files, "unix.lua", "x\n")->hash;
    assert_int_equal(assert_reads(files, "windows.lua", "x\n")->hash, hash);
    assert_int_not_equal(assert_reads(files, "data.bin", "x\r\n")->hash, hash);
    files_free(files);
}

static void a_provided_file_hides_the_mounted_one(void **state) {
    scratch_write("game/game.lua", "on disk");
    struct files *files = mount("game");
    files_provide(files, "game.lua", (struct span)SPAN("saved"));
    assert_reads(files, "game.lua", "saved");
    files_free(files);
}

static void names_cannot_climb_out_of_the_folder(void **state) {
    scratch_write("game/lib/rules.lua", "");
    scratch_write("secret", "");
    struct files *files = mount("game");
    assert_refuses(files, "../secret", ERROR_REFUSED, "outside the game's folder");
    assert_refuses(files, "lib/../../secret", ERROR_REFUSED, "outside the game's folder");
    assert_refuses(files, *state, ERROR_REFUSED, "outside the game's folder");
    files_free(files);
}

static void links_are_followed_only_within_the_folder(void **state) {
    scratch_write("game/real", "inside");
    scratch_write("game-next-door/secret", "");
    assert_int_equal(symlink("game", "shortcut"), 0);
    assert_int_equal(symlink("real", "game/alias"), 0);
    assert_int_equal(symlink("../game-next-door/secret", "game/file"), 0);
    assert_int_equal(symlink("../game-next-door", "game/folder"), 0);
    struct files *files = mount("shortcut");
    assert_reads(files, "alias", "inside");
    assert_refuses(files, "file", ERROR_REFUSED, "a link out of the game's folder");
    assert_refuses(files, "folder/secret", ERROR_REFUSED, "a link out of the game's folder");
    files_free(files);
}

static void advice_never_names_a_file_outside_the_folder(void **state) {
    scratch_write("game/game.lua", "");
    scratch_write("secret", "");
    assert_int_equal(symlink("..", "game/up"), 0);
    struct files *files = mount("game");
    struct error error;
    assert_null(files_read(files, "up/secrat", FILE_RULES, &error));
    assert_null(strstr(error.message, "secret"));
    files_free(files);
}

static void a_missing_file_suggests_the_nearest(void **state) {
    static const char *const MOUNTS[] = {"game", "game.zip"};
    scratch_write("game/apple.svg", "");
    write_zip(FRAY_STRINGS("game.lua", "", "apple.svg", ""));
    for (size_t i = 0; i < COUNT_OF(MOUNTS); i++) {
        struct files *files = mount(MOUNTS[i]);
        assert_refuses(files, "Apple.svg", ERROR_NOT_FOUND, "did you mean 'apple.svg'?");
        files_free(files);
    }
}

static void a_zip_is_rooted_at_its_topmost_landmark(void **state) {
    write_zip(FRAY_STRINGS("mine/old/game.lua", "old", "mine/game.lua", "new", "beside", ""));
    struct files *files = mount("game.zip");
    assert_reads(files, "game.lua", "new");
    assert_reads(files, "old/game.lua", "old");
    assert_refuses(files, "beside", ERROR_NOT_FOUND, "no file 'beside'");
    assert_refuses(files, "../beside", ERROR_REFUSED, "outside the game's folder");
    files_free(files);
}

static void backslashes_in_a_zip_are_folders(void **state) {
    write_zip(FRAY_STRINGS("mine\\game.lua", "", "mine\\art\\disc.svg", "<svg/>"));
    struct files *files = mount("game.zip");
    assert_reads(files, "art/disc.svg", "<svg/>");
    files_free(files);
}

static void what_holds_no_game_cannot_be_mounted(void **state) {
    struct error error;
    assert_null(files_mount_folder("absent", &error));
    assert_error(&error, ERROR_NOT_FOUND, "cannot open absent");
    scratch_write("text.zip", "not a zip");
    assert_null(files_mount_zip("text.zip", "game.lua", &error));
    assert_error(&error, ERROR_DAMAGED, "cannot open text.zip");
    write_zip(FRAY_STRINGS("endgame.lua", ""));
    assert_null(files_mount_zip("game.zip", "game.lua", &error));
    assert_error(&error, ERROR_NOT_FOUND, "game.zip holds no game.lua");
}

static void a_changed_byte_in_a_zip_is_caught(void **state) {
    struct buffer zip = {0};
    struct error error;
    write_zip(FRAY_STRINGS("game.lua", "return 1"));
    assert_true(disk_read("game.zip", 1000, &zip, &error));
    memcpy(memmem(zip.bytes, zip.size, "return 1", 8), "return 2", 8);
    assert_true(disk_write("game.zip", buffer_span(&zip), &error));
    struct files *files = mount("game.zip");
    assert_refuses(files, "game.lua", ERROR_DAMAGED, "cannot unpack game.lua");
    files_free(files);
    buffer_free(&zip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_is_read_once_and_then_kept),
        SCRATCH_TEST(only_lua_is_cleaned_and_its_hash_ignores_how_it_was_saved),
        SCRATCH_TEST(a_provided_file_hides_the_mounted_one),
        SCRATCH_TEST(names_cannot_climb_out_of_the_folder),
        SCRATCH_TEST(links_are_followed_only_within_the_folder),
        SCRATCH_TEST(advice_never_names_a_file_outside_the_folder),
        SCRATCH_TEST(a_missing_file_suggests_the_nearest),
        SCRATCH_TEST(a_zip_is_rooted_at_its_topmost_landmark),
        SCRATCH_TEST(backslashes_in_a_zip_are_folders),
        SCRATCH_TEST(what_holds_no_game_cannot_be_mounted),
        SCRATCH_TEST(a_changed_byte_in_a_zip_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
