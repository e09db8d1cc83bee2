import os

from prgate.system import copies
from prgate.system.git.change import open_change


def test_a_copy_has_the_trees_links_and_modes(repo, tmp_path):
    repo.write({"bin/run": "#!/bin/sh\n", "big.bin": b"\0" * (11 << 20)})
    (repo.path / "bin/run").chmod(0o755)
    (repo.path / "link").symlink_to("bin/run")
    repo.base({})
    (folder := tmp_path / "copy").mkdir()
    with open_change(repo.path, "main", "main") as change:
        assert copies.export(change.head_tree, change.head_tree.paths, folder) == ["big.bin"]
    assert os.access(folder / "link", os.X_OK)
    assert str((folder / "link").readlink()) == "bin/run"


def test_no_link_left_in_a_copy_is_followed(repo, tmp_path):
    repo.base({"tests/new.py": "new", "file": "new"})
    (outside := tmp_path / "outside").mkdir()
    (outside / "marker").write_text("outside")
    (folder := tmp_path / "copy").mkdir()
    for name, target in {"tests": outside, "gone": outside, "file": outside / "marker"}.items():
        (folder / name).symlink_to(target)
    assert copies.read_report(folder, folder / "file") is None
    with open_change(repo.path, "main", "main") as change:
        copies.export(change.head_tree, ["tests/new.py", "file", "gone/marker", "../outside/marker"], folder)
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"marker": "outside"}
    assert (folder / "tests/new.py").read_text() == (folder / "file").read_text() == "new"


def test_deleting_a_packages_last_file_deletes_its_folder(repo, tmp_path):
    copies.write(tmp_path, "shop/gifts/__init__.py", b"")
    with open_change(repo.path, "main", "main") as change:
        copies.export(change.head_tree, ["shop/gifts/__init__.py"], tmp_path)
    assert not (tmp_path / "shop").exists()
