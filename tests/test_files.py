"""Files as people save them give the clean file's result, or the cause."""

import errno
import re
from pathlib import Path

import pytest

import meeplekit as mk
from meeplekit._support.terminal import table
from meeplekit.cli import main

NO_BREAK = "\N{NO-BREAK SPACE}"
BOX = "[scoring]\nbarker = 5\n"


def record_text(name):
    return mk.Record(mk.load_game("al_cabohne").new_initial_state(1), [name, "Bo"]).to_text()


@pytest.mark.parametrize("name", ["Zoë", "Déjà vu", "5 €", "ÆØÅ¤§±", "JOSÉ “Ñ” Strauß€"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_name_is_kept_in_every_encoding(name, encoding, tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(record_text(name).encode(encoding))
    assert mk.Record.load(path).names[0] == name


def test_a_short_windows_file_is_not_taken_for_utf_16(tmp_path):
    (tmp_path / "table.toml").write_bytes('game = "al_cabohne"\n# f¿fde¿\r\n'.encode("cp1252"))
    assert mk.load_position(tmp_path / "table.toml").game.name == "al_cabohne"


@pytest.mark.parametrize("name", ["欧阳娜娜", "한서준", "Ёжик", "🎲"])
def test_a_record_that_we_saved_opens(name, tmp_path):
    mk.Record.from_text(record_text(name)).save(tmp_path / "game.txt")
    assert mk.Record.load(tmp_path / "game.txt").names[0] == name


def test_a_comment_in_utf_8_is_read(tmp_path):
    (tmp_path / "table.toml").write_bytes('# 5 €\ngame = "five_tribes"\n'.encode())
    assert mk.load_position(tmp_path / "table.toml").game.name == "five_tribes"


def test_a_file_in_two_encodings_reads_as_a_windows_editor_shows_it(tmp_path):
    (tmp_path / "game.txt").write_bytes(record_text("Zoë").encode() + b"# caf\xe9\n")
    assert mk.Record.load(tmp_path / "game.txt").names[0] == "ZoÃ«"


@pytest.mark.parametrize(
    "data",
    [BOX.encode("utf-32"), BOX.encode("utf-16-be"), BOX.encode("utf-16")[:-1], b"PK\3\4\0\0"],
)
def test_what_is_not_text_is_refused(data, tmp_path):
    (tmp_path / "table.toml").write_bytes(data)
    with pytest.raises(mk.InvalidInput, match=r"table\.toml: not text; save it as UTF-8"):
        mk.load_position(tmp_path / "table.toml")


def test_a_quoted_path_keeps_its_no_break_space(tmp_path):
    (tmp_path / f"my{NO_BREAK}box.toml").write_text(BOX)
    typed = f'game{NO_BREAK}= "grand_carnival"\n[options]\ncomponents = "my{NO_BREAK}box.toml"'
    (tmp_path / "table.toml").write_text(typed, encoding="utf-8")
    options = mk.load_position(tmp_path / "table.toml").game.options
    assert options["components"]["scoring"]["barker"] == 5


def test_an_invisible_mark_in_a_word_changes_nothing(tmp_path):
    typed = 'game = "al_cabohne\u200b"\nphase = "culti\u2060vate"\n[table]\n"fire\u200e" = 2'
    (tmp_path / "table.toml").write_text(typed, encoding="utf-8")
    assert mk.load_position(tmp_path / "table.toml").view(None)["table"] == {"fire": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "sets nothing"), ("# to do\n", "sets nothing"), (BOX.replace("5", "-5"), ".*barker")],
)
def test_a_fault_in_a_components_file_names_it(text, cause, tmp_path):
    (tmp_path / "box.toml").write_text(text)
    with pytest.raises(mk.InvalidInput, match=f"box.toml: {cause}"):
        mk.load_game("grand_carnival", components=tmp_path / "box.toml")


def test_a_fault_in_another_option_does_not_name_the_components_file(tmp_path):
    (tmp_path / "box.toml").write_text(BOX)
    with pytest.raises(mk.InvalidInput, match=r"^options\.players"):
        mk.load_game("grand_carnival", players=9, components=tmp_path / "box.toml")


def test_a_save_into_a_read_only_folder_names_the_users_file(tmp_path, monkeypatch):
    def refuse(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(Path, "open", refuse)
    monkeypatch.setattr(Path, "unlink", refuse)
    with pytest.raises(OSError, match="Read-only") as raised:
        mk.Record.from_text(record_text("Ana")).save(tmp_path / "game.txt")
    assert raised.value.filename == str(tmp_path / "game.txt")


@pytest.mark.parametrize(
    "call",
    [
        lambda text: mk.load_position(text),
        lambda text: mk.load_game(text),
        lambda text: mk.load_game("grand_carnival", components=text),
        lambda text: mk.load_game("five_tribes", **{text: float("nan")}),
        lambda text: mk.position(mk.load_game("al_cabohne"), {text: object()}),
        lambda text: mk.Record.from_text(f"meeplekit record 1\ngame: al_cabohne\n{text}: 1"),
        lambda text: mk.make_bot(f"mcts:{text}=1"),
    ],
)
def test_an_error_spells_out_escape_codes(call):
    with pytest.raises(mk.InvalidInput) as raised:
        call("a\x1b[2j\u202e")
    assert str(raised.value).isprintable()
    assert re.search(r"a\\(x1b|u\{1b\})\[2j", str(raised.value))


def test_a_command_spells_out_escape_codes(capsys):
    assert main(["replay", "a\x1b[2J.txt"]) == 1
    assert r"a\x1b[2J.txt: cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize("words", [["replay", "a", "b\x1b[2J"], ["replay", "--h=\x1b[2J"]])
def test_a_misused_command_line_spells_out_escape_codes(words, capsys):
    with pytest.raises(SystemExit):
        main(words)
    shown = capsys.readouterr().err
    assert r"\x1b[2J" in shown and "\x1b[2J" not in shown


def test_wide_and_combining_characters_line_up():
    rows = [["欧阳娜娜", "1"], ["Zoe\N{COMBINING DIAERESIS}", "22"], ["Bo", "🎲"]]
    assert table(rows, "<>") == "欧阳娜娜   1\nZoe\N{COMBINING DIAERESIS}       22\nBo        🎲"


@pytest.mark.parametrize("start", ['game = "al_cabohne"\nx = ', "meeplekit record 1\nname 0: "])
@pytest.mark.parametrize("opening", ['"\\', '"""a\\', "\u2018", "\u201e"])
def test_a_file_full_of_unclosed_quotes_is_refused_in_one_pass(start, opening, tmp_path):
    (tmp_path / "quotes").write_text(start + opening * 100_000, encoding="utf-8")
    with pytest.raises(mk.InvalidInput):
        mk.load_position(tmp_path / "quotes")
