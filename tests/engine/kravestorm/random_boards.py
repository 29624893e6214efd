"""Random boards of random cards. They are written in the language, so a failure can be read."""

from engine.kravestorm import vocabulary as v
from scenario_dsl import loads

from ..templates import card, choices_of, fill

PLAYERS = ("Ana", "Ben", "Cleo", "Dee")

WORDS = {
    "n": "0 / 4* 1 / 3* 2 / 3 / 5",
    "hp": "1 / 2 / 3 / 4 / 6",
    "nekthar": "3* 0 / 3* 1 / 2 / 1 Brone / 1 + 1 Sylph / X",
    "upgrade": "3* upgrade / capital upgrade / garrison upgrade",
    "keyword": " / ".join(keyword.lower() for keyword in v.Keyword),
    "decree": " / ".join(d.lower() for d in v.Decree),
    "position": "ready / exhausted / wasted / overdosed",
    "species": '"Avian" / "Beast"',
    "relation": "< / <= / = / >= / >",
    "stat": "hp / max hp / attack / printed attack / cost / total cost / attack cost"
    " / garrison limit",
    # Objects. An ability that is always on may use only those that neither target nor pick.
    "all": "each / all",
    "some": "6* target / 3* a / 3* each / another / 2 target / up to 2 target / up to 2 / exactly 2"
    " / X target / any number of / a random / 2 random / the leftmost / the rightmost",
    "filter": "5* / 2* friendly / 3* enemy / other / other friendly / <position> / <adjective>",
    "adjective": "exhausted or wasted / attacking / defending / damaged",
    "test": '14* / with <stat> <relation> <n> / with <keyword> / named "Imp"'
    " / with hp <relation> the attack of this / 4* <quality>",
    "quality": "without <keyword> / with the lowest <stat> / with the highest <stat> / with a soma"
    " / with an attack ethos / that is not a <species> / that is (leftmost or wasted)"
    " / such that (<condition>) / adjacent to this / to the left of it / bearing an upgrade"
    " / sharing a species with this / other than it / owned by you / attached to this",
    "noun": "14* kraver / <species> kraver / 2* upgrade / 2* permanent / nekthery / 2* capital"
    " / card / <rare_noun> / kraver or capital / kraver or upgrade",
    "rare_noun": "barrier / garrison upgrade / upgrade-nekthery / capital-nekthery"
    " / alpha nekthery / action / whisper",
    "whose": "5* your / a / each opponent's / target player's / the defender's / its owner's",
    "zone": "2* hand / deck / 2* discard / buried",
    "stored": "3* <some> <stored_noun> in <whose> <zone> <test> / the top <n> cards of your deck",
    "stored_noun": "3* card / 3* kraver / permanent / upgrade / action / whisper",
    "named": "4* this / 3* it / your capital / the attacker / the attached card",
    "card": "20* <some> <filter> <noun> <test> / 10* <named> / 2* <stored> / <event> / <player>"
    " / 2* <some> kraver controlled by <player> / a kraver chosen by <player>"
    " / 2 cards with different names",
    "player": "3* you / 2* target opponent / each player / each opponent / a random player"
    " / the defender / the active player / its controller / its owner"
    " / the controller of the attacker",
    "event": "3* target effect / 2* the attack / target attack / target roll / the roll"
    " / target pending event / each effect / target action / target whisper"
    " / target gamma or ethos / target response / target effect targeting a kraver",
    "standing": "3* this / 6* <all> <filter> <noun> <test> / the attached card / your capital"
    " / the leftmost <filter> kraver / you",
    # Amounts
    "base": "14* <n> / X / that much / <variable> / <tally> / <variety>"
    " / the number of <all> <filter> <noun>"
    " / the <stat> of <named> / the highest <stat> among <filter> kravers / the empty slots of you",
    "variety": "the number of different species among kravers",
    "tally": "the number of times that <watched> <happens> this turn"
    " / the total amount when a player draws this turn"
    " / the total amount when <watched> is dealt damage during this attack",
    "variable": "the incoming attack damage / the excess / the result"
    " / the damage about to be dealt",
    "amount": "12* <base> / half <base> / half <base> rounded up / twice <base>"
    " / <n> limited to 1-2 / <base> minus <n> / <n> times the number of <filter> kravers",
    "condition": "2* <base> <relation> <n> / <named> is <position> / <named> is not <position>"
    " / <named> has <keyword> / <named> is not a kraver / it is your turn"
    " / (it is the attack phase or this is damaged) / (this is ready and it is your turn)",
    # Modifiers
    "changed": "3* attack / 4* max hp / cost / attack cost / garrison limit / nekthery limit"
    " / production / activation cost",
    "sign": "+ / -",
    "damage": "2* damage / attack damage / effect damage",
    "taking": "<n> less / <n> more / at most <n> / half / double / no",
    "predicate": "4* gets <sign><base> <changed> / 4* gains <keyword> / 3* <decree>"
    " / takes <taking> <damage> <from> / takes half <damage> rounded up"
    " / gets -<n> <changed> to a minimum of 1 / takes 2 less <damage> to a minimum of 1"
    " / gets <sign><n> cost in Brone"
    " / has its <changed> set to <n> / loses <keyword> / deals <n> more <damage> <to>"
    " / cannot be <guard> by <source> / cannot attack you / gains (<gained>)",
    "from": "3* / from <source>",
    "to": "2* / to <filter> kravers / to capitals",
    "guard": "targeted / destroyed / returned / buried / exhausted / negated / healed / readied",
    "source": "effects / enemy actions / attacks / <filter> kravers / opponents",
    "gained": "<costs> <harm> / when <happening>, <cards> / attack ethos: <harm>"
    " / defense ethos: <turning> / <standing> gets <sign><n> <changed>"
    " / <standing> loses <keyword> / if <watched> would <would>, instead <cards>",
    "lasting": "8* <card> <predicate> / <card> <predicate> and <predicate>"
    " / prevent <amount> damage to <card> / redirect <n> damage from <card> to <card>"
    " / the next damage of <card> gets <sign><n> / negate the ethos of <card>"
    " / the attack gets <sign><n> damage / target roll gets <sign><n>"
    " / your capital gets <sign><n> garrison limit / <player> cannot draw"
    " / <card> becomes a copy of <card> / <card> has the ethos of <card>"
    " / the next <filter> action gets <sign><n> cost / the next attack gets <sign><n> damage"
    " / friendly rolls get <sign><n>",
    "duration": "3* / 4* this turn / while <condition> / for this attack / until <happening>"
    " / 2* <edge> your next <period> / <edge> the next <period> of its controller",
    "edge": "until / until the end of / during",
    "period": "3* turn / ready step / attack phase",
    # Instructions
    "even": "9* / even if it cannot be destroyed",
    "harm": "5* deal <amount> damage to <card> / deal <n> damage to <card> with spillover"
    " / deal <amount> damage divided among <card> / <card> loses <amount> hp / recoil <n>"
    " / 2* heal <card> by <amount> <even>",
    "removal": "3* destroy <card> <even> / bury <card> <even> / 2* return <card> <even>"
    " / remove <card> / move <card> to <destination> / return <stored>",
    "destination": "<zone> / the top of deck / the bottom of deck",
    "placing": "3* deploy <stored> / deploy <stored> as <position> / deploy <card>"
    " / 3* control <card> / 3* control <card> this turn / relocate <card> <place>"
    " / attach <some> upgrade to <card> / attach <card> to <card>",
    "place": " / to the leftmost / to the rightmost / to position 2",
    "turning": "exhaust <card> <even> / waste <card> / overdose <card> / ready <card> <even>"
    " / status roll 1-6 overdosed, 7-16 wasted",
    "cards": "3* <player> draws <amount> / <player> discards <amount> / <player> burns <amount>"
    " / discard a kraver / shuffle / forecast <n> of <player> / reveal <stored> / look at <stored>"
    " / search for a <stored_noun>",
    "resource": "produce <amount> / produce <n> Sylph / 2* hijack <n> / pay <n>",
    "meddling": "3* negate <event> / 2* copy <event> / negate <card> / second sight"
    " / reroll target roll twice and choose / 2* play <stored> / activate <card> / flip <card>"
    " / 2* trigger the ethos of <card> / open a reaction window",
    "simple": "5* <harm> / 4* <removal> / 4* <placing> / 2* <turning> / 3* <cards> / <resource>"
    " / 3* <meddling> / 5* <lasting> <duration> / 5* <rarer>",
    "rarer": "2* exchange <exchanged> of <one> and <one>"
    " / exchange control of <one> and <one> this turn"
    " / 2* control <card> as <position> <duration> / target opponent gains control of <card>"
    " / 2* change the target of <event> / change the target of target effect to <one>"
    " / copy <event> with any new targets / copy an action in <whose> <zone>"
    " / 2* deploy a copy of <card> / deploy <stored> into the leftmost"
    " / deploy <stored> under the control of its owner / deploy an upgrade in your hand onto <one>"
    " / set the hp of <card> to <amount> / progress <card> by <n> / set back <card> by <n>"
    " / have <one> deal <n> damage to <card> with the excess to the capital"
    " / choose <card> / find a <stored_noun> / relocate <card> by 1 to the left"
    " / move <stored> to the bottom of deck in a random order / burn <n> of the chosen deck"
    " / set the result of target roll to <n> / target opponent rolls a die adding <n>"
    " / produce <n> of any type / pay <costs> / do nothing / <player> <fate>",
    "exchanged": "3* control / the places / the statuses / the hp",
    "one": "2* this / 3* target <filter> kraver / a <filter> permanent / the attacker",
    "fate": "4* takes an extra turn / loses the game / wins the game",
    "governing": "2* for each <filter> <noun>, (<do>) / 2* for each player, (<do>)"
    " / for each <filter> kraver, roll (1-10: <turning> | 11+: destroy that kraver)"
    " / repeat <n> times, (<do>) / with X = <amount>, (<do>) / 2* either (<simple> | <simple>)"
    " / 2* choose <modes> (<simple> | <simple>) / target opponent may (<do>)"
    " / 3* (<simple>) unless <payer> pays <costs>",
    "modes": "2* one / 0 to 2 modes / 2 modes",
    "payer": "you / 2* its controller / an opponent",
    "moment": "after the attack / 2* at end of turn / when <happening> <lapsing>"
    " / whenever <happening> this turn",
    "lapsing": "2* / 2* this turn / <edge> your next turn",
    "replaced": "4* <watched> would <would>, instead (<do>)"
    " / a player would <they_would>, instead (<do>)"
    " / 2* <watched> would be dealt <damage> <by> <nth>, instead (<diverted>)"
    " / <sized>, instead change the amount to <amount>"
    " / <watched> would <would>, instead you may (<do>)"
    " / <watched> would <would>, instead roll (1-10: let it happen)",
    "they_would": "draw / discard / burn / lose the game",
    "sized": "<watched> would be healed / <watched> would lose hp / a player would draw"
    " / a player would produce",
    "diverted": "change the amount to that much minus <n> / redirect that damage to this"
    " / prevent that damage; draw the damage prevented this way"
    " / redirect <n> of that damage to a kraver leaving the excess",
    "by": "4* / by <source>",
    "nth": "6* / for the first time each turn / for their second time each turn",
    "limit": "6* / once per turn, / once per game,",
    "referring": "<turn> <some> kraver; <harm>; <turn> the first-named kraver"
    " / <turn> target kraver; deal <n> damage to target kraver with hp < the hp of that kraver"
    " / deal <n> damage to <card>; draw the number of cards destroyed this way"
    " / destroy <some> kraver; deal 1 damage to kravers adjacent to that kraver"
    " / burn <n>; return a kraver burned this way"
    " / deal <n> damage to <card>; heal you by the damage dealt this way"
    " / heal <card> by <n>; draw the hp healed this way"
    " / <card> loses <n> hp; burn the hp lost this way",
    "turn": "exhaust / waste / ready",
    "do": "20* <simple> / 5* <do>; <do> / 2* may (<do>) / (<do>); if you do, (<do>)"
    " / 2* (<referring>)"
    " / if <condition>, (<do>) else (<do>) / 2* <moment>, (<do>) / at once (<simple>; <simple>)"
    " / the next time <replaced>"
    " / 2* roll (10 or less: <do> | 11-18: <do>) / 5* <governing>",
    # Abilities
    "cost": "3* exhaust / 3* pay <nekthar> / discard 1 / bury 1 / lose <n> hp / destroy this"
    " / 2* <card_cost>",
    "card_cost": "bury this / bury a friendly kraver / return a kraver / exhaust another permanent"
    " / discard a random card / discard X / burn <n> / this loses <n> hp / waste this"
    " / reveal a kraver in your hand",
    "costs": "3* [<cost>] / [<cost>, <cost>]",
    "watched": "3* this / 5* a <filter> kraver / a <filter> <noun> / a card",
    "happens": "3* is destroyed / is buried / is returned / is exhausted / is healed / loses hp"
    " / 2* is dealt <damage> / is dealt lethal attack damage / is played / is deployed"
    " / is activated / 2* enters / 2* leaves / attacks / deals attack damage / attacks you"
    " / is wasted / is overdosed / is readied / is relocated / is targeted / is negated"
    " / is discarded / is burned",
    "happening": "12* <watched> <happens> <by> <nth> / a player draws"
    " / a player discards / a player rolls"
    " / a player produces / your turn starts / a turn ends / an attack phase <starts>"
    " / a player burns / a player forecasts / a player rerolls / an opponent loses the game"
    " / a player rolls with a result of 15 or more / an attack is complete",
    "starts": "starts / ends",
    "would": "3* be destroyed / be buried / be returned / 2* be dealt damage / be healed / leave"
    " / be exhausted / be wasted / be readied / be discarded / be burned / lose hp",
    "always": "6* <standing> <predicate> / <standing> <predicate> while <condition>"
    " / negate the ethos of <standing>",
    "text": "6* <always> / 5* <limit> <costs> <do>"
    " / 8* <limit> when <happening>, <do>"
    " / 5* <limit> if <replaced> / from your discard, when <happening>, <do>",
    "ethos": "6* permanent ethos: <text> / 2* deployment ethos: <do> / 2* attack ethos: <do>"
    " / 2* defense ethos: <do> / side effect: <do> / <category> ethos: <ethos_keyword>",
    "category": "permanent / attack / defense",
    "ethos_keyword": "lifesteal / martyr / overwhelm / persistent / pierce / precision",
    # Cards. A line break is written " // ".
    "kraver": "kraver, hp <hp>, attack <n>, cost <nekthar>, attack cost <attack_cost><traits>"
    " // <ethos><more_ethos>",
    "attack_cost": "3* 0 / 1",
    "traits": ", species <species> / 3* , species <species>, <keyword><more_keywords>",
    "more_keywords": "2* / , <keyword>",
    "more_ethos": "2* / // <ethos>",
    "action": "action, cost <nekthar> // effect: <do><additional>",
    "additional": "5* / // additional cost: [<additional_cost>]",
    "additional_cost": "discard 1 / bury 1 / lose <n> hp / pay 1 / 2* <card_cost>",
    "whisper": "whisper, cost <nekthar> // mode 1: <do> // mode 2: <meddling>",
    "attachment": "<upgrade>, cost <nekthar><fittings> // text: <text>",
    "fittings": "3* / , hp <hp> / , barrier, hp <hp>",
    "nekthery": "nekthery, produces 1 Sylph<fittings> // text: <text>",
    "capital": "capital, hp 12, garrison limit 4, starting hand <n> // gamma: <costs> <do>",
    # The state of a card in play
    "state": "8* / (<position>) / (hp 1)",
    "phase": "3* first play phase / 2* attack phase / second play phase / start of turn step",
}
DEFINITIONS = {
    **dict.fromkeys(("Imp", "Ogre", "Wisp", "Toad", "Crow"), "<kraver>"),
    **dict.fromkeys(("Bolt", "Surge"), "<action>"),
    **dict.fromkeys(("Hush", "Hiss"), "<whisper>"),
    **dict.fromkeys(("Helm", "Wall"), "<attachment>"),
    "Well": "<nekthery>",
    "Town": "<capital>",
}


