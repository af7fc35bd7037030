// A game's keys as buttons: a legend beside a keyboard, and the controls on a phone.

import type { PointerEvent } from "react";
import type { Action } from "../scene/format";
import { Icon } from "../ui/Icon";
import { describe } from "./actions";
import type { Keys } from "./keypad";

export function KeyButtons({ keys, keypad }: { keys: Record<string, Action>; keypad: Keys }) {
  const bindings = Object.entries(keys);
  const arrows = bindings.filter(([name]) => isArrow(name));
  // A second key for what an arrow plays, such as W, needs no button of its own.
  const played = new Set(arrows.map(([, action]) => describe(action)));
  const others = bindings.filter(([, action]) => !played.has(describe(action)));
  const button = ([name, action]: [string, Action]) => (
    <KeyButton key={name} name={name} action={action} keypad={keypad} />
  );
  return (
    <fieldset className="keys" aria-label="Keys">
      {arrows.length > 0 && <div className="arrows">{arrows.map(button)}</div>}
      {others.length > 0 && <div className="other-keys">{others.map(button)}</div>}
    </fieldset>
  );
}

function KeyButton({ name, action, keypad }: { name: string; action: Action; keypad: Keys }) {
  const press = (event: PointerEvent) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    keypad.press(name);
  };
  return (
    <button
      type="button"
      className="key"
      data-key={name}
      aria-label={describe(action)}
      title={describe(action)}
      onPointerDown={press}
      onLostPointerCapture={() => keypad.release(name)}
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
      // A click that no pointer made comes from the keyboard or a screen reader.
      onClick={(event) => event.detail === 0 && keypad.tap(name)}
    >
      {isArrow(name) ? (
        <Icon name="later" />
      ) : (
        <>
          <kbd>{name === " " ? "Space" : name.replace(/^(Key|Digit)(?=.$)/, "")}</kbd>
          {describe(action)}
        </>
      )}
    </button>
  );
}

export function isArrow(key: string): boolean {
  return /^Arrow(Up|Down|Left|Right)$/.test(key);
}
