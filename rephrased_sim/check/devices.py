"""Faults of devices: looks and performances that do not fit their noun's rules."""

from collections.abc import Iterator

from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.check.appearance import check_parts
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.check.reactions import check_device_reactions
from rephrased_sim.check.shipped import is_device_out_of_use, out_of_use
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import team_source
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.content.schema.devices import Device, Performance
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.content.schema.vocabulary import Status
from rephrased_sim.content.schema.words import Word
from rephrased_sim.engine.devices.shapes import TrackPlan, shape_of
from rephrased_sim.engine.records import ReceiverState

_TICKS_REHEARSED = 3_600


def check_devices(content: Content) -> Iterator[Problem]:
    yield from check_device_reactions(content)
    for device in content.devices.values():
        yield from check_parts(device, content)
        noun = content.words.get(device.noun)
        if noun is None:
            continue  # Its own errors are reported.
        misfits = [*_missing_looks(device, noun), *_timeless_performances(device, noun)]
        if misfits and not is_device_out_of_use(content, device):
            yield from misfits
        yield from _rehearse_added_behaviours(content, device, noun)
        yield from _torn_hinges(device)
        for _, look in repeats(device.looks, lambda look: look.status):
            yield fault(look.source, f"there is already a look for {look.status}")
        for source, message in _idle_rows(device, noun):
            # A device cannot remove the rows of the one that it is like.
            if fold(str(source.keys[1])) == fold(device.name):
                yield out_of_use(source, message)


def statuses_shown(device: Device, noun: Word) -> list[Status]:
    """Return those that it needs a look for. Any other needs one only where a level places it."""
    drawn = [status for status in noun.statuses if status in device.poses]
    is_standard = str(device.name) == noun.device
    return noun.statuses_from([noun.default_status] * (is_standard or not drawn) + drawn)


def _missing_looks(device: Device, noun: Word) -> Iterator[Problem]:
    in_use = statuses_shown(device, noun)
    for status in noun.statuses:
        if status in in_use and status not in device.poses:
            maker = device.source.last_to_write("parts", "noun")
            rules = (rule.source for rule in noun.all_rules if status in (rule.from_, rule.to))
            source = team_source(maker, *rules, noun.source / "default_status")
            yield fault(source, f"the device {device.name} has no look for {status}")


def _timeless_performances(device: Device, noun: Word) -> Iterator[Problem]:
    for rule in noun.rules:
        performance = device.performance(rule.verb, rule.from_, rule.to)
        if performance and performance.duration is None:
            message = (
                f"the performance of {device.name} for {rule.verb} from {rule.from_} needs a "
                "duration: only a temporary rule takes its verb's"
            )
            yield fault(team_source(performance.source, rule.source), message)


def _rehearse_added_behaviours(content: Content, device: Device, noun: Word) -> Iterator[Problem]:
    """Play each from rest, so that a package's mistake is met here before it is met in play."""
    for rule in noun.all_rules:
        performance = device.performance(rule.verb, rule.from_, rule.to)
        if performance and isinstance(performance.behaviour, AddedBehaviour):
            shape = shape_of(device, device.size, 0, None, is_solid=True)
            verb = content.words.get(rule.verb)
            duration = performance.duration or (verb and verb.duration) or 0
            ends = ReceiverState(rule.from_), ReceiverState(rule.to)
            try:
                for elapsed in range(min(duration, _TICKS_REHEARSED)):
                    shape.tracks[TrackPlan(*ends, performance, duration)][elapsed]
            except BadInput as error:
                yield from error.problems
                return


def _torn_hinges(device: Device) -> Iterator[Problem]:
    hinges = {part.name: part.hinge for part in device.parts if part.hinge}
    for look in device.looks:
        rows = [row for row in look.parts if row.rotation and row.part in hinges]
        for first, row in repeats(rows, lambda row: hinges[row.part]):
            if row.rotation != first.rotation:
                message = f"{row.part} has the same hinge as {first.part}, so they swing together"
                yield fault(row.source / "rotation", message)


def _idle_rows(device: Device, noun: Word) -> Iterator[tuple[Source, str]]:
    """Find the looks and performances that no rule can ever call for."""
    borrowed = {status for look in device.looks for status in look.like}
    for look in device.looks:
        if look.status not in noun.statuses and look.status not in borrowed:
            choices = ", ".join(noun.statuses)
            yield look.source, f"{noun.name} has no status {look.status}; it has {choices}"
    for performance in device.performances:
        if not performance.to:
            yield performance.source / "to", "names no result"
        results = {
            rule.to for rule in noun.rules_ever if performance.fits(rule.verb, rule.from_, rule.to)
        }
        for status in performance.to:
            if status not in results:
                message = f"no rule of {noun.name} leads{_narrowing(performance)} to {status}"
                yield performance.source / "to", message


def _narrowing(performance: Performance) -> str:
    by_verb = f" by {performance.verb}" if performance.verb else ""
    return by_verb + (f" from {performance.from_}" if performance.from_ else "")
