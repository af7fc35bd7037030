// The lines that scripts keep on the HUD. The world holds everybody's, and each player its own.
#include "arena.h"
#include "view/pen.h"

void status_set(fray_context *fray, fray_entity *holder, const char *text) {
    struct keys *keys = &data_of(holder)->keys;
    if (!text || !text[0]) {
        keys->status = NULL;
    } else if (!keys->status || strcmp(keys->status, text) != 0) {
        keys->status = fray_entity_text(fray, text);
    }
}

void status_draw(fray_context *fray, const fray_entity *holder) {
    const char *status = data_of(holder)->keys.status;
    if (!status) {
        return;
    }
    char id[16];
    char json[LINE_ROOM + 32];
    struct pen id_pen = PEN_ON(id);
    struct pen pen = PEN_ON(json);
    pen_number(&id_pen, "status", holder->seat);
    pen_number(&pen, "{\"seat\":", holder->seat);
    pen_line(&pen, ",\"text\":", status);
    fray_draw(fray, &(fray_item){.id = pen_finish(&id_pen, ""),
                                 .class_name = "status",
                                 .data = pen_finish(&pen, "}")});
}
