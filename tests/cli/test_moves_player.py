"""`moves:FILE`, as editors and people write it."""

import pytest
from sample_games import adder, adds, column

LINES = '{"add": 1}\n{"add": 20}\n{"add": 3}\n'

FORMS = {
    "CRLF": LINES.replace("\n", "\r\n").encode(),
    "BOM": LINES.encode("utf-8-sig"),
    "UTF-16": LINES.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + LINES).encode("utf-16-be"),
    "no last line break": LINES.strip().encode(),
    "blank lines": ("\n" + LINES.replace("\n", " \n\n \t\n")).encode(),
    "whole floats": LINES.replace("}", ".0}").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_file_plays_the_same_moves(fray, form):
    (fray.folder / "my möves.jsonl").write_bytes(FORMS[form])
    result = fray.match(adder(fray), "moves:my möves.jsonl")
    assert (column(result, "score"), column(result, "missed")) == ([24], [0])


@pytest.mark.parametrize(
    "line", ["null", "{add: 2}", '{"add": 2', '{"add": 2} {"add": 2}', "[2]", "2", "\0", "[" * 9999]
)
def test_null_or_a_bad_line_is_one_miss_that_names_the_line(fray, line):
    fray.write("moves.jsonl", f'{{"add": 1}}\n\n{line}\n{{"add": 3}}\n')
    done = fray.run("match", adder(fray), "moves:moves.jsonl", "--json")
    assert '"score":4,"rank":1,"missed":1' in done.stdout
    assert "moves.jsonl:3: " in done.stderr


@pytest.mark.parametrize("count", [0, 2])
def test_each_turn_after_the_end_of_the_file_is_a_miss(fray, count):
    done = fray.run("match", adder(fray), adds(fray, "short", *[1] * count), "--json")
    assert f'"missed":{3 - count}' in done.stdout
    assert "short has no more moves" in done.stderr


def test_a_field_that_is_left_out_is_zero(fray):
    assert fray.trace(adder(fray), fray.moves("a", [{}]))[0]["actions"] == [{"add": 0}]


def test_every_seat_and_match_reads_the_file_from_its_top(fray):
    player = adds(fray, "a", 1, 2, 3, 4)
    results = fray.matches(adder(fray), player, player, "--matches", 2)
    assert [column(result, "score") for result in results] == [[6, 6], [6, 6]]


@pytest.mark.parametrize("form", ["CRLF", pytest.param("UTF-16", marks=pytest.mark.acceptance)])
def test_a_file_cut_at_any_length_plays_its_whole_lines_and_misses_the_rest(fray, form):
    whole = FORMS[form]
    cuts = [whole[:length] for length in range(len(whole) + 1)]
    for first in range(0, len(cuts), 8):
        seats = cuts[first : first + 8]
        for seat, cut in enumerate(seats):
            (fray.folder / str(seat)).write_bytes(cut)
        result = fray.match(adder(fray), *[f"moves:{seat}" for seat in range(len(seats))])
        lines = [cut.count(b"}\0" if form == "UTF-16" else b"}") for cut in seats]
        assert column(result, "score") == [[0, 1, 21, 24][count] for count in lines]
        assert column(result, "missed") == [3 - count for count in lines]
