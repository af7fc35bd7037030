// The values that a form starts with and gives, for fields that a game declares.

import type { Field, FieldType, Types, Value, Values } from "../api/types";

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

/** The simplest value that the type allows. */
export function blankValue(type: FieldType, types: Types): Value {
  const { low, high, element } = type;
  switch (type.kind) {
    case "bool":
      return false;
    case "int":
    case "float":
      return Math.min(Math.max(0, low ?? 0), high ?? Infinity);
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
