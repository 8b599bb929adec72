"""Reports on a mock cluster, whose times are made up and so known."""

import json

import pytest

from benches import HOSTILE, PUBLISHED, Bench

AYRAMO = "-n 10000,20000,40000,80000 -d 2,6 --nodes 1,spread"


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path).with_mock_cluster()


def numbers(points, name):
    return pytest.approx([float(point[name]) for point in points])


def test_times_speedups_and_their_base(bench):
    bench.sweep("-n 8000 --ranks 2,4 --backend cpu,reference --rounds 6")
    points = bench.points("--against", "reference")
    assert numbers(points, "seconds") == [0.004, 0.002, 0.032, 0.016]
    assert numbers(points, "best") == [0.003, 0.0015, 0.024, 0.012]
    assert numbers(points, "speedup") == [1, 2, 1, 2]
    assert numbers(points, "speedup_low") == [1, 2, 1, 2]
    assert numbers(points, "efficiency") == [1] * 4
    assert numbers(points, "against") == [8, 8, 1, 1]
    assert {point["base"] for point in points} == {"2 ranks"}
    assert numbers(bench.points("--base", 4), "speedup") == [0.5, 1, 0.5, 1]
    assert numbers(bench.points("--phase", "iterate", "--per-iteration")[:1], "seconds") == [2e-4]
    for slip in ("--phase", "swap"), ("--base", 3), ("--against", "cuda"), ("-o", "r.h5"):
        bench("report", "r.h5", *slip, status=2)


def test_intervals_are_order_statistics_of_the_raw_samples(bench):
    bench.sweep("-n 8000 --backend reference --rounds 9", MOCK_NOISE="1")
    raw = sorted(bench.table("samples")["seconds"])
    (point,) = json.loads(bench("report", "r.h5", "--format", "json").stdout)["points"]
    assert [point["low"], point["seconds"], point["high"]] == [raw[1], raw[4], raw[7]]


def test_peers_are_compared_and_need_not_agree(bench):
    peers = "--program", "slow=peer:9", "--program", "quick=peer:3"
    bench.sweep("-n 1000,4000 --backend cpu,reference --rounds 6", *peers)
    report = json.loads(bench("report", "r.h5", "--format", "json").stdout)["report"]
    times, over_cpu, over_reference, misassigned, objectives = report[-9::2]
    assert times[0][1:6] == ["cpu", "reference", "slow", "quick", "fastest peer"]
    assert times[1][1:7] == ["1.00", "8.00", "9.00", "3.00", "quick", "3.00 [3.00, 3.00]"]
    assert times[3] == ["geometric mean", *[""] * 5, "3.00", "0.375"]
    assert over_cpu[0] == ["problem", "slow", "quick"]
    assert over_cpu[1][1:] == ["9.00 [9.00, 9.00]", "3.00 [3.00, 3.00]"]
    assert over_cpu[3] == ["geometric mean", "9.00", "3.00"]
    assert over_reference[3][2] == "0.375"
    assert misassigned[1][1:] == ["0%", "0%", "1.5%", "1.5%"]
    assert objectives[1][1:] == ["100", "100", "101", "101"]


@pytest.mark.parametrize(
    ("grid", "verdicts"),
    [
        ("--ranks 1,8", ["holds", "does not", "holds", "does not"]),
        ("--ranks 1,8 --serial 0.0001", ["holds", "does not", "holds", "holds"]),
        ("--ranks 1,8 --serial 0.01", ["does not", "does not", "does not", "holds"]),
        ("--ranks 1,2", ["could not be tested"] * 4),
    ],
)
def test_the_published_claims_are_judged(bench, grid, verdicts):
    bench.sweep(f"{AYRAMO} {grid} --rounds 1")
    lines = bench("report", "r.h5", "--published", PUBLISHED).stdout.splitlines()
    claims = [line for line in lines if line.startswith("Claim")]
    assert len(claims) == len(verdicts)
    assert all(f"For cpu it {verdict}" in claim for claim, verdict in zip(claims, verdicts))
    rows = [" ".join(line.split()) for line in lines]
    assert "80000 Josef (s) 12.1 4.95 2.47 1.24 2.44 4.90 9.76" in rows
    assert "10000 Its (s) 1.08 0.55 0.29 0.18 1.96 3.72 6.00" in rows


def test_hostile_names_stay_text(bench):
    bench.sweep("-n 100 --rounds 1 --series", HOSTILE)
    assert bench.points()[0]["series"] == "'" + HOSTILE
    markdown = bench("report", "r.h5", "--format", "markdown").stdout
    assert r"""## =a\`touch ran\`"b'\<c\>\_%s\$(touch ran)\|\\n\#\&{ä}""" in markdown
    latex = bench("report", "r.h5", "--format", "latex").stdout
    assert r"<c>\symbol{95}\symbol{37}s\symbol{36}(touch ran)|\symbol{92}n\symbol{35}" in latex
