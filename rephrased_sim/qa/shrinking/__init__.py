"""Makes a scenario shorter, for `rephrased shrink` and for the fuzzer."""
