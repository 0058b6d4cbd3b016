"""Finds the first tick at which two runs differ, for `rephrased diff`."""
