// The player's pictures. They are stored in the browser for as long as a game shows them, and are sent nowhere.

import { chooseLook } from "./actions.js";
import { Objection } from "./errors.js";
import { phrases } from "./i18n.js";
import { withLook, withTwins } from "./model/game.js";
import { toast } from "./notices.js";
import { allEntries } from "./saved-games.js";
import { state, update, watch } from "./state.js";
import { keep, largeStore, recall } from "./storage.js";

/** @typedef {{id: string, canvas: HTMLCanvasElement, url: string}} Picture */

const LONGEST_SIDE_PIXELS = 2048;
const LATEST_KEY = "slidebase picture";

const inStore = largeStore("slidebase pictures", "pictures");
/** @type {Map<string, Picture>} Those that this tab has seen. */
const loaded = new Map();

/** @returns {{id: string, width: number, height: number} | null} The last one chosen, with its board's size. */
export const latestPicture = () => recall(LATEST_KEY);

/**
 * @param {Blob} file
 * @throws {Objection} if it is not a picture
 */
export async function decode(file) {
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(new Objection(phrases.errorPicture)));
  const scale = Math.min(LONGEST_SIDE_PIXELS / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  contextOf(canvas).drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** @param {HTMLCanvasElement} canvas */
export const pixelsOf = (canvas) => contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export const encodePng = (canvas) =>
  new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no PNG")))));

/**
 * Stores a picture, and drops those that no game shows any more.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} board
 * @returns {Promise<string>} its id
 */
export async function addPicture(canvas, { width, height }) {
  const id = `${Date.now()} ${Math.random().toString(36).slice(2)}`;
  const png = await encodePng(canvas);
  loaded.set(id, { id, canvas, url: URL.createObjectURL(png) });
  try {
    const shown = [state.game, ...allEntries().map(({ game }) => game)].map((game) => game.picture);
    for (const old of await inStore("readonly", (store) => store.getAllKeys())) {
      if (!shown.includes(String(old))) await inStore("readwrite", (store) => store.delete(old));
    }
    // As bytes, since a browser may lose a blob's file, and in private windows may refuse blobs.
    const bytes = await png.arrayBuffer();
    await inStore("readwrite", (store) => store.put({ name: id, bytes }));
  } catch {
    toast(phrases.pictureNotKept);
  }
  keep(LATEST_KEY, { id, width, height });
  return id;
}

/** @param {File} file */
export const usePicture = async (file) =>
  chooseLook("picture", await addPicture(await decode(file), state.game.position));

/**
 * @param {string} id
 * @returns {Promise<Picture | null>} null if the browser no longer has it
 */
export async function loadPicture(id) {
  try {
    if (!loaded.has(id)) {
      const png = new Blob([(await inStore("readonly", (store) => store.get(id))).bytes], { type: "image/png" });
      loaded.set(id, { id, canvas: await decode(png), url: URL.createObjectURL(png) });
    }
    return loaded.get(id) ?? null;
  } catch {
    return null;
  }
}

/**
 * Loads the picture that the game shows, and tells the game which of its tiles look alike.
 * @param {import("./state.js").State} present
 * @param {AbortSignal} signal
 */
async function keepUp({ game }, signal) {
  if (game.look !== "picture" || !game.id) return;
  const id = game.picture ?? latestPicture()?.id;
  const [picture, { lookAlikes }] = await Promise.all([
    id ? loadPicture(id) : null,
    import("./picture/look-alikes.js"),
  ]);
  signal.throwIfAborted();
  const now = performance.now();
  if (!picture) {
    if (game.picture) toast(phrases.pictureLost);
    update({ game: withLook(state.game, "numbers", null, now) });
    return;
  }
  const shown = withLook(state.game, "picture", picture.id, now);
  const twins = shown.twins ?? lookAlikes(pixelsOf(picture.canvas), shown.goal.position);
  update({ picture, game: shown.twins ? shown : withTwins(shown, twins, now) });
}

export const connectPictures = () => watch(({ game }) => [game.id, game.look, game.picture, game.goal], keepUp);
