// No double tap does two things, on any page that imports this.
//
// For a moment after a tap, an unseen shield lies where the control was. So the second tap reaches
// neither that control nor whatever has taken its place. A control that is meant to be tapped again
// at once, such as a seat's button or a digit, is marked `data-repeats`.

const DOUBLE_TAP_MS = 500;
const ACTS_ON_A_CLICK = "button, a, summary";
const ACTS_ON_A_TOUCH = "[data-switch]";

/**
 * @param {Event} event
 * @param {string} selector
 */
function shield({ target }, selector) {
  const control = target instanceof Element && target.closest(selector);
  if (!control || control.matches("[data-repeats]")) return;
  const { left, top, width, height } = control.getBoundingClientRect();
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "shield";
  cover.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  cover.onmousedown = (event) => event.preventDefault(); // The focus stays where the first tap put it.
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

addEventListener("pointerdown", (event) => shield(event, ACTS_ON_A_TOUCH));
addEventListener("click", (event) => event.detail && shield(event, ACTS_ON_A_CLICK), { capture: true });
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
