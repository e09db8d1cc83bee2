import contextlib
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prgate.github import artifacts
from prgate.github.artifacts import RESULTS_BYTES, RESULTS_FILE, BadResultsError, artifact_name
from prgate.github.conversation import read_conversation
from prgate.model.finding import Outcome, Result, Stage
from prgate.model.pull import DynamicResults
from prgate.system.records import to_json

HEAD = "a" * 40


def results(head=HEAD, stage=Stage.DYNAMIC):
    return DynamicResults(head, (Outcome("new-tests", stage, Result(proven=("It fails without the change.",))),))


def archive(text, name=RESULTS_FILE, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as file:
        file.writestr(zipfile.ZipInfo(name), text, method)
    return packed.getvalue()


def test_the_newest_artifact_of_a_run_for_this_head_is_used(shop, connect):
    pull, remote = shop.open_pull("owner", {"a.txt": "a"}), connect(shop)
    name = artifact_name(1, pull.head)
    shop.upload_artifact(name, pull.head, {RESULTS_FILE: "older"})
    shop.upload_artifact(name, pull.head, {RESULTS_FILE: to_json(results(pull.head))})
    shop.upload_artifact(name, "b" * 40, {RESULTS_FILE: "from another pull request's run"})
    shop.upload_artifact(name, pull.head, {RESULTS_FILE: "expired"}).expired = True
    newest = artifacts.newest_artifact(remote, read_conversation(remote, 1))
    assert artifacts.download_results(remote, newest, pull.head) == results(pull.head)

    shop.push({}, branch="next")
    pull.retarget("next")
    assert artifacts.newest_artifact(remote, read_conversation(remote, 1)) is None


def test_a_download_stops_at_the_limit_whatever_size_was_listed(shop, connect):
    kept = shop.upload_artifact("any", HEAD, bytes(RESULTS_BYTES + 1))
    with pytest.raises(BadResultsError, match="larger than the limit"):
        artifacts.download_results(connect(shop), {"id": kept.id, "size_in_bytes": 1}, HEAD)


@pytest.mark.parametrize(
    ("packed", "why"),
    [
        (b"text", "not a zip archive"),
        (archive("{}", "../results.json"), "holds results.json"),
        (archive("{}", method=zipfile.ZIP_BZIP2), "unusual method"),
        (archive(" " * (RESULTS_BYTES + 1)), "larger than the limit"),
        (archive("[" * 100_000), "nested too deeply"),
        (archive('{"head": 1}'), "not valid"),
        (archive(to_json(results("b" * 40))), "another commit"),
        (archive(to_json(results(stage=Stage.STATIC))), "not dynamic"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_results_say_why(packed, why):
    with pytest.raises(BadResultsError, match=why):
        artifacts.parse_results(packed, HEAD)


@settings(max_examples=150)
@given(st.data())
def test_a_damaged_archive_is_refused_or_reads_the_same(data):
    damaged = bytearray(archive(to_json(results())))
    for _ in range(3):
        damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(BadResultsError):
        assert artifacts.parse_results(bytes(damaged), HEAD) == results()
