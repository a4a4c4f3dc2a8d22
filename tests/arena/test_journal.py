"""No finished game is lost, and no other run's file is touched."""

import contextlib
import errno
import json
import os
import pickle
import re
import shutil
import signal
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplekit as mk

from . import bots as bots_module
from .bots import BEANS, RANDOM, Dice, Stopper, assert_same, posix, start_python, wait_until

STORED = bots_module.STORED / "0.2.0" / "journal_random.jsonl"
JOURNAL = Path("run.jsonl")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(games=4, **changes):
    arguments = {"game": BEANS, "bots": RANDOM, "seed": 3, "journal": JOURNAL} | changes
    return mk.arena(games=games, **arguments)


def lines():
    return [json.loads(line) for line in JOURNAL.read_bytes().splitlines()]


def test_each_game_is_written_before_the_next_starts_and_is_not_played_again():
    counts = []

    class Watcher(Dice):
        name = "Dice"

        def restart(self, seed):
            super().restart(seed)
            counts.append((len(lines()) - 1, len(list(Path("games").glob("game-*")))))

    with pytest.warns(UserWarning, match="interrupted after 3 of 6"):
        play(6, bots=[Stopper(4), "random"], save="games")
    result = play(6, bots=[Watcher(), "random"], save="games", resume_anyway=True)
    assert counts == [(3, 3), (4, 4), (5, 5)]
    assert_same(result, play(6, bots=[Dice(), "random"], journal=None))
    saved = sorted(Path("games").iterdir())
    assert list(map(mk.Record.load, saved)) == list(map(result.record, range(6)))


def test_a_journal_cut_anywhere_resumes():
    expected, whole = play(), JOURNAL.read_bytes()
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    for size in [0, 1, 30, *(end + step for end in ends for step in (-40, -1, 0, 1, 2))]:
        JOURNAL.write_bytes(whole[:size])
        assert_same(play(), expected)
        assert [line.get("game") for line in lines()] == ["al_cabohne", 0, 1, 2, 3]


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: data + bytes(500),
    ],
    ids=["windows", "blank lines", "power cut"],
)
def test_a_journal_as_an_editor_or_a_crash_left_it_resumes(resave):
    seconds = play().seconds
    JOURNAL.write_bytes(resave(JOURNAL.read_bytes()))
    assert_same(play(6), play(6, journal=None))
    assert play(6).seconds[:4].tolist() == seconds.tolist()


def test_a_journal_serves_more_games_or_fewer_and_keeps_a_random_seed():
    first = play(seed=None)
    assert_same(play(2, seed=None), play(2, seed=first.seed, journal=None))
    assert_same(play(6, seed=None), play(6, seed=first.seed, journal=None))


def test_a_stored_journal_opens():
    shutil.copy(STORED, JOURNAL)
    assert play().scores.tolist() == [
        line["scores"][:: 1 if line["bots"] == [0, 1] else -1] for line in lines()[1:]
    ]
    assert JOURNAL.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"game": mk.load_game("five_tribes")},
            "game 'al_cabohne' where this one has 'five_tribes'",
        ),
        (
            {"game": mk.load_game("al_cabohne", hand_size=7)},
            "option hand_size 5 where this one has 7",
        ),
        ({"bots": ["random", "greedy"]}, "where this one has ['random', 'greedy']"),
        ({"bots": {"a": "random", "b": "random"}}, "names ['random', 'random'] where"),
        ({"seed": 4}, "seed '3' where this one has '4'"),
        ({"start": BEANS.new_initial_state}, "start 'the usual one' where"),
        ({"move_seconds": 2}, "move_seconds None where this one has 2.0"),
    ],
)
def test_the_journal_of_another_run_is_refused_and_left_as_it_was(changes, message):
    JOURNAL.write_bytes(torn := STORED.read_bytes()[:-20])
    with pytest.raises(mk.InvalidInput, match=f"run.jsonl: .*{re.escape(message)}"):
        play(**changes)
    assert JOURNAL.read_bytes() == torn and list(Path().iterdir()) == [JOURNAL]


