// Which scripts hear a hook, and in what order.
#include "match/addons/addon.h"
#include "match/entity_table.h"

#define BINDINGS(addons, hook) BUFFER_ITEMS(&(addons)->bindings[hook], struct binding)
#define BINDING_COUNT(addons, hook) BUFFER_COUNT(&(addons)->bindings[hook], struct binding)

// An attached script that names no class means its own entities.
static bool applies(const struct binding *binding, const struct entity_record *subject) {
    const struct addon *addon = binding->addon;
    if (binding->class) {
        return addon->running && subject && class_is(subject->class, binding->class);
    }
    return addon->running &&
           (addon->kind != ADDON_ATTACHED || !subject || subject->ties.attached == addon->number);
}

static struct addon *stand_in_for(const struct addons *addons, const struct entity_record *record,
                                  enum occasion occasion) {
    uint8_t number = record->ties.stand_ins[occasion];
    return number && addons->list[number - 1].running ? (struct addon *)&addons->list[number - 1]
                                                      : NULL;
}

void addons_rehook(const struct addons *addons, struct entity_record *record) {
    record->hooked = 0;
    for (int hook = 0; addons && hook < BEHAVIOR_COUNT; hook++) {
        bool hooked = stand_in_for(addons, record, (enum occasion)hook) ||
                      (hook == ON_SPAWN && record->class->implied);
        for (size_t i = 0; !hooked && i < BINDING_COUNT(addons, hook); i++) {
            hooked = applies(&BINDINGS(addons, hook)[i], record);
        }
        record->hooked |= (uint8_t)(hooked ? 1U << hook : 0);
    }
}

void addons_rehook_all(struct addons *addons) {
    struct entities *entities = addons->fray->entities;
    for (uint32_t i = 0; entities && i < entities->count; i++) {
        struct entity_record *record = entities->records[i];
        uint8_t before = record->hooked;
        if (record->presence >= PRESENCE_WAITING) {
            addons_rehook(addons, record);
        }
        if (record->hooked != before) {
            entities_lend(entities, record);
        }
    }
}

void addons_keep_binding(struct addons *addons, int hook, struct binding binding) {
    buffer_append(&addons->bindings[hook], &binding, sizeof binding);
    addons->binding_count++;
    addons->heard |= UINT64_C(1) << hook;
}

static const struct entity_class *class_to_hook(struct addons *addons, int hook, const char *name) {
    fray_context *fray = addons->fray;
    if (!vocabulary_has_subject(addons->vocabulary, hook)) {
        fray_fail(fray, "%s is about no entity, so it takes no class",
                  addons->vocabulary->hooks[hook].name);
        return NULL;
    }
    const struct entities *entities = entities_of(fray, "a class");
    const struct entity_class *class =
        entities ? entities_find_class(entities, name, hook < BEHAVIOR_COUNT ? NULL : &fray->error)
                 : NULL;
    if (class || fray->error.code != ERROR_NONE) {
        return class;
    }
    struct entity_class *implied = addons_define_class(addons, name, NULL, "{}");
    if (implied) {
        implied->implied = true;
    }
    return implied;
}

bool addon_bind(struct addon *addon, int hook, const char *class_name, enum hook_timing timing,
                uint32_t function) {
    struct addons *addons = addon->all;
    fray_context *fray = addons->fray;
    if (timing != TIMING_USUAL && (hook >= BEHAVIOR_COUNT || hook == ON_FREE)) {
        fray_fail(fray, "%s comes at one moment, and takes no timing",
                  addons->vocabulary->hooks[hook].name);
    } else if (addons->binding_count == ADDON_MAX_BINDINGS) {
        fray_fail(fray, "scripts may have %d hooks; is this one added again and again?",
                  ADDON_MAX_BINDINGS);
    }
    const struct entity_class *class = class_name ? class_to_hook(addons, hook, class_name) : NULL;
    if (fray->error.code != ERROR_NONE) {
        return false;
    }
    enum hook_timing usual = hook == ON_SPAWN ? TIMING_AFTER : TIMING_BEFORE;
    addons_keep_binding(
        addons, hook,
        (struct binding){addon, timing == TIMING_USUAL ? usual : timing, class, function});
    if (hook < BEHAVIOR_COUNT) {
        addons_rehook_all(addons);
    }
    return true;
}

void addon_stand_in(struct addon *addon, struct entity_record *record, enum occasion occasion,
                    bool given) {
    uint8_t *stand_in = &record->ties.stand_ins[occasion];
    if (given || *stand_in == addon->number) {
        *stand_in = given ? addon->number : 0;
        addons_rehook(addon->all, record);
    }
}

static bool is_gone(const struct entity_record *record) {
    return record && record->presence < PRESENCE_WAITING;
}

// A function that has removed an entity has had the last word.
static bool can_go_on(const struct deed *deed) {
    return !is_gone(deed->self) && (deed->occasion == ON_USE || !is_gone(deed->other));
}

// Nobody can cancel a removal, nor what has already happened.
static bool can_be_cancelled(int hook, enum hook_timing timing) {
    return timing == TIMING_BEFORE && hook != ON_FREE &&
           (hook < BEHAVIOR_COUNT || hook >= ON_COMMAND);
}

