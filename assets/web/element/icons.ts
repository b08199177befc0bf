// Line icons, on a grid of 24 by 24.

const PATHS = {
  open: "M3 19V5h6l2 3h8v3M3 19h15l4-8H7z",
  library: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  files: "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
  save: "M12 3v11M7 9l5 5l5-5M4 15v5h16v-5",
  load: "M12 15V4M7 9l5-5l5 5M4 15v5h16v-5",
  controls: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  close: "M6 6l12 12M18 6L6 18",
  resume: "M4 12a8 8 0 1 0 2.5-5.8M4 4v4h4M10.5 9v6l5-3z",
  list: "M4 6h.01M4 12h.01M4 18h.01M9 6h11M9 12h11M9 18h11",
  pause: "M8 5v14M16 5v14",
  rewind: "M11 6v12l-8-6zM21 6v12l-8-6z",
  forward: "M13 6v12l8-6zM3 6v12l8-6z",
  skip: "M13 3L5 14h6l-1 7l9-11h-6z",
  sound: "M4 9v6h3l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h3l5 4V5L7 9zM16 9.5l5 5M21 9.5l-5 5",
  keys: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  menu: "M4 6h16M4 12h16M4 18h16",
  up: "M6 15l6-6l6 6",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const [picture, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  picture.append(path);
  return picture;
}
