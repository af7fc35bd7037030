// What a match asks of its add-ons: the scripts of its mods and of its level.
//
// A match that has met no script has none, and each function here takes NULL for them.
#pragma once

#include "base/reader.h"
#include "match/context.h"
#include "match/entity_rules.h"

// Something that an entity does, or that is done to it.
struct deed {
    enum occasion occasion;
    struct entity_record *self, *other;
    const fray_trace *trace;
};

// What scripts' timers and listeners have as their handler. The attachment is the script's number.
extern const fray_handler ADDON_HANDLER;

// After the game's `init`: runs the mods' scripts, then the level's, then those that its objects
// name. Sets `fray->addons`, if there is one.
void addons_begin_level(fray_context *fray);

// Ends every script. With `carry`, each mod's state is kept for the next level.
void addons_end_level(struct addons *addons, bool carry);

// After that, for a mapper's new try: outdated files are read again, and none stays switched off.
void addons_revise(struct addons *addons);

// Ends a call that may have changed the state: the next has its own allowance of time.
void addons_settle(struct addons *addons);

// No script is called after the first. The second comes once the entities have gone.
void addons_halt(struct addons *addons);
void addons_free(fray_context *fray);

// Nobody can tell which of a game's mistakes a script has caused. So once a match has run one, and
// unless it is ranked, a mistake is only warned of: the second comes after each call of the game's
// that began without one. Within a script's own call, it is that script's mistake instead.
bool addons_would_pardon(const fray_context *fray);
void addons_pardon_mistake(fray_context *fray);

static inline void addons_pardon(fray_context *fray) {
    if (fray->error.code != ERROR_NONE) {
        addons_pardon_mistake(fray);
    }
}

// ON_START, ON_TICK or ON_STOP.
void addons_announce(fray_context *fray, enum occasion occasion);

// ON_COMMAND. Returns false if a script has cancelled it.
bool addons_hear_command(fray_context *fray, int seat, const char *name, const char *argument);

// For an entity that is hooked: the scripts that come before, the game's own function or its
// replacement, and those that come after.
void addons_behave(struct entities *entities, const struct deed *deed);

// Works out `hooked`, for a record whose class or ties are new.
void addons_rehook(const struct addons *addons, struct entity_record *record);

// The entity is about to be freed.
void addons_forget(struct addons *addons, fray_handle handle);

// Whether an object's property is the one that attaches a script; and doing that.
bool addons_own_key(const struct entity_rules *rules, const char *name);
void addons_attach(struct addons *addons, struct entity_record *record,
                   const fray_level_object *object);

// One that a script has defined, or NULL.
const struct entity_class *addons_find_class(const struct addons *addons, const char *name);

// A script that cannot be saved does not fail the match: it is warned of, and is off in the copy.
void addons_save(struct addons *addons, struct buffer *out);
void addons_load(fray_context *fray, struct reader *reader);

// For the entities' own loading: a class by its number, be it the game's or a script's; and ties.
const struct entity_class *addons_read_class(const struct entities *entities,
                                             struct reader *reader);
void addons_read_ties(const struct addons *addons, struct entity_record *record,
                      struct reader *reader);
