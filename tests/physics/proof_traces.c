// Traces against the reference: none may go too far, stop too soon, or misreport what it has met.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "physics/movement.h"
#include "proof.h"

static const double NEAR = 2 * TRACE_GAP; // A gap from each of three faces is less than this.

// The world, somewhere and somehow turned. A trace is sure to stop for each `inner` solid, and may
// stop for its `outer` one. They differ only for a turned brush that is no box.
struct pose {
    struct obstacle obstacle;
    struct buffer inner, outer;
    bool is_turned;
};

static struct pose pose_of(const struct proof *proof, fray_vector origin, fray_vector angles) {
    struct pose pose = {{.origin = origin, .clip = proof->clip, .angles = angles},
                        .is_turned = !fray_same(angles, (fray_vector){0})};
    for (size_t i = 0; i < proof->solid_count; i++) {
        const struct solid *solid = &proof->solids[i];
        struct solid box = solid_of_box(solid->bounds, solid->contents);
        struct solid inner = solid_moved(solid, origin, angles);
        struct solid outer = solid_moved(pose.is_turned ? &box : solid, origin, angles);
        buffer_append(&pose.inner, &inner, sizeof inner);
        buffer_append(&pose.outer, &outer, sizeof outer);
        solid_free(&box);
    }
    return pose;
}

static fray_vector whole(fray_vector vector) {
    return (fray_vector){round(vector.x), round(vector.y), round(vector.z)};
}

static fray_box random_box(struct proof *proof) {
    if (proof_chance(proof, 0.3)) {
        return (fray_box){0};
    }
    fray_vector centre = proof_vector(proof, 8);
    return proof_chance(proof, 0.6) ? movement_body(0)
                                    : box_around(centre, vector_abs(proof_vector(proof, 40)));
}

// Whole numbers and moves along an axis bring about exact touches, and slides along faces.
static struct trace_query random_query(struct proof *proof, const struct pose *pose) {
    static const double LENGTHS[] = {0, 1, 40, 40, 200, 200, 4000};
    static const uint32_t MASKS[] = {FRAY_MASK_PLAYER, FRAY_MASK_PLAYER, FRAY_MASK_SHOT,
                                     FRAY_CONTENTS_OPAQUE, UINT32_MAX};
    struct trace_query query = {.box = random_box(proof)};
    query.mask = MASKS[random_below(&proof->random, COUNT_OF(MASKS))];
    fray_vector place =
        proof_place(proof, BUFFER_ITEMS(&pose->inner, struct solid), proof->solid_count);
    query.start = fray_add(place, proof_vector(proof, 96));
    fray_vector move =
        proof_vector(proof, LENGTHS[random_below(&proof->random, COUNT_OF(LENGTHS))]);
    if (proof_chance(proof, 0.25)) {
        move = fray_times(fray_subtract(place, query.start), 2);
    } else if (proof_chance(proof, 0.4)) {
        query.start = whole(query.start);
        move = whole(move);
        move = proof_chance(proof, 0.5) ? vector_flat(move) : (fray_vector){0, 0, move.z};
    }
    query.end = fray_add(query.start, move);
    return query;
}

// What the reference allows.
struct verdict {
    bool must_start_inside, may_start_inside, must_stick, may_stick;
    double most_fraction;
    bool has_cause; // The trace has stopped near a solid that is as it says.
};

static bool explains(struct solid *inner, struct solid *outer, const struct trace_query *query,
                     const struct trace *trace) {
    fray_box box = box_moved(query->box, trace->end);
    if (inner->contents != trace->contents ||
        !solid_overlap(outer, (struct sweep){.box = box}, NEAR).exists) {
        return false;
    }
    double nearest = fray_dot(trace->normal, box_centre(box)) -
                     fray_dot(vector_abs(trace->normal), box_reach(box));
    return nearest - solid_extent(inner, trace->normal) > -REFERENCE_DOUBT &&
           nearest - solid_extent(outer, trace->normal) < TRACE_GAP + REFERENCE_DOUBT;
}

