from pathlib import Path

import pytest
from qa.samples import BOTH_ORDERS
from support import write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.script import parser
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.parser import parse_scenario, read_scenario
from rephrased_sim.script.runner import play

pytestmark = pytest.mark.usefixtures("here")


def texts(script):
    return [line.text for line in script.lines]


def refusal(text):
    with pytest.raises(BadInput) as caught:
        parse_scenario(text, "main")
    return str(caught.value).replace("\\", "/")


def test_source_and_case_are_in_the_table_that_help_comes_from():
    assert {"source FILE", "case KEY=VALUE..."} <= {command.usage for command in COMMANDS.commands}


def test_sourced_lines_keep_their_own_file_and_folder():
    write(Path("a/main.scenario"), "wait 1t\nSOURCE 'my steps/one.steps'\nwait 4t")
    write(Path("a/my steps/one.steps"), "# First.\nwait 2t\nsource ../two.steps")
    Path("a/two.steps").write_bytes(b"\xef\xbb\xbfwait 3t\r\n")
    lines = read_scenario(Path("a/main.scenario")).lines
    assert [
        (line.text, Path(line.file).name, line.number, line.folder.as_posix()) for line in lines
    ] == [
        ("wait 1t", "main.scenario", 1, "a"),
        ("wait 2t", "one.steps", 2, "a/my steps"),
        ("wait 3t", "two.steps", 1, "a/my steps/.."),
        ("wait 4t", "main.scenario", 3, "a"),
    ]


def test_a_file_can_be_sourced_twice_and_from_python():
    write(Path("tick.steps"), "wait 1t")
    simulation = Simulation()
    simulation.run("source tick.steps\nsource tick.steps")
    assert simulation.get("tick") == 2


def test_every_mistake_is_reported_once_in_the_file_that_has_it():
    write(Path("bad.steps"), "wait 1t\nwiat 1t\nshow 'tick")
    lines = refusal("source bad.steps\nsource bad.steps\nsource gone.steps\njump").splitlines()
    assert [line.split(": ")[0] for line in lines] == [
        "main:3",
        "main:4",
        "bad.steps:2",
        "bad.steps:3",
    ]
    assert "gone.steps: cannot be read" in lines[0]


def test_a_circle_of_sources_is_refused_however_it_is_spelt():
    write(Path("a.steps"), "source deep/b.steps")
    write(Path("deep/b.steps"), "source ../a.steps")
    assert refusal("source a.steps") == (
        "deep/b.steps:1: a file cannot source itself: a.steps -> deep/b.steps -> a.steps"
    )


def test_sources_nest_to_the_limit_and_no_further():
    for depth in range(parser.DEEPEST_SOURCE):
        write(Path(f"{depth}.steps"), f"source {depth + 1}.steps")
    write(Path(f"{parser.DEEPEST_SOURCE}.steps"), "wait 1t")
    assert texts(parse_scenario("source 1.steps")) == ["wait 1t"]
    assert "limit of 32 deep" in refusal("source 0.steps")


@pytest.mark.parametrize("heart", ["wait 1t", "", "wiat"])
def test_sources_that_multiply_cost_no_more_than_their_text(heart):
    for depth in range(20):
        write(Path(f"{depth}.steps"), f"source {depth + 1}.steps\n" * 10)
    write(Path("20.steps"), heart)
    if heart:
        wanted = "limit of 1000000 lines" if heart == "wait 1t" else "20.steps:1: unknown command"
        assert wanted in refusal("source 0.steps")
    else:
        assert parse_scenario("source 0.steps").lines == ()


def test_cases_count_towards_the_limit_of_lines():
    cases = "".join(f"case n={n}\n" for n in range(1001))
    assert "limit of 1000000 lines" in refusal(cases + "wait 1t\n" * 1000)


def test_each_case_has_its_values_in_its_lines_and_in_what_it_sources():
    write(Path("x y.steps"), "expect {Thing}.status == {to}")
    write(Path("z.steps"), "show {thing}.busy")
    scenario = parse_scenario(
        "# Two.\ncase thing=gate to=Open steps='x y'\n\nCASE STEPS=z To=On Thing=lamp\n"
        "source {steps}.steps  # {comments} are left alone"
    )
    assert [texts(case)[1:] for case in scenario.cases] == [
        ["expect gate.status == Open"],
        ["show lamp.busy"],
    ]


def test_a_value_stays_one_word_and_is_not_filled_in_again():
    scenario = parse_scenario("case a='my #1 {b}' b=x\ncontent {a}")
    assert scenario.lines[1].arguments == ("my #1 {b}",)


def test_braces_are_ordinary_without_cases():
    assert parse_scenario("content {old}").lines[0].arguments == ("{old}",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "case first=a\ncase first=b\nuse {frist}",
            'main:3: unknown case key "frist"; did you mean first?',
        ),
        ("case a=1 b=2\ncase a=1", "main:2: expected the keys of the first case: a, b"),
        ("wait 1t\ncase a=1", "main:2: a case line goes above all others"),
        ("case a=1 a=2", "main:1: a is given twice"),
        ("case a.b=1", 'main:1: "a.b" is not a name'),
        (f"case a={'x' * 99}\ncontent {'{a}' * 999}", "main:2: its values take the line past"),
        ("case n=1\n" * 9999 + "wiat\n", "main:10000: unknown command"),
        ("case", "main:1: expected case KEY=VALUE..."),
        ("case a=1\ncase a=2\nwiat 1t", 'main:3: unknown command "wiat"; did you mean wait?'),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_in_cases_is_told_once(text, message):
    (line,) = refusal(text).splitlines()
    assert line.startswith(message)


def test_a_bad_value_names_its_case():
    message = refusal("case time=1s\ncase time=soon\nwait {time}")
    assert message.startswith("main:3: ")
    assert message.endswith("(in case time=soon)")


def test_each_case_starts_fresh_and_a_failure_names_its_own():
    scenario = parse_scenario("case n=1\ncase n=2\ncase n=1\nwait {n}t\nexpect tick == 1", "main")
    errors = [play(case, load_content()).error for case in scenario.cases]
    assert [error and str(error).splitlines()[0] for error in errors] == [
        None,
        "main:5: expected tick == 1, found 2 (in case n=2)",
        None,
    ]


def test_a_failure_in_shared_steps_names_the_scenario_that_sourced_them():
    write(Path("check.steps"), "expect tick == 1")
    for header, where in (("", "main"), ("case n=1\n", "case n=1 of main")):
        error = play(parse_scenario(f"{header}source check.steps", "main"), load_content()).error
        assert str(error) == f"check.steps:1: expected tick == 1, found 0 (in {where})"


def test_one_world_refuses_several_cases_rather_than_run_only_the_first():
    simulation = Simulation()
    with pytest.raises(BadInput, match=":2: each case needs a fresh world"):
        simulation.run(BOTH_ORDERS)
    assert simulation.get("tick") == 0


@pytest.mark.parametrize("text", ["", "# Nothing yet.\n", "source nothing.steps"])
def test_a_file_with_no_command_does_not_pass(text):
    write(Path("nothing.steps"), "")
    with pytest.raises(BadInput, match=r"a\.scenario: holds no command"):
        read_scenario(write(Path("a.scenario"), text))