def test_an_arenas_journal_is_not_a_tournaments():
    play(bots=["random", Dice()])
    with pytest.raises(mk.InvalidInput, match="kind 'arena' where this one has 'tournament'"):
        mk.tournament(BEANS, ["random", Dice()], seed=3, journal=JOURNAL)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (r"(?s).*", "my notes, on one line", "is not a journal"),
        (r"(?s).*", '{"a": 1}', "is not a journal"),
        ('"version":1', '"version":3', "format version 3 is from a newer meeplekit"),
        ('{"game":1', '{"game:1', "line 3: is not valid JSON"),
        (r'(\{"game":1.*\n)', r"\1\1", "line 4: game 1 is there twice"),
        (r'"scores":\[', '"scores":[9', "line 2: game 0 has scores [9"),
        (r'"actions":\[', '"actions":[999,', "line 2: the actions of game 0 cannot be played"),
        (r",\d+\]\}", "]}", "line 2: the actions of game 0 do not lead to its end"),
        (r'"seconds":\[', '"seconds":[1,', "line 2: seconds must be a time for each seat"),
    ],
)
def test_a_damaged_journal_is_refused_with_its_line(old, new, message):
    JOURNAL.write_text(text := re.sub(old, new, STORED.read_text(), count=1))
    with pytest.raises(mk.InvalidInput, match=re.escape(f"run.jsonl: {message}")):
        play()
    assert JOURNAL.read_text() == text


VALUES = st.sampled_from([None, True, -1, 0, 1, 2**70, 0.5, "", "²", "9" * 20, [], [[]], [0.5], {}])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_odd_field_is_refused_or_harmless(data, tmp_path_factory):
    entries = [json.loads(line) for line in STORED.read_text().splitlines()]
    entry = data.draw(st.sampled_from(entries[:2]))
    entry[data.draw(st.sampled_from(sorted(entry)))] = data.draw(VALUES)
    path = tmp_path_factory.getbasetemp() / "odd.jsonl"
    path.write_text(text := "".join(f"{json.dumps(entry)}\n" for entry in entries))
    try:
        assert play(seed=None, journal=path).scores[1].tolist() == entries[2]["scores"][::-1]
    except mk.InvalidInput:
        assert path.read_text() == text
    with contextlib.suppress(mk.InvalidInput):
        assert mk.load_journal(path).scores[1].tolist() == entries[2]["scores"][::-1]


def test_a_name_in_a_journal_loads_no_code():
    Path("trap.py").write_text("open('sprung', 'w')")
    JOURNAL.write_text(STORED.read_text().replace('"random"', '"trap.py:Bot"'))
    with pytest.raises(mk.InvalidInput, match="another run, with bots"):
        play()
    assert not Path("sprung").exists()


@pytest.mark.parametrize("second", [{"journal": JOURNAL}, {"journal": "new", "save": "games"}])
def test_a_second_run_is_refused_at_once(second):
    def intruder(state):
        play(**second)

    with pytest.raises(mk.BotError, match="is in use by another run"):
        play(bots=[intruder, "random"], save="games")
    assert sorted(map(str, Path().rglob("*"))) == ["games", "run.jsonl"]


def test_a_folder_of_other_games_is_refused_even_with_a_journal():
    play()
    play(seed=4, journal=None, save="games")
    with pytest.raises(mk.InvalidInput, match="holds saved games already"):
        play(save="games")


@pytest.mark.parametrize("edited", [False, True])
def test_a_torn_journal_resumes_beside_its_folder(edited):
    expected, last = play(save="games"), Path("games/game-0003.txt")
    JOURNAL.write_bytes(JOURNAL.read_bytes()[:-20])
    if edited:
        (record := mk.Record.load(last)).undo()
        record.save(last)
    assert_same(result := play(save="games"), expected)
    assert result.resumed == 3 and mk.Record.load(last) == expected.record(3)
    others = list(map(mk.Record.load, Path("games").glob("earlier-*")))
    assert others == ([record] if edited else [])


