// What an entity does, as far as the game itself has a say.
#include "match/entity_table.h"

static void meet(struct entities *entities, fray_touch *function, const struct deed *deed) {
    if (function && !entities_failed(entities)) {
        function(entities->fray, entities->state, entities_lend(entities, deed->self),
                 entities_lend(entities, deed->other), deed->trace);
        addons_pardon(entities->fray);
    }
}

static void use(struct entities *entities, const struct deed *deed) {
    if (entities->game->use && !entities_failed(entities)) {
        entities->game->use(entities->fray, entities->state, entities_lend(entities, deed->self),
                            deed->other ? entities_lend(entities, deed->other) : NULL);
        addons_pardon(entities->fray);
    }
}

void entities_perform(struct entities *entities, const struct deed *deed) {
    struct entity_record *self = deed->self;
    switch (deed->occasion) {
    case ON_SPAWN:
        entities_call(entities, self->class->spawn, self);
        break;
    case ON_FREE:
        entities_call(entities, entities->game->remove, self);
        break;
    case ON_THINK:
        entities_call(entities, self->entity.think, self);
        break;
    case ON_ARRIVED:
        entities_call(entities, self->entity.arrived, self);
        break;
    case ON_USE:
        use(entities, deed);
        break;
    default:
        meet(entities, deed->occasion == ON_TOUCH ? self->entity.touch : self->entity.blocked,
             deed);
    }
}

// An earlier use may well have removed it, so that is no mistake.
void fray_entity_use(fray_context *fray, fray_entity *entity, fray_entity *activator) {
    struct entities *entities = entities_to_change(fray, "use");
    if (entities && entity && entities_resolve(entities, entity->handle)) {
        struct entity_record *other =
            activator ? entities_resolve(entities, activator->handle) : NULL;
        entities_behave(entities, (struct deed){ON_USE, record_of(entity), .other = other});
    }
}
