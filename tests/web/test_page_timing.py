"""The real-time page's sense of time, under Node."""

from page_code import run_script


def test_the_clock_and_the_pacing_of_input():
    run_script("timing.test.mjs")
