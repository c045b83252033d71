// The line drawings on the Roll view's keys.

import { svg } from "../dom.js";

const PATHS = {
  back: "M9 5H21V19H9L2.5 12ZM12 9.5l5 5M17 9.5l-5 5",
  clear: "M4 7H20M9 7V4H15V7M6 7l1 13H17L18 7M10 11v5M14 11v5",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5V21H19V11H16",
  games: "M12 6C10 4 6 4 3 5V19C6 18 10 18 12 20 14 18 18 18 21 19V5C18 4 14 4 12 6V20",
  release: "M5 11H19V21H5ZM8 11V7A4 4 0 0 1 15.8 6",
  history: "M12 3A9 9 0 1 1 11.99 3ZM12 7v5l3 3",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
