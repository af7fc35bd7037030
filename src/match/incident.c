#include "match/incident.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/spelling.h"
#include "base/text.h"
#include "match/addons/tuning.h"
#include "match/entities.h"
#include "match/match_private.h"
#include "match/options.h"
#include "schema/value_json.h"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static bool says(const struct incident *incident, const char *text) {
    return strcmp(or_empty(incident->text), text) == 0;
}

bool incident_brings_substitute(const struct incident *incident) {
    return incident->kind == INCIDENT_JOIN && says(incident, INCIDENT_SUBSTITUTE);
}

void incident_write(struct buffer *out, const struct incident *incident) {
    buffer_varint(out, incident->kind);
    buffer_varint(out, (uint64_t)incident->seat);
    buffer_sized_text(out, or_empty(incident->name));
    buffer_sized_text(out, or_empty(incident->text));
}

bool incident_read(struct reader *reader, struct arena *arena, struct incident *incident) {
    incident->kind = reader_bounded(reader, INCIDENT_KIND_COUNT - 1);
    incident->seat = (int)reader_bounded(reader, FRAY_MAX_SEATS);
    incident->name = reader_text(reader, arena);
    incident->text = reader_text(reader, arena);
    return !reader->failed;
}

// Returns the option's place, or -1.
static int read_option(const struct rules *rules, const struct incident *incident,
                       struct arena *arena, fray_value *value, struct error *error) {
    const struct type *options = &rules->schema.options;
    const char *name = or_empty(incident->name);
    int place = type_find_member(options, name, strlen(name));
    if (place < 0) {
        error_set(error, ERROR_VALUE, "%s has no option '%.80s'", rules->game->name, name);
        type_advise_member(options, name, error);
        return -1;
    }
    if (!option_is_live(rules, name)) {
        error_set(error, ERROR_REFUSED,
                  "%s cannot change during a match: the game does not list it in live_options",
                  name);
        return -1;
    }
    const struct type *type = options->members[place].type;
    struct value_path path = {.name = name};
    bool valid = value_parse_text(type, or_empty(incident->text), &path, arena, value, error) &&
                 value_validate(type, value, &path, arena, error);
    return valid ? place : -1;
}

static bool check_command(const struct rules *rules, const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (const struct console_command *command = rules->commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return true;
        }
        spelling_offer(&spelling, command->name);
    }
    error_set(error, ERROR_VALUE, "there is no command '%.80s'", name);
    return spelling_advise(&spelling, error);
}

bool incident_check(const struct rules *rules, const struct incident *incident,
                    struct error *error) {
    const char *text = or_empty(incident->text);
    if (strlen(text) > INCIDENT_MAX_TEXT || !text_is_plain(text, strlen(text))) {
        return error_set(error, ERROR_VALUE,
                         "expected at most %d bytes of UTF-8, without control characters",
                         INCIDENT_MAX_TEXT);
    }
    if (incident->kind == INCIDENT_OPTION) {
        struct arena arena = {0};
        bool valid = read_option(rules, incident, &arena, &(fray_value){0}, error) >= 0;
        arena_free(&arena);
        return valid;
    }
    return incident->kind != INCIDENT_COMMAND ||
           check_command(rules, or_empty(incident->name), error);
}

// The record gets new items, by which the host of a game can tell that it has changed.
static void change_option(struct match *match, const struct incident *incident) {
    const struct rules *rules = match->context.setup.rules;
    fray_value *options = &match->options;
    fray_value value;
    struct error ignored;
    int place = read_option(rules, incident, &match->arena, &value, &ignored);
    options->items =
        (void *)arena_copy(&match->arena, options->items, options->count * sizeof *options->items);
    options->items[place] = value;
    addons_yield_option(match->context.addons, place);
    match_proclaim(match, "option",
                   arena_format(&match->context.scratch, "{\"name\":\"%s\",\"value\":%s}",
                                incident->name, option_cue(&match->context, place)));
}

static bool is_at_page(const struct match *match, const struct incident *incident) {
    return match->context.setup.rules->capabilities & CAPABILITY_LOADING &&
           (says(incident, INCIDENT_AT_PAGE) || says(incident, INCIDENT_BACK_AT_PAGE));
}

