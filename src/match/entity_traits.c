// Traits, and the contract's functions that read classes: fray/actor.h.
#include "match/entity_traits.h"

#include "fray/actor.h"
#include "match/addons/addon.h"
#include "match/entity_table.h"
#include "match/house.h"
#include "schema/value_json.h"

static fray_value lay_over(fray_value under, fray_value over, struct arena *arena) {
    if (under.kind != FRAY_RECORD || over.kind != FRAY_RECORD) {
        return over.kind == FRAY_ABSENT ? under : over;
    }
    fray_value merged = value_container(FRAY_RECORD, under.count, arena);
    for (uint32_t i = 0; i < under.count; i++) {
        merged.items[i] = lay_over(under.items[i], over.items[i], arena);
    }
    return merged;
}

bool traits_override(const struct type *type, fray_value *value, fray_value given,
                     const struct value_path *path, struct arena *arena, struct error *error) {
    fray_value merged = lay_over(*value, given, arena);
    bool valid = merged.kind == FRAY_ABSENT || value_validate(type, &merged, path, arena, error);
    *value = valid ? merged : *value;
    return valid;
}

bool traits_override_json(const struct type *type, fray_value *traits, const char *json,
                          const char *name, struct arena *arena, struct error *error) {
    struct value_path path = {.name = name};
    fray_value given;
    return value_parse_json(type, json, strlen(json), &path, arena, &given, error) &&
           traits_override(type, traits, given, &path, arena, error);
}

// A class of properties stands for a record, and text for any other type, a list as JSON.
static bool read_property(const struct type *type, const fray_property *property,
                          const struct value_path *path, struct arena *arena, fray_value *value,
                          struct error *error) {
    if (property->kind != FRAY_PROPERTY_RECORD) {
        return value_parse_text(type, property->text, path, arena, value, error);
    }
    if (type->kind != FRAY_RECORD) {
        return value_fail_expected(path, type, "a class of properties", error);
    }
    *value = value_container(FRAY_RECORD, type->member_count, arena);
    for (uint32_t i = 0; i < property->members.count; i++) {
        const fray_property *member = &property->members.items[i];
        int place = type_find_member(type, member->name, strlen(member->name));
        if (place < 0) {
            return value_fail_member(path, type, member->name, error);
        }
        if (!read_property(type->members[place].type, member,
                           &(struct value_path){.parent = path, .name = member->name}, arena,
                           &value->items[place], error)) {
            return false;
        }
    }
    return true;
}

bool traits_take_properties(fray_context *fray, fray_entity *entity, fray_properties properties,
                            struct error *error) {
    const struct entity_rules *rules = fray->setup.rules->entities;
    fray_value given = value_container(FRAY_RECORD, rules->traits->member_count, &fray->scratch);
    bool any = false;
    for (uint32_t i = 0; i < properties.count; i++) {
        struct value_path path = {.name = properties.items[i].name};
        int place = traits_find(rules, path.name);
        if (place < 0) {
            continue;
        }
        const struct type *type = rules->traits->members[place].type;
        fray_value trait = record_of(entity)->class->traits.items[place];
        if (!read_property(type, &properties.items[i], &path, &fray->scratch, &given.items[place],
                           error) ||
            !traits_override(type, &trait, given.items[place], &path, &fray->scratch, error)) {
            return false;
        }
        any = true;
    }
    if (any) {
        fray->words.size = 0;
        value_write_json_given(&fray->words, rules->traits, &given);
        entity->overrides = fray_entity_text(fray, buffer_string(&fray->words));
    }
    return fray->error.code == ERROR_NONE;
}

