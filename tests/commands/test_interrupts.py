"""Which signals stop a command."""

import signal

import pytest

from meeplekit.cli.interrupts import Interrupts


def stops(number):
    try:
        signal.raise_signal(number)
    except KeyboardInterrupt:
        return True
    return False


def test_a_burst_counts_once_and_nothing_stops_the_saving(monkeypatch):
    with Interrupts() as interrupts:
        for now, expected in [(0, True), (1, False), (2, True)]:
            monkeypatch.setattr("time.monotonic", lambda now=now: now)
            assert stops(signal.SIGTERM) == expected
        interrupts.hold()
        monkeypatch.setattr("time.monotonic", lambda: 1e9)
        assert not stops(signal.SIGINT)


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs SIGHUP")
def test_under_nohup_a_closed_terminal_stops_nothing():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with Interrupts():
            assert not stops(signal.SIGHUP) and stops(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGHUP, before)
