/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// Runs in the pages of the HTML coverage report: sorting, filtering, and moving from gap to gap.

const rows = [...document.querySelectorAll("tbody tr")];
const headings = [...document.querySelectorAll(".files th")];

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => {
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    /** @param {Element} row */
    const key = (row) => Number(row.children[column].getAttribute("data-key"));
    document.querySelector("tbody")?.append(...rows.toSorted((a, b) => direction * (key(a) - key(b))));
  });
}

const filter = document.querySelector("input");
filter?.addEventListener("input", () => {
  const wanted = filter.value.toLowerCase();
  for (const row of rows) row.toggleAttribute("hidden", !row.children[0].textContent?.toLowerCase().includes(wanted));
});

const measured = rows.filter((row) => row.matches(".covered, .partial, .missed"));
const gaps = measured.filter((row, index) =>
  row.matches(".missed") ? !measured[index - 1]?.matches(".missed") : row.matches(".partial"),
);

/** @param {number} step */
function jump(step) {
  const current = rows.findIndex((row) => row.matches(":target"));
  const ordered = step > 0 ? gaps : gaps.toReversed();
  const gap = ordered.find((row) => step * (rows.indexOf(row) - current) > 0) ?? ordered[0];
  if (gap) location.replace(`#${gap.id}`);
}

document.querySelector("#next")?.addEventListener("click", () => jump(1));
document.querySelector("#previous")?.addEventListener("click", () => jump(-1));
document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if ((key === "n" || key === "p") && !(ctrlKey || metaKey || altKey)) jump(key === "n" ? 1 : -1);
});
