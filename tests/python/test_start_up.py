import subprocess
import sys
from pathlib import Path

SCENARIO = Path(__file__).parents[2] / "scenarios" / "second_playable.scenario"


def test_running_a_scenario_imports_no_slow_library():
    program = (
        "import sys\nfrom rephrased_sim.cli.main import main\n"
        "assert main(['run', '--quiet', sys.argv[1]]) == 0\nprint(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, SCENARIO], check=True, capture_output=True, text=True
    )
    imported = set(done.stdout.split())
    assert "rephrased_sim.navigation.routes" in imported
    assert not imported & {"numpy", "rich", "jinja2", "prompt_toolkit", "importlib.metadata"}
