#!/usr/bin/env python3
"""Writes each target's first corpus and its dictionary into fuzz/corpus, from the project's own files."""

import hashlib
import io
import json
import re
import tomllib
import zipfile
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fuzz" / "corpus"


def files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def found(pattern: bytes, texts: Iterable[bytes]) -> list[bytes]:
    return sorted({match for text in texts for match in re.findall(pattern, text)})


def bare(texts: list[bytes]) -> list[bytes]:
    """Without the comments, on which changes would be wasted."""
    return [re.sub(rb'(?m)(^|\s+)#[^"\n]*$', b"", text) for text in texts]


def write(target: str, seeds: list[bytes], more_words: Iterable[bytes] = ()) -> None:
    assert seeds, f"{target} has no seeds"
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (CORPUS / target / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words = {*found(rb"\b[A-Za-z][A-Za-z_-]{1,24}\b", seeds), *more_words}
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words))
    (CORPUS / f"{target}.dict").write_text("".join(lines))
    print(f"{target}: {len(seeds)} seeds, {len(words)} words")


def with_a_bot_and_a_file(text: bytes) -> bytes:
    export = json.loads(text)
    export["seats"][0].update(player=None, bot="random")
    file = {"name": "a.png", "kind": "png", "size": 1, "sha256": "0" * 64, "pixels": [1, 1]}
    export["thread"].append({**export["thread"][0], "id": "a" * 16, "from": None, "file": file, "hidden": True})
    return json.dumps(export).encode()


def zipped(method: int, folder: str) -> bytes:
    picture, archive = files("tests/files/board.png")[0], io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        writer.writestr(folder + "table.toml", f'[board]\npicture = "{hashlib.sha256(picture).hexdigest()}"\n')
        writer.writestr(folder + "board.png", picture)
        writer.writestr(folder + ".DS_Store", "")
    return archive.getvalue()


def main() -> None:
    cases = [case for case in files("tests/cases/*/*.toml") if len(case) < 4096]
    lines = (line for case in cases for line in tomllib.loads(case.decode()).get("orders", []))
    orders = {line.partition(":")[2].strip().encode() for line in lines}
    orders.update(found(rb"`([a-z][^`\n]+)`", files("docs/orders.md", "docs/rules/*.md")))
    # One order of each shape, each in some position.
    shapes = sorted({(order.split(b" ")[0], order.count(b" ")): order for order in sorted(orders)}.values())
    signs = [b"\n\n", b"; ", b'"', b"\n\n<", b"1000000", b"-1", *"“ ” − ß İ ǆ ﬃ".encode().split()]
    words = found(rb"[a-z][a-z_-]{1,24}", orders)
    write("orders", [bytes([index % 256]) + order for index, order in enumerate(shapes)], signs + words)

    replies = files("tests/suite/mail_in/replies/*.eml")
    letters = [b"From: a@example.org\nSubject: Re\n\n" + order + b"\n" for order in shapes[::8]]
    write("mail", replies + letters, signs + found(rb'"([^"\\\n]{2,30})"', files("src/channels/mail_in/*.rs")))

    packs = bare(files("data/table/*.toml", "tests/suite/boxed/*.toml"))
    formulas = [text for text in found(rb'"(?:\w+ = )?([^"\n]+)"', packs) if re.search(rb"\w\(|\dd\d", text)]
    operators = b"== != <= >= ( ) , @ [ ] / * d66 100d1000 1000000000 floor( ceil( round( mod( pick( if(".split()
    write("formula", formulas, operators + signs)
    write("pack", packs, operators)
    write("scenario", bare(files("data/*/scenario.toml")))
    write("editor", [b"\n\n" + text for text in packs + bare(files("data/*/scenario.toml"))])
    write("archive", [zipped(zipfile.ZIP_STORED, ""), zipped(zipfile.ZIP_DEFLATED, "pack/")])
    write("case", cases, words)
    exports = [text for text in files("tests/fixtures/*/*.json") if b'"journal"' in text]
    write("import", exports + [with_a_bot_and_a_file(text) for text in exports])
    write("attachment", files("tests/files/board.*", "tests/files/photo.*", "tests/files/*.v*"))

    requests = files("fuzz/requests.txt")[0].strip().split(b"\n###\n")
    fields = found(rb' name="([a-z_]+)"', files("templates/**/*.html"))
    marks = b"& = + %0A %00 %C3%9F %F0%9F%8F%B0 {westphalia} {hre} {table} 9999-12-31T23:59 -009999-01-02T02:00Z".split()
    write("request", requests, fields + marks + words)
    settings = found(rb'(?:CHANCERY_[A-Z_]+="?|`(?=\w+(?:\+\w+)?://))([^"`\n]+)', files("docs/*.md"))
    paragraphs = files("docs/orders.md")[0].split(b"\n\n")
    markup = b"** ~~ ``` [ ]( ) ![ < > | --- # &#x javascript: <script> :// @ : / ? %40 ::1 10.0.0.0/8 , *.".split()
    write("text", settings + paragraphs, markup + signs)


if __name__ == "__main__":
    main()
