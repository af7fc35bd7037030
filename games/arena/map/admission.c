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

static bool names_mode(const char *list, bool teams) {
    return teams ? has_word(list, "team") || has_word(list, "tdm") : has_word(list, "ffa");
}

static bool is_set(fray_context *fray, const fray_entity *entity, const char *key) {
    return strtol(key_text(fray, entity, key), NULL, 10) != 0;
}

static bool is_for_this_mode(fray_context *fray, const fray_entity *entity) {
    bool teams = fray_team(fray, 1) != 0;
    const char *modes = key_text(fray, entity, "gametype");
    return !has_flag_of(fray, DIALECT_QUAKE, entity, QUAKE_NOT_IN_DEATHMATCH) &&
           !is_set(fray, entity, teams ? "notteam" : "notfree") &&
           !is_set(fray, entity, "notq3a") && (!modes[0] || names_mode(modes, teams)) &&
           !names_mode(key_text(fray, entity, "!gametype"), teams);
}

// Items of one `team` are alternatives, which often lie in one place. The first stands for all.
static bool is_spare_item(fray_context *fray, const fray_entity *entity) {
    const char *team = key_text(fray, entity, "team");
    if (!team[0] || !is_of_class(fray, entity, "item")) {
        return false;
    }
    fray_found items = fray_find(fray, &(fray_search){.class_name = "item"});
    for (uint32_t i = 0; i < items.count; i++) {
        if (strcmp(key_text(fray, items.entities[i], "team"), team) == 0) {
            return true;
        }
    }
    return false;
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
    keys->count = keys->count != 0 ? keys->count : defaults->count;
}

bool map_admit(fray_context *fray, void *state, fray_entity *entity) {
    (void)state;
    if (!fray_entity_object(fray, entity)) {
        return true;
    }
    if (!is_for_this_mode(fray, entity) || is_spare_item(fray, entity)) {
        return false;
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
