"""All that is stored of one fight, and the same without one person. It is a worker's job."""

import json
from dataclasses import dataclass, replace

from bot.fights.forgetting import traces
from bot.fights.forgetting.redaction import Redaction
from bot.fights.forgetting.traces import Leaver
from bot.fights.records import Log
from bot.fights.snapshot import Next, Snapshot
from poltroon.records.fingerprints import fingerprint
from poltroon.rulebook.book import Rulebook


@dataclass(frozen=True)
class Papers:
    shape: type[Snapshot]
    is_over: bool
    log: Log
    snapshot: bytes
    checkpoints: dict[int, bytes]  # by step
    opening: bytes | None
    unposted: bytes | None


@dataclass(frozen=True)
class Redacted:
    papers: Papers
    names: set[str]  # that the person went by
    fingerprint: str  # of the record as it was
    next: Next | None  # for a fight in progress


def without(leaver: Leaver, papers: Papers) -> Redacted:
    user = leaver.user
    rules = Rulebook.model_validate_json(papers.log.rulebook)
    record = papers.log.record()
    now = papers.shape.load(papers.snapshot, rules)
    earlier = {step: papers.shape.load(data, rules) for step, data in papers.checkpoints.items()}
    found = traces.find(leaver, [*earlier.values(), now], record.steps)
    redaction = Redaction(user, found, rules)

    def redacted(stored: bytes) -> bytes:
        before = json.loads(stored)
        after = redaction.of(before)
        if isinstance(after, dict) and after.get("by") == str(user):
            del after["by"]
        if after == before:
            return stored
        return json.dumps(after, ensure_ascii=False, separators=(",", ":")).encode()

    def forgotten(snapshot: Snapshot) -> bytes:
        snapshot.forget(user, found.figures, leaver.owners)
        return redacted(snapshot.dump())

    next_ = now.go_on_without(user, found.figures, papers.is_over)
    rewritten = replace(
        papers,
        log=replace(papers.log, entries=[redacted(entry) for entry in papers.log.entries]),
        snapshot=forgotten(now),
        checkpoints={step: forgotten(snapshot) for step, snapshot in earlier.items()},
        opening=papers.opening and redacted(papers.opening),
        unposted=papers.unposted and redacted(papers.unposted),
    )
    return Redacted(rewritten, found.names, fingerprint(record), next_)
