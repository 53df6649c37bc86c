// Starts the page, and shows what its address names: the list, or `#project/sentence`.

import { byId } from "../shared/dom.js";
import { closeEditor, openEditor, startEditor } from "./editor.js";
import { showList } from "./list.js";
import { showFailure } from "./notices.js";

async function route() {
  byId("page-problem").hidden = true;
  try {
    const [name, number] = location.hash.slice(1).split("/").map(decodeURIComponent);
    if (name) await openEditor(name, Number(number));
    else if (await closeEditor()) await showList();
  } catch (problem) {
    showFailure(problem);
    if (problem.status === 404) showList().catch(showFailure);
  }
}

startEditor();
addEventListener("hashchange", route);
route();
