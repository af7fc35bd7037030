// Holds the files that a rerun has to those that its replay names. Each sets the difference.
#pragma once

#include "replay/rerun.h"

// The record that has just been read.
bool rerun_check_file(struct rerun *rerun);

// The files that a step or an incident needs come after it, and are checked before it is taken.
bool rerun_check_files_ahead(struct rerun *rerun);

// Before the match begins: whether the replay has named all the JSON that its mods have now.
bool rerun_check_no_new_files(struct rerun *rerun);
