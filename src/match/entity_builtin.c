// The fields that every entity has.
#include "match/entity_field.h"

#include <float.h>

#include "base/memory.h"

#define RANGE(from, to) .low = (from), .high = (to), .has_low = true, .has_high = true
#define ENUM_OF(values) .kind = FRAY_ENUM, .members = (values), .member_count = COUNT_OF(values)

// In the order of the contract's enums.
static struct member move_types[] = {{.name = "none"},    {.name = "fly"},  {.name = "toss"},
                                     {.name = "bounce"},  {.name = "push"}, {.name = "walk"},
                                     {.name = "spectate"}};
static struct member solids[] = {
    {.name = "not"}, {.name = "trigger"}, {.name = "box"}, {.name = "part"}, {.name = "mesh"}};
static struct member shapes[] = {{.name = "none"}, {.name = "rect"}, {.name = "circle"}};

static const struct type MOVE_TYPE = {.name = "MoveType", ENUM_OF(move_types)};
static const struct type SOLID = {.name = "Solid", ENUM_OF(solids)};
static const struct type SHAPE = {.name = "Shape", ENUM_OF(shapes)};
static const struct type FLAG = {FRAY_BOOL, .name = "bool"};
static const struct type TEXT = {FRAY_STRING, "string", .high = ENTITY_MAX_TEXT_SIZE};
static const struct type WHOLE = {FRAY_INT, "int", .low = INT32_MIN, .high = INT32_MAX};
static const struct type COUNT = {FRAY_INT, "int", RANGE(0, INT32_MAX - 1)};
static const struct type SEAT = {FRAY_INT, "int", RANGE(0, FRAY_MAX_SEATS)};
static const struct type TIME = {FRAY_FLOAT, "float", .high = DBL_MAX, .has_low = true};
static const struct type FRACTION = {FRAY_FLOAT, "float", .low = -DBL_MAX, .high = DBL_MAX};
static const struct type CONTENTS = {FRAY_INT, "int", RANGE(0, UINT16_MAX)};
static const struct type SHARE = {FRAY_FLOAT, "float", RANGE(0, 2)};
static const struct type FACTOR = {FRAY_FLOAT, "float", RANGE(-1000, 1000)};
static const struct type EXTENT = {FRAY_FLOAT, "float", RANGE(0, ENTITY_MAX_LENGTH)};
static const struct type LENGTH = {FRAY_FLOAT, "float",
                                   RANGE(-ENTITY_MAX_LENGTH, ENTITY_MAX_LENGTH)};

#define AT(member) .offset = offsetof(fray_entity, member)

