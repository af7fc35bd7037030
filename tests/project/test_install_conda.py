"""The script that installs a package of conda-forge."""

import asyncio

import install_conda
import pytest
import rattler


def test_a_conda_package_appears_only_once_it_is_whole(tmp_path, monkeypatch):
    files = iter([["half"], ["dotnet"]])

    async def solve(*_, **__):
        return next(files)

    async def unpack(names, folder, **_):
        folder.mkdir(exist_ok=True)
        (folder / names[0]).touch()
        if names == ["half"]:
            raise ConnectionError

    monkeypatch.setattr(rattler, "solve", solve)
    monkeypatch.setattr(rattler, "install", unpack)
    folder = tmp_path / "dotnet"

    with pytest.raises(ConnectionError):
        asyncio.run(install_conda.install(folder, "dotnet-sdk"))
    assert not folder.exists()

    asyncio.run(install_conda.install(folder, "dotnet-sdk"))
    assert sorted(tmp_path.rglob("*")) == [folder, folder / "dotnet"]
