// The program: finds the command, and turns its outcome into an exit status.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "base/spelling.h"
#include "base/string_list.h"
#include "base/watchdog.h"
#include "cli/command.h"
#include "cli/config.h"
#include "cli/output.h"
#include "sandbox/delegation.h"
#include "server/child.h"

static const struct command *const COMMANDS[] = {
    &MATCH_COMMAND,
    &SERVE_COMMAND,
    &TOURNAMENT_COMMAND,
    &CONNECT_COMMAND,
    &REPLAY_EXPORT_COMMAND,
    &REPLAY_VERIFY_COMMAND,
    &REPLAY_INFO_COMMAND,
    &REPLAY_FEED_COMMAND,
    &REPLAY_VIEW_COMMAND,
    &REPLAY_CONVERT_COMMAND,
    &NEW_BOT_COMMAND,
    &SDK_COMMAND,
    &NEW_GAME_COMMAND,
    &NEW_MOD_COMMAND,
    &NEW_CLIENT_COMMAND,
    &CHECK_COMMAND,
    &LEVEL_COMMAND,
    &WORKER_COMMAND,
    &DOCTOR_COMMAND,
    &BACKUP_COMMAND,
    &RESTORE_COMMAND,
    &INTERNAL_DESCRIBE_COMMAND,
    &INTERNAL_PREVIEW_COMMAND,
    &INTERNAL_KIT_COMMAND,
    &INTERNAL_MODULE_COMMAND,
    &INTERNAL_ROOMS_COMMAND,
    &INTERNAL_MACHINE_COMMAND,
    &INTERNAL_CHECK_COMMAND,
    &INTERNAL_MANUAL_COMMAND,
    &INTERNAL_COMPLETE_COMMAND,
};

const struct command *const *commands_shown(struct arena *arena) {
    const struct command **shown =
        ARENA_ARRAY(arena, const struct command *, COUNT_OF(COMMANDS) + 1);
    for (size_t i = 0, count = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!COMMANDS[i]->hidden) {
            shown[count++] = COMMANDS[i];
        }
    }
    return shown;
}

static void list_commands(void (*print)(const char *format, ...)) {
    struct arena arena = {0};
    print("Fray is a multiplayer game server, for people and for bots.\n");
    for (const struct command *const *each = commands_shown(&arena); *each; each++) {
        const char *usage = arena_format(&arena, "%s %s", (*each)->name, (*each)->words);
        print("  fray %-28s %s", usage, (*each)->summary);
    }
    struct spelling games = {.typed = ""};
    spelling_offer_all(&games, game_list_bundled(&arena));
    print("\nGAME is a folder, a zip, a .lua file, or one of: %s.", games.offered);
    print("Add --help to a command for its flags. To begin: fray match snake --players 4");
    arena_free(&arena);
}

static const char *usage_of(const struct flag *flag, struct arena *arena) {
    return arena_format(arena, "%s %s", flag->name, flag->value ? flag->value : "");
}

static void explain(const struct command *command) {
    struct arena arena = {0};
    output_result("fray %s %s\n  %s", command->name, command->words, command->summary);
    if (command->details) {
        output_result("\n%s", command->details);
    }
    const struct flag *flags = command_flags(command, &arena);
    size_t width = 0;
    for (const struct flag *flag = flags; flag->name; flag++) {
        size_t size = strlen(usage_of(flag, &arena));
        width = size > width ? size : width;
    }
    for (const struct flag *flag = flags; flag->name; flag++) {
        output_result("%s  %-*s  %s", flag == flags ? "\n" : "", (int)width, usage_of(flag, &arena),
                      flag->help);
    }
    arena_free(&arena);
}

// "replay" is the start of several commands, and is answered with their second words.
static void refuse_command(char *const *given, struct error *error) {
    struct spelling first = {.typed = given[0]};
    struct spelling second = {.typed = given[1] ? given[1] : ""};
    size_t size = strlen(given[0]);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (COMMANDS[i]->hidden) {
            continue;
        }
        const char *name = COMMANDS[i]->name;
        spelling_offer(&first, name);
        if (strncmp(name, given[0], size) == 0 && name[size] == ' ') {
            spelling_offer(&second, name + size + 1);
        }
    }
    if (second.offered[0] && !given[1]) {
        error_set(error, ERROR_USAGE, "`fray %s` needs one of %s", given[0], second.offered);
    } else if (second.offered[0]) {
        error_set(error, ERROR_USAGE, "there is no command '%s %s'", given[0], given[1]);
        spelling_advise(&second, error);
    } else {
        error_set(error, ERROR_USAGE, "there is no command '%s'", given[0]);
        spelling_advise(&first, error);
    }
}

