// The functions of fray/client.h: each leaves a cue for the next frame.
#include "fray/client.h"

#include <jansson.h>
#include <math.h>

#include "base/json.h"
#include "base/memory.h"
#include "match/context.h"
#include "match/entity_table.h"
#include "match/sight.h"
#include "scene/draw.h"

enum {
    MAX_NAME_SIZE = 256,
    MAX_PITCH = 16,
    MAX_PARTICLES = 1024, // In one burst.
    MAX_PARTICLE_SECONDS = 30,
};

static bool check_cue(fray_context *fray, const char *function, int seat, const char *name) {
    if (!name || !name[0] || strlen(name) > MAX_NAME_SIZE) {
        fray_fail(fray, "%s: expected a name of 1 to %d bytes", function, MAX_NAME_SIZE);
    }
    return context_permit(fray, CHANGING_CALLS, function) &&
           (seat == FRAY_EVERYONE || context_check_seat(fray, seat));
}

void context_cue(fray_context *context, const struct cue *cue) {
    if (context->cues.size + cue->name.size + cue->data.size > CONTEXT_MAX_CUES_SIZE) {
        fray_fail(context, "a tick may have %d KiB of events and sounds",
                  CONTEXT_MAX_CUES_SIZE >> 10);
    } else {
        cue_write(&context->cues, cue);
    }
}

// The cue of a model whose mesh is wanted has data.
static bool is_precached(const fray_context *fray, const char *name, bool as_mesh) {
    struct reader reader = reader_of(buffer_span(&fray->precached));
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (span_equal(cue.name, span_of(name)) && (!as_mesh || cue.data.size > 0)) {
            return true;
        }
    }
    return false;
}

const struct clip *context_mesh(fray_context *context, const char *name) {
    return is_precached(context, name, true) ? context_asset(context, ASSET_MESH, name)->content
                                             : NULL;
}

void fray_precache(fray_context *fray, const fray_precaching *precaching) {
    const char *name = precaching->name;
    if (!check_cue(fray, "precache", FRAY_EVERYONE, name) ||
        is_precached(fray, name, precaching->mesh)) {
        return;
    }
    if (precaching->mesh && asset_kind_of(name) != ASSET_MODEL) {
        fray_fail(fray, "precache: only a model has a mesh, and '%s' is none", name);
        return;
    }
    if (fray->precached.size > CONTEXT_MAX_CUES_SIZE) {
        fray_fail(fray, "precache: the game names too many assets");
        return;
    }
    if (precaching->without_settings && asset_kind_of(name) == ASSET_SPRITE) {
        catalog_find_plain(fray->setup.rules->catalog, name);
    }
    if (precaching->mesh) {
        context_asset(fray, ASSET_MESH, name);
    }
    if (precaching->mesh && fray->entities) { // Those that want it have stood for their boxes.
        fray->entities->roster.current = false;
    }
    cue_write(&fray->precached, &(struct cue){CUE_ASSET, .name = span_of(name),
                                              .data = span_of(precaching->mesh ? "mesh" : "")});
}

void fray_send(fray_context *fray, int seat, const char *name, const char *json) {
    if (!check_cue(fray, "send", seat, name)) {
        return;
    }
    json = json ? json : "null";
    json_error_t fault;
    json_t *parsed = json_loads(json, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault);
    if (parsed) {
        context_cue(fray, &(struct cue){CUE_EVENT, seat, span_of(name), .data = span_of(json)});
    } else {
        fray_fail(fray, "send: the data of '%s' is not JSON: %s", name, fault.text);
    }
    json_decref(parsed);
}

static bool check_sound(fray_context *fray, const fray_sound *sound) {
    if (!(sound->volume >= 0 && sound->volume <= 1)) {
        fray_fail(fray, "sound: volume: expected 0 to 1, got %g", sound->volume);
    }
    if (!(sound->pitch >= 0 && sound->pitch <= MAX_PITCH)) {
        fray_fail(fray, "sound: pitch: expected 0 to %d, got %g", MAX_PITCH, sound->pitch);
    }
    if (!isfinite(sound->position.x + sound->position.y + sound->position.z)) {
        fray_fail(fray, "sound: position: expected finite numbers");
    }
    return check_cue(fray, "sound", sound->seat, sound->name) &&
           (!sound->maker || context_check_seat(fray, sound->maker));
}

