"""Proves a room while it is drawn: `check` and the solver, in a process of their own.

    with Analyst(workspace) as analyst:
        report = analyst.follow(room)  # once in each frame; it never waits
        report.verdict, report.findings

`findings.py` has what comes back, `examining.py` the work, and `analyst.py` the process.
"""
