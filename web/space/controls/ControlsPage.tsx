// The menu's page for keys, the mouse and the field of view.

import { useEffect, useState } from "react";
import { messageOf } from "../../api/request";
import { useStore } from "../../live/store";
import { Problem } from "../../parts/States";
import { Switch } from "../../parts/Switch";
import { Icon } from "../../ui/Icon";
import type { Bindings, Control } from "./bindings";
import { bindablePlaceOf, labelOf, MOUSE_BUTTONS } from "./keys";
import { RANGES, tuning } from "./tuning";
import "./bindings.css";

export function ControlsPage({ bindings }: { bindings: Bindings }) {
  const { controls } = useStore(bindings);
  const { invert } = useStore(tuning);
  const { awaited, problem, listen } = useNextKey(bindings);
  const reset = () => {
    bindings.reset();
    tuning.reset();
  };
  return (
    <>
      <Slider name="sensitivity" label="Sensitivity" unit="" />
      <Slider name="fieldOfView" label="Field of view" unit="°" />
      <Switch
        label="Invert the mouse"
        checked={invert}
        onChange={(on) => tuning.set("invert", on)}
      />
      <ul className="bindings" aria-label="Keys">
        {controls.map((control) => (
          <li key={control.name}>
            <span className="name">{control.label}</span>
            {awaited === control.name ? (
              <span className="awaited" role="status">
                Press a key, or Escape
              </span>
            ) : (
              <Keys bindings={bindings} control={control} onAdd={() => listen(control.name)} />
            )}
            {problem?.name === control.name && <Problem>{problem.text}</Problem>}
          </li>
        ))}
      </ul>
      <button type="button" className="button" onClick={reset}>
        Restore the defaults
      </button>
    </>
  );
}

function Slider(props: { name: keyof typeof RANGES; label: string; unit: string }) {
  const { name, label, unit } = props;
  const value = useStore(tuning)[name];
  const { low, high, step } = RANGES[name];
  return (
    <label className="field tuning">
      <span className="label">{label}</span>
      <span aria-hidden="true">{value + unit}</span>
      <input
        type="range"
        {...{ min: low, max: high, step, value }}
        onChange={(event) => tuning.set(name, event.target.valueAsNumber)}
      />
    </label>
  );
}

function Keys(props: { bindings: Bindings; control: Control; onAdd: () => void }) {
  const { bindings, control, onAdd } = props;
  const addition = `Add a key for ${control.label}`;
  return (
    <>
      {control.keys.map((place) => {
        const removal = `Take ${labelOf(place)} from ${control.label}`;
        const remove = () => bindings.unbind(place);
        return (
          <button key={place} type="button" aria-label={removal} title={removal} onClick={remove}>
            {labelOf(place)}
            <Icon name="close" />
          </button>
        );
      })}
      <button type="button" aria-label={addition} title={addition} onClick={onAdd}>
        <Icon name="plus" />
      </button>
    </>
  );
}

/** While a key is awaited, no press reaches anything else, not even the menu. */
function useNextKey(bindings: Bindings) {
  const [awaited, listen] = useState<string | null>(null);
  const [problem, setProblem] = useState<{ name: string; text: string } | null>(null);
  useEffect(() => {
    if (awaited === null) return;
    setProblem(null);
    const take = (event: Event, key = "") => {
      swallow(event);
      listen(null);
      try {
        if (key !== "Escape") bindings.bind(bindablePlaceOf(key), awaited);
      } catch (error) {
        setProblem({ name: awaited, text: messageOf(error) });
      }
    };
    const takeButton = (event: PointerEvent) => {
      take(event, event.pointerType === "mouse" ? MOUSE_BUTTONS[event.button] : "Escape");
      swallowRestOfClick();
    };
    const stopping = new AbortController();
    const first = { signal: stopping.signal, capture: true, passive: false };
    addEventListener("keydown", (event) => event.repeat || take(event, event.code), first);
    addEventListener("wheel", (event) => take(event, wheelOf(event)), first);
    addEventListener("pointerdown", takeButton, first);
    return () => stopping.abort();
  }, [bindings, awaited]);
  return { awaited, problem, listen };
}

function wheelOf({ deltaY }: WheelEvent): string {
  return deltaY < 0 ? "WheelUp" : "WheelDown";
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Else the button that is being bound would also press what is under it. */
function swallowRestOfClick(): void {
  const stopping = new AbortController();
  const first = { signal: stopping.signal, capture: true };
  for (const type of ["pointerup", "click", "auxclick", "contextmenu"]) {
    addEventListener(type, swallow, first);
  }
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => stopping.abort(), first);
  }
}
