// Handing the user a file.

/**
 * A name that every system takes for a file or a folder.
 * @param {string} text
 * @returns {string}
 */
export function fileName(text) {
  const letters = [...text.replace(/[^\p{L}\p{N}_-]+/gu, " ").trim()];
  return letters.slice(0, 60).join("").trim() || "kanju";
}

/**
 * @param {string} name
 * @param {BlobPart} data
 * @param {string} [type] With the default, a browser adds no extension of its own.
 */
export function download(name, data, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
