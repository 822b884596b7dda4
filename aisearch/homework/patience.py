"""Run a student's code, and stop it if it never ends. It needs no signals, which Windows lacks."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from ctypes import c_ulong, py_object, pythonapi
from io import StringIO
from threading import Event, Thread
from time import monotonic, thread_time
from traceback import extract_stack
from types import FrameType
from typing import Any

from psutil import Process

from .verdicts import NOT_THEIRS, Mistake, describe_error, their_line

MAX_BYTES = 200_000_000


class Halt(BaseException):
    """Ends the student's code. It is no Exception, so that `except Exception` lets it pass."""


class Endless(Mistake):
    """The code had to be stopped."""


class Crash(Mistake):
    """The code raised an error, which is the `cause`."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(f"Your code raised {describe_error(cause)}")
        self.cause = cause


class _Silence(StringIO):
    def write(self, text: str) -> int:
        return len(text)


class _Worker(Thread):
    """Between the student's lines it looks at the processor time and the memory that they took."""

    def __init__(self, work: Callable[[], Any], seconds: float) -> None:
        super().__init__(daemon=True)
        self.work, self.seconds, self.over = work, seconds, Event()
        self.value: Any = None
        self.trouble: Mistake | None = None
        self.next_look, self.least_memory = monotonic() + 0.005, 0

    def run(self) -> None:
        with suppress(Halt):
            sys.settrace(self.on_call)
            try:
                self.value = self.work()
            except Halt:
                self.trouble = self.trouble or Endless("It does not end.")
            except Mistake as mistake:
                self.trouble = mistake
            except BaseException as error:
                self.trouble = self.trouble or Crash(error)
            self.over.set()

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if frame.f_code.co_qualname == "Queue.get":
            given = frame.f_locals
            if given["block"] and given["timeout"] is None and given["self"].empty():
                self.stop(
                    "It waits for ever on an empty Queue, which is true: ask `.empty()`.", frame
                )
        return None if frame.f_code.co_filename.startswith(NOT_THEIRS) else self.on_line

    def on_line(self, frame: FrameType, event: str, value: Any) -> Any:
        if monotonic() > self.next_look:
            memory = Process().memory_info().rss
            self.next_look, self.least_memory = monotonic() + 0.005, self.least_memory or memory
            if thread_time() > self.seconds or memory - self.least_memory > MAX_BYTES:
                self.stop("It does not end. It was stopped here:", frame)
        return self.on_line

    def stop(self, why: str, frame: FrameType) -> None:
        self.trouble = Endless(why + their_line(extract_stack(frame)))
        self.over.set()
        raise Halt


def patiently(work: Callable[[], Any], seconds: float = 1.5) -> Any:
    """What `work` returns. It raises Endless or Crash instead, and what it prints is dropped.

    >>> patiently(lambda: 1 + 1)
    2
    """
    worker = _Worker(work, seconds)
    with redirect_stdout(_Silence()):
        worker.start()
        try:
            ended = worker.over.wait(seconds + 6)  # code that sleeps takes no processor time
        finally:
            for _ in range(50):  # again and again, as a bare `except:` swallows a Halt
                worker.join(0.005)
                if not worker.is_alive():
                    break
                pythonapi.PyThreadState_SetAsyncExc(c_ulong(worker.ident or 0), py_object(Halt))
    if worker.trouble or not ended:
        raise worker.trouble or Endless("It does not end.")
    return worker.value
