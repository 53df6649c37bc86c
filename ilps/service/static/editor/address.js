// Addresses within the page: `#project/path?query`, where the path is a view or a sentence.

import { query } from "../shared/api.js";

/** @import { Options } from "../shared/api.js" */
/** @typedef {{ project: string, path: string, query: URLSearchParams }} Address */

/** @param {string} hash @returns {Address} */
export function readAddress(hash) {
  const [place, ...rest] = hash.slice(1).split("?");
  const [project, path = ""] = place.split("/").map(decodeURIComponent);
  return { project, path, query: new URLSearchParams(rest.join("?")) };
}

/** @param {string} project @param {string} [path] @param {Options} [options] */
export function addressOf(project, path = "", options = {}) {
  const rest = `${query(options)}`;
  return `#${encodeURIComponent(project)}${path && `/${path}`}${rest && `?${rest}`}`;
}
