// The engine's offer to resign. It is made once in a game; after that, only a quiet button remains.

import { placeIn, rememberPlace } from "../game/library.js";
import { button, fill, h, singleClicks } from "../lib/dom.js";
import { opposite } from "../lib/words.js";

/** @import { Session } from "../game/session.js" */
/** @import { Match } from "./match.js" */

export class Offer {
  element = singleClicks(h("aside", { class: "tips offer", role: "status" }));
  #session;
  #match;
  /** What is shown, so that a button keeps the focus while that stays the same. @type {"none" | "offer" | "standing"} */
  #state = "none";

  /**
   * @param {Session} session
   * @param {Match} match
   */
  constructor(session, match) {
    this.#session = session;
    this.#match = match;
  }

  draw() {
    const { id } = this.#session.entry;
    const { isOffering, end, resigner } = this.#match;
    if (isOffering && placeIn(id).offer === undefined) rememberPlace(id, { offer: end.ply });
    // To move is to decline.
    const state = !isOffering ? "none" : placeIn(id).offer === end.ply ? "offer" : "standing";
    if (state === this.#state) return;
    this.#state = state;
    const accept = () => this.#match.resign(opposite(resigner));
    const decline = () => {
      rememberPlace(id, { offer: "declined" });
      this.draw();
    };
    this.element.classList.toggle("standing", state === "standing");
    if (state === "none") fill(this.element);
    else if (state === "standing") fill(this.element, button("Accept the resignation", accept, { icon: "flag" }));
    else fill(this.element, h("p", {}, h("b", {}, "The engine offers to resign.")), button("Accept", accept, { primary: true }), button("Play on", decline));
  }
}
