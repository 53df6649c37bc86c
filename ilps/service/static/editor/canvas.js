// The tree that is being corrected, and what the pointer does in it.

import { bandOf, legend, stroke } from "../shared/confidence.js";
import { byId, html, replace, svg } from "../shared/dom.js";
import { NARROW, SMALLEST_SCALE, drawTree } from "../shared/tree.js";

const OWN = { name: "own", colour: "#22703f", dashes: null, mark: "" };
const LARGEST_SCALE = 1.3;
const DRAG_PIXELS = 6;
const EDGE_PIXELS = 20;
const BELOW_PIXELS = 64; // for the key to the arcs, and margins

const look = (word) => ({
  band: word.guessed.includes("head") ? bandOf(word.confidence) : OWN,
  figure: word.id,
});

export class Canvas {
  element = byId("canvas");
  #aiming = false;
  #layout = {};
  #chosen;

  /** `onchoose` takes a word and perhaps one of its cells, and `onattach` a word and its head. */
  constructor({ onchoose, onattach, onaiming }) {
    Object.assign(this, { onchoose, onattach, onaiming });
    this.element.addEventListener("click", (event) => this.#click(event));
    this.element.addEventListener("pointerdown", (event) => this.#drag(event));
    // It grows with its messages, and must not hide the chosen word.
    new ResizeObserver(() => this.element.offsetParent && this.tree && this.#reveal()).observe(
      byId("dock"),
    );
    const line = svg("path", { d: "M0 4H27", ...stroke(OWN), "stroke-width": 2.25 });
    const own = html("li", {}, svg("svg", { width: 27, height: 8 }, line), "set by you");
    const hint = html("li", {}, "Drag a word onto its head.");
    replace(byId("key-to-arcs"), hint, own, html("li", {}, "guessed:"), legend());
  }

  get isMirrored() {
    return this.tree.dataset.direction === "rtl";
  }

  /** While aiming, the next word that is clicked becomes the chosen word's head. */
  aim(on = !this.#aiming) {
    this.#aiming = on;
    this.element.classList.toggle("aiming", on);
    this.onaiming(on);
  }

  draw({ sent_id, words, tokens, breaches }, chosen) {
    const [room, wanted] = [this.element.clientWidth, byId("layout").value];
    const key = JSON.stringify([sent_id, this.element.offsetWidth, wanted]);
    const isNew = key !== this.#layout.key;
    // An edit must not turn the tree on its side, nor make it grow and shrink by turns.
    const runs = wanted === "auto" && room >= NARROW ? "across" : wanted;
    if (isNew) this.#layout = { key, runs, scale: LARGEST_SCALE };
    const drawn = words.map((word) => ({
      ...word,
      upos: word.upos ?? "…",
      deprel: word.deprel ?? "…",
    }));
    this.tree = drawTree(drawn, { layout: this.#layout.runs, room, look });
    this.#layout.runs = this.tree.dataset.runs;
    this.#fit();

    const parts = this.#parts();
    for (const { id, guessed } of words) {
      parts.word[id - 1].id = `word-${id}`;
      parts.word[id - 1].classList.toggle("own-tag", !guessed.includes("upos"));
      parts.label[id - 1].classList.toggle("own-label", !guessed.includes("deprel"));
    }
    for (const { words, blocking } of breaches) {
      for (const id of words) parts.word[id - 1].classList.add(blocking ? "broken" : "breach");
    }
    for (const part of Object.values(parts)) part[chosen - 1].classList.add("picked");
    parts.word[chosen - 1].setAttribute("aria-selected", "true");
    parts.word[words[chosen - 1].head - 1]?.classList.add("head");
    this.element.setAttribute("aria-activedescendant", `word-${chosen}`);
    this.element.replaceChildren(this.tree);
    for (const token of tokens) this.#join(token, parts.word);
    const hasMoved = isNew || chosen !== this.#chosen;
    this.#chosen = chosen;
    if (hasMoved) this.#reveal();
  }

  /** Mark a word as the head that is being considered. */
  point(id) {
    this.tree?.querySelector(".target")?.classList.remove("target");
    byId(`word-${id}`)?.classList.add("target");
  }

  #fit() {
    const { width, height } = this.tree.viewBox.baseVal;
    const top = this.element.getBoundingClientRect().top + scrollY;
    const room = innerHeight - top - byId("dock").offsetHeight - BELOW_PIXELS;
    const upright = this.#layout.runs === "across" ? room / height : 1.05;
    const sideways = this.element.clientWidth / width;
    this.#layout.scale = Math.max(SMALLEST_SCALE, Math.min(this.#layout.scale, sideways, upright));
    this.tree.style.width = `${Math.floor(width * this.#layout.scale)}px`;
    this.element.classList.toggle("overflows", sideways < SMALLEST_SCALE);
  }

  /** A rule along the words that are written as one token. */
  #join({ first, last, form }, boxes) {
    const [a, b] = [first, last].map((id) => boxes[id - 1].firstChild.getBBox());
    const [left, right] = [Math.min(a.x, b.x), Math.max(a.x + a.width, b.x + b.width)];
    const bottom = b.y + b.height;
    const d =
      this.#layout.runs === "across"
        ? `M${left + 6} ${bottom}v4H${right - 6}v-4`
        : `M${right} ${a.y + 6}h4V${bottom - 6}h-4`;
    this.tree.append(svg("path", { class: "token", d }, svg("title", {}, form)));
  }

  #parts() {
    const all = (kind) => [kind, this.tree.querySelectorAll(`g.${kind}`)];
    return Object.fromEntries(["word", "arc", "label"].map(all));
  }

  /** The part of the window in which the tree can be seen. */
  get #view() {
    const { left, right } = this.element.getBoundingClientRect();
    const bottom = Math.min(innerHeight, byId("dock").getBoundingClientRect().top);
    return { left, right, top: 0, bottom };
  }

