"""Numbers typed among options that are numbers. The page and the picker must agree on each."""

TO_TEN = [str(n) for n in range(1, 11)]
ROWS = ["A", "B", "C"]

CASES = [
    ({"options": list("012345")}, "3", "3"),
    ({"options": TO_TEN}, "10", "10"),
    ({"options": TO_TEN}, "1", "1"),
    ({"options": TO_TEN}, "15", None),
    ({"options": ["2 nodes", "4 nodes", "8 nodes"]}, "3", None),
    ({"options": ["10", "20", "30"]}, "2", None),
    ({"options": ["3.11", "3.12", "3.13"]}, "3.12", "3.12"),
    ({"options": ["1", "1,000", "1,500"]}, "1,500", "1,500"),
    ({"type": "multi", "options": TO_TEN}, "103", ["3", "10"]),
    ({"type": "multi", "options": TO_TEN}, "13", ["1", "3"]),
    ({"type": "rank", "options": ["1", "2", "5", "10"]}, "510", ["5", "10", "1", "2"]),
    ({"type": "rank", "options": ["2", "1", "5", "10"]}, "10", ["10", "2", "1", "5"]),
    ({"type": "grid", "options": TO_TEN, "rows": ROWS}, "10110", {"A": "10", "B": "1", "C": "10"}),
    ({"type": "grid", "options": TO_TEN, "rows": ROWS}, "4r10", {"A": "4", "B": "10", "C": "10"}),
    ({"type": "grid", "options": ["5", "10", "20"], "rows": ROWS}, "15", dict.fromkeys(ROWS)),
]
"""A question's own fields, the keys, and the value."""

QUESTIONS = [{"id": f"q{at}", "question": f"Number {at}?", **case[0]} for at, case in enumerate(CASES)]
