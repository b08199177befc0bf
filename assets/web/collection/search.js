// The search of a published collection. The binary holds this file, so it is JavaScript and needs no build.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const verdict = /** @type {HTMLSelectElement} */ (document.getElementById("verdict"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const list = /** @type {HTMLElement} */ (document.getElementById("programs"));

/** A browser takes long to lay out thousands of cards, so more come as the visitor scrolls. */
const BATCH = 120;

/**
 * In lower case and with no accents.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

const cards = [.../** @type {HTMLCollectionOf<HTMLElement>} */ (list.children)].map((element) => {
  const texts = [...element.children].slice(1).map((child) => child.textContent);
  return { element, words: plain([...texts, element.dataset.name].join(" ")) };
});
/** @type {HTMLElement[]} */
let matches = [];

/**
 * The address and the history keep the search, so that Back returns to the same place.
 * @param {number} shown
 * @returns {void}
 */
function show(shown) {
  list.append(...matches.slice(list.children.length, shown));
  const fields = Object.entries({ search: search.value, show: verdict.value }).filter(([, value]) => value);
  history.replaceState(shown, "", fields.length > 0 ? `?${new URLSearchParams(fields)}` : location.pathname);
  nearEnd.disconnect();
  if (list.lastElementChild && shown < matches.length) nearEnd.observe(list.lastElementChild);
}

const nearEnd = new IntersectionObserver(
  (entries) => entries.some((entry) => entry.isIntersecting) && show(list.children.length + BATCH),
  { rootMargin: "2000px" },
);

/**
 * @param {number} shown
 * @returns {void}
 */
function filter(shown) {
  const wanted = plain(search.value).split(/\s+/);
  matches = cards
    .filter(({ element }) => !verdict.value || element.dataset.verdict === verdict.value)
    .filter(({ words }) => wanted.every((word) => words.includes(word)))
    .map(({ element }) => element);
  const total = cards.length === 1 ? "1 program" : `${cards.length} programs`;
  count.textContent = matches.length === cards.length ? total : `${matches.length} of ${total}`;
  list.replaceChildren();
  show(shown);
}

const asked = new URLSearchParams(location.search);
search.value = asked.get("search") ?? "";
verdict.value = asked.get("show") ?? "";
verdict.selectedIndex = Math.max(verdict.selectedIndex, 0);
filter(history.state ?? BATCH);
list.classList.add("searched");
for (const control of [search, verdict]) {
  control.addEventListener("input", () => {
    filter(BATCH);
    scrollTo(0, 0);
  });
}
