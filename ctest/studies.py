"""Runs the job scripts, and reads what they leave."""

import csv
from dataclasses import dataclass
from pathlib import Path

import h5py

from programs import LOCAL_MPI, ROOT, run

JOBS = ROOT / "jobs"
QUICK = ("--rounds", 1, "--min-time", 0)
FIGURE_SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


def bash(script, *words, results, env=None, **options):
    env = {**LOCAL_MPI, "PARCLUST_RESULTS": str(results), **(env or {})}
    return run("bash", JOBS / script, *words, env=env, timeout=300, **options)


@dataclass
class Study:
    results: Path
    name: str = "kmeans_scaling"

    @property
    def record(self):
        return self.results / f"{self.name}.h5"

    @property
    def folder(self):
        return self.results / self.name

    def rows(self, table):
        """A table of the record, read with no code of parclust's."""
        with h5py.File(self.record) as file:
            rows = file[table][:]
        return [
            {
                name: value.decode() if isinstance(value, bytes) else value
                for name, value in zip(rows.dtype.names, row.item())
            }
            for row in rows
        ]

    def table(self):
        with (self.folder / "table.csv").open(newline="") as file:
            return list(csv.DictReader(file))

    def valid_points(self):
        return [point for point in self.table() if point["valid"] == "true"]

    def figures(self):
        """The names of the figures, each of which must be there in every format."""
        names = {path.stem for path in self.folder.glob("*.png")}
        for name in names:
            for extension, signature in FIGURE_SIGNATURES.items():
                assert (self.folder / f"{name}.{extension}").read_bytes().startswith(signature)
        return names
