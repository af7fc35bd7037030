// POST /api/matches/{id}/console: one line, as a player or the host has typed it.
#include "base/json.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "match/options.h"
#include "runner/map_option.h"
#include "server/form.h"
#include "server/handlers.h"
#include "server/room.h"

enum {
    CONSOLE_MAX_LINE = 1000 // Characters.
};

struct console_call {
    struct visit *visit;
    struct room *room;
    const char *name, *argument;
    struct buffer output; // Lines, each with its end.
    struct error error;
    bool deferred; // The worker has the answer.
};

// Returns the first word, and leaves the rest without the spaces around it.
static const char *take_word(const char **line, struct arena *arena) {
    const char *word = *line + strspn(*line, " ");
    size_t word_size = strcspn(word, " ");
    const char *rest = word + word_size + strspn(word + word_size, " ");
    size_t rest_size = strlen(rest);
    while (rest_size > 0 && rest[rest_size - 1] == ' ') {
        rest_size--;
    }
    *line = arena_copy(arena, rest, rest_size);
    return arena_copy(arena, word, word_size);
}

// Of one option, or with no name of them all.
static bool show_options(struct console_call *call, const char *name) {
    const struct rules *rules = &call->room->edition->rules;
    const struct type *type = &rules->schema.options;
    struct arena *arena = call->visit->arena;
    fray_value options;
    if (!options_from_json(rules, call->room->match.options, arena, &options, &call->error)) {
        return false;
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *option = &type->members[i];
        const char *value = option_to_text(option, &options.items[i], arena);
        if (!name) {
            buffer_format(&call->output, "%s = %s%s%s%s\n", option->name, value,
                          option_is_live(rules, option->name) ? "" : " (fixed)",
                          *option->comment ? " -- " : "", option->comment);
        } else if (strcmp(name, option->name) == 0) {
            buffer_format(&call->output, "%s = %s\n", name, value);
        }
    }
    buffer_text(&call->output, type->member_count > 0 ? "" : "This game has no options.\n");
    return true;
}

static bool run_options(struct console_call *call) {
    return show_options(call, NULL);
}

static bool run_set(struct console_call *call) {
    struct arena *arena = call->visit->arena;
    const char *value = call->argument;
    const char *name = take_word(&value, arena);
    if (!*name || !*value) {
        return error_set(&call->error, ERROR_VALUE,
                         "expected set NAME VALUE; `options` lists the names");
    }
    value = strcmp(value, "\"\"") == 0 ? "" : value;
    return room_set_option(call->room, name, value, arena, &call->error) &&
           show_options(call, name);
}

// The admin may take over a host's pause, but not the other way round.
static bool change_pause(struct console_call *call, enum pauser pause) {
    struct room *room = call->room;
    if (!room_check_running(room, &call->error)) {
        return false;
    }
    if (room->pause == PAUSED_BY_ADMIN && !call->visit->caller.admin) {
        return error_set(&call->error, ERROR_REFUSED, "the admin has paused the match");
    }
    if (room->pause != pause) {
        room_set_pause(room, pause);
        room_review(room);
    }
    buffer_text(&call->output, pause ? "The match is paused.\n" : "The match is running.\n");
    return true;
}

static bool run_pause(struct console_call *call) {
    return change_pause(call, call->visit->caller.admin ? PAUSED_BY_ADMIN : PAUSED_BY_HOST);
}

static bool run_resume(struct console_call *call) {
    return change_pause(call, PAUSED_NOT);
}

static bool order_level(struct console_call *call, enum incident_kind kind) {
    if (!*call->argument) {
        return error_set(&call->error, ERROR_VALUE, "expected %s NAME", call->name);
    }
    buffer_format(&call->output, "Loading %s.\n", call->argument);
    return room_order_level(call->room, kind, call->argument, &call->error);
}

static bool run_map(struct console_call *call) {
    return order_level(call, INCIDENT_MAP);
}

static bool run_changelevel(struct console_call *call) {
    return order_level(call, INCIDENT_CHANGE_LEVEL);
}

static bool run_restart(struct console_call *call) {
    buffer_text(&call->output, "Starting afresh.\n");
    return room_order_level(call->room, INCIDENT_MAP, "", &call->error);
}

static bool run_scripts(struct console_call *call) {
    call->deferred = workbench_ask_for_profile(call->visit, &call->error);
    return call->deferred;
}

static bool run_script_reload(struct console_call *call) {
    buffer_text(&call->output, "Reloading the scripts.\n");
    return workbench_reload(call->room, &call->error);
}

static bool run_help(struct console_call *call);

enum audience {
    FOR_ALL,
    FOR_HOST,
    FOR_HOST_OF_MAPS,
    FOR_HOST_OF_SCRIPTS,
};

