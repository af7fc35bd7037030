"""What `fray check` says of a game's client.ts."""

from authoring import lua_game


def test_a_new_module_passes_the_check_until_it_drifts_from_the_contract(fray):
    fray.write("pebble/game.lua", lua_game())
    fray.run("new", "client", "pebble")
    client = fray.folder / "pebble/client.ts"
    assert 'name: "pebble",\n  author: "Tests",' in client.read_text()
    report = fray.run("check", "pebble", "--matches", "1").stdout
    assert "ok      its types, against the contract" in report

    client.write_text(client.read_text().replace("hud.text(", "hud.write("))
    report = fray.run("check", "pebble/game.lua", status=1).stdout
    assert "client.ts(12,11): error TS2339: Property 'write' does not exist on type 'Hud'" in report

    fray.run("new", "client", "pebble")
    assert "hud.write(" in client.read_text()


def test_the_check_holds_a_module_to_a_contract_that_it_does_not_mention(fray):
    fray.write("pebble/game.lua", lua_game())
    fray.write("pebble/client.ts", 'export default { name: "pebble", author: "Tests" };')
    assert "'create' is missing" in fray.run("check", "pebble", status=1).stdout


def test_the_check_reports_a_module_that_does_not_compile(fray):
    fray.write("pebble/game.lua", lua_game())
    fray.write("pebble/client.ts", "export default {\n  name: ,\n};")
    assert 'client.ts:2: Unexpected ","' in fray.run("check", "pebble", status=1).stdout
