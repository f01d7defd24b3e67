"use strict";
// Sorting, filtering and plots. Everything is read from the matrix, and text is only ever set as text.

const FAILED_CELL = "[data-ms]:not(.AC)";
const round = (number) => Number(number.toPrecision(3));
const showTime = (ms) => (ms < 1000 ? `${round(ms)} ms` : `${round(ms / 1000)} s`);
const showMemory = (kib) => `${round(kib / 1024)} MiB`;
const nameOf = (row) => row.querySelector(".name button").title;
const verdictOf = (row) => row.querySelector(".verdict").textContent;
const caseOf = (cell) => cell.closest("table").rows[0].cells[cell.cellIndex].firstChild.title;

function add(parent, tag, text = "", attributes = {}) {
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(namespace, tag));
  element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function describe(cell) {
  cell.dataset.detail ??= cell.title;
  const { ms, kib, detail } = cell.dataset;
  return `${caseOf(cell)}: ${cell.className}, ${showTime(+ms)}, ${showMemory(+kib)} ${detail}`;
}

// A plot with room for its labels, and functions from shares of its sides to coordinates.
function plot(figure, caption, width, height) {
  add(figure, "figcaption", caption);
  const svg = add(figure, "svg", "", {
    width,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": caption,
  });
  const x = (share) => 62 + share * (width - 72);
  const y = (share) => height - 22 - share * (height - 32);
  const level = (share, label, kind) => {
    add(svg, "line", "", { x1: x(0), x2: x(1), y1: y(share), y2: y(share), class: kind });
    add(svg, "text", label, { x: x(0) - 6, y: y(share) + 4, "text-anchor": "end" });
  };
  return { svg, x, y, level };
}

// One bar for each case. A square-root scale keeps small figures apart and the limit in view.
function drawBars(parent, caption, cells, field, limit, show) {
  const { svg, x, y, level } = plot(add(parent, "figure"), caption, 560, 150);
  const scale = (used) => Math.min(1, Math.sqrt(used / limit / 1.3));
  for (const used of [0, limit / 16, limit / 4, limit])
    level(scale(used), show(used), used < limit ? "tick" : "limit");
  cells.forEach((cell, index) => {
    const height = Math.max(2, y(0) - y(scale(cell.dataset[field])));
    const width = Math.min(24, (x(1 / cells.length) - x(0)) * 0.85);
    const bar = {
      x: x(index / cells.length),
      y: y(0) - height,
      width,
      height,
      class: `mark ${cell.className}`,
    };
    add(add(svg, "rect", "", bar), "title", describe(cell));
  });
}

// Each submission's slowest case and peak memory as shares of its limits, on logarithmic scales.
function drawScatter(figure, rows, choose) {
  const caption = "Peak memory (up) and slowest case, against the limits";
  const { svg, x, y, level } = plot(figure, caption, 400, 170);
  const scale = (share) => Math.min(1, Math.max(0, (Math.log10(share) + 3.3) / 3.7));
  for (const share of [0.001, 0.01, 0.1, 1]) {
    const [at, label, kind] =
      share < 1 ? [scale(share), `${share * 100}%`, "tick"] : [scale(1), "limit", "limit"];
    level(at, label, kind);
    add(svg, "line", "", { x1: x(at), x2: x(at), y1: y(0), y2: y(1), class: kind });
    add(svg, "text", label, { x: x(at), y: y(0) + 15, "text-anchor": "middle" });
  }
  for (const row of rows) {
    const [ms, kib] = [".slowest", ".memory"].map((cell) => +row.querySelector(cell).dataset.key);
    if (Number.isNaN(ms)) continue;
    const [cx, cy] = [
      x(scale(ms / row.dataset.timeLimit)),
      y(scale(kib / row.dataset.memoryLimit)),
    ];
    const dot = add(svg, "circle", "", { cx, cy, r: 4, class: `mark ${verdictOf(row)}` });
    add(dot, "title", `${nameOf(row)}: ${verdictOf(row)}, ${showTime(ms)}, ${showMemory(kib)}`);
    dot.addEventListener("click", () => choose(row).scrollIntoView({ block: "nearest" }));
  }
}

