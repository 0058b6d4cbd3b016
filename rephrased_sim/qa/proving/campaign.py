"""What the rooms of a campaign must pass together."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rephrased_sim.basics.problems import Problem, Severity
from rephrased_sim.content.library import Content
from rephrased_sim.qa.proving.rooms import Proof

COMMONEST = 5
MOST_SHARE_OF_COMMONEST = 0.35
MOST_LUCK = 0.1
# A few rooms cannot but repeat themselves, and each may well be the first of its kind.
_FEWEST_ROOMS_JUDGED = 30


def commonest(proofs: Sequence[Proof]) -> tuple[list[tuple[str, int]], float]:
    """Return the commonest sentences with their counts, and their share of all."""
    counts = Counter(sentence for proof in proofs for sentence in proof.sentences)
    top = counts.most_common(COMMONEST)
    return top, sum(count for _, count in top) / max(1, counts.total())


def beyond_luck(content: Content, proofs: Sequence[Proof]) -> tuple[int, int]:
    """Return how many rooms after the first chapter are seldom won by luck, and of how many."""
    rooms = content.campaign.rooms
    later = [proof for proof in proofs if proof.name in rooms and rooms[proof.name].number > 1]
    return sum(proof.luck is not None and proof.luck < MOST_LUCK for proof in later), len(later)


def judge_together(content: Content, proofs: Sequence[Proof]) -> Iterator[Problem]:
    firsts: dict[object, str] = {}
    for proof in (proof for proof in proofs if proof.sentences):
        first = firsts.setdefault((tuple(sorted(proof.sentences)), proof.mechanics), proof.name)
        if first != proof.name:
            message = f"it is solved by the same sentences and mechanics as {first}"
            yield content.level(proof.name).source.problem(message, Severity.FAULT)
    if len(proofs) < _FEWEST_ROOMS_JUDGED:
        return
    if (share := commonest(proofs)[1]) > MOST_SHARE_OF_COMMONEST:
        message = f"the {COMMONEST} commonest sentences are {share:.0%} of all"
        yield Problem(
            f"{message}, and may be {MOST_SHARE_OF_COMMONEST:.0%}", severity=Severity.FAULT
        )
    hard, later = beyond_luck(content, proofs)
    if 3 * hard < 2 * later:
        message = f"only {hard} of the {later} rooms after the first chapter are beyond luck"
        yield Problem(f"{message}, and two in three must be", severity=Severity.FAULT)
