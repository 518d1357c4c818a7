"""Records as CSV that a spreadsheet can open safely."""

import csv
import io
import re
from collections.abc import Mapping, Sequence


def csv_records(records: Sequence[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(_as_text, record.values()) for record in records)
    return text.getvalue().encode()


def _as_text(value: object) -> object:
    """Quote text that a spreadsheet would take for a formula (=1+2) or a number (007)."""
    is_text = isinstance(value, str) and re.match(r"\s*(?:[-=+@]|\d[-+\d.:/eE]*$)", value)
    return f"'{value}" if is_text else value
