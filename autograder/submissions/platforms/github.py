"""GitHub Classroom: `<assignment>-submissions/<assignment>-<login or team>/`."""

from autograder.submissions.arrival import Arrival
from autograder.submissions.parcel import Item, Parcel


def read(folder: Item, items: list[Item]) -> list[Parcel]:
    assignment, mark, _ = folder.name.rpartition("-submissions")
    parcels = []
    for item in items:
        if mark and item.is_folder and item.name.startswith(f"{assignment}-"):
            login = item.name.removeprefix(f"{assignment}-")
            parcels.append(Parcel(Arrival("github", login, keys=(login,)), (("", item),)))
    return parcels
