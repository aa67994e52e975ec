"""A plugin for Dask's workers, which import this file."""

import threading

import psutil
from distributed import WorkerPlugin


class Killer(WorkerPlugin):
    """Kills the first worker that begins its second task of this name."""

    def __init__(self, task, mark):
        self.task, self.mark, self.begun = task, mark, 0

    def transition(self, key, start, finish, **_):
        self.begun += finish == "executing" and self.task in str(key)
        if self.begun == 2:
            try:
                self.mark.touch(exist_ok=False)
            except FileExistsError:
                return
            threading.Timer(0.002, psutil.Process().kill).start()