  #scroll(x, y) {
    this.element.scrollBy(x, 0);
    scrollBy(0, y);
  }

  #reveal() {
    const [word, view] = [byId(`word-${this.#chosen}`).getBoundingClientRect(), this.#view];
    const beyond = (start, end, margin) =>
      Math.min(0, word[start] - margin - view[start]) ||
      Math.max(0, word[end] + margin - view[end]);
    const aside = Math.min(120, (view.right - view.left - word.width) / 2);
    this.#scroll(beyond("left", "right", aside), beyond("top", "bottom", 24));
  }

  #click(event) {
    const id = wordAt(event.target);
    if (id && (this.#aiming || event.shiftKey)) {
      this.aim(false);
      // A word that is made its own head has none.
      this.onattach(this.#chosen, id === this.#chosen ? 0 : id);
    } else if (id) {
      const cell = event.target.closest(".label")
        ? "deprel"
        : event.target.closest(".tag") && "upos";
      // On a touch screen, a field would bring up the keyboard.
      this.onchoose(id, event.pointerType === "mouse" && cell);
    }
  }

  /** With a mouse or a pen. A finger scrolls. */
  #drag(start) {
    const id = wordAt(start.target);
    if (!id || start.button || start.pointerType === "touch") return;
    const inTree = ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(this.tree.getScreenCTM().inverse());
    const from = inTree(start);
    const line = svg("line", { class: "lead", x1: from.x, y1: from.y });
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    const target = (event) => wordAt(document.elementFromPoint(event.clientX, event.clientY));
    let last = start;

    const follow = (event = last) => {
      last = event;
      const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
      if (!line.isConnected && distance < DRAG_PIXELS) return;
      const view = this.#view;
      const push = (at, low, high) =>
        Math.sign((at > high - EDGE_PIXELS) - (at < low + EDGE_PIXELS));
      this.#scroll(
        8 * push(event.clientX, view.left, view.right),
        8 * push(event.clientY, view.top, view.bottom),
      );
      const to = inTree(event);
      line.setAttribute("x2", to.x);
      line.setAttribute("y2", to.y);
      this.tree.append(line);
      this.point(target(event) !== id && target(event));
    };
    // The tree goes on scrolling while the pointer rests at its edge.
    const timer = setInterval(follow, 30);
    const drop = (event) => {
      const head = line.isConnected && event.type === "pointerup" && target(event);
      clearInterval(timer);
      dragging.abort();
      line.remove();
      this.point();
      if (head && head !== id) this.onattach(id, head);
    };
    addEventListener("pointermove", follow, options);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, drop, options);
  }
}

const wordAt = (element) => Number(element?.closest("#canvas [data-id]")?.dataset.id);
