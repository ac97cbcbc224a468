import pytest

from scripts.publish_data import publish
from tests.helpers import ROOT


@pytest.mark.slow
def test_the_published_data_is_current(default_db, tmp_path):
    publish(default_db, tmp_path)
    for name, rows in ("standard-24.csv", 1820), ("digests.csv", 606):
        fresh = (tmp_path / name).read_text().splitlines()
        assert len(fresh) == rows + 1
        assert (ROOT / "data" / name).read_text().splitlines() == fresh, "run `make data`"
    game = (ROOT / "data" / "game.html").read_bytes()
    assert game == (tmp_path / "game.html").read_bytes(), "run `make data`"
    assert len(game) < 400_000
