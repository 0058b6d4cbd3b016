"""The page that `--html` writes."""

import base64
import html.parser
import sys
from pathlib import Path

import pytest
from graphics import require_opengl
from qa.samples import OPENS, SLOW_DOORS
from support import write

TOO_FAR = OPENS.replace("Door 4 3", "Door 4 30")


class Page(html.parser.HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(Path("page.html").read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def project(command):
    """Two goldens that share a change, and a scenario that fails."""
    for name in "ab":
        write(Path(f"scenarios/{name}.scenario"), OPENS)
    assert command("review", "--accept-all")[0] == 0
    write(Path("scenarios/far.scenario"), TOO_FAR)
    write(Path("team/doors.toml"), SLOW_DOORS)
    write(Path("rephrased.toml"), 'content = ["team"]')


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "rephrased_render.filming", raising=False)
    monkeypatch.setitem(sys.modules, "PIL", None)


@pytest.mark.usefixtures("project", "no_extra")
@pytest.mark.parametrize("name", ["review", "run"])
def test_it_has_the_groups_the_diffs_and_why_and_accepts_nothing(command, name):
    golden = Path("golden/a.trace").read_text()
    status, _, err = command(name, "scenarios", "--html", "page.html")
    assert (status, Path("golden/a.trace").read_text()) == (1, golden)
    assert "wrote page.html. Pictures are left out: this needs the graphics packages" in err
    page = Page()
    assert "gate settles 90 ticks later, in 2 goldens" in page.text
    assert "+   +205t  gate settles" in page.text
    failure, *why = err.partition("wrote")[0].splitlines()
    assert "expected gate.status == Open" in failure
    assert why
    assert all(line.strip() in page.text for line in (failure, *why))


@pytest.mark.usefixtures("project")
def test_with_the_extra_each_has_a_picture_and_nothing_is_loaded(command):
    require_opengl()
    command("review", "--html", "page.html")
    outside = [link.partition(",") for link in Page().links if not link.startswith("#")]
    assert [kind for kind, _, _ in outside] == ["data:image/jpeg;base64"] * 2
    first, second = (base64.b64decode(data) for _, _, data in outside)
    assert first[:2] == b"\xff\xd8"
    assert first != second


@pytest.mark.usefixtures("no_extra")
def test_what_users_wrote_stays_text(command):
    hostile = "</pre><script>alert(1)</script>{{7*7}}<img src=x>"
    write(Path("scenarios/a&lt;b.scenario"), "wait 1t")
    write(Path("golden/a&lt;b.trace"), f"wait 1t\n     +1t  {hostile}\x1b\u202e\n")
    write(Path("scenarios/bad.scenario"), hostile)
    write(Path("scenarios/fails.scenario"), f'case x="{hostile}"\nexpect tick == 2')
    command("review", "--html", "page.html")
    page = Page()
    assert not page.tags & {"script", "img"}
    for text in (f"{hostile}\\x1b\\u202e", "a&lt;b.scenario", f'x="{hostile}"', "bad.scenario:1"):
        assert text in page.text


@pytest.mark.usefixtures("project", "no_extra")
def test_it_replaces_only_its_own_unedited_page(command):
    for _ in range(2):
        assert command("review", "--html", "page.html")[0] == 1
    write(Path("page.html"), edited := Path("page.html").read_text("utf-8").replace("gate", "it"))
    status, out, err = command("review", "--html", "page.html", "--accept-all")
    assert (status, out, Path("page.html").read_text("utf-8")) == (2, "", edited)
    assert "was edited after rephrased review made it" in err
