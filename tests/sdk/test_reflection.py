"""gRPC reflection, held against what protoc makes of each game's .proto."""

import pytest
from generated_games import Game, solo_game
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google_protobuf import compile_proto
from grpc import StatusCode
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse
from harness import Fray
from sample_games import BUNDLED
from serving import TIMEOUT, Server
from stock_grpc import fails_with, open_channel

GENERATED = [f"drawn-{seed}" for seed in range(8)]
NOT_FOUND, INVALID_ARGUMENT = 5, 3


@pytest.fixture(scope="module")
def home(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("reflected"), cache)
    for seed, name in enumerate(GENERATED):
        fray.write(f"games/{name}/game.lua", Game(seed).source().replace('"probe"', f'"{name}"'))
    fray.write("games/copy/game.lua", solo_game([], [], name=GENERATED[0] + "x"))
    fray.write("games/copy2/game.lua", solo_game([], [], name=GENERATED[0] + "x"))
    fray.write("games/broken/game.lua", "this is no game")
    return fray


@pytest.fixture(scope="module")
def server(home):
    with Server(home, "--games", "games") as started:
        yield started


def converse(server, messages, version="v1"):
    path = f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo"
    with open_channel(server) as channel:
        method = channel.stream_stream(path, None, ServerReflectionResponse.FromString)
        return list(method(iter(messages), timeout=TIMEOUT))


def ask(server, *questions, version="v1"):
    requests = [ServerReflectionRequest(host="here", **question) for question in questions]
    responses = converse(server, [each.SerializeToString() for each in requests], version)
    assert [response.original_request for response in responses] == requests
    assert {response.valid_host for response in responses} == {"here"}
    return responses


def file_in(response):
    (file,) = response.file_descriptor_response.file_descriptor_proto
    return FileDescriptorProto.FromString(file)


def list_services(server, version="v1"):
    (response,) = ask(server, {"list_services": ""}, version=version)
    return [service.name for service in response.list_services_response.service]


@pytest.mark.parametrize("game", [*BUNDLED, *GENERATED])
def test_a_descriptor_is_what_protoc_makes_of_the_proto_file(server, home, fray, game):
    expected = compile_proto(fray, game if game in BUNDLED else home.folder / "games" / game)
    by_name = {"file_by_filename": expected.name}
    by_symbol = {"file_containing_symbol": f"{expected.package}.Game"}
    assert [file_in(response) for response in ask(server, by_name, by_symbol)] == [expected] * 2


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_the_service_of_each_game_that_loads_is_listed_once(server, version):
    games = server.get("/api/games")
    expected = {game["service"] for game in games if not game["error"]}
    assert sorted(list_services(server, version)) == sorted(expected)
    assert {"fray.snake.Game", "fray.drawn_0.Game", "fray.drawn_0x.Game"} < expected


def test_a_game_that_is_added_is_listed_without_a_restart(server, home):
    home.write("games/late/game.lua", solo_game([], [], name="late"))
    assert "fray.late.Game" in list_services(server)


def test_every_kind_of_symbol_leads_to_its_file(server):
    names = ["Game.Play", "Turn", "Turn.Result", "Turn.Result.ranks", "Direction", "DIRECTION_UP"]
    responses = ask(server, *({"file_containing_symbol": f"fray.snake.{name}"} for name in names))
    assert {file_in(response).name for response in responses} == {"snake.proto"}


def test_what_no_game_has_is_not_found_and_the_call_goes_on(server):
    names = ["", ".", ".Gam", ".Games", ".Game.", ".Result", ".Direction.DIRECTION_UP", "s.Game"]
    *refusals, last = ask(
        server,
        *({"file_containing_symbol": f"fray.snake{name}"} for name in names),
        {"file_by_filename": "chess.proto"},
        {"file_containing_extension": {"containing_type": "fray.snake.Turn"}},
        {"all_extension_numbers_of_type": "fray.snake.Nothing"},
        {"all_extension_numbers_of_type": "fray.snake.Turn"},
    )
    assert [each.error_response.error_code for each in refusals] == [NOT_FOUND] * len(refusals)
    assert last.all_extension_numbers_response.base_type_name == "fray.snake.Turn"
    assert last.all_extension_numbers_response.extension_number == []


def test_a_request_that_is_empty_garbled_or_huge_is_refused(server):
    assert ask(server, {})[0].error_response.error_code == INVALID_ARGUMENT
    with fails_with(StatusCode.INVALID_ARGUMENT, "ServerReflectionRequest"):
        converse(server, [b"\x1a\x7fshort"])
    with fails_with(StatusCode.RESOURCE_EXHAUSTED):
        converse(server, [ServerReflectionRequest(host="x" * 5000).SerializeToString()])