// Also says how many words its name took.
static const struct command *find_command(char *const *given, int *taken) {
    char both[128];
    snprintf(both, sizeof both, "%s %s", given[0], given[1] ? given[1] : "");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        *taken = strchr(COMMANDS[i]->name, ' ') ? 2 : 1;
        if (strcmp(COMMANDS[i]->name, *taken == 2 ? both : given[0]) == 0) {
            return COMMANDS[i];
        }
    }
    return NULL;
}

static bool asks_for_help(char *const *given) {
    for (; *given && strcmp(*given, "--") != 0; given++) {
        if (strcmp(*given, "--help") == 0 || strcmp(*given, "-h") == 0) {
            return true;
        }
    }
    return false;
}

// A bundled name wins over a folder, whose author would wonder why their changes do nothing.
static void mention_namesake(struct arguments *arguments) {
    const struct command *command = arguments->command;
    if (command->hidden || strncmp(command->words, "GAME", strlen("GAME")) != 0) {
        return;
    }
    const char *name = arguments->words[0];
    if (disk_is_file(arena_format(&arguments->arena, "%s/game.lua", name)) &&
        strings_include(game_list_bundled(&arguments->arena), name)) {
        output_message("note: %s is the bundled game; write ./%s for the folder here", name, name);
    }
}

static bool run_command(const struct command *command, int count, char *const *given,
                        struct error *error) {
    struct arguments arguments;
    bool done = arguments_parse(&arguments, command, count, given, error);
    if (done) {
        mention_namesake(&arguments);
        done = (!command->hidden || child_settle(error)) && watchdog_start(NULL, error) &&
               (command->run(&arguments, error) || config_blame(&arguments, error));
    }
    arena_free(&arguments.arena);
    return done;
}

static bool run(int count, char *const *given, struct error *error) {
    int taken;
    bool is_help = strcmp(given[0], "help") == 0;
    const struct command *command = find_command(given + (is_help && given[1]), &taken);
    if (command && (is_help || asks_for_help(given))) {
        explain(command);
    } else if (command) {
        return run_command(command, count - taken, given + taken, error);
    } else if (is_help || asks_for_help(given)) {
        list_commands(output_result);
    } else if (strcmp(given[0], "--version") == 0) {
        output_result("fray %s", FRAY_VERSION);
    } else {
        refuse_command(given, error);
        return false;
    }
    return true;
}

static void end_for_shortage(void) {
    fflush(stdout);
    fputs("fray: memory ran out\n", stderr);
    _exit(EXIT_FAILED);
}

// Whatever started Fray may have left it things that would go wrong much later.
static void settle_process(void) {
    signal(SIGCHLD, SIG_DFL); // If it were ignored, no child's status could be had.
    signal(SIGXFSZ, SIG_IGN); // A limit on file size is then an error, like a full disk.
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDWR); // Or a replay would get this number, and the prints.
        }
    }
    struct error error = {0};
    if (!delegation_accept(&error)) {
        output_message("fray: going on without FRAY_CGROUP=delegated: %s", error.message);
    }
}

int main(int count, char **given) {
    shortage_set_farewell(end_for_shortage);
    shortage_cover_json();
    settle_process();
    if (count < 2) {
        list_commands(output_message);
        return EXIT_USAGE;
    }
    struct error error = {0};
    bool done = run(count - 1, given + 1, &error);
    struct error unwritten;
    bool written = output_finish(&unwritten);
    if (!done && error.message[0]) {
        output_message("fray: %s", error.message);
    }
    if (!written) {
        output_message("fray: %s", unwritten.message);
        return EXIT_FAILED;
    }
    if (done) {
        return EXIT_DONE;
    }
    return error.code == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILED;
}