function showDetails(panel, row, cell) {
  panel.replaceChildren(row.querySelector("template").content.cloneNode(true));
  for (const line of panel.querySelectorAll(".code mark"))
    line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
  const failures = [...panel.querySelectorAll(".failure")];
  const cells = [...row.querySelectorAll("[data-ms]")];
  if (cells.length > 0) {
    const plots = add(panel, "div", "", { class: "plots" });
    drawBars(plots, "CPU time of each case", cells, "ms", +row.dataset.timeLimit, showTime);
    drawBars(plots, "Memory of each case", cells, "kib", +row.dataset.memoryLimit, showMemory);
  }
  if (cells.includes(cell)) {
    for (const failure of failures) failure.open = failure.dataset.case === caseOf(cell);
    if (!failures.some((failure) => failure.open))
      panel.querySelector(".plots").before(add(panel, "p", describe(cell)));
  }
}

// By a number where the column has one. In a case's column: failures first, then by time.
function sortRows(table, rows, title) {
  const direction = title.ariaSort === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  title.ariaSort = direction > 0 ? "ascending" : "descending";
  const isText = title.matches(".name, .verdict, .words");
  const column = title.cellIndex;
  const keyOf = (row) => {
    const cell = row.cells[column];
    if (isText) return [cell.textContent, 0];
    if (!title.matches(".case")) return cell?.dataset.key && ["", +cell.dataset.key];
    return (
      cell?.dataset.ms && [cell.className === "AC" ? "b" : `a${cell.className}`, +cell.dataset.ms]
    );
  };
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const keyed = rows.map((row) => [keyOf(row), row]);
  keyed.sort(([a], [b]) => (a && b ? direction * (compare(a[0], b[0]) || a[1] - b[1]) : !a - !b));
  table.tBodies[0].replaceChildren();
  for (const [, row] of keyed) table.tBodies[0].append(row);
}

for (const report of document.querySelectorAll(".report")) {
  const [table, panel, scatter, filter] = [".matrix", ".chosen", ".scatter", "input"].map((part) =>
    report.querySelector(part),
  );
  const rows = [...table.tBodies[0].rows];
  const choose = (row, cell) => {
    table.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.ariaCurrent = "true";
    showDetails(panel, row, cell);
    return panel;
  };
  table.addEventListener("click", ({ target }) => {
    const cell = target.closest("th, td");
    if (cell?.closest("thead")) sortRows(table, rows, cell);
    else if (cell) {
      const failure = cell.matches(".verdict, .failed") && cell.parentElement.querySelector(FAILED_CELL);
      if (failure) failure.scrollIntoView({ block: "nearest", inline: "center" });
      choose(cell.parentElement, failure || cell).scrollIntoView({ block: "nearest" });
    }
  });
  table.addEventListener("mouseover", ({ target }) => {
    if (target.dataset.ms) target.title = describe(target);
  });
  filter?.addEventListener("input", () => {
    const wanted = filter.value.trim().normalize().toLowerCase();
    for (const row of rows) {
      const names = `${nameOf(row)} ${row.querySelector(".name button").textContent}`;
      row.hidden = !names.toLowerCase().includes(wanted) && verdictOf(row).toLowerCase() !== wanted;
    }
  });
  if (scatter) drawScatter(scatter, rows, choose);
  if (rows.length > 0) choose(rows.find((row) => row.querySelector(FAILED_CELL)) ?? rows[0]);
}

for (const table of document.querySelectorAll(".totals")) {
  const rows = [...table.tBodies[0].rows];
  table.addEventListener("click", ({ target }) => {
    const title = target.closest("thead th");
    if (title) sortRows(table, rows, title);
    const { problem, row } = target.closest("[data-problem]")?.dataset ?? {};
    const name = row && document.querySelector(`#problem-${problem} [data-row="${row}"] .name`);
    name?.scrollIntoView({ block: "center" });
    name?.click();
  });
}
