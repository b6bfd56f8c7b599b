import re

from tests.helpers import ROOT

PACKAGES = ("game", "net", "tools")


def test_no_source_file_passes_400_lines():
    paths = [ROOT / "main.py", *(path for name in PACKAGES for path in (ROOT / name).rglob("*.py"))]
    lengths = {path: len(path.read_bytes().splitlines()) for path in paths}
    assert len(lengths) > 100
    assert {path: lines for path, lines in lengths.items() if lines > 400} == {}


def test_at_most_five_files_lie_loose_in_a_package():
    assert [name for name in PACKAGES if len(list((ROOT / name).glob("*.*"))) > 5] == []


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_in_the_docs_leads_somewhere():
    broken = []
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
            file, _hash, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert broken == []
