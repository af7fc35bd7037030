// A control for each declared field. Records and lists hold more of them.

import { type ReactNode, useState } from "react";
import type { Field, FieldType, Types, Value, Values } from "../api/types";
import { Icon } from "../ui/Icon";
import { Labelled } from "./Labelled";
import { Switch } from "./Switch";
import { blankValue, boundsOf, choicesOf, fieldsOf, labelOf } from "./values";

const NO_BREAK_SPACE = "\u00a0";

interface FieldsProps {
  fields: Field[];
  types: Types;
  values: Values;
  /** For some fields of text, by name: what to choose from. */
  choices?: Record<string, readonly string[]>;
  onChange: (values: Values) => void;
}

export function Fields({ fields, types, values, choices, onChange }: FieldsProps) {
  return (
    <div className="fields">
      {fields.map(({ name, comment, type, optional }) => {
        const Editor = optional ? OptionalControl : Control;
        return (
          <Editor
            key={name}
            label={labelOf(name)}
            hint={[comment, boundsOf(type).replaceAll(" ", NO_BREAK_SPACE)]
              .filter(Boolean)
              .join(" · ")}
            type={type}
            types={types}
            value={values[name] ?? null}
            choices={choices && Object.hasOwn(choices, name) ? choices[name] : undefined}
            onChange={(value) => onChange({ ...values, [name]: value })}
          />
        );
      })}
    </div>
  );
}

interface ControlProps {
  label: string;
  hint: string;
  type: FieldType;
  types: Types;
  value: Value;
  choices?: readonly string[] | undefined;
  onChange: (value: Value) => void;
}

const CONTROLS: Record<FieldType["kind"], (props: ControlProps) => ReactNode> = {
  bool: BoolControl,
  int: NumberControl,
  float: NumberControl,
  string: TextControl,
  enum: EnumControl,
  record: RecordControl,
  list: ListControl,
};

function Control(props: ControlProps) {
  const { type, choices } = props;
  const Chosen = type.kind === "string" && choices?.length ? ChoiceControl : CONTROLS[type.kind];
  return <Chosen {...props} />;
}

function OptionalControl(props: ControlProps) {
  const { label, hint, type, types, value, onChange } = props;
  return (
    <div className="field wide">
      <Switch
        label={`Set ${label.toLowerCase()}`}
        hint={value === null ? hint : ""}
        checked={value !== null}
        onChange={(present) => onChange(present ? blankValue(type, types) : null)}
      />
      {value !== null && <Control {...props} />}
    </div>
  );
}

function BoolControl({ label, hint, value, onChange }: ControlProps) {
  return <Switch label={label} hint={hint} checked={value === true} onChange={onChange} />;
}

/** While the text is not a number, the value is NaN and the form cannot be sent. */
function NumberControl({ label, hint, type, value, onChange }: ControlProps) {
  return (
    <Labelled label={label} hint={hint}>
      {(input) => (
        <input
          {...input}
          type="number"
          required
          min={type.low}
          max={type.high}
          step={type.kind === "int" ? 1 : "any"}
          value={Number.isNaN(value) ? "" : Number(value)}
          onChange={(event) => onChange(event.target.valueAsNumber)}
        />
      )}
    </Labelled>
  );
}

/** A pattern counts characters, as the server does, where `maxLength` would count their halves. */
function TextControl({ label, hint, type, value, onChange }: ControlProps) {
  return (
    <Labelled label={label} hint={hint} wide>
      {(input) => (
        <input
          {...input}
          required={!!type.low}
          pattern={`[\\s\\S]{${type.low ?? 0},${type.high ?? ""}}`}
          title={boundsOf(type)}
          autoComplete="off"
          spellCheck={false}
          value={String(value)}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Labelled>
  );
}

/** The value that it begins with stays on offer, as a default need not be among the choices. */
function ChoiceControl({ label, hint, value, choices = [], onChange }: ControlProps) {
  const [first] = useState(String(value));
  return (
    <Labelled label={label} hint={hint} wide>
      {(input) => (
        <select {...input} value={String(value)} onChange={(event) => onChange(event.target.value)}>
          {(choices.includes(first) ? choices : [first, ...choices]).map((choice) => (
            <option key={choice} value={choice}>
              {choice || "The game’s own"}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

function EnumControl({ label, hint, type, types, value, onChange }: ControlProps) {
  return (
    <Labelled label={label} hint={hint} wide>
      {(input) => (
        <select {...input} value={String(value)} onChange={(event) => onChange(event.target.value)}>
          {choicesOf(type, types).map(({ name, comment }) => (
            <option key={name} value={name}>
              {comment ? `${name} (${comment})` : name}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

function RecordControl({ label, hint, type, types, value, onChange }: ControlProps) {
  const values = value as Values;
  return (
    <Group label={label} hint={hint}>
      <Fields fields={fieldsOf(type, types)} types={types} values={values} onChange={onChange} />
    </Group>
  );
}

function ListControl({ label, hint, type, types, value, onChange }: ControlProps) {
  const { element, low = 0, high = Infinity } = type;
  const items = value as Value[];
  if (!element) return null;
  return (
    <Group label={label} hint={hint}>
      {items.map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an item has no identity but its place.
        <div className="list-item" key={index}>
          <Control
            label={`${label} ${index + 1}`}
            hint={boundsOf(element)}
            type={element}
            types={types}
            value={item}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
          <button
            type="button"
            className="icon-button"
            aria-label={`Remove ${label.toLowerCase()} ${index + 1}`}
            disabled={items.length <= low}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      <button
        type="button"
        className="button small"
        disabled={items.length >= high}
        onClick={() => onChange([...items, blankValue(element, types)])}
      >
        <Icon name="plus" />
        Add to {label.toLowerCase()}
      </button>
    </Group>
  );
}

function Group({ label, hint, children }: { label: string; hint: string; children: ReactNode }) {
  return (
    <fieldset className="group wide">
      <legend className="label">{label}</legend>
      {hint && <p className="hint sentence">{hint}</p>}
      {children}
    </fieldset>
  );
}
