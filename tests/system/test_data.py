import json

import yaml

from prgate.system.data import POLICIES, bundled


def keys_in(value):
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from keys_in(part)


def test_bundled_data_is_the_same_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PRGATE_CACHE_DIR", str(tmp_path))
    for path in POLICIES.rglob("*.yml"):
        written = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        # JSON would turn any other key into text.
        assert all(isinstance(key, str) for key in keys_in(written)), path
        first, second = (bundled.__wrapped__(path.relative_to(POLICIES)) for _ in range(2))
        assert first == second == json.loads(json.dumps(written, default=str))
