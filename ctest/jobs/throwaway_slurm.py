"""A real Slurm for one test, through jobs/local_slurm.sh."""

import os
import shutil
import socket
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from programs import run
from studies import JOBS

SCRIPT = JOBS / "local_slurm.sh"


class Slurm:
    def __init__(self, folder, exports):
        self.folder = folder
        self.env = dict(word.split("=", 1) for word in exports.split() if word != "export")

    def sbatch(self, *words, cwd, env=None):
        """Wait for the job, and return its final state and its output."""
        submitted = run("sbatch", "--parsable", *words, env={**self.env, **(env or {})}, cwd=cwd)
        job = submitted.stdout.strip()
        deadline = time.monotonic() + 400
        # sbatch --wait polls slowly, and takes a job that ran out of time for a success.
        while run("squeue", "--noheader", env=self.env).stdout:
            assert time.monotonic() < deadline, "the job did not end"
            time.sleep(0.2)
        state = run("squeue", "-h", "-t", "all", "-j", job, "-o", "%T", env=self.env).stdout
        return state.strip(), (cwd / f"slurm-{job}.out").read_text()


@contextmanager
def slurm(*options):
    if not shutil.which("slurmd", path=os.environ["PATH"] + ":/usr/sbin"):
        pytest.skip("Slurm is not installed")
    if not socket.gethostbyname(socket.gethostname()).startswith("127."):
        pytest.skip("this machine's name is not a loopback address, and Slurm would listen on it")
    # pytest's own folders have paths too long for a socket.
    with tempfile.TemporaryDirectory(prefix="slurm-") as folder:
        try:
            yield Slurm(Path(folder), run(SCRIPT, "start", "--folder", folder, *options).stdout)
        finally:
            run(SCRIPT, "stop", "--folder", folder)
