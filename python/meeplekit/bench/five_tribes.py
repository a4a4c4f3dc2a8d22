"""The Five Tribes sowing kernels, and the fixed positions that they are timed on."""

from __future__ import annotations

from collections.abc import Sequence

from meeplekit.bench.case import Case
from meeplekit.five_tribes import Board


def _boards(text: str) -> tuple[Board, ...]:
    """Boards printed two abreast, with a blank line after each pair."""
    pairs = [[line.split("|") for line in pair.splitlines()] for pair in text.strip().split("\n\n")]
    sides = [side for pair in pairs for side in zip(*pair, strict=True)]
    return tuple(Board.from_text("\n".join(lines)) for lines in sides)


#: Random deals.
OPENINGS = _boards("""
yyw ywg wgr gbb ygr yww  |  yyr yyb grr yyw ygb wwg
wgg wgr rrr ygb ybb yrr  |  wgg wgb wbr wbr wwg brr
yyr wwr bbr wgb ybr ywr  |  wgb wwg gbb wgb ybr ygr
www ygb wbr bbr ygr wgb  |  yyb wwg ggr gbr ybr wbr
ywr wgb wgr ggb wbb ygg  |  grr wbr ybr wwr wgb yyy

ywb wgb wgr wwr wgr grr  |  wbr gbr ygb wbr wbb wgb
wgr ybb wgg ygr wgb wwg  |  gbr ygr wbr wwr wbr ggb
gbb bbb ybr wrr yyw wgb  |  wwg ggb yyr yyg yyy gbr
yrr ybr yyg gbr ygr wwr  |  wwb ygr wgg gbr ybb ygr
wgg wwg yyb yyw ybb brr  |  wgr ywb www yyw ywr rrr

ywg wbb ybr ygr yww ybr  |  ywr gbr ywg ygb yyb yyr
wbr gbr bbr ywg gbb gbr  |  ywb rrr gbr brr ygb ybb
wbr wgr www wgb ywb ygb  |  wwb ywg wgr ygb bbr wgr
yyr wwr ygg wgb yrr wgr  |  brr wgb www ybr ywb wgr
ywb wbr ygr yyg wgg grr  |  wgg wwr wwr ygg wgg ygb

wgb yyr rrr bbr ggb gbr  |  ygb bbb www ygr wgr yyw
yyb ygg bbr wbr ygb yww  |  ygb yyb ygb ygr yrr yyg
wbr ywg brr wgr wbb ywg  |  ybr wwr ywr wbb ygg wgr
wgr yyw www ywb ggr yww  |  gbb gbr wbr wbr ggr wbr
wwg yyr wgb gbr ygg brr  |  wgr wwg ywr wwg wbr gbr
""")

#: After 4, 6, ... 18 random sowings from a random deal.
MIDDLE_GAMES = _boards("""
gbr   -   wgg www  ybb  yyb  |  bbb  brr  ywr  ywr yy     ygb
gggrr ywg ygg yyb  gbrr -    |  ywgb gb   wwg  ygg gbb    rrr
wgr   wwb ybr g    gbbb gbr  |  ywgb -    wbr  -   ywwgbr gbb
-     ggb wr  ywwr ygr  wwr  |  -    yggr ywgg ww  r      -
ybr   yww brr ywwg -    ywb  |  gbr  ywr  ywr  ywg -      wwb

ygr  wgbr yyb wwg  wg    wbr  |  -     -     wggr y     wgr   ygb
ywr  -    -   gg   bbbrr yyw  |  rrr   wgbr  b    yggbb ywgbr -
yyyy ywbr gb  wbrr yggb  -    |  wwggb yyyww yb   yyb   -     ygb
w    wggb -   w    -     bbr  |  brr   -     gb   wgr   yywb  ybr
ww   wbb  grr wgr  g     gg   |  y     r     -    ywbb  w     -

yww  w    bb   -     ybr   -      |  -    wwwr r    rr  yyww ww
yyw  g    wwb  ywgbr -     yb     |  yyw  -    -    -   rr   -
-    yg   -    bb    yrr   wwwbr  |  ywbr -    wr   ywr yybb -
-    wrrr wwwg -     yywwg w      |  wg   b    wggr -   ggbr wgb
ywgb y    g    -     yygg  -      |  www  brr  ggrr y   wbbr -

gg wbbr    -    -     g   -     |  wwr ywb   -   wgb ywbb -
w  wgr     wbbr ybbbb gr  r     |  yyb gbrrr wbr -   b    g
-  b       yr   -     wb  -     |  -   yr    gr  -   wgg  w
-  yywbbbr rrr  wrrr  ygg ywgb  |  y   yybb  -   b   y    w
-  -       ww   -     -   ywgr  |  yyb -     -   g   -    -
""")

