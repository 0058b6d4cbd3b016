"""All that lies over the world while it is played. It names no word whose name is not earned."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from PIL import Image

from rephrased_render.controls.pilot import Pilot
from rephrased_render.controls.walking import ClickWalker
from rephrased_render.glyphs import Point
from rephrased_render.ui import cinema_frame
from rephrased_render.ui.board_panel import PANEL_WIDTH, BoardPanel
from rephrased_render.ui.evidence import EvidencePanel
from rephrased_render.ui.notices import Notices
from rephrased_render.ui.pen import GUESS, OVERLINE, Pen, Spot, Style, learned_words
from rephrased_render.ui.prompts import Prompt, Prompts
from rephrased_render.ui.reading_card import ReadingCard
from rephrased_render.ui.retries import Retries
from rephrased_render.ui.sentence_strip import SentenceStrip
from rephrased_render.world.cinema.shows import Lead, is_cinematic
from rephrased_render.world.landmarks import Landmark
from rephrased_render.world.verdicts import Verdict
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.events import Event, ExitReached
from rephrased_sim.engine.records import Viewing
from rephrased_sim.engine.speech.carrying import is_safe_ground
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.runes import refusal
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.inscription import being_read
from rephrased_sim.engine.things.rune import carried_rune
from rephrased_sim.playthrough import progress_of

Projection = Callable[[Vector], Point]

_NO_WAY_SECONDS = 1.8
_ANSWER_SECONDS = 1.2
_CLEAR_OF_BOARD = 130
_MOST_SHIFT = PANEL_WIDTH - 60
"""Any further, and the end of the world's picture would show beside the board."""
_NAME = Style(30, "light", 0.18)
_DEFINITION = Style(20)
_UNNAMED = "What do its clips have in common? Decipher a set to earn its name."


def word_in_view(state: State) -> str | None:
    """Return the word that a guess would be about. Half a carving is no word yet."""
    scene = state.scene
    rune = scene.stage.runes.get(scene.activity.candidate or "") or carried_rune(scene)
    return rune.thing.word if rune and refusal(scene, rune) != "incomplete" else None


def _is_way_on_shut(state: State) -> bool:
    """Return whether the campaign goes on from this room, but nothing more is open."""
    stage = state.world.stage
    room = stage.content.room_of(stage.level)
    if room is None or not room.leads_on or state.world.activity.leaving_for:
        return False
    return not progress_of(state).is_ended_by(room)


