/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/**
 * A new element. Strings among its children become text, never markup.
 * @type {(tag: string, properties?: object, ...children: (Node | string)[]) => HTMLElement}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
