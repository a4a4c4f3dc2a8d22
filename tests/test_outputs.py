"""Nothing is written over anything but an earlier output of the same kind."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import meeplekit as mk
from meeplekit._support.files import Output, check_output, write_bytes
from meeplekit.render.page import replay_page
from support import ROOT

GAME = mk.load_game("al_cabohne")
RECORD = mk.Record(GAME.new_initial_state(1))
FOLLOWER = mk.Follower(GAME.new_initial_state(chance="explicit"), 0)
OTHER_WORK = [
    b"import meeplekit  # meeplekit record 1\n",
    b'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>Mine</title>\n',
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"></svg>',
    b"game,seed,my notes\n",
    b'{"format": "meeplekit bench"}',
    b"\xff\xfe\0",
    b"#" * 100_000,
]


@cache
def outputs():
    league = mk.tournament(GAME, {"a": "random", "b": "random"}, 4, seed=0, progress=False)
    texts = {
        Output.RECORD: RECORD.to_text(),
        Output.FOLLOWER: FOLLOWER.to_json(),
        Output.PAGE: replay_page(RECORD),
        Output.PICTURE: RECORD.state.to_svg(),
        Output.CHART: league.to_svg(),
        Output.GAMES: league.to_csv(),
    }
    with TemporaryDirectory() as folder:
        mk.self_play(GAME, "random", games=1).save(path := Path(folder, "games.npz"))
        binary = {
            Output.NETWORK: mk.Network.default(GAME).to_bytes(),
            Output.DATA: path.read_bytes(),
        }
    return {kind: text.encode() for kind, text in texts.items()} | binary


@pytest.mark.parametrize("kind", Output, ids=lambda kind: kind.name)
def test_an_output_replaces_its_own_kind_alone(kind, tmp_path):
    path, data = tmp_path / "out", outputs()[kind]
    for earlier in (b"", data, data.replace(b"\n", b"\r\n")):
        path.write_bytes(earlier)
        check_output(path, kind)
        write_bytes(path, data)
        assert path.read_bytes() == data
    for other in [*OTHER_WORK, *(other for other in outputs().values() if other != data)]:
        path.write_bytes(other)
        with pytest.raises(mk.InvalidInput, match=f"out exists, and is not {kind.noun}"):
            check_output(path, kind)
        with pytest.raises(mk.InvalidInput, match="choose another name"):
            write_bytes(path, data)
        assert path.read_bytes() == other
    assert [*tmp_path.iterdir()] == [path]


@pytest.mark.parametrize("thing", [RECORD, FOLLOWER, mk.Network.default(GAME)], ids=type)
def test_a_save_can_be_repeated_but_spares_other_files(thing, tmp_path):
    for path in (tmp_path / "mine", tmp_path / "mine", os.devnull):
        thing.save(path)
    assert type(thing).load(tmp_path / "mine") == thing
    (tmp_path / "bot.py").write_text("work")
    with pytest.raises(mk.InvalidInput, match=r"bot\.py exists"):
        thing.save(tmp_path / "bot.py")
    assert (tmp_path / "bot.py").read_text() == "work"


def test_a_record_that_was_edited_is_still_a_record(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(f"# Tuesday\n\n{RECORD.to_text().title()}", encoding="utf-16")
    check_output(path, Output.RECORD)
    assert mk.Record.load(path) == RECORD


def test_what_a_release_wrote_is_known():
    stored = ROOT / "tests" / "stored" / "0.2.0"
    assert Output.of((stored / "network.safetensors").read_bytes()) is Output.NETWORK
    assert Output.of((stored / "follower.json").read_bytes()) is Output.FOLLOWER


def test_a_path_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for path, cause in [("", "it is a folder"), ("new/a", "no such folder"), ("file/a", "Not a")]:
        with pytest.raises(mk.InvalidInput, match=f"cannot be written: .*{cause}"):
            check_output(tmp_path / path, Output.PAGE)
    check_output(tmp_path / "new" / "a", Output.PAGE, new_folder=True)
    assert not (tmp_path / "new").exists()
