"""When two crashes count as one bug."""

import traceback


def crash_site(error: Exception) -> str:
    return f"{type(error).__name__} in {traceback.extract_tb(error.__traceback__)[-1].name}"
