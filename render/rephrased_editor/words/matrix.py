"""A noun's rules as a table of statuses and verbs. A click on a cell changes it."""

from imgui_bundle import imgui

from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.questions import Naming
from rephrased_editor.window.widgets import say, scope, tip
from rephrased_editor.words.editing import WordEdits
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule, Word

_FLAGS = (
    imgui.TableFlags_.borders_inner
    | imgui.TableFlags_.scroll_x
    | imgui.TableFlags_.scroll_y
    | imgui.TableFlags_.sizing_fixed_fit
)


def draw_matrix(editor: Editor, edits: WordEdits) -> None:
    noun = edits.word
    verbs = [word for word in editor.workspace.content.words.values() if word.type == "verb"]
    say(f"What each verb does to {noun.name}. A * stops motion.", style.QUIET)
    if not imgui.begin_table("matrix", 1 + len(verbs), _FLAGS):
        return
    imgui.table_setup_scroll_freeze(1, 1)
    for heading in ("From", *(verb.name for verb in verbs)):
        imgui.table_setup_column(heading)
    imgui.table_headers_row()
    for status in noun.statuses:
        imgui.table_next_column()
        imgui.text_colored(imgui.ImVec4(*style.NOTE), status)
        for verb in verbs:
            imgui.table_next_column()
            with scope(f"{verb.name} {status}"):
                _draw_cell(editor, edits, verb, status)
    imgui.end_table()


def draw_uses(editor: Editor, verb: Word) -> str | None:
    """List the nouns that answer a verb, and return the one that is clicked."""
    say(f"What {verb.name} does. Its rules belong to the nouns.", style.QUIET)
    clicked = None
    for noun in editor.workspace.content.words.values():
        rules = [rule for rule in noun.all_rules if rule.verb == str(verb.name)]
        cells = ";  ".join(f"{rule.from_}: {_text([rule])}" for rule in rules)
        if rules and imgui.selectable(f"{noun.name}     {cells}##use of {noun.name}", False)[0]:
            clicked = noun.name
    return clicked


def _text(rules: list[AnyRule]) -> str:
    if len(rules) != 1:
        return "several!" if rules else "·"
    (rule,) = rules
    return "a while" if isinstance(rule, TemporaryRule) else rule.to + "*" * rule.stops_motion


def _draw_cell(editor: Editor, edits: WordEdits, verb: Word, status: str) -> None:
    rules = edits.word.cells.get((verb.name, status), [])
    if imgui.selectable(f"{_text(rules)}##{verb.name} from {status}", bool(rules))[0]:
        imgui.open_popup("cell")
    tip(f"{verb.name} {edits.word.name}, from {status}")
    if imgui.begin_popup("cell"):
        with editor.attempt():
            _draw_choices(editor, edits, verb, status, rules[0] if rules else None)
        imgui.end_popup()


def _draw_choices(
    editor: Editor, edits: WordEdits, verb: Word, status: str, rule: AnyRule | None
) -> None:
    def choose(result: str | None, stops: bool = bool(rule and rule.stops_motion)) -> None:
        edits.set_cell(verb.name, status, result, stops=stops)

    is_temporary = isinstance(rule, TemporaryRule)
    if imgui.menu_item("No rule", "", rule is None)[0]:
        choose(None)
    if imgui.menu_item("For a while", "", is_temporary, bool(verb.duration))[0]:
        choose("")
    tip("The status stays, and the device plays for the verb's duration.")
    imgui.separator()
    for result in edits.word.statuses:
        is_chosen = rule is not None and not is_temporary and rule.to == result
        if imgui.menu_item(f"To {result}", "", is_chosen)[0]:
            choose(result)
    if imgui.menu_item("To a new status...", "", False)[0]:
        explanation = "Tags joined by +, such as Frozen+Open. A tag that is new is declared."
        editor.question = Naming(
            "A new status", explanation, "Add", lambda text: choose(text or "+")
        )
    if rule and not is_temporary:
        imgui.separator()
        if imgui.menu_item("Stops motion", "", rule.stops_motion)[0]:
            choose(rule.to, not rule.stops_motion)
