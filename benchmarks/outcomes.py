"""What open choices and dice cost, as multiples of one plain attack timed in the same run.

Run with: python benchmarks/outcomes.py
"""

import time
from statistics import median

from scenario_dsl import loads, run

ATTACK = """game kravestorm
player Ana
  garrison "Ox" (kraver, hp 5, attack 4)
player Ben
  garrison "Goat" (kraver, hp 3, wasted)
turn Ana, attack phase
Ana attacks with "Ox"
"""
COMMUTING = [
    "heal your capital by 1",
    "draw 1",
    "deal 2 damage to enemy capitals",
    "each opponent burns 1",
    "produce 1 Brone",
    "friendly kravers get +1 attack",
    "deal 1 damage to each enemy kraver",
    "heal your capital by 3",
]


def triggers(texts: list[str]) -> str:
    lines = ["game kravestorm"]
    for number, text in enumerate(texts):
        lines += [f'card "Bell {number}": capital upgrade', f"text: when your turn ends, {text}"]
    lines += ["player Ana", "capital (hp 10)", 'garrison "Ox" (kraver, hp 5)']
    lines += [f'upgrade "Bell {number}" on Ana\'s capital' for number in range(len(texts))]
    return "\n".join([*lines, "player Ben", 'garrison "Goat" (kraver, hp 3)', "end turn"])


def rolls_in_one_action() -> str:
    roll = "roll (1-10: deal 1 damage to enemy capitals | 11-20: draw 1)"
    card = f'card "Gamble": action\neffect: {"; ".join([roll] * 5)}'
    return f'game kravestorm\n{card}\nplayer Ana\nhand "Gamble"\nplayer Ben\nAna plays "Gamble"'


def status_rolls() -> str:
    names = [f'"Fiend {number}"' for number in range(5)]
    lines = ["game kravestorm"]
    for name in names:
        lines += [f"card {name}: kraver, hp 3, attack 1, slender"]
        lines += ["side effect: status roll 1-6 overdosed, 7-16 wasted"]
    lines += ["player Ana", f"garrison {', '.join(names)}", "player Ben", "turn Ana, attack phase"]
    return "\n".join(lines + [f"Ana attacks with {name}" for name in names])


def measure(text: str, repeats: int) -> tuple[float, int]:
    """Median seconds from text to the whole JSON result, and the number of outcomes."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = run(loads(text)[0]).as_json()
        times.append(time.process_time() - start)
    return median(times), len(result["outcomes"])


def main() -> None:
    plain, _ = measure(ATTACK, 50)
    print(f"one plain attack: {plain * 1000:.1f} ms")
    for name, text in {
        "eight triggers that commute": triggers(COMMUTING),
        "five rolls in one Action": rolls_in_one_action(),
        "five Status Rolls, on five Kravers": status_rolls(),
    }.items():
        seconds, outcomes = measure(text, 5)
        print(f"{name}: {seconds / plain:.0f}x, {seconds:.2f} s, {outcomes} outcome(s)")


if __name__ == "__main__":
    main()
