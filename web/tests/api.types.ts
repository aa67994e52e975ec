// The types take a command's own options, and refuse another's. The type checker runs this.

import { check, grade, read, scan, solve, solveMany, type Request, type SolveObject } from "../engine/package.js";

export const request: Request = { command: "check", sfen: "", full: true, only: ["1:G*2b"], time: 5 };
// @ts-expect-error: `whole` is a field of `grade`.
export const mixed: Request = { command: "solve", sfen: "", whole: true };
// @ts-expect-error: `grade` needs an answer.
export const unanswered: Request = { command: "grade", sfen: "" };

export const solved: SolveObject = await solve({ sfen: "" }, { max_length: 3, signal: AbortSignal.timeout(1) });
export const escape: string[] = (await grade(new Blob(), ["G*2b"], { whole: true })).escape;
export const status: string | null = (await check(new Uint8Array(), { full: true, time: 5 })).status;
export const composed: string = (await scan("", { compose: true })).positions[0].status;
export const missed: boolean | null = (await scan("")).positions[0].missed;
export const rows: AsyncIterable<SolveObject> = solveMany(await read(""), { length: "any" });

// @ts-expect-error: `full` is an option of `check`.
await solve("", { full: true });
// @ts-expect-error: there is no such length.
await solve("", { length: "short" });
// @ts-expect-error: a problem is no number.
await solve(3);
// @ts-expect-error: there is no such verdict.
export const isSolved = solved.verdict === "solved";
