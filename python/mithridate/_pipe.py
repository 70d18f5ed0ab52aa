"""The child process that holds the channel."""

import contextlib
import json
import subprocess
import tempfile
import weakref
from typing import IO, Any, cast

from ._command import InputError, MithridateError, command, environment

PROTOCOL = 1


class Pipe:
    """Lines of JSON to and from `mithridate pipe`. The child ends when its input closes, so none is left behind."""

    def __init__(self) -> None:
        words = [*command(), "pipe"]
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        # In a session of its own, it outlives the Ctrl-C that interrupts training, and the ledger with it.
        self.process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=environment(),
            start_new_session=True,
        )
        self._input = cast(IO[bytes], self.process.stdin)
        self._output = cast(IO[bytes], self.process.stdout)
        self._unread_replies = 0
        self._failure: MithridateError | None = None
        self._stop = weakref.finalize(self, _stop, self.process, self._errors)

    def tell(self, line: str) -> None:
        """Sends a line that gets no reply. It may wait in the buffer."""
        if self._failure:
            raise self._failure
        try:
            self._input.write(line.encode())
        except OSError:
            self._read()

    def ask(self, line: str) -> Any:
        self.tell(line)
        self._unread_replies += 1
        try:  # noqa: SIM105 - suppress() is slow enough to show in every step
            self._input.flush()
        except OSError:
            pass
        # An interrupt may have left earlier replies unread.
        while self._unread_replies > 1:
            self._read()
        return self._read()

    def close(self) -> None:
        self._failure = self._failure or MithridateError("the environment is closed")
        self._stop()

    def _read(self) -> Any:
        line = self._output.readline()
        self._unread_replies -= 1
        reply = json.loads(line.decode()) if line.endswith(b"\n") else self._last_words()
        if "error" not in reply:
            return reply
        error = (InputError if reply["kind"] == "input" else MithridateError)(reply["error"])
        if reply["fatal"]:
            self._failure = error
            self._stop()
        raise error

    def _last_words(self) -> dict[str, Any]:
        status = self.process.wait()
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace").strip()[-2000:]
        return {"error": f"mithridate's process stopped with status {status}. {said}", "kind": "run", "fatal": True}


def _stop(process: "subprocess.Popen[bytes]", errors: IO[bytes]) -> None:
    process.kill()
    process.wait()
    for stream in (process.stdin, process.stdout, errors):
        with contextlib.suppress(OSError):
            cast(IO[bytes], stream).close()
