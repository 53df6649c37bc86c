// The gold files to evaluate on, gathered from any number of folders.

import { bdi, button, byId, html, replace, span } from "../shared/dom.js";
import { allowDropping, snapshot } from "../shared/files.js";
import { counted } from "../shared/format.js";

const picker = byId("gold");

export class GoldFiles {
  /** @type {File[]} */
  #files = [];
  #adding = Promise.resolve();

  constructor() {
    byId("add-gold").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.#add([...(picker.files ?? [])]);
      picker.value = "";
    });
    allowDropping(byId("evaluate-form"), (files) => this.#add(files));
  }

  async read() {
    await this.#adding;
    return Promise.all(this.#files.map((file) => snapshot(file, () => picker.click())));
  }

  /** @param {File[]} chosen */
  #add(chosen) {
    this.#adding = this.#adding.then(async () => {
      let files = this.#files;
      for (const fresh of chosen) {
        const same = await Promise.all(files.map((old) => isSameFile(old, fresh)));
        files = [...files.filter((_, at) => !same[at]), fresh];
      }
      this.#show(files);
    });
  }

  /** @param {File[]} files */
  #show(files) {
    // An encoding that was given for other files would garble these.
    if (this.#files.length) byId("gold-encoding").value = "";
    this.#files = files;
    const items = files.map((file) => {
      const remove = () => this.#show(files.filter((other) => other !== file));
      const link = button("Remove", remove, { class: "link", "aria-label": `Remove ${file.name}` });
      return html("li", {}, bdi(file.name), span("quiet", counted(file.size, "byte")), link);
    });
    replace(byId("gold-files"), items);
    byId("evaluate-problem").hidden = true;
    byId("evaluate-form").dispatchEvent(new Event("input"));
  }
}

/**
 * Pages do not see folders. Of two files with one name, a stale or equal one is the same file.
 * @param {File} old @param {File} fresh
 */
async function isSameFile(old, fresh) {
  if (old.name !== fresh.name) return false;
  const [before, now] = await Promise.all(
    [old, fresh].map((file) => file.text().catch(() => null)),
  );
  return before === null || before === now;
}
