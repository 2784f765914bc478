// The two players, their clocks, and how their game stands.

import { figure } from "../board/scene.js";
import { COLORS } from "../game/players.js";
import { fill, h } from "../lib/dom.js";
import { rulesNote, STANDARD } from "../lib/rules.js";
import { copyButton, textField } from "../lib/text-field.js";
import { capital, opposite } from "../lib/words.js";
import { clockFace } from "./clock.js";

/** @import { Color } from "../lib/types.js" */
/** @import { Match } from "./match.js" */

const HURRY_SECONDS = 10;

export class Panel {
  above = h("div", { class: "player" });
  below = h("div", { class: "player" });
  verdict = h("div", { class: "verdict", role: "status" });
  #address = h("input", { readonly: true });
  invitation = h("section", { class: "card send", hidden: true }, textField("Send this address to your friend", this.#address, copyButton("address", this.#address)));
  #clocks = { white: h("span", { class: "clock", role: "timer" }), black: h("span", { class: "clock", role: "timer" }) };

  /**
   * @param {Match} match
   * @param {boolean} flipped
   * @param {string} address of the whole game
   */
  draw(match, flipped, address) {
    const near = flipped ? "black" : "white";
    this.#player(this.below, match, near);
    this.#player(this.above, match, opposite(near));
    this.drawClocks(match);
    const { result, players } = match;
    fill(this.verdict, result && h("b", {}, result.winner === "white" ? "1–0" : "0–1"), result?.words);
    const hasNews = players.resigned ? players.resigned === players.side : !match.isUser(match.turn);
    this.invitation.hidden = !(players.friend && hasNews);
    this.#address.value = address;
  }

  /** @param {Match} match */
  drawClocks({ clock, turn }) {
    for (const color of COLORS) {
      const face = this.#clocks[color];
      const left = clock.left(color);
      face.hidden = left === undefined;
      face.textContent = clockFace(left ?? 0);
      face.classList.toggle("running", clock.isRunning && color === turn);
      face.classList.toggle("short", (left ?? 0) < HURRY_SECONDS);
    }
  }

  /**
   * @param {HTMLElement} strip
   * @param {Match} match
   * @param {Color} color
   */
  #player(strip, match, color) {
    const { side, friend } = match.players;
    const waiting = friend ? "To move" : "Thinking…";
    const doing = !match.isUser(color) ? waiting : !match.isAtEnd ? "Earlier position" : side === "both" ? "To move" : "Your move";
    const role = match.name(color) !== capital(color) && capital(color);
    const rules = rulesNote(match.latest?.rules ?? STANDARD);
    fill(
      strip,
      figure(color === "white" ? "B" : "b"),
      h("div", {}, h("b", {}, match.name(color)), (role || rules) && h("small", {}, role, role && rules && ", ", rules)),
      !match.result && match.turn === color && h("span", { class: "doing" }, doing),
      this.#clocks[color],
    );
  }
}
