// Starts the page, and shows what its address names: the list, or `#project/sentence`.

import { Api, hasStatus } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { KeyForm } from "../shared/key.js";
import { listenToControls } from "./controls.js";
import { Editor } from "./editor.js";
import { showList } from "./list.js";
import { openingSentence } from "./navigation.js";
import { showFailure, showOpeningNotices } from "./notices.js";
import { Queue } from "./queue.js";
import { Routes } from "./routes.js";

function main() {
  const api = new Api(new KeyForm());
  /** @type {Editor | undefined} */
  let editor;

  /** @param {string} name @param {string} [place] */
  async function open(name, place) {
    const routes = new Routes(api, name);
    const [summary, queue] = [await routes.summary(), new Queue(routes)];
    const sentence = await openingSentence(queue, place);
    // Another project may have opened meanwhile.
    editor?.close();
    editor = new Editor(queue, summary, sentence);
    listenToControls(editor);
    showOpeningNotices(name);
    editor.present(editor.session.saved);
    editor.canvas.focus();
    editor.session.flush();
  }

  async function route() {
    byId("page-problem").hidden = true;
    try {
      const [name, place] = location.hash.slice(1).split("/").map(decodeURIComponent);
      if (editor && !(await editor.mayLeave())) return;
      editor?.close();
      editor = undefined;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      await (name ? open(name, place) : showList(api));
    } catch (error) {
      showFailure(error);
      if (hasStatus(error, 404)) showList(api).catch(showFailure);
    }
  }

  addEventListener("hashchange", route);
  route();
}

main();
