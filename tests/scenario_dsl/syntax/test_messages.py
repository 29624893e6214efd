"""Likely mistakes. `‸` marks where the message must point; then come its words and its mend."""

import re

import pytest

from scenario_dsl import InputError, load, run

FILE = """game kravestorm
card "Imp": kraver, hp 2, attack 1
card "Zap": action
  effect: deal 1 damage to target kraver
{above}
scenario "A try"
player Ben
  garrison "Ogre" (kraver, hp 4)
player Ana
  hand "Zap"
  garrison "Imp"
{below}
"""
THEIRS = "not this game's word"
ACTION, KRAVER = 'card "Hex": action\n', 'card "Elf": kraver, hp 1\n'
EFFECT, STANDING = f"{ACTION}effect: ", f"{KRAVER}permanent ethos: "
SLOT = "expect Ben has hp <hp>\n"

ABOVE = [
    ('‸crad "Elf": kraver', "“crad” is not understood", "“card”"),
    ('card "Elf": ‸creature', THEIRS, "“kraver”"),
    ('card "Elf": ‸instant', THEIRS, "“whisper”"),
    ('card "Elf": kraver, ‸power 2', THEIRS, "“attack”"),
    ('card "Elf": kraver, ‸mana 2', THEIRS, "“cost”"),
    ('card "Elf": kraver, ‸trample', THEIRS, "“overwhelm”"),
    ('card "Elf": kraver, ‸flying', "“flying” is not understood", "keywords are slender"),
    ('card "Elf": kraver, ‸hardend', "“hardend” is not understood", "“hardened”"),
    ('card "Elf": kraver, ‸2/3', "Attack and HP", "attack 2, hp 3"),
    ('card ‸"Elf": hp 3', "What type of card", "kraver, action"),
    ('card "Elf": action, ‸hp 3', "An Action does not have", "Leave it out"),
    ('card "Elf": kraver, hp 1, ‸hp 2', "given twice", "Keep one"),
    ('card ‸"Imp": kraver', "already defined on line 2", "another name"),
    (f"{KRAVER}‸effect: draw 1", "A Kraver has no “effect” line", "deployment ethos:"),
    (f"{ACTION}‸attack ethos: draw 1", "An Action has no “attack ethos”", "effect:"),
    (f"{KRAVER}‸ethos: draw 1", "its category", "attack ethos:"),
    (f"{KRAVER}‸defence ethos: draw 1", "“defence”", "“defense ethos”"),
    (f"{ACTION}‸draw 1", "needs a label", "effect:"),
    (f"{EFFECT}deal 2 damage‸", "no target", "to target kraver"),
    (f"{EFFECT}draw‸", "stops short", "an amount"),
    (f"{EFFECT}deal ‸damage to you", "“damage” is not understood", "an amount"),
    (f"{EFFECT}destroy‸", "stops short", "target kraver"),
    (f"{EFFECT}destroy target‸", "stops short", "kraver, capital"),
    (f"{EFFECT}‸tap target kraver", THEIRS, "“exhaust”"),
    (f"{EFFECT}‸Mill 3", THEIRS, "“burn”"),
    (f"{EFFECT}‸Summon a token", THEIRS, "“play”"),
    (f"{EFFECT}‸Create a token", "“Create” is not understood", "an instruction"),
    (f"{EFFECT}‸gain 3 life", "Healing", "heal your capital by 3"),
    (f"{EFFECT}deal 2 damage to ‸Ben", "cannot name a player", "target opponent"),
    (f'{EFFECT}destroy ‸"Imp"', "cannot point at one card", 'a card named "Imp"'),
    (f"{EFFECT}target kraver gets +1‸/+1", "names the value", "+1 attack and +1 max hp"),
    (f"{EFFECT}destroy target kraver ‸you control", "Whose card", "friendly kraver"),
    (f"{STANDING}‸draw 1", "always on", "[exhaust]"),
    (f"{STANDING}‸exhaust: draw 1", "square brackets", "[exhaust"),
    (f"{STANDING}when this ‸dies, draw 1", THEIRS, "“is destroyed”"),
    (f"{STANDING}when this enters ‸the battlefield, draw 1", "no zone", "when this enters,"),
    ("‸// A note", "A comment", "# a note"),
    ("‸player Cleo", "outside a scenario", 'scenario "A title"'),
    ('use ‸"cards"', "no file “cards”", "“cards.scenario”"),
    ('use ‸"crads.scenario"', "no file “crads.scenario”", "“cards.scenario”"),
    ('use ‸"try.scenario"', "in a circle", "Remove this line"),
    ('‸import "cards.scenario"', "Another file's cards", 'use "cards.scenario"'),
]
BELOW = [
    ("hand ‸«Zap", "quotation marks", "Close the name"),
    ("player‸", "stops short", "a name"),
    ('hand ‸"Zpa"', "No card called “Zpa”", "“Zap”"),
    ('‸graveyard "Imp"', THEIRS, "“discard”"),
    ("‸nektar 3", "“nektar”", "“nekthar”"),
    ("‸life 12", "that of their Capital", "capital (hp 12)"),
    ('garrison "Imp" (‸tapped)', THEIRS, "“exhausted”"),
    ('garrison "Imp" (wasted, ‸ready)', "already give this card's position", "Keep one"),
    ('garrison "Imp" (‸damage 1)', "not its damage", "(hp 1)"),
    ('garrison ‸"Zap"', "its type is Action", "only Kravers"),
    ("player ‸Ana", "already a player", "under one `player` line"),
    ("turn Ana, ‸combat phase", THEIRS, "“attack phase”"),
    ("Ana‸'s turn", "whose turn it is", "turn Ana"),
    ('garrison "Imp"\nin effect: ‸"Imp" cannot attack', "2 in Ana's Garrison", 'as "left one"'),
    (
        'garrison "Ogre"\nin effect: ‸"Ogre" cannot attack',
        "1 in Ben's Garrison and 1 in Ana's Garrison",
        """Ben's "Ogre" or Ana's "Ogre\"""",
    ),
    ('‸Anna plays "Zap"', "No player is called “Anna”", "“Ana”"),
    ('‸Cleo plays "Zap"', "No player is called “Cleo”", "Ben and Ana"),
    ('Ana ‸casts "Zap"', THEIRS, "“plays”"),
    ('Ana plays "Zap" ‸on "Ogre"', THEIRS, "“targeting”"),
    ('Ana plays "Zap" targeting‸', "stops short", "a name in double quotes"),
    ('Ana plays "Zap" targeting ‸"Orge"', "No card on the board", "“Ogre”"),
    ('Ana plays "Zap" targeting ‸Bens capital', "No player is called", "“Ben's”"),
    ('Ana plays "Zap"\n‸hand "Zap"', "before the script starts", "Move it above"),
    ('‸"Imp" attacks Ben', "names the player", 'Ana attacks Ben with "Imp"'),
    ("Ana attacks Ben‸", "and the Kraver", 'with "Imp"'),
    ('Ben ‸blocks with "Ogre"', "no line for blocking", "left first"),
    ('Ana ‸taps "Imp"', "Exhausted by using it", "“produces with”"),
    ("Ana ‸draws 1", "not an action", "go to next draw step"),
    ("Ana ‸ends turn", "names no player", "end turn"),
    ("Ana ‸passes", "only in response", "in response,"),
    ("Ana ‸rolls 7", "only the number", "roll 7"),
    ("roll ‸25", "1 to 20", "as it was rolled"),
    ("‸expcet Ana wins", "“expcet”", "“expect”"),
    ('expect "Imp" is ‸dead', "which zone", "in Ben's discard"),
    ('expect "Imp" in ‸play', "whose zone", "in Ben's garrison"),
    ("expect Ben's ‸hp is 17", "with “has”", "Ben has hp 17"),
    ("expect Ben has hp ‸> 17", "exact number", "no < or >"),
    ("expect Ben has ‸3 cards", "counted in a zone", "Ben's hand has 3 cards"),
    ("expect rule ‸17.3.100", "no rule 17.3.100", "“17.3.10”"),
    ("expect chance 30‸% that Ana wins", "a fraction", "3/10"),
    ("‸expect refused", "no line above", "directly under"),
    ("expect Ben has hp ‸<hp>", "needs a table", "`cases`"),
    (f"{SLOT}‸cases\nhp | x\n1 | 2", "no cases", "Start each row with a |"),
    (f"{SLOT}examples\n‸| hp |\n| 1 |", "no `cases` line", "write: cases"),
    (f"{SLOT}cases\n| hp |\n‸| 1 | 2 |", "2 cells, but the first has 1", "one for each of: hp"),
    (f"{SLOT}cases\n‸| <hp> |\n| 1 |", "name of a column", "bare word"),
    ("expect Ben has hp ‸<lfet>\ncases\n| left |\n| 1 |", "no column “lfet”", "“left”"),
    ("expect Ben has hp ‸{hp}\ncases\n| hp |\n| 1 |", "angle brackets", "<status>"),
]
#: Here the mend is the whole of the last line, put right.
REWRITTEN = [
    ('card "Elf" ‸kraver', "A colon is missing", 'card "Elf": kraver'),
    ("card ‸Bog Brute: kraver", "needs double quotes", 'card "Bog Brute": kraver'),
    ("card ‸'Elf': kraver", "not single ones", 'card "Elf": kraver'),
    ('card ‸"Bog Brute: kraver', "quotation marks", 'card "Bog Brute": kraver'),
    ('card Elf‸": kraver', "quotation marks", 'card "Elf": kraver'),
    ('card "Elf": kraver ‸hp 1', "A comma is missing", 'card "Elf": kraver, hp 1'),
    ('card "Elf": kraver, cost 2 ‸hp 1', "A comma", 'card "Elf": kraver, cost 2, hp 1'),
    ('card "Elf": kraver, ‸3 hp', "number comes after", 'card "Elf": kraver, hp 3'),
    ('card "Elf": kraver, hp‸: 3', "does not belong", 'card "Elf": kraver, hp 3'),
    ('card "Elf": kraver‸,', "does not belong", 'card "Elf": kraver'),
    (f"{ACTION}effect ‸draw 1", "A colon is missing", "effect: draw 1"),
    (f"{EFFECT}draw ‸a card", "in digits", "effect: draw 1 card"),
    (f"{EFFECT}draw 1‸, then burn 1", "joined by “;”", "effect: draw 1; burn 1"),
    (f"{EFFECT}deal 2 ‸to you", "“damage” is missing", "effect: deal 2 damage to you"),
    (f"{EFFECT}roll (1-9: draw 1‸", "closing bracket", "effect: roll (1-9: draw 1)"),
    ("use ‸cards.scenario", "needs double quotes", 'use "cards.scenario"'),
    ("player ‸Mary Ann", "needs double quotes", 'player "Mary Ann"'),
    ("question ‸Does it die?", "needs double quotes", 'question "Does it die?"'),
    ('hand "Zap" ‸"Imp"', "A comma is missing", 'hand "Zap", "Imp"'),
    ('hand "Zap" ‸and "Imp"', "joined by “,”", 'hand "Zap", "Imp"'),
    ('hand 2 ‸"Zap"', "“x” is missing", 'hand 2 x "Zap"'),
    ("deck 20‸", "“cards” is missing", "deck 20 cards"),
    ("capital ‸hp 12", "in brackets", "capital (hp 12)"),
    ('garrison "Imp" ‸wasted, "Ogre"', "in brackets", 'garrison "Imp" (wasted), "Ogre"'),
    ("turn Ana ‸attack phase", "A comma is missing", "turn Ana, attack phase"),
    ("Ana plays ‸Zap", "double quotes", 'Ana plays "Zap"'),
    ('Ana plays ‸"Zap targeting "Ogre"', "quotation marks", 'Ana plays "Zap" targeting "Ogre"'),
    ('Ana plays "Zap" ‸"Ogre"', "“targeting” is missing", 'Ana plays "Zap" targeting "Ogre"'),
    ("‸concedes", "which player", "Ben concedes"),
    ("‸Ben has hp 17", "starts with “expect”", "expect Ben has hp 17"),
    ("expect Ben has ‸17 hp", "number comes after", "expect Ben has hp 17"),
    ("expect Ana wins‸, Ben loses", "joined by “and”", "expect Ana wins and Ben loses"),
    ("expect ‸17.3.10", "“rule” is missing", "expect rule 17.3.10"),
]
WHOLE = [
    ("‸player Ana\nplayer Ben", "must name the game", "game kravestorm"),
    ("game ‸kravstorm", "no engine for “kravstorm”", "“kravestorm”"),
    ("game‸: kravestorm", "Only the game's name", "game kravestorm"),
    ("‸game kravestorm\nplayer Ana", "at least two players", "player Ben"),
    ("game kravestorm\n‸hand 2 cards\nplayer Ana", "belongs to no player", "player Ana"),
]
MISTAKES = [
    *((FILE.format(above=text, below=""), *rest) for text, *rest in ABOVE),
    *((FILE.format(above="", below=text), *rest) for text, *rest in BELOW),
    *(
        (FILE.format(above="", below=text), said, f"Write: {line}")
        for text, said, line in REWRITTEN
    ),
    *WHOLE,
]


