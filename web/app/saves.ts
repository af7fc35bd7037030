// The savegames that this browser has made. The server keeps them; their ids are remembered here.

import { ApiError, request } from "../api/request";
import type { CreatedMatch, Save } from "../api/types";
import { enterMatch } from "./create";
import { read, rememberedName, write } from "./memory";

const SAVES = "fray.saves";
const REMEMBERED_SAVES = 100;

function isSave(value: Partial<Save> | null): value is Save {
  return typeof value?.id === "string" && Array.isArray(value.seats);
}

function allSaves(): Save[] {
  const saves = read(SAVES);
  return Array.isArray(saves) ? saves.filter(isSave) : [];
}

function allBut(save: Save): Save[] {
  return allSaves().filter(({ id }) => id !== save.id);
}

export function rememberSave(save: Save): void {
  write(SAVES, [save, ...allBut(save)].slice(0, REMEMBERED_SAVES));
}

/** Newest first. */
export function savesOf(game: string): Save[] {
  return allSaves().filter((save) => save.game === game);
}

function isGone(failure: unknown): boolean {
  return failure instanceof ApiError && failure.status === 404;
}

/** Starts a match from it, takes the person to its first human seat, and gives its id. */
export async function loadSave(save: Save): Promise<string> {
  const own = save.seats.indexOf("human") + 1;
  const names = save.seats.map((_, index) => (index + 1 === own && rememberedName()) || null);
  try {
    const wanted = { save: save.id, names, public: own === 0 };
    return await enterMatch(await request<CreatedMatch>("POST", "/api/matches", wanted), own);
  } catch (failure) {
    if (isGone(failure)) write(SAVES, allBut(save));
    throw failure;
  }
}

export async function deleteSave(save: Save): Promise<void> {
  await request("DELETE", `/api/saves/${save.id}`).catch((failure) => {
    if (!isGone(failure)) throw failure;
  });
  write(SAVES, allBut(save));
}
