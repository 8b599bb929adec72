"""Runs many calls in one launch."""

import json

from programs import parclust


def batch(folder, calls, *words, **options):
    """The greeting and the replies. A call that is a string is written as it stands."""
    path = folder / "calls.jsonl"
    lines = [c if isinstance(c, str) else json.dumps([str(word) for word in c]) for c in calls]
    path.write_text("\n".join(lines) + "\n")
    greeting, *replies = map(
        json.loads, parclust("batch", path, *words, **options).stdout.splitlines()
    )
    return greeting, replies
