// A menu page of the game's module.

import { type ReactNode, useEffect, useState } from "react";
import type { MenuItem, MenuPage } from "../../client/contract";
import { Switch } from "../../parts/Switch";
import type { Session } from "./session";

export function ModulePage({ session, page }: { session: Session; page: MenuPage }) {
  const [controls, setControls] = useState<ReactNode[]>([]);
  useEffect(() => {
    const name = `the menu page "${page.title}"`;
    const refresh = (work?: () => void) =>
      session.instance?.guard(name, () => {
        work?.();
        const close = () => session.focus.close("menu");
        setControls(page.items().map((item, key) => controlOf(item, key, refresh, close)));
      });
    refresh();
  }, [session, page]);
  return controls;
}

/** `use` runs the module's code. Whatever it gave is made text here, so that React cannot fail. */
function controlOf(
  item: MenuItem,
  key: number,
  use: (work: () => void) => void,
  close: () => void,
): ReactNode {
  if (item.kind === "text") return <p key={key}>{String(item.text)}</p>;
  const label = String(item.label);
  if (item.kind === "button") {
    const press = () => {
      use(() => item.press());
      if (item.closesMenu) close();
    };
    return (
      <button key={key} type="button" className="button" onClick={press}>
        {label}
      </button>
    );
  }
  if (item.kind === "switch") {
    const change = (value: boolean) => use(() => item.change(value));
    return <Switch key={key} label={label} checked={item.value} onChange={change} />;
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `inputOf` gives one
    <label key={key} className="field">
      <span className="label">{label}</span>
      {inputOf(item, use)}
    </label>
  );
}

function inputOf(
  item: Extract<MenuItem, { kind: "field" | "choice" | "slider" }>,
  use: (work: () => void) => void,
): ReactNode {
  const onChange = ({ target: { value } }: { target: { value: string } }) =>
    use(() => (item.kind === "slider" ? item.change(Number(value)) : item.change(value)));
  const shared = { value: String(item.value), onChange };
  switch (item.kind) {
    case "field":
      return <input className="input" {...shared} />;
    case "slider":
      return (
        <input type="range" min={item.low} max={item.high} step={item.step ?? "any"} {...shared} />
      );
    case "choice":
      return (
        <select className="input" {...shared}>
          {item.choices.map(String).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      );
    default:
      throw new Error(`there is no item of the kind "${(item as MenuItem).kind}"`);
  }
}
