from types import SimpleNamespace

import numpy as np
import pytest

import s24db

RIGHT, OF_3388 = "<answer>1*2*3*4</answer>", "8/(3-8/3)"
HAND = [[1, 2, 3, 4]]


@pytest.mark.parametrize(
    "completion",
    [
        RIGHT.encode(),
        [{"role": "model", "content": RIGHT}],
        [{"role": "Assistant", "content": [{"type": "output_text", "text": RIGHT}]}],
    ],
)
def test_the_reward_finds_the_text(completion):
    assert s24db.reward([completion], cards=HAND) == [1.0]


@pytest.mark.parametrize(
    "completion",
    [
        None,
        [],
        [101, 102],
        {"text": RIGHT},
        [{"role": "user", "content": RIGHT}],
        [{"role": "policy", "content": RIGHT}],
        [{"role": "model", "parts": [{"text": RIGHT}]}],
    ],
)
def test_the_reward_never_scores_a_text_that_it_cannot_find(completion):
    with pytest.raises(s24db.InputError, match="cannot find the text"):
        s24db.reward([completion], cards=HAND)


def test_the_reward_takes_what_trainers_pass():
    right = f"<answer>{OF_3388}</answer>"
    message = SimpleNamespace(role="assistant", content=[SimpleNamespace(type="text", text=right)])
    chat = np.array([{"role": "user", "content": "?"}, {"role": "assistant", "content": right}])
    asked = [SimpleNamespace(type="human", content=right), SimpleNamespace(type="ai", content="")]
    cards = np.array([[3, 3, 8, 8]] * 4)
    assert s24db.reward([message, [message], chat, asked], nums=cards, target=np.array(24)) == [
        1,
        1,
        1,
        0,
    ]
    assert (
        s24db.reward(np.array([right] * 4), nums=list(cards * 1.0), target=np.full(4, 24.0))
        == [1] * 4
    )
    with pytest.raises(s24db.InputError, match="must be a list"):
        s24db.reward(right, cards="3388")


def test_reward_in_the_convention_of_a_trainer():
    right = f"<think>hm</think><answer>{OF_3388}</answer>"
    completions = [
        right,
        [{"role": "assistant", "content": right}],
        OF_3388,
        "I cannot help with that.",
        "<answer>NO</answer>",
    ]
    hands = [[3, 3, 8, 8]] * 3 + ["1 1 1 1"] * 2
    others = {"prompts": ["?"] * 5, "completion_ids": [[1]] * 5, "trainer_state": object()}
    assert s24db.reward(completions, nums=hands, target=[24] * 5, **others) == [1, 1, 0, 0, 1]
    assert s24db.reward([right], cards=["3388"], goal=[10]) == [0.0]
    with pytest.raises(s24db.InputError, match="no column holds the hand"):
        s24db.reward([right], prompts=["?"])


@pytest.mark.parametrize("library", ["polars", "pandas", "pyarrow"])
def test_reward_takes_the_columns_of_a_frame(library):
    columns = {
        "text": [f"<answer>{OF_3388}</answer>", "<answer>1+2+3+4</answer>"] * 2,
        "cards": [[3, 3, 8, 8], [1, 2, 3, 4]] * 2,
        "target": [24, 10, 10, 24],
    }
    module = pytest.importorskip(library)
    frame = (module.table if library == "pyarrow" else module.DataFrame)(columns)
    scores = s24db.reward(frame["text"], cards=frame["cards"], target=frame["target"])
    assert scores == [1, 1, 0, 0]