// An earlier script may have changed it.
static const struct entity_record *subject_of(const struct addons *addons,
                                              const struct addon_call *call) {
    if (call->deed) {
        return call->deed->self;
    }
    const struct term *hook = &addons->vocabulary->hooks[call->work];
    return vocabulary_has_subject(addons->vocabulary, call->work)
               ? record_of(FIELD_AS(fray_entity *, &hook->parameters[0].field, call->details))
               : NULL;
}

static bool is_still_due(const struct addons *addons, const struct addon_call *call) {
    return call->deed ? can_go_on(call->deed) : !is_gone(subject_of(addons, call));
}

// Those that are bound meanwhile are not called. Returns false if one cancels.
static bool call_each(struct addons *addons, enum hook_timing timing, struct addon_call *call) {
    size_t count = BINDING_COUNT(addons, call->work);
    for (size_t i = 0; i < count && is_still_due(addons, call); i++) {
        struct binding binding = BINDINGS(addons, call->work)[i];
        call->function = binding.function;
        if (binding.timing == timing && applies(&binding, subject_of(addons, call)) &&
            !addon_call(binding.addon, call) && can_be_cancelled(call->work, timing)) {
            return false;
        }
    }
    return true;
}

// The entity's own function comes first, then the latest replacement, then the game's.
static void act(struct entities *entities, struct addon_call *call) {
    struct addons *addons = entities->fray->addons;
    const struct deed *deed = call->deed;
    struct addon *addon = stand_in_for(addons, deed->self, deed->occasion);
    call->function = 0;
    for (size_t i = BINDING_COUNT(addons, call->work); !addon && i-- > 0;) {
        const struct binding *binding = &BINDINGS(addons, call->work)[i];
        if (binding->timing == TIMING_REPLACE && applies(binding, deed->self)) {
            addon = binding->addon;
            call->function = binding->function;
        }
    }
    if (addon) {
        addon_call(addon, call);
    } else {
        entities_perform(entities, deed);
    }
}

void addons_behave(struct entities *entities, const struct deed *deed) {
    struct addons *addons = entities->fray->addons;
    struct addon_call call = {(int)deed->occasion, .deed = deed};
    fray_entity *self = &deed->self->entity;
    if (deed->occasion == ON_SPAWN && deed->self->class->implied && self->part > 0 &&
        self->solid == FRAY_SOLID_NOT) {
        self->solid = FRAY_SOLID_PART; // As a mapper expects of brushes.
    }
    if (call_each(addons, TIMING_BEFORE, &call) && can_go_on(deed)) {
        act(entities, &call);
        call_each(addons, TIMING_AFTER, &call);
    }
}

void addons_announce(fray_context *fray, enum occasion occasion) {
    if (fray->addons) {
        call_each(fray->addons, TIMING_BEFORE, &(struct addon_call){.work = (int)occasion});
    }
}

bool addons_hear_command(fray_context *fray, int seat, const char *name, const char *argument) {
    struct entity_record *player = fray->entities ? fray->entities->records[seat] : NULL;
    struct typed_command command = {name, argument, seat,
                                    player && player->presence == PRESENCE_ACTIVE ? &player->entity
                                                                                  : NULL};
    return !fray->addons || call_each(fray->addons, TIMING_BEFORE,
                                      &(struct addon_call){ON_COMMAND, .details = &command});
}

bool fray_is_hooked(const fray_context *fray, int hook) {
    return fray->addons && hook >= 0 && hook < VOCABULARY_MAX_HOOKS - OCCASION_COUNT &&
           fray->addons->heard >> (OCCASION_COUNT + hook) & 1;
}

bool fray_call_hook(fray_context *fray, int hook, void *details) {
    const struct vocabulary *vocabulary = fray->setup.rules->vocabulary;
    if (!vocabulary || hook < 0 || hook >= (int)vocabulary->hook_count - OCCASION_COUNT) {
        fray_fail(fray, "fray_call_hook: the game has declared no hook %d", hook);
    }
    return !context_permit(fray, CHANGING_CALLS, "a hook") || !fray_is_hooked(fray, hook) ||
           call_each(fray->addons, TIMING_BEFORE,
                     &(struct addon_call){OCCASION_COUNT + hook, .details = details});
}

void addons_forget(struct addons *addons, fray_handle handle) {
    for (uint32_t i = 0; addons && i < addons->count; i++) {
        if (addons->list[i].running) {
            addons->host->forget(&addons->list[i], handle);
        }
    }
}

static void handle_ticket(fray_context *fray, void *state, const fray_cause *cause) {
    (void)state;
    struct addons *addons = fray->addons;
    uint8_t number = *(const uint8_t *)cause->data;
    if (number >= 1 && number <= addons->count && addons->list[number - 1].running) {
        addon_call(&addons->list[number - 1], &(struct addon_call){WORK_TIMERS, .cause = cause});
    } else {
        fray_cancel(fray, cause->ticket);
    }
}

const fray_handler ADDON_HANDLER = {"#script", handle_ticket, NULL};
