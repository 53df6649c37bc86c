// An open project: the tabs of its views, and the one that the address names.

import { byId, html, replace } from "../shared/dom.js";
import { addressOf } from "./address.js";
import { listenToControls } from "./controls.js";
import { showNotices, showOpeningNotices } from "./notices.js";
import { View } from "./view.js";
import { VIEWS } from "./views.js";

/** @import { Address } from "./address.js" */
/** @import { Editor } from "./editor.js" */

export class Workspace {
  /** @type {View | undefined} */
  #view;
  #tabs;

  /**
   * The `editor` stays while other views are shown, since every change goes through its session.
   * @param {Editor} editor
   */
  constructor(editor) {
    this.editor = editor;
    this.name = editor.routes.name;
    this.#tabs = VIEWS.map(({ name, title }) =>
      html("a", { href: addressOf(this.name, name) }, title),
    );
    replace(byId("view-tabs"), this.#tabs);
    byId("list-view").hidden = true;
    listenToControls(editor);
    showOpeningNotices(this.name);
  }

  /**
   * A path that names no view is a sentence.
   * @param {Address} address
   */
  async show(address) {
    const at = Math.max(
      0,
      VIEWS.findIndex(({ name }) => name === address.path),
    );
    this.#view?.close();
    this.#view = new View(this.editor, address);
    this.#tabs.forEach((tab, each) => {
      tab.ariaCurrent = each === at ? "page" : null;
    });
    document.title = `${this.name}, ${VIEWS[at].title.toLowerCase()} · ilps`;
    byId("main").append(this.#view.element);
    const { signal } = this.#view;
    await VIEWS[at].show(this.#view);
    if (!signal.aborted) byId("title").textContent = this.name;
  }

  /**
   * The tab of the view that is being left leads back to how it was.
   * @param {string} address
   */
  keepInTab(address) {
    this.#tabs.find((tab) => tab.ariaCurrent)?.setAttribute("href", address);
  }

  close() {
    this.#view?.close();
    this.editor.close();
    replace(byId("view-tabs"));
    showNotices([]);
  }
}
