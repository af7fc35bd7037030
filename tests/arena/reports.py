"""Reads what arena's option `report` logs."""

import re
from dataclasses import dataclass


@dataclass
class Report:
    kills: int
    mishaps: int
    picked: int  # Of the reachable items.
    reachable: int
    picked_of_all: int
    items: int
    stay: float
    stay_place: str
    text: str

    def failures(self):
        """Where five minutes of eight house bots fall short."""
        demands = {
            "too few kills": self.kills >= 40,
            "too few items": 2 * self.picked >= self.reachable,
            "no item is reachable": self.reachable > 0 or self.items == 0,
            f"a stay at {self.stay_place}": self.stay < 15,
        }
        return [failure for failure, is_met in demands.items() if not is_met]


def report_in(log):
    def found(pattern):
        return re.search("report: " + pattern, log).groups()

    counts = [
        *found(r"(\d+) kills with weapons"),
        *found(r"(\d+) deaths by nobody else"),
        *found(r"picked up (\d+) of (\d+) reachable items, and (\d+) of all (\d+)"),
    ]
    stay, place = found(r"the longest stay was ([\d.]+) seconds: seat \d+ at (.*),")
    return Report(*map(int, counts), float(stay), place, log)
