// The functions of fray/client.h: each leaves a cue for the next frame.
#include "fray/client.h"

#include <jansson.h>
#include <math.h>

#include "base/json_check.h"
#include "base/json_fault.h"
#include "match/addons/shares.h"
#include "match/context.h"
#include "match/entity_table.h"
#include "match/sight.h"
#include "scene/draw.h"
#include "scene/figures.h"

enum {
    MAX_NAME_SIZE = 256,
    MAX_PITCH = 16,
    MAX_PARTICLES = 1024, // In one burst.
    MAX_PARTICLE_SECONDS = 30,
    FIGURES_LOAD = 32, // What a sound's or a burst's numbers count as.
};

static bool check_cue(fray_context *fray, const char *function, int seat, const char *name) {
    if (!name || !name[0] || strlen(name) > MAX_NAME_SIZE) {
        fray_fail(fray, "%s: expected a name of 1 to %d bytes", function, MAX_NAME_SIZE);
    }
    return context_permit(fray, CHANGING_CALLS, function) &&
           (seat == FRAY_EVERYONE || context_check_seat(fray, seat));
}

// Counts a cue against the limit, alike whether or not the match is watched. Returns whether it is
// wanted. With scripts, nobody can tell whose fault too many are, so they are only left out.
static bool admit(fray_context *context, size_t load) {
    if (context->addons && context->cue_load + load > share_of(context, CONTEXT_MAX_CUES_SIZE)) {
        share_warn_of_cues(context->addons);
        return false;
    }
    context->cue_load += load;
    if (context->cue_load > CONTEXT_MAX_CUES_SIZE) {
        fray_fail(context, "a tick may have %d KiB of events and sounds",
                  CONTEXT_MAX_CUES_SIZE >> 10);
        return false;
    }
    return !context->setup.unwatched;
}

void context_cue(fray_context *context, const struct cue *cue) {
    bool is_vital = context->addons && cue->type != CUE_EVENT;
    if (is_vital ? !context->setup.unwatched : admit(context, cue->name.size + cue->data.size)) {
        cue_write(&context->cues, cue);
    }
}

const struct clip *context_mesh(fray_context *context, const char *name) {
    return precached_has(&context->precached, name, true)
               ? context_asset(context, ASSET_MESH, name)->content
               : NULL;
}

void fray_precache(fray_context *fray, const fray_precaching *precaching) {
    const char *name = precaching->name;
    if (!check_cue(fray, "precache", FRAY_EVERYONE, name) ||
        precached_has(&fray->precached, name, precaching->mesh) || !share_name_asset(fray, name)) {
        return;
    }
    if (precaching->mesh && asset_kind_of(name) != ASSET_MODEL) {
        fray_fail(fray, "precache: only a model has a mesh, and '%s' is none", name);
        return;
    }
    if (fray->precached.cues.size > CONTEXT_MAX_CUES_SIZE) {
        fray_fail(fray, "precache: the names of all assets may take %d KiB",
                  CONTEXT_MAX_CUES_SIZE >> 10);
        return;
    }
    if (precaching->without_settings && asset_kind_of(name) == ASSET_SPRITE) {
        catalog_find_plain(fray->setup.rules->catalog, name);
    }
    if (precaching->mesh) {
        context_asset(fray, ASSET_MESH, name);
    }
    if (precaching->mesh && fray->entities) { // Those that want it have stood for their boxes.
        loans_distrust(fray->entities);
    }
    precached_add(&fray->precached, name, precaching->mesh);
}

static bool check_json(fray_context *fray, const char *name, const char *json) {
    if (json_is_plainly_sound(json)) {
        return true;
    }
    json_error_t fault;
    json_t *parsed = json_loads(json, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault);
    if (!parsed) {
        fray_fail(fray, "send: the data of '%s' is not JSON: %s", name, json_fault_text(&fault));
        return false;
    }
    json_decref(parsed);
    return true;
}

void fray_send(fray_context *fray, int seat, const char *name, const char *json) {
    json = json ? json : "null";
    if (script_is_acting(fray) && strlen(json) > share_of(fray, CONTEXT_MAX_CUES_SIZE)) {
        fray_fail(fray, "send: a script's event may have %zu KiB",
                  share_of(fray, CONTEXT_MAX_CUES_SIZE) >> 10);
    }
    if (check_cue(fray, "send", seat, name) && check_json(fray, name, json)) {
        context_cue(fray, &(struct cue){CUE_EVENT, seat, span_of(name), .data = span_of(json)});
    }
}

