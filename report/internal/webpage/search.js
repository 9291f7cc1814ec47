// The search of the summaries, which are read on its first use.
const query = document.getElementById("query");
const experiments = JSON.parse(document.getElementById("index").textContent) ?? [];
const mostShown = 200;

function* records(csv) {
  let record = [];
  for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]+|"")*)"|([^,\n]*))(,|\n)/g)) {
    record.push(plain ?? quoted.replaceAll('""', '"'));
    if (end === "\n") yield record.splice(0);
  }
}

let loading;
async function load() {
  const rows = [];
  for (const experiment of experiments.filter((e) => files.has(e.file))) {
    const [header, ...body] = records(await (await unpack(experiment.file)).text());
    const first = header.lastIndexOf("quantity");
    let cell;
    for (const record of body) {
      const swept = record.slice(0, first);
      if (swept.join() !== cell?.swept) cell = setting(experiment, header, swept);
      const [quantity, estimate, stderr, exact, error, , note] = record.slice(first);
      rows.push({ cell, quantity, estimate, stderr, exact, error, note });
    }
  }
  return rows;
}

// setting returns a cell's keys, with the text in which a word is looked for.
function setting(experiment, header, swept) {
  const own = swept.map((value, i) => [header[i], value]).filter(([, value]) => value !== "");
  const keys = new Map([...own, ...experiment.fixed.filter(([key]) => !header.includes(key))]);
  const label = [...keys].filter(([key]) => !experiment.defaults.includes(key)).map(([key, value]) => `${key} = ${brief(value)}`);
  const text = [experiment.name, experiment.title, experiment.study, ...keys.values()].join(" ").toLowerCase();
  return { experiment, swept: swept.join(), keys, label: label.join(", "), text };
}

const brief = (value) => (value !== "" && isFinite(value) ? String(+(+value).toPrecision(6)) : value);

// equals reports whether a value is what someone typed: a word, a number to its digits, or a fraction such as 3pi/8.
function equals(value, typed) {
  const [, factor, pi, divisor] = typed.match(/^(-?[\d.]*(?:e[-+]?\d+)?)\*?(pi|π)?(?:\/([\d.]+))?$/) ?? [];
  if (!(factor || pi) || !isFinite(value)) return value.toLowerCase().includes(typed);
  const number = ((factor === "" ? 1 : +factor) * (pi ? Math.PI : 1)) / (divisor ?? 1);
  const decimals = pi || divisor ? undefined : factor.match(/\.(\d{3,})$/)?.[1].length;
  return Math.abs(value - number) <= (decimals ? 10 ** -decimals : 1e-9 * Math.abs(number));
}

// test returns the test of one term. A word that names a quantity or an experiment means just that.
function test(term, rows) {
  const [key, typed] = term.split("=");
  if (typed !== undefined) {
    return ({ cell }) =>
      [...cell.keys].some(([name, value]) => (name === key || name.endsWith("." + key) || cell.experiment.symbols[name]?.toLowerCase() === key) && equals(value, typed));
  }
  if (rows.some((row) => row.quantity.toLowerCase() === term)) return (row) => row.quantity.toLowerCase() === term;
  return (row) => row.cell.text.includes(term) || row.quantity.toLowerCase().includes(term);
}

function withError(value, error, digits) {
  if (value === "") return "–";
  if (!(error > 0)) return String(+(+value).toPrecision(digits));
  const known = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(error)) + 2;
  return `${(+value).toPrecision(Math.max(1, Math.min(known, digits)))} ± ${(+error).toPrecision(2)}`;
}

async function search() {
  const typed = query.value;
  const rows = await (loading ??= load());
  if (typed !== query.value) return;
  const terms = typed.toLowerCase().replace(/\s*([=/*])\s*/g, "$1").split(/[\s,;"']+/).filter(Boolean);
  const tests = terms.map((term) => {
    const experiment = experiments.find((e) => "experiment=" + e.name.toLowerCase() === term);
    return experiment ? (row) => row.cell.experiment === experiment : test(term, rows);
  });
  const found = terms.length ? rows.filter((row) => tests.every((passes) => passes(row))) : [];
  const absent = experiments.filter((e) => !files.has(e.file)).map((e) => e.name);
  document.getElementById("count").textContent =
    `${found.length} of ${rows.length} values match.` +
    (found.length > mostShown ? ` These are the first ${mostShown}.` : "") +
    (absent.length ? ` Too large for this page, and so not searched: ${absent.join(", ")}.` : "");

  const matches = document.getElementById("matches");
  const body = matches.querySelector("tbody");
  matches.hidden = found.length === 0;
  body.replaceChildren();
  for (const { cell, quantity, estimate, stderr, exact, error, note } of found.slice(0, mostShown)) {
    const row = body.insertRow();
    const link = Object.assign(document.createElement("a"), { href: "#" + cell.experiment.page, textContent: cell.experiment.name });
    row.appendChild(Object.assign(document.createElement("th"), { scope: "row" })).append(link);
    [cell.label, quantity, withError(estimate, stderr, 7), withError(exact, error, 10), note].forEach((text, i) =>
      Object.assign(row.insertCell(), { textContent: text, className: i === 2 || i === 3 ? "number" : "" }));
  }
}

query.addEventListener("input", search);
query.form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => location.hash === "#numbers" && query.focus());
