"""Reads one section's records from the tables that the folders have written for them."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.content.loading import fields
from rephrased_sim.content.loading.layers import Tables
from rephrased_sim.content.loading.sections import Section
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.sources import Table, merged
from rephrased_sim.content.schema.vocabulary import Vocabulary


class Records:
    """The problems that it meets are added to `problems`."""

    def __init__(
        self, section: Section, written: Mapping[str, Tables], problems: list[Problem]
    ) -> None:
        self.names = Names(section.what, (one[min(one)]["name"] for one in written.values()))
        self._section, self._written, self._problems = section, written, problems
        self._lineages: dict[str, list[Table]] = {}
        for name in self.names:
            try:
                self._lineages[name] = self._lineage((name,), written[fold(name)])
            except BadInput as error:
                problems += error.problems

    def raw(self, name: str, key: str) -> object:
        """Return a key as the last folder leaves it, though the record may not load."""
        return next((t[key] for t in reversed(self._lineages.get(name, ())) if key in t), None)

    def read(self, vocabulary: Vocabulary) -> dict[str, Any]:
        """Return those that load, by name."""
        records = {}
        for name, tables in self._lineages.items():
            versions = self._versions(tables, vocabulary)
            if versions and versions[-1].name == name:
                try:
                    records[name] = functools.reduce(self._section.merge, versions)
                except BadInput as error:
                    self._problems += error.problems
        return records

    def _lineage(self, chain: tuple[str, ...], tables: Tables) -> list[Table]:
        """Return the tables that make the last of `chain`. A `like` starts it afresh."""
        start = max((folder for folder, table in tables.items() if "like" in table), default=None)
        if start is None:
            return list(tables.values())
        first = tables[start]
        try:
            model = self._model(first["like"], chain)
        except BadInput as error:
            raise BadInput(*(first.source / "like").locate(error)) from None
        own = Table({key: first[key] for key in first if key != "like"}, first.source)
        later = (table for folder, table in tables.items() if folder > start)
        return [*self._lineage((*chain, model), self._as_copied(model, start)), own, *later]

    def _as_copied(self, model: str, copy_folder: int) -> Tables:
        """Stop where a later folder remakes the model: the copy names parts of the older one."""
        tables: Tables = {}
        for folder, table in self._written[fold(model)].items():
            is_remade = any(key in table for key in self._section.remaking_keys)
            if tables and folder > copy_folder and is_remade:
                break
            tables[folder] = table
        return tables

    def _model(self, like: object, chain: tuple[str, ...]) -> str:
        model = self.names.find(fields.text(like))
        if model == chain[-1]:
            raise BadInput(f"{model} cannot be like itself; without like, the keys left out stay")
        if model in chain:
            ring = (chain[-1], *chain[chain.index(model) :])
            raise BadInput(f"these go round in a ring: {' is like '.join(ring)}")
        if len(chain) > limits.LIKE_CHAIN:
            raise BadInput(f"a chain of like has at most {limits.LIKE_CHAIN} links")
        return model

    def _versions(self, tables: list[Table], vocabulary: Vocabulary) -> list[Any]:
        """Read a record as each of its tables leaves it."""
        versions, told = [], set[str]()
        for table in self._inheriting(tables):
            try:
                versions.append(structure(table, self._section.record, vocabulary))
            except BadInput as error:
                # A fault of the whole, such as a missing key, belongs to the first that has it.
                for problem in error.problems:
                    path, _, message = problem.message.partition(": ")
                    if path != table.source.path:
                        self._problems.append(problem)
                    elif message not in told:
                        self._problems.append(problem)
                        told.add(message)
        return versions

    def _inheriting(self, tables: list[Table]) -> Iterator[Table]:
        earlier: list[Table] = []
        for table in tables:
            yield merged([*earlier, table])
            inherited = {key: table[key] for key in table if key not in self._section.row_keys}
            earlier.append(Table(inherited, table.source))
