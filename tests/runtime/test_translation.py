import ast

import pytest

from railbird.runtime.translation.needs import Needs
from railbird.runtime.translation.source import Function, Untranslatable, module_named
from railbird.runtime.translation.statements import Body


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("for one in text: break\n else: return 1", "else or finally"),
        ("while text: break\n else: return 1", "else or finally"),
        ("try: text.a()\n except ValueError: return 1\n finally: text.b()", "else or finally"),
        ("return text.split(',', maxsplit=1)", "by position"),
        ("return parse_cards(text=text)", "by position"),
    ],
)
def test_what_would_be_left_out_is_refused(body, cause):
    [node] = ast.parse(f"def made_up(text: str) -> int:\n {body}").body
    function = Function(module_named("railbird.embed.hand"), node)
    with pytest.raises(Untranslatable, match=cause):
        Body(function, Needs(["parse_cards"], {})).lines()
