// @ts-nocheck
// Pages describe themselves with `h`, and `show` changes only what differs, so that a live update
// never takes the focus or a half-typed name away. A string always becomes text, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.note", { title: "x" }, "words", child)`. Children that are null, false or "" are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const props = first?.constructor === Object && !first.tag ? rest.shift() : {};
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: listed(rest) };
}

export function show(parent, ...children) {
  const wanted = listed(children);
  wanted.forEach((child, index) => {
    const present = parent.childNodes[index];
    const node = present && fits(present, child) ? present : make(parent, child);
    if (node !== present) present ? present.replaceWith(node) : parent.append(node);
    update(node, child);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/** A picker shows the table's value, unless it is waiting for its own. An open one is left alone. */
export function settle(select) {
  const { value } = select.shown;
  if (select.value !== value && !select.hasAttribute("aria-busy")) select.value = value;
}

function listed(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** A node with another `key` is made anew, which also starts its animation again. */
function fits(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && node.shown?.key === child.props.key;
}

function make(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  return document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const before = node.shown ?? {};
  node.shown = child.props;
  show(node, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (name === "value" && child.tag === "select") settle(node);
    else if (name === "key" || value === before[name]) continue;
    else if (name === "value" && node.value === value) continue;
    else if (name === "value" || name.startsWith("on")) node[name] = value ?? null;
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
}
