// The gold files to evaluate on, gathered from any number of folders.

import { button, byId, html, replace } from "../shared/dom.js";
import { allowDropping, snapshot } from "../shared/files.js";
import { counted } from "../shared/format.js";

const picker = byId("gold");
let files = [];
let adding = Promise.resolve();

export async function readGoldFiles() {
  await adding;
  return Promise.all(files.map((file) => snapshot(file, () => picker.click())));
}

/** Pages do not see folders. Of two files with one name, a stale or equal one is the same file. */
async function isSameFile(old, fresh) {
  if (old.name !== fresh.name) return false;
  const [before, now] = await Promise.all([old, fresh].map((file) => file.text().catch(() => null)));
  return before === null || before === now;
}

function add(chosen) {
  adding = adding.then(async () => {
    let all = files;
    for (const fresh of chosen) {
      const same = await Promise.all(all.map((old) => isSameFile(old, fresh)));
      all = [...all.filter((_, at) => !same[at]), fresh];
    }
    setFiles(all);
  });
}

function setFiles(chosen) {
  // An encoding that was given for other files would garble these.
  if (files.length) byId("gold-encoding").value = "";
  files = chosen;
  const item = (file) => {
    const remove = () => setFiles(files.filter((other) => other !== file));
    return html(
      "li",
      {},
      html("bdi", {}, file.name),
      html("span", { class: "quiet" }, counted(file.size, "byte")),
      button("Remove", remove, { class: "link", "aria-label": `Remove ${file.name}` }),
    );
  };
  replace(byId("gold-files"), files.map(item));
  byId("evaluate-problem").hidden = true;
  picker.form.dispatchEvent(new Event("input"));
}

export function startGoldFiles() {
  byId("add-gold").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    add([...picker.files]);
    picker.value = "";
  });
  allowDropping(picker.form, add);
}
