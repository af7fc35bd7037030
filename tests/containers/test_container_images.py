"""The images of bots and of languages, through each command that takes --containers."""

import os
import shutil
import subprocess

import pytest
from contesting import Contest, zipped
from engines import BASE, script, use_images
from image_files import (
    dotnet_files,
    dotnet_root,
    node_files,
    place_in_image,
    shell_files,
    with_libraries,
)
from sample_bots import PATIENT, play, python_bot
from sample_games import adder, column, remarks
from serving import wait_for
from working import Nats, Worker, make_token

pytestmark = pytest.mark.acceptance


def test_the_doctor_tries_each_limit_and_language(fray, podman):
    podman.import_files("localhost/node:1", node_files())
    path = f"ENV PATH={place_in_image(dotnet_root())}:/usr/bin"
    podman.import_files("localhost/dotnet:1", dotnet_files(), path)
    use_images(fray, python=BASE, typescript="localhost/node:1", csharp="localhost/dotnet:1")
    report = fray.run("doctor", "--containers", podman.program, timeout=300).stdout
    findings = [(line[:6].strip(), line[8:20].strip()) for line in report.splitlines()]
    assert [each for each in findings if each[0] != "ok"] == [("note", "c")]
    assert {"network", "memory", "processes", "disk", "freezing"} < {each[1] for each in findings}
    assert report.count("builds and plays confined") == 3
    assert f"run `{podman.program} pull gcc:14`" in report


def test_a_tournament_ends_as_it_does_without_containers(fray, podman):
    fray.run("new", "bot", "connect4", "c", "starter")
    first_free = "run(lambda state: PlayerAction(column=state.tick % 7))"
    bot = fray.write("bot.py", f"from fray_bot import PlayerAction, run\n{first_free}")
    command = ("tournament", "connect4", "starter", bot, "--matches", 4, "--seed", "x", *PATIENT)
    free = fray.run(*command, "--jobs", 2).stdout
    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / 'my "caché", and: more')
    contained = fray.run(*command, "--jobs", 2, "--containers", podman.program).stdout
    assert contained.replace(f" --containers {podman.program}", "") == free


def test_an_image_is_made_once_and_leaves_with_its_place_in_the_cache(fray, podman):
    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / "cache")
    engine = script(fray.folder / "engine", f'echo "$1" >>calls; exec {podman.program} "$@"')
    others = podman.bot_images()
    python_bot(fray, "print(open('données.txt').read())", name="bot/main.py")
    fray.write("bot/données.txt", "from the upload")
    for _ in range(2):
        assert play(fray, "bot", *PATIENT, "--containers", engine) == (6, {})
    assert remarks(fray, "logs")[0] == "from the upload"
    assert (fray.folder / "calls").read_text().split().count("build") == 1
    (first,) = podman.bot_images() - others

    filler = fray.write("cache/fray/bots/abc/filler", "")
    os.truncate(fray.folder / filler, 5 << 30)  # Past the cache's limit, and all of it a hole.
    fray.write("bot/données.txt", "changed")
    assert play(fray, "bot", *PATIENT, "--containers", engine) == (6, {})
    (second,) = podman.bot_images() - others
    assert second != first
    assert others <= podman.bot_images()


def test_a_changed_base_gives_a_new_image(fray, podman):
    bot = python_bot(fray, "print(os.environ['EDITION'])")
    for edition in ("first", "second"):
        use_images(fray, python=podman.derive("localhost/changing", f"ENV EDITION={edition}"))
        play(fray, bot, *PATIENT, "--containers", podman.program)
        assert remarks(fray, "logs")[0] == edition


def test_a_base_that_will_not_do_is_named_with_its_flaw(fray, podman):
    podman.import_files("localhost/bare", with_libraries(shell_files()))
    podman.import_files("localhost/closed", with_libraries(shell_files()), tmp_mode=0o755)
    for image, complaint in {
        "localhost/closed": "cannot write in /tmp, which the image must leave open to all",
        "absent:1": f"is missing; run `{podman.program} pull absent:1`",
        "localhost/bare": "the image localhost/bare has no python; add it",
        podman.derive("localhost/volume", "VOLUME /data"): "has a VOLUME",
        podman.derive("localhost/trigger", "ONBUILD RUN true"): "has an ONBUILD step",
        None: "python has no base image",
    }.items():
        use_images(fray, python=image, c=BASE)
        players = (python_bot(fray), "random")
        done = fray.run("match", adder(fray), *players, "--containers", podman.program, status=1)
        assert complaint in done.stderr


@pytest.mark.parametrize("name", [".wh.", "data/.wh.notes/one"])
def test_a_name_that_no_image_can_hold_is_the_bots_fault(fray, podman, name):
    python_bot(fray, name="bot/main.py")
    fray.write(f"bot/{name}", "")
    done = fray.run("match", adder(fray), "bot", "random", "--containers", podman.program, status=1)
    assert f"bot: {name} cannot be in an image, where .wh. marks a deleted file" in done.stderr


def test_a_contest_plays_its_uploads_and_blames_nobody_for_its_images(fray, podman):
    use_images(fray, python=BASE, c="localhost/late")
    with Contest(fray, "--containers", podman.program, "--workers", 1) as contest:
        low, high = contest.field(10, 20, first="import os; os.environ['GREETING']")
        podman("rmi", *podman.bot_images())
        contest.play_round()
        assert contest.standings() == [(high.id, 2, 0, 0), (low.id, 0, 0, 2)]

        (late,) = contest.enrol(1)
        source = zipped({"main.c": "int main(void) { return mistake; }"})
        assert "through no fault of yours" in str(contest.upload(late.token, source))
        assert "make or tag one as localhost/late" in contest.log_path.read_text()
        podman("tag", BASE, "localhost/late")
        assert "undeclared" in str(contest.upload(late.token, source))


def test_a_worker_plays_in_containers(fray, podman):
    with (
        Nats(fray.folder) as nats,
        Contest(fray, "--queue", nats.url) as contest,
        Worker(fray, contest.url, nats.url, make_token(contest), "--containers", podman.program),
    ):
        contest.field(10, first="import os; os.environ['GREETING']")


def test_dockers_command_drives_podmans_imitation_of_its_engine(fray, podman):
    docker = shutil.which("docker") or pytest.skip("Docker's command is not installed")
    address = podman.folder / "docker.sock"
    place = f"export DOCKER_HOST=unix://{address} DOCKER_CONFIG={fray.folder} DOCKER_BUILDKIT=0"
    nested = (
        'if [ "$1" = run ]; then shift; set -- run --cgroup-parent=. --ulimit=nproc=999 "$@"; fi'
    )
    engine = script(fray.folder / "docker", f'{place}\n{nested}\nexec {docker} "$@"')
    serve = [podman.program, "system", "service", "--time=120", f"unix://{address}"]
    with subprocess.Popen(serve) as service:
        try:
            wait_for(address.exists)
            fray.run("new", "bot", adder(fray), "c", "starter")
            bot = python_bot(fray, "assert os.environ['GREETING']")
            result = fray.match(adder(fray), bot, "starter", *PATIENT, "--containers", engine)
            assert column(result, "missed") == [0, 0]
        finally:
            service.terminate()
