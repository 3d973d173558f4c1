// @ts-nocheck
// Every word on a page comes through here. english.js is made from english/pages.py.

import ENGLISH from "./english.js";

/** A string, unless a detail is an element, such as a name: then it is a list of children. */
export function t(key, details = {}) {
  const entry = ENGLISH[key];
  const form = Array.isArray(entry) ? entry[Number(details.count) === 1 ? 0 : 1] : entry;
  const parts = form.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? details[part] : part));
  return parts.some((part) => typeof part === "object") ? parts : parts.join("");
}
