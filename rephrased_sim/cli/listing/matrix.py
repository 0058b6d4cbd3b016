"""`rephrased matrix`: what each verb does to each noun in each status."""

import argparse

from rephrased_sim.basics.units import format_number, seconds
from rephrased_sim.cli.listing import tables
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule, Word

_KEY = """
Each cell is the status that follows. A dot is no rule: the verb is refused.
* stops motion.  (5 s) is temporary: the status stays.  ! is ambiguous, and is refused."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("nouns", nargs="*", metavar="NOUN", help="show only these nouns")
    tables.add_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    content = load_content(arguments.content)
    known = content.vocabulary.nouns
    nouns = [
        content.words[name] for name in dict.fromkeys(map(known.find, arguments.nouns or known))
    ]
    if arguments.format == "json":
        tables.print_json([_record(noun, rule) for noun in nouns for rule in noun.all_rules])
        return 0
    answered = {rule.verb for noun in nouns for rule in noun.all_rules}
    verbs = [verb for verb in content.vocabulary.verbs if verb in answered or not arguments.nouns]
    rows = [
        (noun.name, status, *(_cell(content, noun.cells.get((verb, status), [])) for verb in verbs))
        for noun in nouns
        for status in noun.statuses
    ]
    tables.print_table(("Noun", "Status", *verbs), rows)
    print(_KEY)
    return 0


def _record(noun: Word, rule: AnyRule) -> dict[str, object]:
    return {
        "noun": noun.name,
        "verb": rule.verb,
        "from": rule.from_,
        "to": rule.to,
        "temporary": isinstance(rule, TemporaryRule),
        "stops_motion": rule.stops_motion,
    }


def _cell(content: Content, rules: list[AnyRule]) -> str:
    if len(rules) != 1:
        return "!" if rules else "."
    (rule,) = rules
    if isinstance(rule, TemporaryRule):
        return f"({format_number(seconds(content.words[rule.verb].duration or 0))} s)"
    return rule.to + "*" * rule.stops_motion
