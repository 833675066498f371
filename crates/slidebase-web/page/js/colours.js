// The colours of tiles.

/** @typedef {import("./model/goal.js").Goal} Goal */
/** @typedef {{fill: string, ink?: string}} Paint with no `ink`, the usual dark type is legible on it */

/** @type {Record<string, string>} */
const RUSSIAN_NAMES = {
  красный: "red",
  оранжевый: "orange",
  желтый: "yellow",
  зеленый: "green",
  голубой: "skyblue",
  синий: "blue",
  фиолетовый: "purple",
  розовый: "pink",
  коричневый: "brown",
  серый: "grey",
  белый: "white",
  черный: "black",
};

/** CSS takes these for colours too, but they name parts of a window. As labels they are only words. */
const WINDOW_PARTS = "accent|app|background|button|canvas|field|highlight|info|mark|menu|scroll|selected|threed|window";
const NOT_COLOURS = new RegExp(`^(transparent|currentcolor|(in)?active|${WINDOW_PARTS})|text$`);

const probe = new OffscreenCanvas(1, 1).getContext("2d");

/**
 * The colour that a label names, in CSS or in Russian.
 * @param {string} label
 * @returns {Paint | null}
 */
export function namedColour(label) {
  const word = label.toLowerCase().replaceAll("ё", "е");
  const name = Object.hasOwn(RUSSIAN_NAMES, word) ? RUSSIAN_NAMES[word] : word;
  if (!probe || !/^[a-z]+$/.test(name) || NOT_COLOURS.test(name)) return null;
  // A canvas ignores a name that it does not know, and gives one that it does as #rrggbb.
  probe.fillStyle = "transparent";
  probe.fillStyle = name;
  const fill = String(probe.fillStyle);
  if (!fill.startsWith("#")) return null;
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(fill.slice(at, at + 2), 16) / 255) ** 2.2);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  return { fill, ink: luminance < 0.24 ? "#ffffff" : undefined };
}

/**
 * Its label's colour; or else a hue for each row of the goal, paler toward the right. Equal tiles share a hue.
 * @param {Goal} goal
 * @param {number} tile
 * @returns {Paint}
 */
export function tileColour({ labels, position, homes, hasEqualTiles }, tile) {
  const named = namedColour(labels[tile]);
  if (named) return named;
  if (labels[tile] === "?") return { fill: "oklch(0.9 0 0)" };
  // Steps of the golden angle keep any number of hues apart.
  if (hasEqualTiles) return { fill: `oklch(0.78 0.13 ${labels.indexOf(labels[tile]) * 137.5})` };
  const [column, row] = position.place(homes[tile]);
  const across = column / Math.max(position.width - 1, 1);
  const hue = 25 + (320 * (row + across * 0.3)) / position.height;
  return { fill: `oklch(${0.71 + 0.2 * across} ${0.15 - 0.08 * across} ${hue})` };
}