def test_a_journal_without_games_does_not_take_another_runs_folder():
    play()
    JOURNAL.write_text(JOURNAL.read_text().splitlines()[0])
    play(seed=4, journal=None, save="games")
    with pytest.raises(mk.InvalidInput, match="holds saved games already"):
        play(save="games")


@posix
@pytest.mark.filterwarnings("ignore:flock")
def test_a_disk_without_flock_serves_one_run_at_a_time(monkeypatch):
    def missing(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", missing)
    with pytest.raises(mk.BotError, match="is in use by another run"):
        play(bots={"random": lambda state: play(), "other": "random"})
    JOURNAL.unlink()
    play(2, save="games")
    assert play(save="games").resumed == 2 and len(list(Path().rglob("*"))) == 6


def test_an_option_that_a_journal_does_not_name_had_its_default():
    JOURNAL.write_text(STORED.read_text().replace('"hand_size":5,', ""))
    assert play().resumed == 4
    with pytest.raises(mk.InvalidInput, match="option hand_size 5 where this one has 7"):
        play(game=mk.load_game("al_cabohne", hand_size=7))


def test_a_start_that_changed_for_a_later_deal_is_refused():
    last = play(start=BEANS.new_initial_state).seeds[-1]
    with pytest.raises(mk.InvalidInput, match="another position for deal 1"):
        play(start=lambda seed: BEANS.new_initial_state(seed + (seed == last)))


@pytest.mark.parametrize("start", [None, lambda seed: BEANS.new_initial_state(seed // 2)])
@pytest.mark.parametrize(
    ("run", "settings"), [(mk.arena, {}), (mk.tournament, {"challenger": "b"})]
)
def test_a_journal_is_read_without_its_bots(run, settings, start):
    bots = {"a": Dice(), "b": "random"} | ({"c": "random"} if settings else {})
    result = run(BEANS, bots, 7, journal=JOURNAL, start=start, **settings)
    loaded = mk.load_journal(JOURNAL)
    assert_same(loaded, result)
    assert loaded.rows() == result.rows() and loaded.resumed == 7


def test_a_journal_is_read_while_it_is_written():
    counts = []

    class Reader(Dice):
        def restart(self, seed):
            super().restart(seed)
            try:
                counts.append(mk.load_journal(JOURNAL).games)
            except mk.InvalidInput as refusal:
                counts.append(str(refusal))

    play(bots=[Reader(), "random"])
    assert counts == ["run.jsonl: holds no game yet", 1, 2, 3]
    JOURNAL.write_bytes(torn := JOURNAL.read_bytes()[:-20])
    assert mk.load_journal(JOURNAL).games == 3 and JOURNAL.read_bytes() == torn
    with pytest.raises(mk.InvalidInput, match="missing: cannot be read"):
        mk.load_journal("missing")


def test_a_released_tournament_with_a_start_opens_as_a_journal_and_as_a_pickle():
    folder, start = STORED.parent, lambda seed: BEANS.new_initial_state(seed // 2)
    old = pickle.loads((folder / "tournament.pickle").read_bytes())
    loaded = mk.load_journal(path := shutil.copy(folder / "tournament.jsonl", JOURNAL))
    assert_same(loaded, old)
    with pytest.raises(mk.InvalidInput, match="give load_journal the run's start"):
        loaded.record(0)
    assert mk.load_journal(path, start=start).rows() == old.rows()
    bots = {"a": "random", "b": "greedy", "c": bots_module.first_action}
    again = partial(mk.tournament, BEANS, bots, journal=path, start=start)
    with pytest.raises(mk.InvalidInput, match=r"'b' may have changed.*'c' may have changed"):
        again(6)
    assert again(6, resume_anyway=True).resumed == 4 and again(6).resumed == 6


def test_ctrl_c_while_saving_loses_no_record(monkeypatch):
    save, calls = mk.Record.save, []

    def interrupted(record, path):
        calls.append(path)
        if len(calls) == 10:
            raise KeyboardInterrupt
        save(record, path)

    monkeypatch.setattr(mk.Record, "save", interrupted)
    with pytest.warns(UserWarning, match="interrupted"):
        result = play(100, save="games")
    assert len(list(Path("games").iterdir())) == result.games == len(lines()) - 1 >= 10


def arena_command(*arguments, **settings):
    return start_python("-m", "meeplekit", "arena", "al_cabohne", *arguments, **settings)


SLOW_BOT = """
import os, time

def last(state):
    time.sleep(float(os.getenv("PAUSE", 0)))
    return state.legal_actions()[-1]
"""


@posix
@pytest.mark.parametrize(("name", "workers"), [("SIGTERM", 1), ("SIGHUP", 2), ("SIGKILL", 2)])
def test_the_same_command_resumes_after_a_signal(name, workers):
    Path("bot.py").write_text(SLOW_BOT)
    command = ["bot.py:last", "random", "--games", 60, "--workers", workers, "--json"]
    command += ["--journal", JOURNAL, "--save", "games", "--csv", "rows.csv"]
    with arena_command(*command, env=os.environ | {"PAUSE": "0.002"}) as run:
        wait_until(lambda: len(list(Path().glob("games/game-*.txt"))) >= 4)
        run.send_signal(getattr(signal, name))
        out, _ = run.communicate(timeout=60)
    if name != "SIGKILL":
        games = json.loads(out)["games"]
        assert run.returncode == 130 and games < 60 and len(list(Path("games").iterdir())) == games
        assert len(Path("rows.csv").read_text().splitlines()) == 1 + 2 * games
    with arena_command(*command) as run:
        out, errors = run.communicate(timeout=60)
    bots = {"bot.py:last": lambda state: state.legal_actions()[-1], "random": "random"}
    assert run.returncode == 0, errors
    found = json.loads(out)
    expected = json.loads(mk.arena(BEANS, bots, 60, int(found["seed"])).to_json())
    assert found["resumed"] >= 4 and found | {"resumed": 0} == expected
    assert len(list(Path("games").glob("game-*"))) == 60


@posix
@pytest.mark.parametrize(
    ("option", "room", "message"),
    [
        ("--save", 100, "File too large: 'out'"),
        ("--journal", 3000, r"failed after \d+ games.*'out'"),
    ],
)
def test_a_full_disk_is_found_at_once(option, room, message):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with arena_command(
        *RANDOM, "--games", 10**7, "--seed", 0, option, "out", preexec_fn=fill
    ) as run:
        out, errors = run.communicate(timeout=60)
    assert run.returncode == 1 and re.search(message, errors)
    if option == "--journal":
        assert "stopped early" in out
        assert_same(play(8, seed=0, journal="out"), play(8, seed=0, journal=None))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_the_command_plays_on_with_a_full_standard_error():
    with Path("/dev/full").open("w") as full, arena_command(*RANDOM, stderr=full) as run:
        assert "200 games" in run.communicate(timeout=60)[0] and run.returncode == 0


@posix
def test_a_refused_path_stays_text():
    folder, file = Path("\x1b[2Jfolder"), Path("\x1b[2Jfile")
    mk.arena(BEANS, RANDOM, 2, save=folder)
    file.touch()

    def second_run(state):
        mk.arena(BEANS, RANDOM, 2, journal=file)

    for files in ({"journal": folder}, {"save": file}, {"save": folder}):
        with pytest.raises(mk.InvalidInput, match=r"^\\x1b\[2J"):
            mk.arena(BEANS, RANDOM, 2, **files)
    with pytest.raises(mk.BotError) as caught:
        mk.arena(BEANS, [second_run] * 2, 2, journal=file)
    assert str(caught.value.__cause__).startswith(r"\x1b[2Jfile is in use by another run")