const struct entity_field ENGINE_FIELDS[] = {
    {"class", FIELD_STRING, &TEXT, AT(class_name), TRAIT_FIXED | TRAIT_ALIAS},
    {"seat", FIELD_INT, &SEAT, AT(seat), TRAIT_FIXED | TRAIT_ALIAS | TRAIT_OPTIONAL},
    {"team", FIELD_INT, &COUNT, AT(team), TRAIT_OPTIONAL},
    {"name", FIELD_STRING, &TEXT, AT(name), TRAIT_OPTIONAL},
    {"overrides", FIELD_STRING, &TEXT, AT(overrides), TRAIT_FIXED | TRAIT_OPTIONAL},
    {"owner", FIELD_ENTITY, NULL, AT(owner)},
    {"origin", FIELD_VECTOR, &LENGTH, AT(origin)},
    {"x", FIELD_FLOAT, &LENGTH, AT(origin.x), TRAIT_ALIAS},
    {"y", FIELD_FLOAT, &LENGTH, AT(origin.y), TRAIT_ALIAS},
    {"z", FIELD_FLOAT, &LENGTH, AT(origin.z), TRAIT_ALIAS},
    {"velocity", FIELD_VECTOR, &LENGTH, AT(velocity)},
    {"velocity_x", FIELD_FLOAT, &LENGTH, AT(velocity.x), TRAIT_ALIAS},
    {"velocity_y", FIELD_FLOAT, &LENGTH, AT(velocity.y), TRAIT_ALIAS},
    {"velocity_z", FIELD_FLOAT, &LENGTH, AT(velocity.z), TRAIT_ALIAS},
    {"angles", FIELD_VECTOR, &LENGTH, AT(angles)},
    {"rotation", FIELD_FLOAT, &LENGTH, AT(angles.y), TRAIT_ALIAS},
    {"mins", FIELD_VECTOR, &LENGTH, AT(mins)},
    {"maxs", FIELD_VECTOR, &LENGTH, AT(maxs)},
    {"size", FIELD_SIZE, &EXTENT, AT(maxs), TRAIT_ALIAS},
    {"movetype", FIELD_ENUM, &MOVE_TYPE, AT(movetype)},
    {"solid", FIELD_ENUM, &SOLID, AT(solid)},
    {"next_think", FIELD_FLOAT, &TIME, AT(next_think), TRAIT_OPTIONAL, FRAY_NEVER},
    {"sprite", FIELD_STRING, &TEXT, AT(sprite), TRAIT_OPTIONAL | TRAIT_RESTARTS},
    {"text", FIELD_STRING, &TEXT, AT(text), TRAIT_OPTIONAL},
    {"shape", FIELD_ENUM, &SHAPE, AT(shape), TRAIT_OPTIONAL},
    {"region", FIELD_STRING, &TEXT, AT(region), TRAIT_OPTIONAL},
    {"visible", FIELD_BOOL, &FLAG, AT(visible)},
    {"visible_to", FIELD_INT, &SEAT, AT(visible_to), TRAIT_OPTIONAL},
    {"sequence", FIELD_STRING, &TEXT, AT(sequence), TRAIT_OPTIONAL | TRAIT_RESTARTS},
    {"since", FIELD_INT, &COUNT, AT(since)},
    {"frame", FIELD_INT, &COUNT, AT(frame), TRAIT_OPTIONAL, FRAY_PLAYING},
    {"scale", FIELD_VECTOR, &LENGTH, AT(scale), TRAIT_UNIFORM},
    {"color", FIELD_STRING, &TEXT, AT(color), TRAIT_OPTIONAL | TRAIT_COLOR},
    {"opacity", FIELD_FLOAT, &FRACTION, AT(opacity)},
    {"layer", FIELD_INT, &WHOLE, AT(layer)},
    {"spin", FIELD_VECTOR, &LENGTH, AT(spin), TRAIT_DEEP},
    {"warps", FIELD_INT, &COUNT, AT(warps), TRAIT_DEEP},
    {"model", FIELD_STRING, &TEXT, AT(model), TRAIT_DEEP | TRAIT_OPTIONAL | TRAIT_RESTARTS},
    {"skin", FIELD_INT, &COUNT, AT(skin), TRAIT_DEEP},
    {"part", FIELD_INT, &COUNT, AT(part), TRAIT_DEEP | TRAIT_OPTIONAL},
    {"light", FIELD_FLOAT, &EXTENT, AT(light), TRAIT_DEEP},
    {"eye", FIELD_FLOAT, &LENGTH, AT(eye), TRAIT_DEEP},
    {"gravity", FIELD_FLOAT, &FACTOR, AT(gravity), TRAIT_DEEP},
    {"bounce", FIELD_FLOAT, &SHARE, AT(bounce), TRAIT_DEEP},
    {"contents", FIELD_INT, &CONTENTS, AT(contents), TRAIT_DEEP | TRAIT_OPTIONAL},
    {"stopped_by", FIELD_INT, &CONTENTS, AT(stopped_by), TRAIT_DEEP | TRAIT_OPTIONAL},
    {"ground", FIELD_ENTITY, NULL, AT(ground), TRAIT_DEEP},
    {"water_level", FIELD_INT, &COUNT, AT(water_level), TRAIT_DEEP | TRAIT_FIXED},
    {"liquid", FIELD_INT, &CONTENTS, AT(liquid), TRAIT_DEEP | TRAIT_FIXED},
    {"crouched", FIELD_BOOL, &FLAG, AT(crouched), TRAIT_DEEP | TRAIT_FIXED},
    {"jumped", FIELD_BOOL, &FLAG, AT(jumped), TRAIT_DEEP | TRAIT_FIXED},
    {"landing_speed", FIELD_FLOAT, &EXTENT, AT(landing_speed), TRAIT_DEEP | TRAIT_FIXED},
    {0},
};

#define HIDDEN(member, kind) \
    { #member, (kind), NULL, .offset = offsetof(struct entity_record, member), TRAIT_DEEP }

const struct entity_field HIDDEN_FIELDS[] = {
    HIDDEN(shown.parts[PLACE_ANGLES], FIELD_VECTOR),
    HIDDEN(goal, FIELD_VECTOR),
    HIDDEN(goal_kind, FIELD_INT),
    HIDDEN(stalled, FIELD_BOOL),
    HIDDEN(object, FIELD_INT),
    HIDDEN(motion_flags, FIELD_INT),
    HIDDEN(motion_pause, FIELD_INT),
    {0},
};
