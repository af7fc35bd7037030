// What the calls of a game's gRPC service share. docs/protocol.md describes it.
#pragma once

#include "net/grpc.h"
#include "server/room.h"
#include "server/visit.h"

// The seat of the call's token, as it is now. Returns NULL after ending the call: with the last
// Turn, if the match is only in the store. With a participant's token, a call that `joins` starts a
// debug match, unless it names one.
struct seat *grpc_find_seat(struct visit *visit, bool joins);

// Before a call takes the seat: checks that its SDK is current, and gives the player the name that
// it asks for. `join` is a JoinRequest, or empty. Returns false after ending the call.
bool grpc_greet(struct visit *visit, struct seat *seat, struct span join);

// Sends a Turn, and ends the call well.
void grpc_conclude(struct exchange *exchange, struct span turn);

// play_calls.c. If the seat is played by unary calls, and owes an answer, gives it to a stream.
bool calls_hand_over(struct seat *seat, struct tether *stream);
