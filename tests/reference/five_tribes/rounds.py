"""The passing of turns and rounds, and the end of the game."""

from .table import Turn


def start_turn(table):
    table.bid_order.append(table.turn_order.pop(0))
    table.phase = "lifting"


def end_turn(table):
    table.turn = Turn()
    if table.last_round and not (table.finish_round and table.turn_order):
        if table.turn_order:
            table.note("round cut short")
        table.phase = "over"
    elif table.turn_order:
        start_turn(table)
    else:
        table.phase = "clean-up"


def start_round(table):
    if table.phase == "clean-up":
        table.round += 1
    table.phase = "bidding"
