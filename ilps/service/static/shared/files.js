// The user's files, which may change on disk after they are chosen.

import { Problem } from "./api.js";

// Several times what a service takes by default. It refuses a longer file before it is read.
const LONGEST_COPY = 256 << 20;

export const stemOf = (file) => file.name.replace(/(\.\w+)?(\.gz)?$/, "");

/**
 * The file as it is now, so that later requests send the same bytes. Browsers refuse to read one
 * that has changed, and then a button offers any `chooseAgain`.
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

/** Calls `take` with the files that are dropped on the element. */
export function allowDropping(element, take) {
  for (const type of ["dragover", "drop"]) {
    element.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
}