static struct verdict verdict_on(const struct pose *pose, const struct trace_query *query,
                                 const struct trace *trace) {
    struct verdict verdict = {.most_fraction = 1};
    struct sweep sweep = {box_moved(query->box, query->start),
                          fray_subtract(query->end, query->start)};
    fray_box swept = box_union(sweep.box, box_moved(query->box, query->end));
    for (size_t i = 0; i < BUFFER_COUNT(&pose->inner, struct solid); i++) {
        struct solid *inner = &BUFFER_ITEMS(&pose->inner, struct solid)[i];
        struct solid *outer = &BUFFER_ITEMS(&pose->outer, struct solid)[i];
        if (!(outer->contents & query->mask) || !boxes_are_near(outer->bounds, swept, 1)) {
            continue;
        }
        struct overlap sure = solid_overlap(inner, sweep, -REFERENCE_DOUBT);
        struct overlap maybe = solid_overlap(outer, sweep, REFERENCE_DOUBT);
        bool may_start_inside = maybe.exists && maybe.from == 0;
        verdict.may_start_inside |= may_start_inside;
        verdict.may_stick |= may_start_inside && maybe.to == 1;
        verdict.must_start_inside |= sure.exists && sure.from == 0;
        verdict.must_stick |= sure.exists && sure.from == 0 && sure.to == 1;
        if (sure.exists && !(may_start_inside && trace->starts_inside)) {
            verdict.most_fraction = lesser(verdict.most_fraction, sure.from);
        }
        verdict.has_cause = verdict.has_cause || explains(inner, outer, query, trace);
    }
    return verdict;
}

static const char *fault_of(const struct pose *pose, const struct trace_query *query,
                            const struct trace *trace) {
    struct verdict verdict = verdict_on(pose, query, trace);
    fray_vector move = fray_subtract(query->end, query->start);
    if (trace->starts_inside ? !verdict.may_start_inside : verdict.must_start_inside) {
        return "is wrong about starting inside";
    }
    if (trace->stuck ? !verdict.may_stick || trace->fraction != 0 : verdict.must_stick) {
        return "is wrong about being stuck";
    }
    if (!(trace->fraction >= 0 && trace->fraction <= verdict.most_fraction)) {
        return "goes too far";
    }
    if (fray_length(fray_subtract(fray_along(query->start, move, trace->fraction), trace->end)) >
        1e-9) {
        return "does not end at its fraction";
    }
    bool is_explained = verdict.has_cause && fray_dot(trace->normal, move) < 0 &&
                        fabs(fray_length(trace->normal) - 1) < 1e-9;
    return trace->fraction == 1 || trace->stuck || is_explained ? NULL : "stops for nothing";
}

struct tally {
    long clear, stopped, escaped, stuck;
};

// Half of those that are stopped go on from where they are, as a slide does.
static void try_pose(struct proof *proof, const struct pose *pose, long count,
                     struct tally *tally) {
    struct trace_query query = random_query(proof, pose);
    for (long i = 0; i < count; i++) {
        struct trace trace = space_trace((struct space){&pose->obstacle, 1}, &query);
        const char *fault = fault_of(pose, &query, &trace);
        if (fault) {
            proof_fault(proof,
                        "a trace %s: " VECTOR_FORMAT " to " VECTOR_FORMAT ", up to " VECTOR_FORMAT
                        ", turned by " VECTOR_FORMAT ": %.9g, " VECTOR_FORMAT,
                        fault, VECTOR_PARTS(query.start), VECTOR_PARTS(query.end),
                        VECTOR_PARTS(query.box.maxs), VECTOR_PARTS(pose->obstacle.angles),
                        trace.fraction, VECTOR_PARTS(trace.normal));
        }
        bool stopped = trace.fraction < 1 && !trace.stuck;
        tally->clear += trace.fraction == 1 && !trace.starts_inside;
        tally->stopped += stopped;
        tally->escaped += trace.starts_inside && !trace.stuck;
        tally->stuck += trace.stuck;
        if (stopped && proof_chance(proof, 0.5)) {
            fray_vector move = proof_vector(proof, 100);
            query.start = trace.end;
            query.end =
                fray_add(trace.end, fray_along(move, trace.normal, -fray_dot(move, trace.normal)));
        } else {
            query = random_query(proof, pose);
        }
    }
}

void prove_traces(struct proof *proof, long count) {
    static const struct {
        fray_vector origin, angles;
        long eighths;
    } POSES[] = {
        {{0, 0, 0}, {0, 0, 0}, 5},
        {{100.5, -33, 7.25}, {0, 0, 0}, 1},
        {{-64, 8, 0}, {0, 37, 0}, 1},
        {{10, 20, 30}, {-25, 200, 61}, 1},
    };
    struct tally tally = {0};
    for (size_t i = 0; i < COUNT_OF(POSES); i++) {
        struct pose pose = pose_of(proof, POSES[i].origin, POSES[i].angles);
        try_pose(proof, &pose, count * POSES[i].eighths / 8, &tally);
        solids_free(&pose.inner);
        solids_free(&pose.outer);
    }
    printf("\"clear\":%ld,\"stopped\":%ld,\"escaped\":%ld,\"stuck\":%ld", tally.clear,
           tally.stopped, tally.escaped, tally.stuck);
}
