// The values that a form starts with and gives, for fields that a game declares.

import type { Field, FieldType, GameDetails, Types, Value, Values } from "../api/types";
import { clamp } from "../stage/geometry";

export function fieldsOf(type: FieldType, types: Types): Field[] {
  return types[type.name ?? ""]?.fields ?? [];
}

export function choicesOf(type: FieldType, types: Types) {
  return types[type.name ?? ""]?.values ?? [];
}

/** Each field's default. One that is optional and has none starts out absent, as null. */
export function initialValues(fields: Field[], types: Types): Values {
  return Object.fromEntries(
    fields.map((field) => [
      field.name,
      field.default ?? (field.optional ? null : blankValue(field.type, types)),
    ]),
  );
}

/** A game's types, without a value of `scripting` that the server would refuse. */
export function offeredTypes({ types }: GameDetails, canElevate: boolean): Types {
  const values = types.Scripting?.values?.filter(({ name }) => canElevate || name !== "elevated");
  return values ? { ...types, Scripting: { values } } : types;
}

/** Of the edits to a game's options, those that still fit it: its mods may have changed since. */
export function fittingEdits(game: GameDetails, edits: Values): Values {
  const initial = initialValues(game.options, game.types);
  const isLostMap = (name: string, value: Value) =>
    name === "map" && game.maps.length > 0 && ![...game.maps, initial.map].includes(value);
  return Object.fromEntries(
    Object.entries(edits).filter(
      ([name, value]) => Object.hasOwn(initial, name) && !isLostMap(name, value),
    ),
  );
}

/** The values that differ from what they were. */
export function editsOf(values: Values, before: Values): Values {
  const differs = ([name, value]: [string, Value]) =>
    JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(values).filter(differs));
}

/** The simplest value that the type allows. */
export function blankValue(type: FieldType, types: Types): Value {
  const { low, high, element } = type;
  switch (type.kind) {
    case "bool":
      return false;
    case "int":
    case "float":
      return clamp(0, low ?? 0, high ?? Infinity);
    case "string":
      return "";
    case "enum":
      return choicesOf(type, types)[0]?.name ?? "";
    case "list":
      return element ? Array.from({ length: low ?? 0 }, () => blankValue(element, types)) : [];
    case "record":
      return initialValues(fieldsOf(type, types), types);
  }
}

/** Leaves out the absent fields, at every depth. */
export function withoutAbsent(values: Values): Values {
  return JSON.parse(JSON.stringify(values, (_, value) => value ?? undefined));
}

/** "food_chance" is "Food chance". */
export function labelOf(name: string): string {
  const words = name.replaceAll("_", " ").trim() || name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Such as "5 to 40", or "at most 8 items". Empty if the type has no bounds. */
export function boundsOf({ kind, low, high }: FieldType): string {
  const unit = kind === "list" ? " items" : kind === "string" ? " characters" : "";
  const least = unit && low === 0 ? undefined : low;
  if (high === undefined) return least === undefined ? "" : `at least ${least}${unit}`;
  if (least === undefined) return `at most ${high}${unit}`;
  return least === high ? `${high}${unit}` : `${least} to ${high}${unit}`;
}
