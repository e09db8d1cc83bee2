from tests.support.fake_github.fixtures import connect, hub, pauses, shop  # noqa: F401
