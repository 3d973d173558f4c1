// What on the table's page is out of sight, too small for a finger, or under something else.
() => {
  const flaws = [];
  const atTable = !document.getElementById("table").hidden;
  const all = document.querySelectorAll("#oled, #advice, main :is(button, a, input, select)");
  const parts = [...all].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const boxes = new Map(parts.map((part) => [part, part.getBoundingClientRect()]));
  if (document.documentElement.scrollWidth > innerWidth) flaws.push("it scrolls sideways");
  for (const [part, box] of boxes) {
    const flaw = (what) => flaws.push(`${part.ariaLabel || part.innerText || part.id}: ${what}`);
    const scrolls = !atTable || part.closest(".items");
    if (box.left < 0 || box.right > innerWidth + 0.5) flaw("off");
    if (!scrolls && (box.top < 0 || box.bottom > innerHeight + 0.5)) flaw("off");
    if (!part.matches("#oled, #advice") && Math.min(box.width, box.height) < 43.9) flaw("small");
    for (const [other, { left, top, right, bottom }] of boxes) {
      const apart = Math.max(left - box.right, box.left - right, top - box.bottom, box.top - bottom);
      if (other !== part && apart < -0.5 && !part.closest(".items") && !other.closest(".items")) flaw("covered");
    }
    for (const inner of part.querySelectorAll(".disc, .name, .pile, b, strong, .why span")) {
      const { left, top, right, bottom, width } = inner.getBoundingClientRect();
      if (width && Math.max(box.left - left, right - box.right, box.top - top, bottom - box.bottom) > 1) flaw("spills");
    }
  }
  return [...new Set(flaws)];
}
