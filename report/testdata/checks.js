// Each check returns a list of faults.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const name = (element) => element.textContent.trim().slice(0, 80);
const settled = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
const sticksOut = (element) => element.getBoundingClientRect().right > document.documentElement.clientWidth + 1;

function deadLinks() {
  const leads = (href) => href.startsWith("https://") || (href[0] === "#" && all(`[id="${href.slice(1)}"]`).length === 1);
  return [
    ...all("a[href]").map((a) => a.getAttribute("href")).filter((href) => !leads(href)),
    ...all("button[data-file]").map((button) => button.dataset.file).filter((path) => !files.has(path)),
    ...all("img").filter((img) => !img.src.startsWith("data:")).map((img) => img.dataset.path),
  ];
}

function undescribed() {
  const words = (text) => text.replace(/^(Figure|Table) \d+\./, "").trim().split(/\s+/).length;
  return [
    ...all("img").filter((img) => words(img.alt) < 6).map((img) => `${img.dataset.path}: ${img.alt}`),
    ...all("figure").filter((figure) => words(figure.querySelector("figcaption").textContent) < 4).map(name),
    ...all("article:not(#numbers) table")
      .filter((table) => words(table.caption.textContent) < 2 || !table.querySelector("th[scope=col]") || !table.querySelector("th[scope=row]"))
      .map(name),
    ...all("code.language-math, .temml-error").map(name),
  ];
}

// On a phone, no page scrolls sideways, and every verdict and formula is within the screen.
async function hiddenOnAPhone() {
  const faults = [];
  for (const page of all("article")) {
    location.hash = page.id || "top";
    await settled();
    if (!page.checkVisibility() || document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("page " + page.id);
    const shown = all("strong.supported, strong.refuted, strong.inconclusive, math > *", page);
    faults.push(...shown.filter(sticksOut).map((element) => `${page.id}: ${name(element)}`));
  }
  return faults;
}

// In print, every page of the report shows, and nothing passes the margin.
async function cutInPrint() {
  await settled();
  return [
    ...all("article:not(#numbers)").filter((page) => !page.checkVisibility()).map((page) => page.id),
    ...all("table, img, pre, math > *").filter(sticksOut).map(name),
  ];
}

// The numbers of every table, to look for in the printed text.
const numbersInTables = () => all("article td.number").flatMap((cell) => cell.textContent.match(/\d+\.\d+/g) ?? []);

async function lookUp(typed) {
  query.value = typed;
  await search();
  return all("#matches tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent).join(" | "));
}

// download returns the text that a button saves.
async function download(selector) {
  const saved = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "#")));
  HTMLAnchorElement.prototype.click = () => {};
  document.querySelector(selector).click();
  return [await (await saved).text()];
}
