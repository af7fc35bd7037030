// A button that asks first.

import { useRef } from "react";
import { useTask } from "../api/useTask";
import { Problem } from "./States";

interface Props {
  verb: string;
  /** Such as "the match". */
  subject: string;
  /** The default is the verb. */
  label?: string;
  warning: string;
  act: () => Promise<unknown>;
}

export function Irrevocable({ verb, subject, label = verb, warning, act }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { run, busy, error } = useTask();
  const close = () => dialog.current?.close();
  return (
    <>
      <button
        type="button"
        className="button plain small"
        onClick={() => dialog.current?.showModal()}
      >
        {label}
      </button>
      <dialog ref={dialog} className="details question" aria-label={`${verb} ${subject}?`}>
        <p className="title">
          {verb} {subject}?
        </p>
        <p className="muted">{warning}</p>
        <Problem>{error}</Problem>
        <div className="actions">
          <button type="button" className="button" onClick={close}>
            Go back
          </button>
          <button
            type="button"
            className="button primary"
            aria-disabled={busy}
            onClick={() => run(() => act().then(close))}
          >
            {verb} {subject}
          </button>
        </div>
      </dialog>
    </>
  );
}
