#include "match/addons/tuning.h"

#include "match/match_private.h"
#include "match/options.h"
#include "match/walker_rules.h"

enum {
    TUNABLE_COUNT = MOVEMENT_OPTION_COUNT + 1, // The last is the style.
};

struct tuning {
    uint8_t addon; // Its number.
    uint8_t tunable;
    fray_value value;
    fray_value chosen; // The host's.
};

#define TUNINGS(addons) BUFFER_ITEMS(&(addons)->tunings, struct tuning)
#define TUNING_COUNT(addons) BUFFER_COUNT(&(addons)->tunings, struct tuning)

static int place_of_tunable(const struct rules *rules, int tunable) {
    return tunable < MOVEMENT_OPTION_COUNT ? rules->walkers->options[tunable]
                                           : rules->walkers->style;
}

static int find_tunable(const struct rules *rules, int place) {
    for (int tunable = 0; rules->walkers && tunable < TUNABLE_COUNT; tunable++) {
        if (place_of_tunable(rules, tunable) == place) {
            return tunable;
        }
    }
    return -1;
}

bool option_is_tunable(const struct rules *rules, int place) {
    return find_tunable(rules, place) >= 0;
}

// The host's record may be shared with other matches, so it is copied, but only once.
static void put(struct addons *addons, int tunable, fray_value value) {
    struct match *match = match_of(addons->fray);
    fray_value *options = &match->options;
    int place = place_of_tunable(addons->fray->setup.rules, tunable);
    if (value_equal(&options->items[place], &value)) {
        return;
    }
    if (options->items != addons->tuned_options) {
        options->items = addons->tuned_options = (void *)arena_copy(
            &match->arena, options->items, options->count * sizeof *options->items);
    }
    options->items[place] = value;
    addons->untold_tunings |= 1U << tunable;
    groundwork_note_change(addons);
}

static const struct tuning *find_latest(const struct addons *addons, int tunable) {
    for (size_t i = TUNING_COUNT(addons); i-- > 0;) {
        if (TUNINGS(addons)[i].tunable == tunable) {
            return &TUNINGS(addons)[i];
        }
    }
    return NULL;
}

static fray_value chosen_by_host(const struct addons *addons, int tunable) {
    const struct tuning *latest = find_latest(addons, tunable);
    return latest
               ? latest->chosen
               : fray_options(addons->fray)[place_of_tunable(addons->fray->setup.rules, tunable)];
}

// Of one script, or with 0, of all.
static void drop(struct addons *addons, int tunable, uint8_t number) {
    size_t kept = 0;
    for (size_t i = 0; i < TUNING_COUNT(addons); i++) {
        struct tuning tuning = TUNINGS(addons)[i];
        if (tuning.tunable != tunable || (number && tuning.addon != number)) {
            TUNINGS(addons)[kept++] = tuning;
        }
    }
    addons->tunings.size = kept * sizeof(struct tuning);
}

static void retune(struct addons *addons, struct tuning tuning) {
    drop(addons, tuning.tunable, tuning.addon);
    if (tuning.value.kind != FRAY_ABSENT) {
        buffer_append(&addons->tunings, &tuning, sizeof tuning);
    }
    const struct tuning *latest = find_latest(addons, tuning.tunable);
    put(addons, tuning.tunable, latest ? latest->value : tuning.chosen);
}

void addon_tune(struct addon *addon, int place, fray_value value) {
    int tunable = find_tunable(addon->all->fray->setup.rules, place);
    if (addon->running || value.kind == FRAY_ABSENT) {
        retune(addon->all, (struct tuning){addon->number, (uint8_t)tunable, value,
                                           chosen_by_host(addon->all, tunable)});
    }
}

void addon_untune(struct addon *addon) {
    for (int tunable = 0; addon->all->tunings.size > 0 && tunable < TUNABLE_COUNT; tunable++) {
        addon_tune(addon, place_of_tunable(addon->all->fray->setup.rules, tunable),
                   (fray_value){0});
    }
}

void addons_yield_option(struct addons *addons, int place) {
    if (addons) {
        drop(addons, find_tunable(addons->fray->setup.rules, place), 0);
    }
}

const fray_value *options_of_host(const struct match *match, struct arena *arena) {
    const struct addons *addons = match->context.addons;
    fray_value *options = (void *)arena_copy(arena, &match->options, sizeof *options);
    options->items = (void *)arena_copy(arena, options->items, options->count * sizeof *options);
    for (size_t i = 0; addons && i < TUNING_COUNT(addons); i++) {
        const struct tuning *tuning = &TUNINGS(addons)[i];
        options->items[place_of_tunable(match_setup(match)->rules, tuning->tunable)] =
            tuning->chosen;
    }
    return options;
}

void addons_cue_tunings(struct addons *addons) {
    for (; addons->untold_tunings; addons->untold_tunings &= addons->untold_tunings - 1) {
        option_cue(addons->fray, place_of_tunable(addons->fray->setup.rules,
                                                  __builtin_ctz(addons->untold_tunings)));
    }
}

static void write_value(struct buffer *out, fray_value value) {
    buffer_varint(out, value.kind);
    if (value.kind == FRAY_FLOAT) {
        buffer_double(out, value.number);
    } else if (value.kind == FRAY_ENUM) {
        buffer_varint(out, (uint64_t)value.integer);
    }
}

static fray_value read_value(struct addons *addons, int tunable, struct reader *reader) {
    const struct rules *rules = addons->fray->setup.rules;
    const struct member *option = &rules->schema.options.members[place_of_tunable(rules, tunable)];
    fray_kind kind = reader_bounded(reader, FRAY_ENUM);
    struct error ignored;
    if (kind == FRAY_ABSENT && option->optional) {
        return (fray_value){0};
    }
    fray_value value = kind == FRAY_FLOAT ? fray_float(reader_double(reader))
                                          : fray_enum((int32_t)reader_bounded(reader, INT32_MAX));
    if (!value_validate(option->type, &value, &(struct value_path){.name = option->name},
                        &addons->fray->scratch, &ignored)) {
        reader_fail(reader);
    }
    return value;
}

void addons_save_tunings(const struct addons *addons, struct buffer *out) {
    buffer_varint(out, TUNING_COUNT(addons));
    for (size_t i = 0; i < TUNING_COUNT(addons); i++) {
        const struct tuning *tuning = &TUNINGS(addons)[i];
        buffer_varint(out, tuning->addon);
        buffer_varint(out, tuning->tunable);
        write_value(out, tuning->value);
        write_value(out, tuning->chosen);
    }
}

// A script that could not be saved is off now, and what it had set is undone.
void addons_load_tunings(struct addons *addons, struct reader *reader) {
    if (!addons->fray->setup.rules->walkers) {
        reader_bounded(reader, 0);
        return;
    }
    uint32_t most = addons->count * TUNABLE_COUNT;
    for (uint32_t left = reader_bounded(reader, most); left > 0 && !reader->failed; left--) {
        struct tuning tuning = {.addon = (uint8_t)reader_bounded(reader, addons->count)};
        tuning.tunable = (uint8_t)reader_bounded(reader, TUNABLE_COUNT - 1);
        tuning.value = read_value(addons, tuning.tunable, reader);
        tuning.chosen = read_value(addons, tuning.tunable, reader);
        if (tuning.addon == 0 || reader->failed) {
            reader_fail(reader);
            return;
        }
        tuning.value = addons->list[tuning.addon - 1].running ? tuning.value : (fray_value){0};
        retune(addons, tuning);
    }
    addons_cue_tunings(addons);
}
