// Finding, making and listening to elements. One that a template should provide fails at once if it is missing.

/** Return a value that cannot be missing here. @template T @param {T | null | undefined} value @returns {T} */
export function ensure(value, name = "A required value") {
  if (value === null || value === undefined) throw new Error(`${name} is missing.`);
  return value;
}

/** @template {string} S @param {S} selector @param {ParentNode} within @returns {Selected<S>} */
export const find = (selector, within = document) => ensure(within.querySelector(selector), selector);

/** @template {Node} T @param {T} node */
export const clone = (node) => document.importNode(node, true);

/** Copy a template's first element. @param {HTMLTemplateElement} template */
export const cloneTemplate = (template) => clone(find("*", template.content));

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Partial<HTMLElementTagNameMap[T]>} properties */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Handle an event inside any element that matches `selector`, even one that is drawn later.
 * @template {string} S @param {string} type @param {S} selector @param {(element: Selected<S>) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, ({ target }) => {
    const element = target instanceof Element && target.closest(selector);
    if (element) handle(element);
  });
}
