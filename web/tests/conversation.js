// Holds the conversation of tests/data/exchanges.usi with an engine. It runs in Node.js and in a browser.

export function listenTo(engine) {
  const lines = [];
  engine.addMessageListener((line) => lines.push(line));
  // The lines up to the first that fits.
  return async (fits) => {
    const deadline = Date.now() + 120_000;
    while (!lines.some(fits)) {
      if (Date.now() > deadline) throw new Error(`nothing fits ${fits} in ${lines.slice(-5)}`);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    return lines.splice(0, lines.findIndex(fits) + 1);
  };
}

export async function converse(engine, script) {
  const until = listenTo(engine);
  let passed = [];
  for (const step of script.split("\n")) {
    const text = step.slice(2);
    if (step[0] === ">") engine.postMessage(text);
    if (step[0] === "<") passed = await until((line) => line.startsWith(text));
    if (step[0] === "~") await until((line) => line.includes(text));
    if (step[0] === "!" && passed.some((line) => line.startsWith(text))) throw new Error(`${step}: ${passed}`);
  }
}
