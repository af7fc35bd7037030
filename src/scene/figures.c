#include "scene/figures.h"

#include <math.h>

#include "base/json.h"
#include "scene/difference.h"

static const struct {
    const char *name;
    int width; // How many numbers it has.
} FIGURES[FIGURE_KIND_COUNT] = {
    [FIGURE_VOLUME] = {"volume", 1},     [FIGURE_PITCH] = {"pitch", 1},
    [FIGURE_POSITION] = {"position", 3}, [FIGURE_MAKER] = {"maker", 1},
    [FIGURE_TRAIL] = {"trail", 3},       [FIGURE_VELOCITY] = {"velocity", 3},
    [FIGURE_SPREAD] = {"spread", 1},     [FIGURE_GRAVITY] = {"gravity", 1},
    [FIGURE_COUNT] = {"count", 1},       [FIGURE_SIZE] = {"size", 1},
    [FIGURE_LIFE] = {"life", 1},         [FIGURE_COLOR] = {"color", 1},
    [FIGURE_GLOWING] = {"glowing", 0},
};

static int32_t thousandths_of(double number) {
    double bounded = fmax(-SCENE_MAX_MAGNITUDE, fmin(number, SCENE_MAX_MAGNITUDE));
    return (int32_t)floor(bounded * SCENE_UNIT + 0.5);
}

void figures_write(struct buffer *out, const fray_vector values[FIGURE_KIND_COUNT],
                   unsigned required) {
    unsigned given = required;
    for (int i = 0; i < FIGURE_KIND_COUNT; i++) {
        given |= values[i].x != 0 || values[i].y != 0 || values[i].z != 0 ? FIGURE_BIT(i) : 0;
    }
    buffer_varint(out, given);
    for (int i = 0; i < FIGURE_KIND_COUNT; i++) {
        const double axes[] = {values[i].x, values[i].y, values[i].z};
        for (int axis = 0; given & FIGURE_BIT(i) && axis < FIGURES[i].width; axis++) {
            difference_write(out, 0,
                             i == FIGURE_COLOR ? (int32_t)axes[0] : thousandths_of(axes[axis]));
        }
    }
}

// As in a scene, a vector has a third number only where that is not 0.
static void write_member(struct buffer *out, struct reader *reader, enum figure figure) {
    const char *name = FIGURES[figure].name;
    double axes[3] = {0};
    if (figure == FIGURE_COLOR) {
        json_write_key(out, name);
        buffer_format(out, "\"#%08x\"", (uint32_t)difference_read(reader, 0));
        return;
    }
    for (int axis = 0; axis < FIGURES[figure].width; axis++) {
        axes[axis] = (double)difference_read(reader, 0) / SCENE_UNIT;
    }
    if (FIGURES[figure].width == 0) {
        json_member_flag(out, name, true);
    } else if (FIGURES[figure].width == 1) {
        json_member_number(out, name, axes[0]);
    } else {
        json_member_numbers(out, name, axes, axes[2] != 0 ? 3 : 2);
    }
}

void figures_write_json(struct buffer *out, struct span figures) {
    struct reader reader = reader_of(figures);
    uint64_t given = reader_varint(&reader);
    buffer_byte(out, '{');
    for (enum figure figure = 0; figure < FIGURE_KIND_COUNT; figure++) {
        if (given & FIGURE_BIT(figure)) {
            write_member(out, &reader, figure);
        }
    }
    buffer_byte(out, '}');
}
