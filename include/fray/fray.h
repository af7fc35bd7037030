// The whole game contract: the one header that a native game includes.
#pragma once

#include "fray/actor.h"
#include "fray/client.h"
#include "fray/contents.h"
#include "fray/context.h"
#include "fray/entity.h"
#include "fray/game.h"
#include "fray/http.h"
#include "fray/level.h"
#include "fray/math.h"
#include "fray/model.h"
#include "fray/scene.h"
#include "fray/sprite.h"
#include "fray/timer.h"
#include "fray/trace.h"
#include "fray/value.h"
#include "fray/vector.h"
