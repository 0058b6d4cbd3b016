"""What `rephrased prove` prints under its list of rooms."""

from rephrased_sim.cli.main import main


def test_luck_is_summed_up_only_for_rooms_after_the_first_chapter(capsys):
    assert main(["prove", "waking", "first_light"]) == 0
    assert "first chapter" not in capsys.readouterr().out
    assert main(["prove", "waking", "first_ascent"]) == 0
    summary = capsys.readouterr().out.splitlines()[-1]
    assert summary == "The luck is under 10% in 0 of the 1 room after the first chapter."
