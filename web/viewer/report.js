// Starts a saved report, or the index of a batch of them.

import { element } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @type {{ legend: Legend, title: string, sheet?: Sheet, index?: { rows: IndexRow[] } }} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.documentElement.lang = data.legend.language;
if (data.title) {
  document.title = data.title;
  document.body.append(element("header", {}, element("h1", {}, data.title)));
}

if (data.sheet) {
  const viewer = new Viewer(data.legend, data.sheet);
  document.addEventListener("keydown", (event) => viewer.press(event));
  document.body.append(element("main", {}, viewer.board, viewer.text));
}
if (data.index) {
  const table = element("table", { className: "index" });
  for (const { path, title, headline, tone } of data.index.rows) {
    const name = path ? element("a", { href: path.map(encodeURIComponent).join("/") }, title) : title;
    table.append(element("tr", {}, element("td", {}, name), element("td", { className: tone }, headline)));
  }
  document.body.append(table);
}