static const struct own_command {
    const char *name, *words, *comment;
    bool (*run)(struct console_call *call);
    enum audience audience;
} OWN_COMMANDS[] = {
    {"help", "", "lists the commands", run_help, FOR_ALL},
    {"options", "", "lists the options, and their values", run_options, FOR_ALL},
    {"set", " NAME VALUE", "changes an option, from the next tick", run_set, FOR_HOST},
    {"pause", "", "stops the clock", run_pause, FOR_HOST},
    {"resume", "", "starts it again", run_resume, FOR_HOST},
    {"map", " NAME", "starts afresh on that map", run_map, FOR_HOST_OF_MAPS},
    {"restart", "", "starts afresh on this one", run_restart, FOR_HOST_OF_MAPS},
    {"changelevel", " NAME", "goes on to that map, with what players carry", run_changelevel,
     FOR_HOST_OF_MAPS},
    {"scripts", "", "lists the scripts, with the time that each takes", run_scripts,
     FOR_HOST_OF_SCRIPTS},
    {"script_reload", "", "starts the level again, with the scripts as they are now",
     run_script_reload, FOR_HOST_OF_SCRIPTS},
    {0},
};

// Those for maps and scripts need a game that has such, and give way to its own of the same name.
static bool is_offered(const struct console_call *call, const struct own_command *own) {
    const struct rules *rules = &call->room->edition->rules;
    bool has_maps = rules->capabilities & CAPABILITY_ENTITIES && map_option_place(rules) >= 0;
    bool fits = own->audience == FOR_HOST_OF_MAPS ? has_maps : rules->scripting_option >= 0;
    for (const struct console_command *command = rules->commands; command->name; command++) {
        fits = fits && strcmp(command->name, own->name) != 0;
    }
    return own->audience < FOR_HOST_OF_MAPS || fits;
}

static bool run_help(struct console_call *call) {
    for (const struct own_command *own = OWN_COMMANDS; own->name; own++) {
        if (is_offered(call, own)) {
            buffer_format(&call->output, "%s%s -- %s%s\n", own->name, own->words, own->comment,
                          own->audience != FOR_ALL ? " (host)" : "");
        }
    }
    for (const struct console_command *command = call->room->edition->rules.commands; command->name;
         command++) {
        buffer_format(&call->output, "%s%s%s\n", command->name, *command->comment ? " -- " : "",
                      command->comment);
    }
    return true;
}

static void conclude(struct console_call *call, bool done) {
    if (call->deferred) {
        return;
    }
    struct buffer json = {0};
    struct buffer *output = &call->output;
    output->size -= output->size > 0;
    json_open_object(&json);
    json_member_text(&json, "output", buffer_string(output));
    buffer_byte(&json, '}');
    buffer_free(output);
    visit_conclude(call->visit, done, &json, &call->error);
}

static void run_own(struct console_call *call, const struct own_command *own) {
    if (own->audience != FOR_ALL && !visit_is_host(call->visit)) {
        visit_refuse(call->visit, 403, "%s is only for the match's host, or the admin", own->name);
    } else if (!*own->words && *call->argument) {
        visit_refuse(call->visit, 400, "%s takes nothing after it", own->name);
    } else {
        conclude(call, own->run(call));
    }
}

static void run_games(struct console_call *call) {
    int seat;
    if (visit_choose_seat(call->visit, &seat)) {
        conclude(call,
                 room_give_command(call->room, seat, call->name, call->argument, &call->error));
    }
}

static void run(struct console_call *call) {
    struct spelling spelling = {.typed = call->name};
    for (const struct own_command *own = OWN_COMMANDS; own->name; own++) {
        if (!is_offered(call, own)) {
            continue;
        }
        if (strcmp(own->name, call->name) == 0) {
            run_own(call, own);
            return;
        }
        spelling_offer(&spelling, own->name);
    }
    for (const struct console_command *command = call->room->edition->rules.commands; command->name;
         command++) {
        if (strcmp(command->name, call->name) == 0) {
            run_games(call);
            return;
        }
        spelling_offer(&spelling, command->name);
    }
    error_set(&call->error, ERROR_VALUE, "there is no command '%.80s'", call->name);
    conclude(call, spelling_advise(&spelling, &call->error));
}

void handle_console(struct visit *visit) {
    if (!visit_check_live(visit)) {
        return;
    }
    struct console_call call = {visit, .room = visit->room};
    json_t *form = form_parse(visit->body, FRAY_STRINGS("line"), &call.error);
    if (form && form_read_text(form_member(form, "line"), "line", CONSOLE_MAX_LINE, &call.argument,
                               &call.error)) {
        call.name = take_word(&call.argument, visit->arena);
        run(&call);
    } else {
        visit_fail(visit, &call.error);
    }
    json_decref(form);
}
