// Puts a board into a shadow root: that of an element in an article, or of the bare view.

import { CANCELLED } from "../lib/api.js";
import { Attributes } from "./attributes.js";
import { Box } from "./box.js";
import { showGame } from "./game.js";
import { artwork, styleSheet } from "./looks.js";
import { showPractice } from "./practice.js";

/**
 * What an author has written. `base` is the address that those of pictures are relative to.
 * @typedef {{kind: string, fields: [string, string][], text: string, base: string}} Wish
 */

const SHARED_STYLES = ["styles/base.css", "styles/controls.css", "styles/layout.css", "grid/grid.css", "board/board.css", "lib/feedback.css"];
const KINDS = new Map([
  ["practice", { show: showPractice, pictures: "practice/chess.svg", styles: ["practice/artwork.css", "practice/game.css"] }],
  ["game", { show: showGame, pictures: "embed/pieces.svg", styles: ["game/game.css"] }],
]);

// Cancelled work is no error, and does not belong in the article's console.
addEventListener("unhandledrejection", (event) => event.reason === CANCELLED && event.preventDefault());

/**
 * It rejects only if it cannot draw at all. Any later failure is shown in the board's place.
 * @param {ShadowRoot} root
 * @param {Wish} wish
 * @param {AbortSignal} signal ends the board's work
 * @param {() => unknown} onready hears when the board is there to be played
 */
export async function embed(root, wish, signal, onready = () => {}) {
  const kind = KINDS.get(wish.kind);
  if (!kind) throw new Error("the address needs show=practice or show=game after its #, as in embed.html#v=1&show=practice&pieces=rook");
  const styles = [...SHARED_STYLES, ...kind.styles, "embed/embed.css"];
  const [pictures, ...sheets] = await Promise.all([artwork(kind.pictures), ...styles.map(styleSheet)]);
  if (signal.aborted) return;
  root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, ...sheets])];
  const box = new Box(root, `nemoroth-${wish.kind}`, pictures, signal, onready);
  box.attempt(() => kind.show(box, new Attributes(wish.fields), wish));
}
