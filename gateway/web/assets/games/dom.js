// Nodes are built, never parsed from strings, so whatever a player wrote stays text.

const present = (value) => value !== null && value !== undefined && value !== false && value !== "";
const nodes = (children) => children.flat(Infinity).filter(present);

function build(node, classes, children) {
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (present(value)) node.setAttribute(name, value);
  }
  node.classList.add(...classes.filter(present));
  node.append(...nodes(children));
  return node;
}

/** An HTML element: h("p.note", {title: "optional attributes"}, children...). Empty children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, children);
}

/** An SVG element, written as for h. */
export function s(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

/** Replaces a node's children. */
export const fill = (node, ...children) => node.replaceChildren(...nodes(children));