class Hud:
    def __init__(self, pen: Pen, prompts: Prompts, pilot: Pilot) -> None:
        self._pen, self._prompts = pen, prompts
        self.board = BoardPanel(pen, prompts, pilot)
        self.retries = Retries(pen, prompts, pilot.repeater)
        self.notices = Notices(pen)
        self._reading = ReadingCard(pen)
        self._spoke_at = -math.inf
        self._sentence = SentenceStrip(pen)
        self.evidence = EvidencePanel(pen)
        self.has_walked = False
        self.is_set_ready = self.has_read = False
        self._no_way: tuple[Point, float] | None = None

    @property
    def world_shift(self) -> float:
        """How far the world moves to the right, to stay in the middle of what the board leaves."""
        return -PANEL_WIDTH / 2 * self.board.presence

    def shift_for(self, sol: float) -> float:
        """Return `world_shift`, or what keeps Sol in sight. `sol` is his x without any."""
        rightmost = self._pen.canvas.width - PANEL_WIDTH - _CLEAR_OF_BOARD
        shift = min(max(-PANEL_WIDTH / 2, _CLEAR_OF_BOARD - sol), rightmost - sol)
        return min(max(shift, -_MOST_SHIFT), 0) * self.board.presence

    def refuse_click(self, at: Point) -> None:
        self._no_way = at, self._pen.now

    def observe(self, state: State, happened: Sequence[Event]) -> None:
        self.board.observe(happened)
        self._sentence.observe(state, happened)
        self.notices.observe(state.scene.stage, happened)
        if any(isinstance(event, ExitReached) for event in happened) and _is_way_on_shut(state):
            self.notices.note("The way on is not open yet")

    def judge(self, verdict: Verdict) -> None:
        self._sentence.judge(verdict)

    def draw(
        self,
        state: State,
        guesses: Mapping[str, str],
        above: Point | None,
        is_watching: bool,
        lead: Lead | None,
    ) -> None:
        """`above` is just over the candidate's glyph. One who watches can press only pause."""
        pen, canvas = self._pen, self._pen.canvas
        middle, floor = (
            canvas.width / 2 + self.world_shift,
            canvas.height - 50 - 30 * pen.text_scale,
        )
        self.notices.draw_curtain()
        if state.viewing:
            floor = self._draw_definition(state, state.viewing, guesses) - 16
        elif self.board.presence < 1:
            with pen.opacity(1 - self.board.presence):
                has_prompts = not is_cinematic(state)
                if above and has_prompts and not is_watching:
                    self._draw_candidate(state, guesses, above)
                if not (lead and lead.has_camera):
                    self._sentence.draw(state, guesses, middle)
                if has_prompts:
                    self._draw_prompts(state, is_watching)
                if has_prompts and not (is_watching or state.parked or lead):
                    self.retries.draw(state)
        if self.board.presence:
            canvas.flush()
            self.board.draw(state, guesses)
        if lead:
            floor = cinema_frame.draw_captions(pen, lead, middle, floor)
        self.notices.draw(middle, floor, is_in_shot=bool(lead and lead.has_camera))

    def draw_reading(
        self,
        state: State,
        pictures: Mapping[str, Image.Image],
        guesses: Mapping[str, str],
        marks: Iterable[Landmark],
        is_hint_shown: bool,
    ) -> None:
        """The card gives way to a cinematic, the board, and a sentence with what it does."""
        if state.scene.activity.orb:
            self._spoke_at = self._pen.now
        is_answering = self._pen.now - self._spoke_at < _ANSWER_SECONDS
        gives_way = is_cinematic(state) or self.board.presence or is_answering
        near = None if gives_way else being_read(state.scene)
        # The notes and the ways to try again are in the top corners.
        corners = (Landmark(x, 80, 80, 2) for x in (104, self._pen.canvas.width - 104))
        marks = itertools.chain(marks, corners)
        self._reading.draw(near, pictures, guesses, marks, is_left_taken=is_hint_shown)

    def draw_destination(self, walker: ClickWalker, project: Projection) -> None:
        pen = self._pen
        if walker.unreachable:
            self.refuse_click(project(walker.unreachable))
            walker.unreachable = None
        if walker.target:
            pen.canvas.diamond(project(walker.target), 9, pen.theme.card)
            pen.canvas.diamond(project(walker.target), 6, pen.theme.text, outline=1.5)
        if self._no_way and pen.now - self._no_way[1] < _NO_WAY_SECONDS:
            with pen.opacity(pen.showing(self._no_way[1], _NO_WAY_SECONDS)):
                pen.canvas.disc(self._no_way[0], 18, pen.theme.card)
                pen.canvas.disc(self._no_way[0], 18, pen.theme.rejected, outline=2)
                pen.cross(self._no_way[0], 7, pen.theme.rejected)

    def _draw_prompts(self, state: State, is_watching: bool) -> None:
        canvas, scene = self._pen.canvas, state.scene
        rune = scene.stage.runes.get(scene.activity.candidate or "")
        knows_words, word = learned_words(state), word_in_view(state)
        palace = "Mind Palace" + ": decipher" * self.is_set_ready
        is_firm = is_safe_ground(scene, scene.player.x, scene.player.y)
        put_down = "Put down" if is_firm else "Put down on firmer ground"
        here = (
            (not self.has_walked and not rune, Prompt("move", "Walk")),
            (rune, Prompt("interact", "Look closely" if state.parked else "Use")),
            (carried_rune(scene), Prompt("carry", put_down)),
            (rune and rune.thing.portable and not carried_rune(scene), Prompt("carry", "Carry")),
            (word and word not in self._pen.names, Prompt("guess", "Guess")),
        )
        anywhere = (
            (has_board(scene) and knows_words, Prompt("board", "Draw")),
            ((knows_words or self.has_read) and not state.parked, Prompt("palace", palace)),
            (state.parked and not self.is_set_ready, Prompt("board", "Your words")),
            (state.parked and self.has_read, Prompt("carry", "Inscriptions")),
            (state.parked, Prompt("palace", "Leave")),
        )
        y = canvas.height - 28 - 12 * self._pen.text_scale
        near, far = (
            [prompt for shows, prompt in row if shows and not is_watching]
            for row in (here, anywhere)
        )
        self._prompts.row(near, (34, y), "left", has_card=True)
        if state.parked and self.is_set_ready and not is_watching:
            self._draw_invitation()
        far.append(Prompt("pause", "Pause"))
        self._prompts.row(far, (canvas.width - 40, y), "right", has_card=True)

    def _draw_invitation(self) -> None:
        pen, scale, text = self._pen, self._pen.text_scale, "A set of glyphs is ready"
        width, height = pen.width(text, OVERLINE) + 44, 30 + 50 * scale
        left = pen.canvas.width - 24 - width
        pen.canvas.box(left, 24, width, height, pen.theme.ink, 12)
        pen.canvas.box(left, 24, width, height, pen.theme.lit, 12, outline=2)
        pen.text(text, (left + width / 2, 36 + 8 * scale), OVERLINE, pen.theme.lit)
        self._prompts.row([Prompt("board", "Decipher")], (left + width / 2, 42 + 36 * scale))
        pen.spots.append(Spot(left, 24, width, height, pen.spots[-1].click))

    def _draw_candidate(self, state: State, guesses: Mapping[str, str], above: Point) -> None:
        pen = self._pen
        x, y = above[0], max(above[1] - 17 * pen.text_scale, 30)
        y += 0 if pen.settings.reduced_motion else 2 * math.sin(pen.now * 3)
        cap = self._prompts.caps_for("interact")[0]
        guess = pen.shortened(guesses.get(word_in_view(state) or "", ""), GUESS, 260)
        cap_width, height = self._prompts.cap_width(cap), 24 * pen.text_scale + 10
        width = cap_width + 10 + (pen.width(guess, GUESS) + 16 if guess else 0)
        radius = height / 2 if self._prompts.device == "pad" else 9
        pen.canvas.box(x - width / 2, y - height / 2, width, height, pen.theme.card, radius)
        self._prompts.cap(cap, (x - width / 2 + 5 + cap_width / 2, y))
        if guess:
            pen.text(guess, (x - width / 2 + cap_width + 14, y), GUESS, pen.theme.text, "left")

    def _draw_definition(self, state: State, viewing: Viewing, guesses: Mapping[str, str]) -> float:
        """Draw the band under a pedestal, and return where its top is."""
        pen, canvas, scale = self._pen, self._pen.canvas, self._pen.text_scale
        word = pen.content.words[viewing.word]
        is_named = word.name in pen.names
        prompts = (*[Prompt("guess", "Guess")] * (not is_named), Prompt("back", "Step back"))
        room = canvas.width - 170 - 290 * scale
        lines = pen.wrapped(word.definition if is_named else _UNNAMED, _DEFINITION, room)
        top = canvas.height - 36 - (40 + 26 * len(lines)) * scale
        with pen.opacity(pen.motion((state.tick - viewing.since) / 20)):
            canvas.box(-1, top - 12, canvas.width + 2, canvas.height, pen.theme.ink)
            canvas.box(-1, top - 12, canvas.width + 2, 1.5, pen.theme.lit)
            pen.glyph(word.name, (88, (top + canvas.height - 12) / 2), 36, pen.theme.lit)
            x, y = 150.0, top + 24 * scale
            name = word.name if is_named else "?"
            pen.text(name, (x, y), _NAME, pen.theme.text, "left")
            x += pen.width(name, _NAME) + 20
            if is_named:
                pen.text(word.type, (x, y + 4 * scale), OVERLINE, pen.theme.lit, "left")
            elif guess := guesses.get(word.name):
                text = pen.shortened(f"You guessed “{guess}”", GUESS, canvas.width - x - 30)
                pen.text(text, (x, y + 3 * scale), GUESS, pen.theme.quiet, "left")
            for index, line in enumerate(lines):
                at = (150, y + (36 + 26 * index) * scale)
                pen.text(line, at, _DEFINITION, pen.theme.text, "left")
            self._prompts.row(prompts, (canvas.width - 40, y + 36 * scale), "right")
        return top - 12
