"""`meeplekit review --browser`."""

import meeplekit as mk
from meeplekit.cli import main

from .tables import Client, late


def test_a_mistake_in_a_file_can_be_played_again_and_the_file_stays(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    *_, turn = late("grand_carnival", "Ann", "easy", 4).turns()
    record = mk.Record(turn.before, ["Ann", "Bo"])
    record.apply_actions(turn.actions)
    record.save("game.txt")
    statuses = []

    def visit(address):
        client = Client(address)
        try:
            statuses.append(client.page()["status"])
            client.send("again", number=1, part=0)
            statuses.append(client.page()["choices"][0]["label"][:6])
        finally:
            client.send("quit")

    monkeypatch.setattr("webbrowser.open", visit)
    assert main(["review", "game.txt", "--simulations", "5", "--browser"]) == 0
    assert statuses == ["review", "Number"]
    assert mk.Record.load("game.txt") == record
