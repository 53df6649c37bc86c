// Reading and setting a form's controls, whatever their kind.

import { byId, option } from "../shared/dom.js";

/** @import { ControlId } from "../shared/elements.js" */

/** @param {ControlId} id */
export function read(id) {
  const control = byId(id);
  return "checked" in control && control.type === "checkbox" ? control.checked : control.value;
}

/** @param {ControlId} id @param {string | boolean} value */
export function write(id, value) {
  const control = byId(id);
  // A menu's other choices come later, from the service.
  if ("options" in control && ![...control.options].some((each) => each.value === value)) {
    control.append(option(`${value}`, `${value}`));
  }
  Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
}
