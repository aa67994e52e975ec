// Starts a saved report, or the index of a batch of them.

import { render } from "preact";
import { useState } from "preact/hooks";

import { Booklet } from "./booklet.jsx";
import { START } from "./cursor.js";
import { useViewer } from "./viewer.jsx";

/** @type {SavedPage} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {IndexRow} row */
function Row({ path, title, headline, tone }) {
  return (
    <tr>
      <td>{path ? <a href={path.map(encodeURIComponent).join("/")}>{title}</a> : title}</td>
      <td class={tone}>{headline}</td>
    </tr>
  );
}

function Report() {
  const [cursor, setCursor] = useState(START);
  const viewer = useViewer(data.legend, (!data.isBooklet && data.sheet) || undefined, cursor, setCursor);
  return (
    <>
      {data.title && (
        <header>
          <h1>{data.title}</h1>
        </header>
      )}
      {viewer && (
        <main>
          <div class="board">{viewer.board}</div>
          {viewer.text}
        </main>
      )}
      {data.isBooklet && data.sheet && <Booklet legend={data.legend} sheet={data.sheet} />}
      {data.index && (
        <table class="index">
          <tbody>
            {data.index.rows.map((row) => (
              <Row {...row} />
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

document.documentElement.lang = data.legend.language;
document.title = data.title || document.title;
render(<Report />, document.body.appendChild(document.createElement("div")));
