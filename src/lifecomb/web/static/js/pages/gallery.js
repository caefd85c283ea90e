/** Likes without a reload, filters that apply at once, and fates that come in while the page is open. */

const FIRST_WAIT_MILLISECONDS = 500;
const LONGEST_WAIT_MILLISECONDS = 30_000;

for (const form of document.querySelectorAll("form")) {
  const button = form.querySelector("button");
  if (form.matches(".like") && button) connectLike(form, button);
  if (form.id === "filters") connectFilters(form);
}
for (const place of document.querySelectorAll("[data-fate]")) followFate(place);

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
function connectLike(form, button) {
  let [sending, plainly] = [false, false];
  // The second click of a double click would take the like back.
  button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  form.addEventListener("submit", async (event) => {
    if (plainly) return;
    event.preventDefault();
    if (sending) return;
    sending = true;
    const [body, liked] = [new FormData(form), button.value === "1"];
    body.set("liked", button.value);
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    const response = await fetch(form.action, options).catch(() => null);
    if (response?.ok) {
      const { likes } = await response.json();
      Object.assign(button.querySelector(".count") ?? {}, { textContent: likes });
      button.setAttribute("aria-pressed", String(liked));
      button.value = liked ? "0" : "1";
    } else {
      // The plain form leads to the sign-in page, or to one that says what went wrong.
      plainly = true;
      form.requestSubmit(button);
      plainly = false;
    }
    sending = false;
  });
}

/** @param {HTMLFormElement} form */
function connectFilters(form) {
  // Arrow keys change a list at every press, so from the keyboard it takes the button.
  let byKeys = false;
  form.addEventListener("pointerdown", () => {
    byKeys = false;
  });
  form.addEventListener("keydown", () => {
    byKeys = true;
  });
  form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && !byKeys && form.submit());
}

/** @param {Element} place */
async function followFate(place) {
  for (let wait = FIRST_WAIT_MILLISECONDS; wait < LONGEST_WAIT_MILLISECONDS; wait *= 1.5) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const response = await fetch(place.getAttribute("data-fate") ?? "").catch(() => null);
    if (!response?.ok) return;
    const { text, pending } = await response.json();
    if (place.textContent !== text) place.textContent = text;
    if (!pending) return;
  }
}