def marked_line(text):
    return re.search(".*‸.*", text)[0]


def ruled(folder, text):
    (folder / "cards.scenario").write_text(
        'game kravestorm\ncard "Wisp": kraver, hp 1', encoding="utf-8"
    )
    (folder / "try.scenario").write_text(text.replace("‸", ""), encoding="utf-8")
    return run(load(folder / "try.scenario")[0])


@pytest.mark.parametrize(
    ("text", "said", "mend"), MISTAKES, ids=[marked_line(text) for text, *_ in MISTAKES]
)
def test_mistake_is_placed_explained_and_mended(tmp_path, text, said, mend):
    with pytest.raises(InputError) as caught:
        ruled(tmp_path, text)
    error = caught.value
    assert error.line == text[: text.index("‸")].count("\n") + 1
    assert error.column == marked_line(text).index("‸") + 1
    assert said in error.message
    assert mend in error.suggestion
    assert not re.search(r"[A-Z]{4}|_[A-Z]|\$", error.message + error.suggestion)


@pytest.mark.parametrize(("text", "line"), [(text, line) for text, _, line in REWRITTEN])
def test_rewritten_line_can_be_ruled_on(tmp_path, text, line):
    below = text.replace(marked_line(text), line)
    assert ruled(tmp_path, FILE.format(above="", below=below)).outcomes
