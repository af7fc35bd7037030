// Which of a map's entities take part in a match, and the keys that they start with.
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "map/fixtures.h"

enum {
    QUAKE_NOT_IN_DEATHMATCH = 2048,
    LONGEST_CLASS_NAME = 128,
};

// clang-format off
const char *const UNUSED_CLASSES[] = {
    // Quake's, for one player.
    "monster_*", "trap_*", "event_lightning", "item_key?", "item_sigil", "misc_explobox*",
    "misc_fireball", "misc_teleporttrain", "func_episodegate", "trigger_monsterjump",
    "trigger_setskill", "trigger_onlyregistered", "info_player_start2",
    // Sounds, ornaments and hints to other engines.
    "ambient_*", "air_bubbles", "target_speaker", "target_location", "info_location",
    "misc_portal_*", "info_camp", "item_botroam", "shooter_*",
    // Other modes'.
    "team_CTF_*flag", "team_*obelisk", "domination_point", "info_player_dd*", "target_score",
    // Items that arena has nothing like.
    "holdable_*", "item_artifact_*", "item_haste", "item_invis", "item_flight", "item_kamikaze",
    "item_scout", "item_guard", "item_doubler", "item_ammoregen", "weapon_grapplinghook",
    "weapon_gauntlet", "weapon_proxmine", "ammo_proxmine", "ammo_chaingun", "ammo_nailgun",
    NULL,
};
// clang-format on

// Words may be parted by commas or spaces.
static bool has_word(const char *list, const char *word) {
    while (*list) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(word) && strncasecmp(list, word, length) == 0) {
            return true;
        }
        list += length + (list[length] != '\0');
    }
    return false;
}

static bool names_mode(const fray_context *fray, const char *list, bool teams) {
    fray_value chosen = option_of(fray, OPTION_GAMETYPE);
    if (chosen.count > 0) {
        return has_word(list, chosen.text);
    }
    return teams ? has_word(list, "team") || has_word(list, "tdm") : has_word(list, "ffa");
}

static long number_of(const fray_level_object *object, const char *key) {
    return strtol(object_text(object, key), NULL, 10);
}

static bool is_for_this_mode(const fray_context *fray, const fray_level_object *object) {
    if (map_dialect(fray) == DIALECT_QUAKE &&
        number_of(object, "spawnflags") & QUAKE_NOT_IN_DEATHMATCH) {
        return false;
    }
    bool teams = fray_team(fray, 1) != 0;
    const char *modes = object_text(object, "gametype");
    return !number_of(object, teams ? "notteam" : "notfree") && !number_of(object, "notq3a") &&
           (!modes[0] || names_mode(fray, modes, teams)) &&
           !names_mode(fray, object_text(object, "!gametype"), teams);
}

static bool is_item(fray_context *fray, const fray_level_object *object) {
    return is_actor_of(fray, object->class_name, "item");
}

// Items of one `team` are alternatives, which often lie in one place. The first stands for all.
static bool is_spare_item(fray_context *fray, const fray_level_object *object) {
    const char *team = object_text(object, "team");
    if (!team[0] || !is_item(fray, object)) {
        return false;
    }
    const fray_level_object *first = fray_current_level(fray)->objects;
    while (first < object && !(strcmp(object_text(first, "team"), team) == 0 &&
                               is_item(fray, first) && is_for_this_mode(fray, first))) {
        first++;
    }
    return first < object;
}

bool map_takes_part(fray_context *fray, const fray_level_object *object) {
    return is_for_this_mode(fray, object) && !is_spare_item(fray, object);
}

static const char *find_fault(fray_context *fray, const fray_entity *entity) {
    if (is_of_class(fray, entity, "projectile") || is_of_class(fray, entity, "helper")) {
        return "is left out, as only the game makes one";
    }
    if (entity->solid == FRAY_SOLID_PART && entity->part == 0) {
        return "is left out, as it has no brushes";
    }
    return NULL;
}

// Any field can be a key, but a class's behaviour depends on these.
static void restore_nature(fray_entity *entity, const fray_entity *pattern) {
    entity->movetype = pattern->movetype;
    entity->solid = pattern->solid;
    entity->next_think = pattern->next_think;
    entity->owner = pattern->owner;
    entity->model = pattern->model;
    entity->sprite = pattern->sprite;
    data_of(entity)->leader = data_of(pattern)->leader;
}

// In a .bsp, the actor "quake3_func_door" has the defaults of a func_door.
static const struct keys *defaults_of(fray_context *fray, const fray_entity *entity) {
    const char *source = entity->class_name;
    if (map_dialect(fray) == DIALECT_QUAKE_3) {
        char variant[LONGEST_CLASS_NAME];
        snprintf(variant, sizeof variant, "quake3_%s", entity->class_name);
        for (const char *const *name = fray_actor_names(fray, entity->class_name); *name; name++) {
            source = strcmp(*name, variant) == 0 ? *name : source;
        }
    }
    return keys_of(fray_actor_get(fray, source).entity);
}

// Mappers write 0 for the default, but in Quake III a `lip` and a `dmg` can be 0.
static void take_defaults(fray_context *fray, fray_entity *entity, const struct keys *own) {
    struct keys *keys = keys_of(entity);
    const struct keys *defaults = defaults_of(fray, entity);
    if (keys->speed == 0 || (keys->speed == own->speed && !key_text(fray, entity, "speed")[0])) {
        keys->speed = defaults->speed;
    }
    if (keys->wait == 0 || (keys->wait == own->wait && !key_text(fray, entity, "wait")[0])) {
        keys->wait = defaults->wait;
    }
    if (map_dialect(fray) == DIALECT_QUAKE) {
        keys->lip = keys->lip != 0 ? keys->lip : defaults->lip;
        keys->dmg = keys->dmg != 0 ? keys->dmg : defaults->dmg;
    }
    keys->speed = fixture_speed(entity);
    keys->count = keys->count != 0 ? keys->count : defaults->count;
}

bool map_admit(fray_context *fray, void *state, fray_entity *entity) {
    (void)state;
    const fray_level_object *object = fray_entity_object(fray, entity);
    if (!object || !map_takes_part(fray, object)) {
        return !object;
    }
    const fray_entity *pattern = fray_actor_get(fray, entity->class_name).entity;
    restore_nature(entity, pattern);
    take_defaults(fray, entity, keys_of(pattern));
    const char *fault = find_fault(fray, entity);
    if (fault) {
        map_warn(fray, entity, fault);
    }
    return !fault;
}
