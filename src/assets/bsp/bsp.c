#include "assets/space/draft.h"

bool bsp_read(struct draft *draft, struct span content, struct error *error) {
    (void)draft;
    (void)content;
    return error_set(error, ERROR_VALUE, "this format cannot be read yet");
}
