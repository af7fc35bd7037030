#include "combat/kit.h"

#include <math.h>

#include "arena.h"
#include "combat/hands.h"

// What was above the limit already stays there.
static int32_t topped_up(int32_t amount, int more, int limit) {
    if (amount >= limit) {
        return amount;
    }
    return amount + more < limit ? amount + more : limit;
}

void kit_renew(fray_context *fray, fray_entity *player) {
    struct data *data = data_of(player);
    struct supply supply = supply_of(fray_entity_traits(fray, player));
    data->health = 0;
    data->kit = (struct kit){0};
    kit_take(fray, player, &supply);
    data->health = data->health > 0 ? data->health : 1;
    data->player.ready_tick = 0;
}

bool kit_wants(fray_context *fray, const fray_entity *player, const struct supply *supply) {
    const struct data *data = data_of(player);
    bool wants = (supply->health > 0 && data->health < supply->health_limit) ||
                 (supply->armor > 0 && data->kit.armor < supply->armor_limit) ||
                 supply->weapons & ~(uint32_t)data->kit.weapons || supply->power > 0;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END && !wants; weapon++) {
        wants =
            supply->ammo[weapon] > 0 && data->kit.ammo[weapon] < gun_of(fray, weapon).ammo_limit;
    }
    return wants;
}

// A new weapon is drawn if it outranks the one in hand, unless that is firing.
static void take_weapon(fray_context *fray, fray_entity *player, const struct gun *gun) {
    struct data *data = data_of(player);
    if ((uint32_t)data->kit.weapons & weapon_bit(gun->weapon)) {
        return;
    }
    data->kit.weapons |= (int32_t)weapon_bit(gun->weapon);
    if (!data->kit.weapon ||
        (!data->player.firing && gun->rank > gun_of(fray, (enum weapon)data->kit.weapon).rank)) {
        hands_draw(fray, player, gun);
    }
}

void kit_take(fray_context *fray, fray_entity *player, const struct supply *supply) {
    struct data *data = data_of(player);
    struct kit *kit = &data->kit;
    data->health = topped_up(data->health, supply->health, supply->health_limit);
    kit->armor = topped_up(kit->armor, supply->armor, supply->armor_limit);
    kit->power += supply->power;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun gun = gun_of(fray, weapon);
        kit->ammo[weapon] = topped_up(kit->ammo[weapon], supply->ammo[weapon], gun.ammo_limit);
        if (supply->weapons & weapon_bit(weapon)) {
            take_weapon(fray, player, &gun);
        }
    }
}

bool kit_can_fire(const struct kit *kit, const struct gun *gun) {
    return (uint32_t)kit->weapons & weapon_bit(gun->weapon) &&
           (gun->ammo_limit == 0 || kit->ammo[gun->weapon] > 0);
}

enum weapon kit_best_weapon(fray_context *fray, const struct kit *kit) {
    struct gun best = {0};
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun gun = gun_of(fray, weapon);
        if (kit_can_fire(kit, &gun) && (!best.weapon || gun.rank > best.rank)) {
            best = gun;
        }
    }
    return best.weapon;
}

void kit_wear(fray_context *fray, fray_entity *player) {
    struct data *data = data_of(player);
    data->kit.power = fmax(data->kit.power - 1.0 / TICK_RATE, 0);
    if (fray_tick(fray) % TICK_RATE == TICK_RATE - 1) {
        data->health -= data->health > FULL_HEALTH;
        data->kit.armor -= data->kit.armor > FULL_HEALTH;
    }
}