static bool check_sound(fray_context *fray, const fray_sound *sound) {
    if (!(sound->volume >= 0 && sound->volume <= 1)) {
        fray_fail(fray, "sound: volume: expected 0 to 1, got %.15g", sound->volume);
    }
    if (!(sound->pitch >= 0 && sound->pitch <= MAX_PITCH)) {
        fray_fail(fray, "sound: pitch: expected 0 to %d, got %.15g", MAX_PITCH, sound->pitch);
    }
    if (!isfinite(sound->position.x + sound->position.y + sound->position.z)) {
        fray_fail(fray, "sound: position: expected finite numbers");
    }
    return check_cue(fray, "sound", sound->seat, sound->name) &&
           (!sound->maker || context_check_seat(fray, sound->maker));
}

static void cue_figures(fray_context *fray, struct cue cue,
                        const fray_vector figures[FIGURE_KIND_COUNT], unsigned required) {
    fray->words.size = 0;
    figures_write(&fray->words, figures, required);
    cue.data = buffer_span(&fray->words);
    cue_write(&fray->cues, &cue);
}

void fray_play_sound(fray_context *fray, const fray_sound *sound) {
    if (!check_sound(fray, sound) || !share_name_asset(fray, sound->name) ||
        !admit(fray, strlen(sound->name) + FIGURES_LOAD)) {
        return;
    }
    double volume = sound->volume > 0 ? sound->volume : 1;
    const fray_vector figures[FIGURE_KIND_COUNT] = {
        [FIGURE_VOLUME].x = volume,
        [FIGURE_PITCH].x = sound->pitch > 0 ? fmax(sound->pitch, 1.0 / SCENE_UNIT) : 1,
        [FIGURE_POSITION] = sound->placed ? sound->position : (fray_vector){0},
        [FIGURE_MAKER].x = sound->maker,
    };
    struct cue cue = {CUE_SOUND, sound->seat, .name = span_of(sound->name)};
    cue.missed_by = sound->placed ? sight_miss_sound(fray->entities, sound->position, volume) : 0;
    cue_figures(fray, cue, figures, sound->placed ? FIGURE_BIT(FIGURE_POSITION) : 0);
}

static bool check_burst(fray_context *fray, const fray_burst *burst) {
    if (burst->count < 0 || burst->count > MAX_PARTICLES) {
        fray_fail(fray, "particles: count: expected 0 to %d, got %d", MAX_PARTICLES, burst->count);
    }
    if (!(burst->life >= 0 && burst->life <= MAX_PARTICLE_SECONDS)) {
        fray_fail(fray, "particles: life: expected 0 to %d, got %.15g", MAX_PARTICLE_SECONDS,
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

void fray_particles(fray_context *fray, const fray_burst *burst) {
    int32_t color = 0;
    if (!check_burst(fray, burst) ||
        (burst->color && !draw_parse_color(burst->color, &color, &fray->error)) ||
        !admit(fray, FIGURES_LOAD)) {
        return;
    }
    const fray_vector figures[FIGURE_KIND_COUNT] = {
        [FIGURE_POSITION] = burst->position,
        [FIGURE_TRAIL] = burst->trail,
        [FIGURE_VELOCITY] = burst->velocity,
        [FIGURE_SPREAD].x = burst->spread,
        [FIGURE_GRAVITY].x = burst->gravity,
        [FIGURE_COUNT].x = burst->count,
        [FIGURE_SIZE].x = burst->size,
        [FIGURE_LIFE].x = burst->life,
        [FIGURE_COLOR].x = color,
        [FIGURE_GLOWING].x = burst->glowing,
    };
    struct cue cue = {CUE_PARTICLES, burst->seat, .name = span_of("")};
    cue.missed_by =
        fray_length(burst->trail) > 0 ? 0 : sight_miss_flash(fray->entities, burst->position);
    cue_figures(fray, cue, figures,
                FIGURE_BIT(FIGURE_POSITION) | (burst->color ? FIGURE_BIT(FIGURE_COLOR) : 0));
}
