"""The inscriptions and murals that the journal says were read, wherever they stand."""

import contextlib
from typing import NamedTuple

from rephrased_render.preferences.journal import Journal
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.inscriptions import glyphs_in
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import Inscription, Mural
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.inscription import (
    WorldInscription,
    place_inscription,
    place_mural,
)


class Reading(NamedTuple):
    level: Level
    thing: Inscription
    words: tuple[str, ...]
    """Each once: its row of glyphs, and then those in its text."""

    def depicts(self, word: str) -> bool:
        """Return whether it has the word's glyph, and a picture that may be of that word."""
        thing = self.thing
        if not isinstance(thing, Mural) or word not in self.words:
            return False
        return bool(thing.picture or thing.after) or word in (thing.noun, thing.verb)

    def placed(self, stage: Stage) -> WorldInscription:
        """Return it as its card shows it. Any stage of the same content will do."""
        if isinstance(self.thing, Mural):
            return place_mural(stage, self.thing, Vector())
        return place_inscription(stage, self.thing, Vector())


def readings_of(journal: Journal, here: Stage) -> list[Reading]:
    """Return them in the order of reading, without any that the content no longer has."""
    content, found = here.content, []
    for mark in journal.read:
        with contextlib.suppress(BadInput):
            is_here = mark.room == here.level.name
            if not is_here and mark.room not in content.level_files:
                continue
            level = here.level if is_here else content.level(mark.room)
            for thing in (*level.inscriptions, *level.murals, *here.placed * is_here):
                if isinstance(thing, Inscription) and thing.id == mark.id:
                    in_text = map(content.vocabulary.words.find, glyphs_in(thing.text))
                    words = tuple(dict.fromkeys((*thing.words, *in_text)))
                    found.append(Reading(level, thing, words))
    return found


def unread_in(level: Level, journal: Journal) -> int:
    things = (*level.inscriptions, *level.murals)
    return sum(not journal.has_read(level.name, thing.id) for thing in things)
