// Formulas. A displayed one is set as inline mathematics, which may break its line on a narrow screen.
for (const code of document.querySelectorAll("code.language-math")) {
  const displayed = code.parentNode.tagName === "PRE";
  const formula = document.createElement(displayed ? "div" : "span");
  formula.className = "formula";
  temml.render((displayed ? "\\displaystyle " : "") + code.textContent, formula, { wrap: "tex", throwOnError: false });
  (displayed ? code.parentNode : code).replaceWith(formula);
}

// What cannot break shrinks to its line.
const fitFormulas = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const math = target.firstChild;
    math.style.fontSize = "";
    const widest = Math.max(...[...math.children].map((part) => part.getBoundingClientRect().width));
    if (widest > target.clientWidth) math.style.fontSize = `${(0.98 * target.clientWidth) / widest}em`;
  }
});
document.querySelectorAll("div.formula").forEach((formula) => fitFormulas.observe(formula));

// A picture that appears twice is embedded once.
const pictures = new Map([...document.querySelectorAll("img[src]")].map((img) => [img.dataset.path, img.src]));
document.querySelectorAll("img:not([src])").forEach((img) => (img.src = pictures.get(img.dataset.path)));

for (const verdict of document.querySelectorAll("strong")) {
  verdict.className = verdict.textContent.match(/^\S (supported|refuted|inconclusive)$/)?.[1] ?? "";
}

const contents = document.querySelector("nav details");
const wide = matchMedia("(min-width: 70rem)");
(wide.onchange = () => (contents.open = wide.matches))();
addEventListener("hashchange", wide.onchange);

// Files are embedded as gzip, and unpacked when they are asked for.
const files = new Map([...document.querySelectorAll("script[data-path]")].map((file) => [file.dataset.path, file]));
function unpack(path) {
  const bytes = Uint8Array.from(atob(files.get(path).textContent), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

// tableText returns a table as it is shown, as CSV. Text that a spreadsheet would run gets an apostrophe.
function tableText(table) {
  const field = (cell) => {
    const text = cell.innerText.trim().replaceAll("−", "-");
    return `"${(/^[=+@']|^-(?![\d.])/.test(text) ? "'" : "") + text.replaceAll('"', '""')}"`;
  };
  return [...table.rows].map((row) => [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(field(cell))).join() + "\n").join("");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.query) {
    location.hash = "numbers";
    query.value = button.dataset.query;
    return search();
  }
  if (!button) return;
  const path = button.dataset.file || button.dataset.table;
  let above = button.parentNode;
  while (!files.has(path) && !above.matches(".scroll")) above = above.previousElementSibling;
  const blob = files.has(path) ? await unpack(path) : new Blob([tableText(above.querySelector("table"))]);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: path.split("/").pop() });
  link.click();
  URL.revokeObjectURL(link.href);
});
