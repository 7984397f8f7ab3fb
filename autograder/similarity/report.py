"""Shows a ranking as a page and as a table."""

from collections import Counter
from collections.abc import Iterable, Sequence

from autograder.report.tables import Cell, csv_text
from autograder.report.templating import render
from autograder.similarity.entry import Entry
from autograder.similarity.passages import passages_of
from autograder.similarity.ranking import Pair, Ranking

_COLUMNS = "first second share unusual only_these_two kind first_name second_name"


def pairs_csv(ranking: Ranking) -> str:
    rows: list[Sequence[Cell]] = [_COLUMNS.split()]
    for pair in ranking.pairs:
        first, second = pair.first.entry, pair.second.entry
        figures = pair.share, "yes" if ranking.is_unusual(pair) else "", pair.only_these_two
        rows.append((first.id, second.id, *figures, second.kind, first.name, second.name))
    return csv_text(rows)


def closest_pairs(pairs: Iterable[Pair]) -> list[Pair]:
    """Each student's closest match of each kind. Twenty copies make 19 of these, and not 190."""
    seen: set[tuple[str, str]] = set()
    closest = []
    for pair in pairs:
        first, second = pair.first.entry, pair.second.entry
        students = {(one.id, second.kind) for one in (first, second) if one.kind == "student"}
        if not students <= seen:
            closest.append(pair)
            seen |= students
    return closest


def page(title: str, ranking: Ranking, left_out: Sequence[tuple[Entry, str]], most: int) -> str:
    closest = closest_pairs(ranking.pairs)
    tenths = Counter(min(int(share * 10), 9) for share in ranking.closest)
    return render(
        "similar",
        title=title,
        kinds=Counter(entry.kind for entry in ranking.compared),
        usual=ranking.usual,
        is_unusual=ranking.is_unusual,
        tenths=[tenths[tenth] for tenth in range(10)],
        shown=[(pair, passages_of(pair, ranking.holders)) for pair in closest[:most]],
        unshown=closest[most:],
        left_out=left_out,
    )
