// A set of problems to print: the diagrams first, and the answers at the back.

import { Diagram } from "./diagram.jsx";

/** @param {{ legend: Legend, sheet: ShownSheet }} props */
export function Booklet({ legend, sheet }) {
  const [{ title, entries }] = sheet.sections;
  return (
    <div class="booklet">
      <ol class="problems">
        {entries.map(({ label, work }, at) => (
          <li id={`problem-${at + 1}`}>
            <a href={`#answer-${at + 1}`}>{label}</a>
            {work && <Diagram legend={legend} board={/** @type {ShownBoard} */ (work.nodes[0])} />}
          </li>
        ))}
      </ol>
      <section class="answers">
        <h2>{title}</h2>
        <ol>
          {entries.map(({ label, moves, ending }, at) => (
            <li id={`answer-${at + 1}`}>
              <a href={`#problem-${at + 1}`}>{label}</a>
              {moves.map(({ text }) => (
                <span class="written">{text}</span>
              ))}
              <div class="ending">{ending}</div>
            </li>
          ))}
        </ol>
        <p class="note">{sheet.headline}</p>
      </section>
    </div>
  );
}
