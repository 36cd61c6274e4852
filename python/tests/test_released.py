"""What a program written for a released version relies on. Names and keywords may be added, and none may change."""

import ast
import json
import warnings
from pathlib import Path

import numpy as np
import pytest

import still_life as sl

RELEASE = json.loads((Path(__file__).parents[2] / "tests/released/9bfe760/python.json").read_text())


def evaluate(code):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sl.StillLifeWarning)
        return eval(code, {"sl": sl, "np": np, "glider": sl.example("glider"), "drained": drained})


def drained(stream):
    list(stream)
    return stream


def shown(value):
    """A value as text that leaves out nothing that a program could see of it."""
    if isinstance(value, sl.Stream):
        return sorted(map(shown, value))
    if isinstance(value, sl.Pattern):
        return value.rle
    if isinstance(value, sl.Outcome):
        return f"{value.status} {value.rle}"
    if hasattr(value, "__next__"):
        return [shown(each) for each in value]
    return f"{value.dtype} {value.tolist()}" if isinstance(value, np.ndarray) else repr(value)


def test_every_name_is_still_there():
    assert set(RELEASE["names"]) <= set(sl.__all__)
    assert all(hasattr(sl, name) for name in RELEASE["names"])


@pytest.mark.parametrize(("call", "parameters"), RELEASE["signatures"].items())
def test_a_call_means_the_same_with_its_defaults_spelled_out(call, parameters):
    sl.example("glider").write("glider.rle")
    short = ast.parse(call, mode="eval").body
    signature = ast.parse(f"lambda {parameters}: None", mode="eval").body.args
    names = [each.arg for each in signature.args]
    defaults = zip(reversed(names), reversed(signature.defaults), strict=False)
    values = {
        **dict(defaults),
        **dict(zip((each.arg for each in signature.kwonlyargs), signature.kw_defaults, strict=True)),
        **dict(zip(names, short.args, strict=False)),
        **{each.arg: each.value for each in short.keywords},
    }
    expected = shown(evaluate(call))
    for by_place in [names, []]:
        keywords = [ast.keyword(name, value) for name, value in values.items() if name not in by_place]
        spelled_out = ast.Call(short.func, [values[name] for name in by_place], keywords)
        assert shown(evaluate(ast.unparse(spelled_out))) == expected


@pytest.mark.parametrize(("code", "attributes"), RELEASE["results"].items())
def test_a_result_keeps_its_attributes(code, attributes):
    """Where a seed, a tie or the method decides a value, only its type is given, as in `<int>`."""
    result = evaluate(code)
    for name, then in attributes.items():
        now = eval(name, {"it": result})
        assert then in (repr(now), f"<{type(now).__name__}>"), name


@pytest.mark.parametrize(("code", "exception"), RELEASE["errors"].items())
def test_a_mistake_raises_what_it_did(code, exception):
    with pytest.raises(eval(exception)):
        evaluate(code)
