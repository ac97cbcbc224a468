"""What the worksheet and the game say. A language is one file in languages/."""

import json
from pathlib import Path

from s24db.game.scales import check_choice
from s24db.game.variants import Variant

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = sorted(path.stem for path in _FOLDER.glob("*.json"))


def wording(language: str, variant: Variant) -> dict[str, str]:
    """A language's texts by key, with the variant's rule under `rule`. English fills any gaps."""
    check_choice("language", language, LANGUAGES)
    texts: dict[str, str] = {}
    for code in "en", language:
        texts |= json.loads((_FOLDER / f"{code}.json").read_bytes())
    shared = {
        key: text for key, text in texts.items() if not key.startswith(("rule.", "extra.", "ban."))
    }
    for ban in variant.bans:  # A text that names a banned sign has another form for that ban.
        suffix = f"+{ban.ban}"
        shared |= {key.removesuffix(suffix): texts[key] for key in texts if key.endswith(suffix)}
    extras = [texts.get(f"extra.{each.extra}", each.sentence) for each in variant.extras]
    bans = [texts.get(f"ban.{each.ban}", each.sentence) for each in variant.bans]
    rule = texts.get(f"rule.{variant.base.name}", variant.base.sentence)
    return shared | {"rule": texts["sentence_gap"].join([rule, *extras, *bans])}
