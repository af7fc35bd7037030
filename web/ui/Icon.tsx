// The icons, each one path on a grid of 24.

const OUTLINES = {
  again: "M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4.5V9H9",
  close: "M6 6l12 12M18 6L6 18",
  earlier: "M14.5 6l-6 6 6 6",
  eye: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  information: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 11.5V16M12 8v.01",
  later: "M9.5 6l6 6-6 6",
  logo: "M8 18V6.5h9M8 12.5h6",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 4 5M17 6h3.5c0 3-1 5-4 5M12 14v6M8 20h8",
  warning: "M12 4l9 16H3zM12 10.5V14M12 17v.01",
};

const SOLIDS = {
  back: "M6.5 6.5v11M17.5 7v10L10 12z",
  forward: "M17.5 6.5v11M6.5 7v10l7.5-5z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  play: "M8.5 6v12l10-6z",
};

const PATHS = { ...OUTLINES, ...SOLIDS };

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name in SOLIDS ? "currentColor" : "none"} />
    </svg>
  );
}
