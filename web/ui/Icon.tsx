// The icons, each one path on a grid of 24.

const OUTLINES = {
  again: "M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4.5V9H9",
  arrow: "M5 12h14M13 6l6 6-6 6",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  chat: "M6 5h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7l-4 4v-4H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  compass: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M15.5 8.5l-2 5-5 2 2-5z",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  earlier: "M14.5 6l-6 6 6 6",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  eye: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  globe: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
  information: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 11.5V16M12 8v.01",
  keyboard:
    "M5 6h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM8 14.5h8M7.5 10v.01M12 10v.01M16.5 10v.01",
  later: "M9.5 6l6 6-6 6",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  lock: "M7 11h10a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2zM8 11V8a4 4 0 0 1 8 0v3",
  logo: "M8 18V6.5h9M8 12.5h6",
  menu: "M4 7h16M4 12h16M4 17h16",
  muted: "M4 9.5v5h3l5 4v-13l-5 4zM16.5 9.5l5 5M21.5 9.5l-5 5",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5 20c1-3 3.5-4.5 7-4.5s6 1.5 7 4.5",
  plus: "M12 5v14M5 12h14",
  sliders:
    "M4 8h9M17 8h3M4 16h3M11 16h9M13 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 16a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  sound: "M4 9.5v5h3l5 4v-13l-5 4zM15.5 9.5a3.5 3.5 0 0 1 0 5M18.5 6.5a8 8 0 0 1 0 11",
  terminal: "M5 7l5 5-5 5M13 17h6",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 4 5M17 6h3.5c0 3-1 5-4 5M12 14v6M8 20h8",
  upload: "M12 15.5v-11M7.5 8.5L12 4l4.5 4.5M5 20h14",
  users:
    "M5.5 8.5a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2.5 19.5c1-3 3.5-4 6.5-4s5.5 1 6.5 4M16 5.2a3.5 3.5 0 0 1 0 6.6M18.5 16c1.5.6 2.5 1.8 3 3.5",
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
