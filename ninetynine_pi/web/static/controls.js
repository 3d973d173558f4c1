// The controls of the parent's page.

import "./taps.js";
import { h, settle } from "./draw.js";

export const panel = (title, ...children) => h("section.panel", h("h2", title), children);
export const note = (words) => h("p.note", words);

/** A control whose action gives a promise shows that it is waiting. */
async function waiting(control, outcome) {
  if (!(outcome instanceof Promise)) return outcome;
  const marks = ["aria-busy", "aria-disabled"];
  for (const mark of marks) control.setAttribute(mark, "true");
  try {
    return await outcome;
  } finally {
    for (const mark of marks) control.removeAttribute(mark);
  }
}

const once = (control, action) => control.hasAttribute("aria-busy") || waiting(control, action());

export function button(words, action, props = {}) {
  const onclick = (event) => void once(event.currentTarget, action);
  return h("button", { type: "button", onclick, ...props }, words);
}

/** With a `whyNot` it is greyed out, and a tap gives the reason. */
export function offer({ say }, words, action, whyNot, props = {}) {
  return button(words, whyNot ? () => say("bad", whyNot) : action, { class: whyNot && "barred", ...props });
}

/** For what cannot be taken back, or not easily. */
export const after = (question, action) => () => confirm(question) && action();

/** `options` are pairs of a value and its words. */
export function choice(label, options, value, choose, props = {}) {
  async function onchange({ target: select }) {
    await waiting(select, choose(select.value));
    settle(select);
  }
  return h(
    "label.row",
    h("span", label),
    h(
      "select",
      { "aria-label": label, value: String(value), onchange, ...props },
      options.map(([each, words]) => h("option", { key: each, value: each }, words)),
    ),
  );
}

/** One field and its button. `send` resolves to whether the text was accepted. */
export function entry(field, words, send, props = {}) {
  function onsubmit(event) {
    event.preventDefault();
    const [input, submit] = event.target.elements;
    once(submit, async () => {
      if ((await send(input.value)) && field.value === undefined) input.value = "";
    });
  }
  return h(
    "form.entry",
    { onsubmit },
    h("input", { required: true, autocomplete: "off", ...field }),
    h("button", props, words),
  );
}
