/** The menu button of a narrow screen. */

const button = document.querySelector("#menu-button");
const show = (/** @type {boolean} */ open) => button?.setAttribute("aria-expanded", String(open));

button?.addEventListener("click", () => show(button.getAttribute("aria-expanded") !== "true"));
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Element && !target.closest("#menu, #menu-button")) show(false);
  });
}
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || button?.getAttribute("aria-expanded") !== "true") return;
  show(false);
  if (button instanceof HTMLElement) button.focus();
});
