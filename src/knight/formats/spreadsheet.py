"""Records as CSV that a spreadsheet can open safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence


def csv_records(records: Sequence[Mapping[str, object]]) -> str:
    """Write a header, from the keys of the first record, and then a row for each record."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(_as_text, record.values()) for record in records)
    return text.getvalue()


def _as_text(value: object) -> object:
    """Quote text that a spreadsheet would take for a formula (=1+2) or a number (007)."""
    if not isinstance(value, str):
        return value
    plain = unicodedata.normalize(
        "NFKC", value
    )  # Excel may take a full-width sign for a plain one.
    return f"'{value}" if re.match(r"\s*(?:[-=+@]|\d[-+\d.:/eE]*$)", plain) else value