#: Piles of 8 to 13, whose lists are still short enough for plain Python to make.
TALL_PILES = _boards("""
yb -   w        gr  -  wwg  |  yyyywwwwr -  g  -  r yw
-  ygb -        -   b  -    |  -         wb -  yr - -
wr -   yyggrrrr -   yw g    |  g         -  -  b  - wg
-  g   -        wbr -  -    |  -         yr -  -  g -
y  -   bb       -   gr w    |  b         -  ww -  - r

- g - -  b          -   |  grrrrrrrrrrrr - w - - y
y - - wg -          r   |  -             r - - g -
- - b -  y          -   |  b             - - y - -
w - - -  wwwwwwwwbb -   |  -             - g - r -
- r - g  -          yb  |  w             - - - - b
""")

#: Piles of 23 and 40, which can only be counted or streamed.
TOWERS = _boards("""
y - w                       - g -  |  yyyyyyyywwwwwwwwggggggggbbbbbbbbrrrrrrrr - y - - w
- b -                       r - y  |  -                                        g - - b -
w - yyyyywwwwwggggbbbbrrrrr - g -  |  -                                        - r - - -
- b -                       r - y  |  y                                        - - w - -
w - g                       - b -  |  -                                        - g - - b
""")


def sowings(name: str, boards: Sequence[Board]) -> Case:
    """List each board's sowings into numpy."""

    def call() -> None:
        for board in boards:
            board.sowings().array  # noqa: B018

    return Case(f"sowings, {name}", "sowings", _total(boards), call)


def landings(boards: Sequence[Board]) -> Case:
    """List each board's landings into numpy."""

    def call() -> None:
        for board in boards:
            board.landings()

    return Case("landings", "landings", sum(len(board.landings()) for board in boards), call)


def counts(name: str, boards: Sequence[Board]) -> Case:
    """Count each board's sowings."""

    def call() -> None:
        for board in boards:
            board.count_sowings()

    return Case(f"count_sowings, {name}", "boards", len(boards), call)


def outcomes(boards: Sequence[Board]) -> Case:
    """Make the board that follows each sowing."""
    lists = [(board, board.sowings()) for board in boards]

    def call() -> None:
        for board, moves in lists:
            board.after(moves)

    return Case("boards after sowing", "boards", _total(boards), call)


def perft(board: Board) -> Case:
    """Count the runs of two sowings."""
    return Case("board perft 2", "leaves", board.perft(2), lambda: board.perft(2))


def cases() -> list[Case]:
    """The kernel rows of `meeplekit bench`."""
    return [
        sowings("openings", OPENINGS),
        sowings("middle games", MIDDLE_GAMES),
        sowings("tall piles", TALL_PILES),
        landings(OPENINGS + MIDDLE_GAMES),
        counts("low piles", OPENINGS + MIDDLE_GAMES),
        counts("piles of 23 and 40", TOWERS),
        outcomes(OPENINGS),
        perft(OPENINGS[0]),
    ]


def _total(boards: Sequence[Board]) -> int:
    return sum(board.count_sowings() for board in boards)