static void bring_in(struct match *match, const struct incident *incident) {
    struct entities *entities = match->context.entities;
    if (is_at_page(match, incident)) {
        entities_set_page(entities, incident->seat, true);
    }
    if (says(incident, INCIDENT_BACK) || says(incident, INCIDENT_BACK_AT_PAGE)) {
        entities_expect_return(entities, incident->seat);
    }
    match_join(match, incident->seat);
    entities_expect_return(entities, 0);
}

static void change_player(struct match *match, const struct incident *incident) {
    struct buffer json = {0};
    bool joins = incident->kind == INCIDENT_JOIN;
    if (joins) {
        json_open_object(&json);
        json_member_text(&json, "name", or_empty(incident->name));
    }
    buffer_text(&json, joins ? "}" : "null");
    const char *seat = arena_format(&match->context.scratch, "%d", incident->seat);
    context_cue(&match->context,
                &(struct cue){CUE_PLAYER, 0, span_of(seat), .data = buffer_span(&json)});
    buffer_free(&json);
    if (joins) {
        bring_in(match, incident);
    } else {
        match_leave(match, incident->seat);
    }
}

static void tell_entities(struct match *match, const struct incident *incident) {
    struct entities *entities = match->context.entities;
    match_begin_interlude(match);
    if (incident->kind == INCIDENT_LEVEL) {
        entities_revise_level(entities, or_empty(incident->name));
    } else if (incident->kind == INCIDENT_LOADED) {
        entities_finish_loading(entities, incident->seat);
    } else if (incident->kind == INCIDENT_PAGE) {
        entities_set_page(entities, incident->seat, is_at_page(match, incident));
    } else {
        entities_order_level(entities, or_empty(incident->name), incident->kind == INCIDENT_MAP);
    }
    match_end_interlude(match);
}

static bool can_happen(const struct match *match, const struct incident *incident) {
    const fray_context *context = &match->context;
    int seat = incident->seat;
    struct error ignored;
    if (match_failure(match) || match->standing.finished ||
        !incident_check(context->setup.rules, incident, &ignored)) {
        return false;
    }
    switch (incident->kind) {
    case INCIDENT_OPTION:
        return true;
    case INCIDENT_JOIN:
        return seat >= 1 && seat <= context->setup.seat_count && !fray_is_present(context, seat);
    case INCIDENT_LEAVE:
    case INCIDENT_COMMAND:
        return fray_is_present(context, seat);
    case INCIDENT_LOADED:
        return fray_is_loading(context, seat) &&
               strtoul(or_empty(incident->text), NULL, 10) == match_visit(match);
    case INCIDENT_PAGE:
        return fray_is_present(context, seat) &&
               fray_has_page(context, seat) != is_at_page(match, incident);
    default:
        return match_level_name(match);
    }
}

bool incident_apply(struct match *match, const struct incident *incident) {
    if (!can_happen(match, incident)) {
        return false;
    }
    if (incident->kind == INCIDENT_OPTION) {
        change_option(match, incident);
    } else if (incident->kind == INCIDENT_COMMAND) {
        match_command(match, incident->seat, incident->name, or_empty(incident->text));
    } else if (incident->kind == INCIDENT_JOIN || incident->kind == INCIDENT_LEAVE) {
        change_player(match, incident);
    } else {
        tell_entities(match, incident);
    }
    return true;
}

struct match *match_copy_for_rehearsal(struct match *match) {
    struct match_setup setup = *match_setup(match);
    struct buffer saved = {0};
    setup.log = (struct log){0};
    setup.rehearsal = true;
    struct match *copy = match_save(match, &saved) ? match_load(&setup, buffer_span(&saved)) : NULL;
    buffer_free(&saved);
    return copy;
}

bool incident_rehearse(struct match *match, const struct incident *incident, struct error *error) {
    struct match *copy = match_copy_for_rehearsal(match);
    if (copy) {
        incident_apply(copy, incident);
    }
    const struct error *failure = match_failure(copy ? copy : match);
    if (failure) {
        *error = *failure;
    }
    match_free(copy);
    return !failure;
}
