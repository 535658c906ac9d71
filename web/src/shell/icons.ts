import { createSVGElement } from "./dom";

/** Creates a stroked icon from SVG `path` data on a 24 × 24 grid, such as a value of `icons`. */
export function createIcon(path: string): SVGSVGElement {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return createSVGElement("svg", attributes, createSVGElement("path", { d: path }));
}

const speakerPath = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";

export const icons = {
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.4 9.6a2.6 2.6 0 114 2.2c-.9.6-1.4 1-1.4 2M12 16.8v.1",
  settings: "M4 8h8m4 0h4M4 16h4m4 0h8M14 6a2 2 0 100 4 2 2 0 000-4zM10 14a2 2 0 100 4 2 2 0 000-4z",
  sound: `${speakerPath}M15.5 9a4.2 4.2 0 010 6M18 6.5a8 8 0 010 11`,
  muted: `${speakerPath}M16 9.5l5 5m0-5l-5 5`,
  play: "M8 5.5v13L18.5 12z",
  pause: "M8.5 6v12M15.5 6v12",
  skip: "M6 6v12l9-6zM18.5 6v12",
  back: "M18 6v12l-9-6zM5.5 6v12",
  replay: "M4.5 5v4.5H9M4.9 9.3A7.6 7.6 0 114.7 14",
  restart: "M19.5 5v4.5H15M19.1 9.3a7.6 7.6 0 10.2 4.7",
  flag: "M6 21V4m0 1h12l-3 4 3 4H6",
  move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5m-5 13L12 21l2.5-2.5m-9-9L3 12l2.5 2.5m13-5L21 12l-2.5 2.5",
  eye: "M2.5 12C5 7.5 8.3 5.8 12 5.8s7 1.7 9.5 6.2c-2.5 4.5-5.8 6.2-9.5 6.2S5 16.5 2.5 12zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  chat: "M5 5h14a1.5 1.5 0 011.5 1.5v9A1.5 1.5 0 0119 17h-8l-4 3.5V17H5a1.5 1.5 0 01-1.5-1.5v-9A1.5 1.5 0 015 5z",
  friend: "M10 5a3.4 3.4 0 100 6.8A3.4 3.4 0 0010 5zM3.5 19.5c.6-3 3-4.7 6.5-4.7s5.9 1.7 6.5 4.7M19 8v5m-2.5-2.5h5",
  link: "M10.5 13.5a3.6 3.6 0 005 0l3.4-3.4a3.6 3.6 0 00-5-5l-1.2 1.2m.8 4.2a3.6 3.6 0 00-5 0l-3.4 3.4a3.6 3.6 0 005 5l1.2-1.2",
  pen: "M4.5 19.5l1-4.2L16.3 4.5l3.2 3.2L8.7 18.5zM14 7l3 3",
  send: "M12 19V5.5M6 11l6-6 6 6",
  video: "M4 5.5h16v13H4zM10.5 9.5v5l4-2.5z",
  coach: "M4 19.5h16M5 15l4.5-5 3.5 3 6-7.5M15 5.5h4v4",
  save: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  trash: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
} as const;
