// Text to paste elsewhere, and the button that copies it.

import { useEffect, useState } from "react";
import { Icon } from "../ui/Icon";

interface Props {
  text: string;
  /** What the text is, such as "the link". */
  label: string;
}

const CONFIRMATION_MS = 2000;

export function CopyButton({ text, label }: Props) {
  const [outcome, setOutcome] = useState<"Copied" | "Not copied" | null>(null);

  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <button
      type="button"
      className="button small copy"
      onClick={async () => setOutcome((await copy(text)) ? "Copied" : "Not copied")}
    >
      <Icon name={outcome === "Copied" ? "check" : "copy"} />
      <span aria-live="polite">{outcome ?? "Copy"}</span>
      <span className="unseen"> {label}</span>
    </button>
  );
}

export function Snippet({ text, label }: Props) {
  return (
    <div className="snippet">
      <pre>{text}</pre>
      <CopyButton text={text} label={label} />
    </div>
  );
}

/** `navigator.clipboard` exists only in a secure context, which a server on a LAN is often not. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

function copyByCommand(text: string): boolean {
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}
