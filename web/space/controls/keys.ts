// The names of keys. A key is known by its place, so WASD is where it should be on any keyboard.

/** By a mouse event's `button`. */
export const MOUSE_BUTTONS = ["Mouse1", "Mouse3", "Mouse2", "Mouse4", "Mouse5"];

const numbered = (prefix: string, from: number, count: number) =>
  Array.from({ length: count }, (_, index) => prefix + (from + index));

const PLACES = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
  ...[...numbered("Digit", 0, 10), ...numbered("Numpad", 0, 10), ...numbered("F", 1, 12)],
  ...["Add", "Subtract", "Multiply", "Divide", "Decimal", "Enter"].map((key) => `Numpad${key}`),
  ...["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "ShiftLeft", "ShiftRight", "CapsLock"],
  ...["Tab", "Enter", "Backspace", "Insert", "Delete", "Home", "End", "PageUp", "PageDown"],
  ...["Space", "IntlBackslash", "IntlRo", "IntlYen", "WheelUp", "WheelDown", ...MOUSE_BUTTONS],
];

/** As on a keyboard from the United States. */
const SIGNS: Record<string, string> = {
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Backquote: "`",
};

const usualLabel = (place: string) => SIGNS[place] ?? place.replace(/^(Key|Digit)/, "");

const PLACES_BY_NAME = new Map<string, string>([
  ...[...PLACES, ...Object.keys(SIGNS)].flatMap((place): [string, string][] => [
    [place.toLowerCase(), place],
    [usualLabel(place).toLowerCase(), place],
  ]),
  [" ", "Space"],
  ["shift", "ShiftLeft"],
]);

/** For a place ("KeyW") or what it types in the United States ("w"), in any case. */
export function placeOf(name: string): string | undefined {
  return PLACES_BY_NAME.get(name.toLowerCase());
}

/** As `placeOf`, but it throws the reason why a key cannot be bound. */
export function bindablePlaceOf(name: string): string {
  if (/^(control|ctrl|alt|meta)(left|right)?$/i.test(name)) {
    throw new Error("Ctrl, Alt and Meta are the browser’s: with W, they would close the tab.");
  }
  if (/^escape$/i.test(name)) throw new Error("Escape always opens the menu.");
  const place = placeOf(name);
  if (!place) throw new Error(`There is no key “${name}”. Try W, Space, Mouse1 or WheelUp.`);
  return place;
}

/** What this keyboard's keys type, in browsers that tell. */
let layout: ReadonlyMap<string, string> = new Map();
(navigator as { keyboard?: { getLayoutMap?(): Promise<typeof layout> } }).keyboard
  ?.getLayoutMap?.()
  .then((found) => {
    layout = found;
  })
  .catch(() => {});

const LABELS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
};

/** What is written on the key. */
export function labelOf(place: string): string {
  const typed = place.startsWith("Digit") ? undefined : layout.get(place)?.toUpperCase();
  return LABELS[place] ?? typed ?? usualLabel(place).replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");
}
