"""What a run says while it is under way. Each one here would go on far longer than it is let."""

import os
import pty
import select
import subprocess
from contextlib import contextmanager

import pytest

from programs import PARCLUST, parclust

PATIENCE = 100  # seconds, for something that comes after one
ENDLESS = {
    "kmeans": "--generate uniform -n 20k -d 2 -k 50 --runs 1G",
    "pam": "--generate uniform -n 1000 -d 2 -k 500 --backend reference",
    "greedy": "--generate uniform -n 1000 -d 8 --metric cosine --backend reference --threshold "
    + ",".join(["1"] * 1000),
}


@contextmanager
def running(words, ends):
    """Yields what reads the run's standard error, which is the second of the two ends."""
    command = [PARCLUST, *words.split(), "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=ends[1]) as process:
        os.close(ends[1])
        try:
            yield (
                lambda wait: (
                    os.read(ends[0], 4096).decode()
                    if select.select(ends[:1], [], [], wait)[0]
                    else None
                )
            )
        finally:
            process.kill()
            os.close(ends[0])


@pytest.mark.parametrize("command", ENDLESS)
def test_progress_shows_on_a_terminal_only(command):
    words = f"{command} {ENDLESS[command]}"
    with running(words, os.pipe()) as from_pipe, running(words, pty.openpty()) as from_terminal:
        shown = ""
        while shown.count(": step ") < 3:
            shown += from_terminal(PATIENCE)
        assert "\n" not in shown
        assert from_pipe(0) is None


def test_a_run_of_hours_says_so_at_its_start():
    words = "pam --generate uniform -n 3M -d 2 -k 5"
    with running(words, os.pipe()) as from_pipe:
        assert "hours; --sample N" in from_pipe(PATIENCE)
    assert parclust(*words.split(), "--sample", 100).stderr == ""
