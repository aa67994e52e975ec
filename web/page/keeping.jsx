// Whether the browser keeps the shelf, and telling the user when it does not.

import { exportShelf, saveUnusable } from "./archive.js";
import { Button } from "./controls.jsx";
import { health, ids } from "./database.js";
import { draw, watchers } from "./drawing.js";
import { dismiss, warn } from "./notices.js";
import { both } from "./rules.js";
import { unusable } from "./shelf.js";
import { word } from "./store.js";

/** Whether the browser has agreed never to delete the storage by itself. It is `undefined` until it has been asked. */
let isPersistent = /** @type {boolean | undefined} */ (undefined);
let hasAsked = false;
let wasFailing = false;
let toldUnusable = 0;

/** Firefox puts the question to the user, who may never answer. */
async function askToKeep() {
  for (const question of /** @type {const} */ (["persisted", "persist"])) {
    isPersistent = await navigator.storage[question]();
    draw();
  }
}

watchers.push(() => {
  // The question is put only once there is something to keep.
  if (!hasAsked && ids("state").length) {
    hasAsked = true;
    askToKeep().catch(() => {
      isPersistent = false;
      draw();
    });
  }
  if (health.isFailing !== wasFailing) {
    wasFailing = health.isFailing;
    void (wasFailing
      ? warn("storage", both("not-saved"), { id: "export-now", name: "export", act: exportShelf })
      : dismiss("storage"));
  }
  const count = unusable().length;
  if (count > toldUnusable) {
    warn("unusable", both("unusable"), { id: "save-unusable", act: saveUnusable });
  }
  toldUnusable = count;
});

// What is only in memory would go with the page, so the browser asks first.
addEventListener("beforeunload", (event) => health.isFailing && ids("state").length && event.preventDefault());

/**
 * How safe the shelf is. Unless the shelf itself `isInView`, only a danger is told.
 * @param {{ isInView: boolean }} props
 */
export function Safety({ isInView }) {
  const name = health.isFailing
    ? "not-saved"
    : isPersistent === false
      ? "not-kept"
      : isPersistent && isInView
        ? "kept"
        : "";
  return (
    name && (
      <p id="safety" class={name === "kept" ? "note" : "note caution"}>
        {word(name)} {!isInView && <Button id="export" act={exportShelf} />}
      </p>
    )
  );
}
