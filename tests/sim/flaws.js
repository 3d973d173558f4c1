// What on the virtual table is out of sight, too small, or under something else.
() => {
  const flaws = [];
  const parts = [...document.querySelectorAll("#oled, #advice, main button, #discards, figcaption")];
  const boxes = new Map(parts.map((part) => [part, part.getBoundingClientRect()]));
  for (const [part, box] of boxes) {
    const flaw = (what) => flaws.push(`${part.id || part.ariaLabel || part.innerText}: ${what}`);
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) flaw("off");
    const least = part.matches(".seat, .hand .card, .action") ? 44 : part.matches("button") ? 24 : 0;
    if (Math.min(box.width, box.height) < least) flaw("small");
    for (const [other, { left, top, right, bottom }] of boxes) {
      const apart = Math.max(left - box.right, box.left - right, top - box.bottom, box.top - bottom);
      if (other !== part && apart < -0.5) flaw("covered");
    }
    for (const inner of part.querySelectorAll(".arcade, .name, .tag, .pile")) {
      const { left, top, right, bottom } = inner.getBoundingClientRect();
      if (Math.max(box.left - left, right - box.right, box.top - top, bottom - box.bottom) > 1) flaw("spills");
      if (inner.matches(".name") && parseFloat(getComputedStyle(inner).fontSize) < 10) flaw("faint");
    }
  }
  return flaws;
}
