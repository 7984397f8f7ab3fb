"""Sets up the saved files, and says how a list of scores differs from the right one."""

import json
from collections import Counter

DEFAULTS = {"difficulty": "easy", "mode": "fresh", "window": "normal"}


def start_with(student, scores, settings=DEFAULTS):
    """Load the program in a folder where these have been saved."""
    lines = ["Puggy Patterns scores, format 1", *map(str, scores), ""]
    saved = json.dumps({"format": 1, **settings})
    student.restart({"scores.txt": "\n".join(lines), "settings.json": saved})


def lost_and_extra(found, wanted):
    """Sentences that name the scores that `found` lacks, and those that it should not have."""
    found, wanted = Counter(map(str, found)), Counter(map(str, wanted))
    sentences = []
    if wanted - found:
        sentences.append(f"Missing: {', '.join((wanted - found).elements())}.")
    if found - wanted:
        sentences.append(f"Extra: {', '.join((found - wanted).elements())}.")
    return " ".join(sentences)


def table_difference(table, scores):
    """A sentence on how the result of `high_scores` differs from the best ten of these scores."""
    best = sorted(scores, reverse=True)[:10]
    as_text = [int(line) for line in sorted(map(str, scores), reverse=True)]
    if not all(type(score) is int for score in table):
        return "It must hold ints, and nothing else."
    patterns = [
        (as_text[:10], 'Those are sorted as text, where "9" is higher than "120".'),
        (best[::-1], "Those are lowest first."),
        (list(scores), "Those are still in the order that they came in."),
        (sorted(set(scores), reverse=True)[:10], "Equal scores are there only once."),
        (sorted(scores[:10], reverse=True), "Those are the first ten lines, not the highest ten."),
        (sorted(scores)[:10][::-1], "Those are the lowest ten."),
    ]
    for pattern, sentence in patterns:
        if table == pattern:
            return sentence
    if len(table) != len(best):
        return f"It has {len(table)}, not {len(best)}. {lost_and_extra(table, best)}"
    return lost_and_extra(table, best) or "Those are the right scores, in the wrong order."
