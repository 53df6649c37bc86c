// The user's files, which may change on disk after they are chosen.

import { Problem } from "./api.js";

// Several times what a service takes by default. It refuses a longer file before it is read.
const LONGEST_COPY = 256 << 20;

/** @param {File} file */
export const stemOf = (file) => file.name.replace(/(\.\w+)?(\.gz)?$/, "");

/**
 * The file as it is now, so that later requests send the same bytes. Browsers refuse to read one
 * that has changed, and then a button offers any `chooseAgain`.
 * @param {File} file @param {() => void} [chooseAgain]
 */
export async function snapshot(file, chooseAgain) {
  try {
    return file.size > LONGEST_COPY ? file : new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Problem(
      `${file.name} has changed or moved since you chose it, so the browser cannot read it. ` +
        "Choose it again.",
      { remedy: chooseAgain && { label: "Choose the file", action: chooseAgain } },
    );
  }
}

/**
 * A tag map that was typed. With a line end, the service reads it as it reads a file.
 * @param {HTMLTextAreaElement} area
 */
export const tagMapOf = ({ value }) => (value.trim() ? `${value.trim()}\n` : undefined);

/**
 * Calls `take` with the files that are dropped on the element.
 * @param {HTMLElement} element @param {(files: File[]) => void} take
 */
export function allowDropping(element, take) {
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    element.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
}
