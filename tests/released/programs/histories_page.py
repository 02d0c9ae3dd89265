from railbird.history.sources import read_bytes

text = """PokerStars Hand #1:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 20:00:00 ET
Table 'Larch' 2-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bo ($60 in chips)
Ann: posts small blind $0.50
Bo: posts big blind $1
*** HOLE CARDS ***
Ann: raises $2 to $3
Bo: folds
Ann collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
"""
[replayed] = read_bytes(text.encode(), "upload.txt")
assert (replayed.status, replayed.pot, replayed.finishing_stacks) == ("ok", 2, [59, 101])
