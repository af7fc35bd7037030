// The lines that scripts keep on the HUD. The world holds everybody's, and each player its own.
#include "arena.h"
#include "view/pen.h"

void status_set(fray_context *fray, fray_entity *holder, const char *text) {
    struct data *data = data_of(holder);
    data->shows_status = text && text[0];
    if (data->shows_status && (!data->keys.message || strcmp(data->keys.message, text) != 0)) {
        data->keys.message = fray_entity_text(fray, text);
    }
}

void status_draw(fray_context *fray, const fray_entity *holder) {
    const struct data *data = data_of(holder);
    if (!data->shows_status || !data->keys.message) {
        return;
    }
    char id[16];
    char json[LINE_ROOM + 32];
    struct pen id_pen = PEN_ON(id);
    struct pen pen = PEN_ON(json);
    pen_number(&id_pen, "status", holder->seat);
    pen_number(&pen, "{\"seat\":", holder->seat);
    pen_line(&pen, ",\"text\":", data->keys.message);
    fray_draw(fray, &(fray_item){.id = pen_finish(&id_pen, ""),
                                 .class_name = "status",
                                 .data = pen_finish(&pen, "}")});
}
