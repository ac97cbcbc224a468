import pytest


@pytest.mark.parametrize("seed", ["", "--split-seed 1"])
def test_a_deal_and_an_export_agree_on_the_split(cli, small_db, monkeypatch, seed):
    monkeypatch.setenv("S24DB_PATH", str(small_db))
    words = f"--split train=0.8,test=0.2 {seed} --format json"
    exported = {str(each["cards"]): each["split"] for each in cli(f"export {words}").json}
    dealt = {str(each["cards"]): each["split"] for each in cli(f"deal -n 99 --seed 7 {words}").json}
    assert dealt.items() <= exported.items() and set(dealt.values()) == {"train", "test"}
