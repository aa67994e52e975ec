// The generated types take a command's own fields, and refuse another's. The type checker runs this.

import type { Request } from "../engine/api.js";

export const check: Request = { command: "check", sfen: "", full: true, only: ["1:G*2b"], time: 5 };
// @ts-expect-error: `whole` is a field of `grade`.
export const solve: Request = { command: "solve", sfen: "", whole: true };
// @ts-expect-error: `grade` needs an answer.
export const grade: Request = { command: "grade", sfen: "" };
