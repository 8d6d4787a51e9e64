"""Download the public data sets that the benchmarks and some tests use.

Each file comes from a pinned commit of its GitHub repository and is checked against its SHA-256
(see data_manifest.tsv). Files go to $INSULT_DATA, else ./data; those already there are kept.
The comments are real, and many are offensive. docs/files.md credits the people who labelled them.
"""

import argparse
import csv
import os
import sys
from pathlib import Path
from urllib.parse import quote

import pooch

MANIFEST = Path(__file__).with_name("data_manifest.tsv")
GITHUB = "https://raw.githubusercontent.com"


def read_manifest(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def data_set(entry: dict[str, str]) -> str:
    return entry["file"].split("/")[0]


def fetch(entries: list[dict[str, str]], folder: Path, base_url: str) -> list[str]:
    """Fetch every file that can be fetched, and return a line for each that can't."""
    failures = []
    for entry in entries:
        url = f"{base_url.rstrip('/')}/{entry['repo']}/{entry['commit']}/{quote(entry['path'])}"
        target = folder / entry["file"]
        try:
            pooch.retrieve(url, f"sha256:{entry['sha256']}", target.name, target.parent)
        except (OSError, ValueError) as error:  # The network or the disk; a wrong checksum.
            failures.append(f"{entry['file']}: {error}")
    return failures


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help="such as impermium; default: all")
    parser.add_argument("--base-url", default=GITHUB, help="a mirror of %(default)s")
    parser.add_argument("--manifest", type=Path, default=MANIFEST, help="another list of files")
    args = parser.parse_args(argv)
    entries = read_manifest(args.manifest)
    known = sorted(set(map(data_set, entries)))
    if unknown := sorted(set(args.sets) - set(known)):
        parser.error(f"no data set {', '.join(unknown)}. Choose among: {', '.join(known)}")
    entries = [entry for entry in entries if not args.sets or data_set(entry) in args.sets]
    folder = Path(os.environ.get("INSULT_DATA") or "data")
    failures = fetch(entries, folder, args.base_url)
    print(*failures, sep="\n", end="\n" if failures else "", file=sys.stderr)
    retry = " Run this again to retry the rest." if failures else ""
    done = len(entries) - len(failures)
    print(f"{done} of {len(entries)} files are in {folder}.{retry}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
