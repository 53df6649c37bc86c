// Starts the page, and shows what its address names: the list of projects, or a view of one.

import { Api, hasStatus } from "../shared/api.js";
import { byId, targetOf } from "../shared/dom.js";
import { KeyForm } from "../shared/key.js";
import { readAddress } from "./address.js";
import { Editor } from "./editor.js";
import { showList } from "./list.js";
import { openingSentence } from "./navigation.js";
import { showFailure } from "./notices.js";
import { Queue } from "./queue.js";
import { Routes } from "./routes.js";
import { Workspace } from "./workspace.js";

/**
 * The second click of a double click would act on what has taken the first one's place, such as
 * the next sentence. Only a button of the class `repeats` takes it.
 * @param {MouseEvent} event
 */
function ignoreRepeat(event) {
  if (event.detail < 2 || !targetOf(event, "button:not(.repeats), li[role=option]")) return;
  event.preventDefault();
  event.stopPropagation();
}

function main() {
  const api = new Api(new KeyForm());
  /** @type {Workspace | undefined} */
  let workspace;
  let round = 0;

  /** @param {string} [from] The address that is being left. */
  async function route(from) {
    const mine = ++round;
    byId("page-problem").hidden = true;
    const address = readAddress(location.hash);
    if (workspace && !(await workspace.editor.mayLeave())) return;
    if (mine !== round) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (from) workspace?.keepInTab(from);
    if (workspace?.name !== address.project || workspace.editor.isOutdated) {
      workspace?.close();
      workspace = undefined;
      if (!address.project) return showList(api);
      const routes = new Routes(api, address.project);
      const [summary, queue] = [await routes.summary(), new Queue(routes)];
      const sentence = await openingSentence(queue);
      // Another address may have been opened meanwhile.
      if (mine !== round) return;
      workspace = new Workspace(new Editor(queue, summary, sentence, () => route().catch(fail)));
    }
    await workspace.show(address);
  }

  /** @param {unknown} error */
  function fail(error) {
    showFailure(error);
    if (!workspace && hasStatus(error, 404)) showList(api).catch(showFailure);
  }

  addEventListener("click", ignoreRepeat, { capture: true });
  addEventListener("hashchange", ({ oldURL }) => route(new URL(oldURL).hash).catch(fail));
  route().catch(fail);
}

main();
