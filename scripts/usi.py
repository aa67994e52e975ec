"""A small USI client and a reader for problem tables, shared by the scripts."""

from __future__ import annotations

import csv
import queue
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"


class EngineError(Exception):
    """The engine exited, or did not answer in time."""


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Engine:
    def __init__(self, command: Sequence[str], options: Mapping[str, object]) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            errors="replace",
        )
        self.remarks: list[str] = []
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        self.send("usi")
        self.expect("usiok", 30)
        self.configure(options)
        self.send("isready")
        self.expect("readyok", 120)
        self.send("usinewgame")

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self._lines.put(line.strip())
        self._lines.put(None)

    def send(self, text: str) -> None:
        try:
            print(text, file=self.process.stdin, flush=True)
        except OSError as error:
            raise EngineError("the engine has exited") from error

    def configure(self, options: Mapping[str, object]) -> None:
        for name, value in options.items():
            self.send(f"setoption name {name} value {value}")

    def expect(self, word: str, seconds: float) -> list[str]:
        """The rest of the next line that starts with `word`. Earlier lines go to `remarks`."""
        self.remarks = []
        deadline = time.monotonic() + seconds
        while True:
            try:
                line = self._lines.get(timeout=max(0.0, deadline - time.monotonic()))
            except queue.Empty:
                raise EngineError(f"no {word} within {seconds} s") from None
            if line is None:
                raise EngineError("the engine has exited")
            first, *rest = line.split() or [""]
            if first == word:
                return rest
            self.remarks.append(line)

    def mate(self, sfen: str, seconds: float) -> tuple[list[str], float]:
        """The words after `checkmate`, and the seconds that they took."""
        self.send(f"position sfen {sfen}")
        started = time.perf_counter()
        self.send(f"go mate {round(seconds * 1000)}")
        return self.expect("checkmate", seconds + 5), time.perf_counter() - started

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
