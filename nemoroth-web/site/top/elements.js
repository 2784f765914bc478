// Defines <nemoroth-practice> and <nemoroth-game>. All else loads when one of them comes near the screen.
//
// This is a classic script, since a browser runs that from any host. It may also be loaded as a module.

(function () {
  "use strict";

  const MODULE = "../static/embed/embed.js";
  /** A module has no such address, and needs none to import. */
  const HERE = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";
  const VARIABLES = ["light-square", "dark-square", "background", "text", "accent", "font"].map((name) => `--nemoroth-${name}`);
  /** Attributes that belong to HTML or to a framework. */
  const FOREIGN = /^(class$|is$|item|exportparts$|on|data-|aria-|ng-|[a-z]-|[^a-z])/;
  const OF_HTML = new Set([HTMLElement, Element].flatMap(({ prototype }) => Object.keys(prototype)).map((name) => name.toLowerCase()));
  const BLOCK = /^(P|DIV|PRE|UL|OL|LI|TABLE|TR|H[1-6]|BLOCKQUOTE)$/;
  /** What is inside an element shows below it unless it is the game on the board, since it may be the rest of the article. */
  const STYLE = `
    :host { display: block; min-width: 0; max-width: 100%; margin-block: 1em; }
    :host([hidden]) { display: none; }
    iframe, .placeholder { display: block; width: 100%; height: 520px; border: 0; }
    .placeholder { height: 400px; border-radius: 10px; background: #8882; }
    .note { padding-block: 6px; color: light-dark(#975a00, #f0b03e); font: 13px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }
    .note:empty, slot { display: none; }
    slot.shown, .embed:has(.instead > [role="alert"]) ~ slot { display: block; }`;

  /** @type {Promise<unknown>} */
  const parsed = new Promise((resolve) => {
    if (document.readyState === "loading") document.addEventListener("readystatechange", resolve, { once: true });
    else resolve(undefined);
  });

  /**
   * A blog's editor may have put tags in place of the line ends.
   * @param {Node} node
   * @returns {string}
   */
  function textIn(node) {
    if (node instanceof Text) return node.data;
    if (node.nodeName === "BR") return "\n";
    if (node.nodeName === "NOSCRIPT") return "";
    let text = "";
    for (const child of node.childNodes) {
      const isBlock = BLOCK.test(child.nodeName);
      if (isBlock && text && !text.endsWith("\n")) text += "\n";
      text += textIn(child) + (isBlock ? "\n" : "");
    }
    return text;
  }

  /** @param {string} name */
  const isOfHtml = (name) => FOREIGN.test(name) || OF_HTML.has(name);

  /**
   * Whether HTML has made this tag of plain text, as of `a<b and c>d`.
   * @param {Element} tag
   */
  function isAccident(tag) {
    const isWord = (/** @type {Attr} */ { name, value }) => !value && !isOfHtml(name) && !(name in tag);
    return tag instanceof HTMLUnknownElement || [...tag.attributes].some(isWord);
  }

  /**
   * The game inside an element, and a note if HTML has read the element otherwise than its author meant.
   * @param {Element} element
   * @returns {{text: string, note?: string}}
   */
  function contentOf(element) {
    const { localName } = element;
    const text = textIn(element);
    // HTML ignores the slash of `<tag />`, so such an element reaches to its parent's end.
    const leftOpen = { text: "", note: `What follows is inside <${localName}>, and is not used. End the element with </${localName}>; “/>” does not end it.` };
    if (localName === "nemoroth-practice") return text.trim() ? leftOpen : { text: "" };
    const holdsProse = !element.nextSibling && element.querySelector("p, h1, h2, h3");
    if (element.hasAttribute("fen") && holdsProse && !/^\s*[[{\d]/.test(text)) return leftOpen;
    const accident = [...element.querySelectorAll("*")].find(isAccident);
    return { text, note: accident && `HTML has read “<${accident.localName}” as a tag, so part of the game is missing. Write &lt; for <.` };
  }

  /** @returns {Promise<typeof import("../static/embed/embed.js")>} */
  async function loadModule() {
    // A page that is a file cannot start the engine's workers. In an old browser, the frame says what is missing.
    if (location.protocol === "file:" || !CSS.supports("color", "light-dark(red, red)")) throw new Error("this page cannot run the board");
    return import(HERE ? new URL(MODULE, HERE).href : MODULE);
  }

  class BoardElement extends HTMLElement {
    #root = this.attachShadow({ mode: "open" });
    #note = Object.assign(document.createElement("div"), { className: "note" });
    #slot = document.createElement("slot");
    #nearness = new IntersectionObserver((changes) => changes.some((change) => change.isIntersecting) && this.#start(), { rootMargin: "300px" });
    /** @type {AbortController | undefined} ends the board that is shown or on its way */
    #life;
    /** What that board was asked for with. */
    #asked = "";
    #isReady = false;

    constructor() {
      super();
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
      this.#root.adoptedStyleSheets = [sheet];
      this.#root.append(Object.assign(document.createElement("div"), { className: "placeholder" }), this.#note, this.#slot);
      new MutationObserver(() => this.#update()).observe(this, { attributes: true, characterData: true, childList: true, subtree: true });
    }

    connectedCallback() {
      this.#update();
    }

    disconnectedCallback() {
      this.#nearness.disconnect();
      // An element that is only moved is back by then. One whose board is ready does no work, and keeps the reader's game.
      queueMicrotask(() => this.isConnected || this.#isReady || this.#stop());
    }

    /** @returns {import("../static/embed/embed.js").Wish} */
    #wish() {
      const own = [...this.attributes].filter(({ name }) => !isOfHtml(name));
      return { kind: this.localName.replace("nemoroth-", ""), fields: own.map(({ name, value }) => [name, value]), text: contentOf(this).text, base: this.baseURI };
    }

    /** The address of the page is left out, since a script may change it at any time. */
    #summary() {
      return JSON.stringify({ ...this.#wish(), base: undefined });
    }

    async #update() {
      // Until then, the element's text may be only partly there.
      await parsed;
      const { text, note = "" } = contentOf(this);
      this.#note.textContent = note;
      this.#slot.classList.toggle("shown", Boolean(note) || !text);
      if (this.#life && this.#asked === this.#summary()) return;
      this.#stop();
      if (this.isConnected) this.#nearness.observe(this);
    }

    #stop() {
      this.#life?.abort();
      this.#life = undefined;
      this.#isReady = false;
    }

    async #start() {
      this.#nearness.disconnect();
      if (this.#life || !this.isConnected) return;
      this.#life = new AbortController();
      this.#asked = this.#summary();
      const { signal } = this.#life;
      const wish = this.#wish();
      try {
        await (await loadModule()).embed(this.#root, wish, signal, () => (this.#isReady = true));
      } catch {
        // A host gives its modules to other origins only with a CORS header, but anyone may frame its pages.
        if (!signal.aborted) this.#root.firstChild?.replaceWith(HERE ? this.#frame(wish) : "Nemoroth's board could not be loaded.");
      }
    }

    /** @param {import("../static/embed/embed.js").Wish} wish */
    #frame({ kind, fields, text, base }) {
      const style = getComputedStyle(this);
      const schemes = ["light", "dark"].filter((name) => style.colorScheme.includes(name));
      const theme = schemes.length === 2 ? "" : (schemes[0] ?? "light");
      const variables = VARIABLES.map((name) => [name, style.getPropertyValue(name)]);
      const others = [["pgn", text], ["base", base], ["theme", theme], ...variables].filter(([, value]) => value);
      const address = new URL(`embed.html#${new URLSearchParams([["v", "1"], ["show", kind], ...fields, ...others])}`, HERE);
      return Object.assign(document.createElement("iframe"), { src: address.href, title: this.title || `Nemoroth's ${kind} board` });
    }
  }

  // Each snippet brings its own script tag.
  for (const tag of ["nemoroth-practice", "nemoroth-game"]) if (!customElements.get(tag)) customElements.define(tag, class extends BoardElement {});
})();