void traits_set(fray_context *fray, fray_entity *entity, int place, fray_value value) {
    const struct type *type = fray->setup.rules->entities->traits;
    const char *before = entity->overrides ? entity->overrides : "{}";
    fray_value given;
    if (!value_parse_json(type, before, strlen(before), &(struct value_path){.name = "overrides"},
                          &fray->scratch, &given, &fray->error)) {
        return;
    }
    given.items[place] = value;
    fray->words.size = 0;
    value_write_json_given(&fray->words, type, &given);
    const char *json = buffer_string(&fray->words);
    if (fray->words.size > ENTITY_MAX_TEXT_SIZE) {
        fray_fail(fray, "%s: an entity's own traits may take %d bytes as JSON",
                  type->members[place].name, ENTITY_MAX_TEXT_SIZE);
    } else if (strcmp(json, before) != 0) {
        entity->overrides = strcmp(json, "{}") == 0 ? NULL : fray_entity_text(fray, json);
    }
}

// A house bot knows the classes that scripts have defined, as it does the game's.
static const struct addons *addons_at_hand(const fray_context *fray) {
    const struct entities *entities = fray->call == CALL_HOUSE ? house_world(fray) : fray->entities;
    return entities ? entities->fray->addons : NULL;
}

// Returns NULL after a mistake.
static const struct entity_class *find_class(fray_context *fray, const char *name) {
    const struct entity_rules *rules = fray->setup.rules->entities;
    struct error error;
    if (!rules) {
        fray_fail(fray, "only a game with the \"entities\" capability has actors");
        return NULL;
    }
    name = name ? name : "";
    const struct entity_class *class = addons_find_class(addons_at_hand(fray), name);
    class = class ? class : class_find(rules, name, &error);
    if (!class) {
        fray_fail(fray, "%s", error.message);
    }
    return class;
}

fray_actor fray_actor_get(fray_context *fray, const char *name) {
    static const fray_entity NOTHING = {.class_name = ""};
    const struct entity_rules *rules = fray->setup.rules->entities;
    const struct entity_class *class = find_class(fray, name);
    if (!rules) {
        return (fray_actor){.name = "", .entity = &NOTHING};
    }
    class = class ? class : &rules->classes[CLASS_WORLD];
    struct entity_record *record =
        (void *)arena_copy(&fray->scratch, class->pattern, rules->record_size);
    record->class = class;
    record->entity.class_name = class->name;
    record->entity.data = record->data;
    return (fray_actor){class->name, class->parent ? class->parent->name : NULL, &record->entity,
                        class->traits.items};
}

const char *const *fray_actor_names(fray_context *fray, const char *ancestor) {
    const struct rules *rules = fray->setup.rules;
    const struct entity_class *wanted = ancestor ? find_class(fray, ancestor) : NULL;
    const struct addons *addons = addons_at_hand(fray);
    uint32_t added_count = addons ? addons->class_count : 0;
    const char **names =
        ARENA_ARRAY(&fray->scratch, const char *, rules->actors.count + added_count + 1);
    size_t count = 0;
    for (uint32_t i = 0; rules->entities && i < rules->entities->class_count; i++) {
        const struct entity_class *class = &rules->entities->classes[i];
        if (actors_find(&rules->actors, class->name) &&
            (!ancestor || class_is(class->parent, wanted))) {
            names[count++] = class->name;
        }
    }
    for (uint32_t i = 0; i < added_count; i++) {
        const struct entity_class *class = addons->classes[i];
        if (!class->implied && (!ancestor || class_is(class->parent, wanted))) {
            names[count++] = class->name;
        }
    }
    return names;
}

const fray_value *fray_entity_traits(fray_context *fray, const fray_entity *entity) {
    const struct entity_rules *rules = fray->setup.rules->entities;
    const struct entity_class *class = rules ? record_of(entity)->class : NULL;
    if (!class) { // It is the stand-in that follows a mistake.
        return fray_actor_get(fray, "world").traits;
    }
    fray_value traits = class->traits;
    struct error error;
    if (entity->overrides && !traits_override_json(rules->traits, &traits, entity->overrides,
                                                   "overrides", &fray->scratch, &error)) {
        fray_fail(fray, "a %s's %s", class->name, error.message);
    }
    return traits.items;
}
