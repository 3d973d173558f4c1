"""The pages and their catalogue agree."""

import json
import re
from pathlib import Path

import ninetynine_pi
from ninetynine_pi.english.pages import catalogue

PACKAGE = Path(ninetynine_pi.__file__).parent
ENGLISH = catalogue()
LOOK_UPS = {
    "*/static/*.js": r'\bt\("(\w+)"(?=(?:, \{(.*?)\})?)',
    "*/static/*.html": r"\{\{(\w+)\}\}()",
    "page/*.py": r"\bPageText\.(\w+)\((?=(.*))",
    "sim/*.py": r"\bPageText\.(\w+)\((?=(.*))",
    "web/*.py": r"\bPageText\.(\w+)\((?=(.*))",
}


def sources(pattern):
    return [path.read_text("utf-8") for path in PACKAGE.glob(pattern)]


def uses():
    """Each key that is looked up, with the text that gives its details."""
    return [
        use
        for pattern, look_up in LOOK_UPS.items()
        for source in sources(pattern)
        for use in re.findall(look_up, source)
    ]


def test_every_key_that_is_used_exists_and_every_entry_is_used():
    assert {key for key, _ in uses()} == set(ENGLISH)


def test_no_key_is_worked_out_where_that_test_cannot_see_it():
    for source in sources("*/static/*.js"):
        assert not re.findall(r'(?<!function )\bt\((?!"\w+"[,)]).*', source)


def test_every_gap_is_given_its_detail():
    for key, details in uses():
        entry = ENGLISH[key]
        text = entry if isinstance(entry, str) else " ".join(("{count}", *entry))
        assert set(re.findall(r"\{(\w+)\}", text)) <= set(re.findall(r"\w+", details)), key


def test_no_script_has_a_sentence_of_its_own():
    for source in sources("*/static/*.js"):
        code = re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*", "", source)
        assert not re.findall(r'["`][A-Z][a-z]+ [a-z$].*', code)


def test_the_catalogue_is_served_as_a_module_and_fills_the_html(served):
    module = served.get("/static/english.js")
    assert module.headers.get_content_type() == "text/javascript"
    entries = json.loads(module.text.removeprefix("export default").rstrip(";\n"))
    assert entries.keys() == ENGLISH.keys()
    assert "<title>Ninety-Nine: the parent&#x27;s page</title>" in served.get("/parent").text
