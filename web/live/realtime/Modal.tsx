// A dialog that is open for as long as it is rendered. It lies over all else, full screen too.

import { type ReactNode, useLayoutEffect, useRef } from "react";

interface Props {
  className: string;
  label: string;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ className, label, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={className}
      aria-label={label}
      onCancel={({ target }) => target === dialog.current && onClose()}
      // The dialog's content fills it, so only a press on the backdrop has it as its target.
      onPointerDown={({ target }) => target === dialog.current && onClose()}
    >
      {children}
    </dialog>
  );
}
