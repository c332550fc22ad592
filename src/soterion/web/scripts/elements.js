// Finding elements that the templates always provide. A missing one fails at once, with its name.

/** Return a value that cannot be missing here. @template T @param {T | null | undefined} value @returns {T} */
export function required(value, name = "A required value") {
  if (value === null || value === undefined) throw new Error(`${name} is missing.`);
  return value;
}

/** @template {string} S @param {S} selector @param {ParentNode} within @returns {Selected<S>} */
export const find = (selector, within = document) => required(within.querySelector(selector), selector);

/** @template {Node} T @param {T} node */
export const clone = (node) => document.importNode(node, true);

/** Copy a template's first element. @param {HTMLTemplateElement} template */
export const cloneTemplate = (template) => clone(find("*", template.content));