_CHOICES = choices_of(WORDS)


def _themed(rng):
    """Make one alternative of each word common, so that cards of a kind meet one another."""
    themed = {word: [rng.choice(of)] * len(of) + of for word, of in _CHOICES.items()}
    return themed | {word: _CHOICES[word] for word in ("do", "governing")}  # They might never end.


def random_cards(rng):
    choices = _themed(rng)
    return {
        name: card(rng, "kravestorm", name, text, choices) for name, text in DEFINITIONS.items()
    }


def _seat(rng, player, players, cards):
    def some(least, most):
        names = rng.choices([name for name in cards if name != "Town"], k=rng.randint(least, most))
        return ", ".join(f'"{name}"' for name in names) or "empty"

    def in_play(name):
        borrowed = rng.random() < 0.1
        return f'"{name}" ' + (f"(owned by {rng.choice(players)})" if borrowed else "<state>")

    kravers = rng.sample([n for n in cards if DEFINITIONS[n] == "<kraver>"], rng.randint(0, 4))
    yield f"player {player}"
    yield f'  capital "Town" (hp {rng.choice((2, 6, 12, 12))})'
    yield f"  nekthar {rng.randint(0, 6)} + 1 Sylph"
    yield f"  garrison {', '.join(map(in_play, kravers)) or 'empty'}"
    if rng.random() < 0.3:
        yield '  nektheries "Capital-Nekthery", "Alpha Nekthery", "Well"'
    for name in ("Helm", "Wall"):
        on_kraver = ": upgrade" in cards[name].splitlines()[0]
        if rng.random() < 0.4 and (kravers or not on_kraver):
            host = f'"{rng.choice(kravers)}"' if on_kraver else "capital"
            yield f"  upgrade {in_play(name)} on {player}'s {host}"
    yield f"  hand {some(2, 6)}"
    yield f"  deck {some(2, 10)}{', 3 cards' * (rng.random() < 0.1)}"
    yield f"  discard {some(0, 3)}"
    yield f"  buried {some(0, 1)}"


def random_board(rng, cards):
    """A scenario with no script. Like a judge's, its board may break a rule."""
    players = PLAYERS[: rng.randint(2, 4)]
    seats = [line for player in players for line in _seat(rng, player, players, cards)]
    board = fill(rng, "\n".join([*seats, f"turn {rng.choice(players)}, <phase>"]), _CHOICES)
    return "\n".join(["game kravestorm", *cards.values(), board, ""])


def board_of(text):
    (scenario,) = loads(text)
    if scenario.error:
        raise scenario.error
    return scenario._setup.board