static void write_thousandths(struct buffer *out, double number) {
    json_write_comma(out);
    json_write_number(out, fabs(number) < SCENE_MAX_MAGNITUDE
                               ? floor(number * SCENE_UNIT + 0.5) / SCENE_UNIT
                               : number);
}

static void write_vector(struct buffer *out, const char *key, fray_vector vector) {
    json_write_key(out, key);
    buffer_byte(out, '[');
    write_thousandths(out, vector.x);
    write_thousandths(out, vector.y);
    if (vector.z != 0) {
        write_thousandths(out, vector.z);
    }
    buffer_byte(out, ']');
}

void fray_play_sound(fray_context *fray, const fray_sound *sound) {
    if (!check_sound(fray, sound)) {
        return;
    }
    double volume = sound->volume > 0 ? sound->volume : 1;
    uint64_t missed_by =
        sound->placed ? sight_miss_sound(fray->entities, sound->position, volume) : 0;
    struct buffer *json = &fray->words;
    json->size = 0;
    json_open_object(json);
    json_member_number(json, "volume", volume);
    json_member_number(json, "pitch", sound->pitch > 0 ? sound->pitch : 1);
    if (sound->placed) {
        write_vector(json, "position", sound->position);
    }
    if (sound->maker) {
        json_member_integer(json, "maker", sound->maker);
    }
    buffer_byte(json, '}');
    context_cue(fray, &(struct cue){CUE_SOUND, sound->seat, span_of(sound->name), buffer_span(json),
                                    missed_by});
}

static bool check_burst(fray_context *fray, const fray_burst *burst) {
    if (burst->count < 0 || burst->count > MAX_PARTICLES) {
        fray_fail(fray, "particles: count: expected 0 to %d, got %d", MAX_PARTICLES, burst->count);
    }
    if (!(burst->life >= 0 && burst->life <= MAX_PARTICLE_SECONDS)) {
        fray_fail(fray, "particles: life: expected 0 to %d, got %g", MAX_PARTICLE_SECONDS,
                  burst->life);
    }
    if (burst->size < 0 || burst->spread < 0) {
        fray_fail(fray, "particles: expected a size and a spread of 0 or more");
    }
    if (!isfinite(fray_length(burst->position) + fray_length(burst->trail) +
                  fray_length(burst->velocity) + burst->spread + burst->gravity + burst->size)) {
        fray_fail(fray, "particles: expected finite numbers");
    }
    return check_cue(fray, "particles", burst->seat, "particles");
}

// What has its default is left out.
static void write_burst(struct buffer *json, const fray_burst *burst) {
    const struct {
        const char *name;
        double number;
    } numbers[] = {{"spread", burst->spread},
                   {"gravity", burst->gravity},
                   {"count", burst->count},
                   {"size", burst->size},
                   {"life", burst->life}};
    write_vector(json, "position", burst->position);
    if (fray_length(burst->trail) > 0) {
        write_vector(json, "trail", burst->trail);
    }
    if (fray_length(burst->velocity) > 0) {
        write_vector(json, "velocity", burst->velocity);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].number != 0) {
            json_member_number(json, numbers[i].name, numbers[i].number);
        }
    }
    if (burst->glowing) {
        json_member_flag(json, "glowing", true);
    }
}

void fray_particles(fray_context *fray, const fray_burst *burst) {
    int32_t color = 0;
    if (!check_burst(fray, burst) ||
        (burst->color && !draw_parse_color(burst->color, &color, &fray->error))) {
        return;
    }
    struct buffer *json = &fray->words;
    json->size = 0;
    json_open_object(json);
    write_burst(json, burst);
    if (burst->color) {
        buffer_format(json, ",\"color\":\"#%08x\"", (uint32_t)color);
    }
    buffer_byte(json, '}');
    uint64_t missed_by =
        fray_length(burst->trail) > 0 ? 0 : sight_miss_flash(fray->entities, burst->position);
    context_cue(
        fray, &(struct cue){CUE_PARTICLES, burst->seat, span_of(""), buffer_span(json), missed_by});
}
