"""The Python of `@scalar` functions as JavaScript that gives the same bits. Any other syntax is refused."""

import ast
import builtins
import dataclasses
import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from types import FunctionType, ModuleType
from typing import Any, get_args, get_origin

import numpy as np

_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.USub: "-", ast.Not: "!"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "===", ast.NotEq: "!=="},
    **{ast.And: "&&", ast.Or: "||"},
}
_OF_TRUTH_VALUES: dict[type, str] = {ast.BitAnd: "&&", ast.BitXor: "!=="}
_BUILT_IN: dict[object, str] = {
    **{abs: "Math.abs", int: "Math.trunc", math.sqrt: "Math.sqrt", math.copysign: "$copysign"},
    **{min: "$min", max: "$max", np.minimum: "$min", np.round: "$round", np.radians: "$radians"},
    **{getattr(np, name): f"Math.{name}" for name in ("sqrt", "sin", "cos", "log1p")},
}
# Math.min and Math.max differ from Python's for -0 and NaN. `$returned` holds a returned tuple's values.
_PRELUDE = """\
const $returned = new Float64Array(8);
const $min = (a, b) => (b < a ? b : a), $max = (a, b) => (b > a ? b : a);
const $copysign = (a, b) => (b < 0 || Object.is(b, -0) ? -Math.abs(a) : Math.abs(a));
const $round = (a, digits) => Math.round(a * Number("1e" + digits)) / Number("1e" + digits);
const $radians = (a) => a * (Math.PI / 180), $modulo = (a, b) => (a % b) + (a % b < 0 ? b : 0);"""


def _name_of(function: Any) -> str:
    return f"{function.__module__}.{function.__qualname__}".removeprefix("lightyear.").replace(".", "_")


def _returned_kinds(function: Any) -> tuple[Any, ...]:
    """Empty unless it returns a tuple."""
    hint = inspect.signature(function).return_annotation
    return get_args(hint) if get_origin(hint) is tuple else ()


def _literal(value: float) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value).replace("inf", "Infinity")
    return f"({text})" if text.startswith("-") else text


class _Translator:
    """Of one function. Those that it calls are added to `wanted`."""

    def __init__(self, function: FunctionType, wanted: list[FunctionType]) -> None:
        self._function, self._wanted, self._locals = function, wanted, function.__code__.co_varnames

    def text(self) -> str:
        (tree,) = ast.parse(inspect.getsource(self._function)).body
        count = self._function.__code__.co_argcount
        assert isinstance(tree, ast.FunctionDef)
        # An underscore keeps a name apart from JavaScript's own words.
        names = [f"{name}_" for name in self._locals]
        declared = f"let {', '.join(names[count:])};\n" if names[count:] else ""
        head = f"function {_name_of(self._function)}({', '.join(names[:count])})"
        return f"{head} {self._block(tree.body, declared)}"

    def _refusal(self, node: ast.stmt | ast.expr) -> NotImplementedError:
        line = self._function.__code__.co_firstlineno + node.lineno - 1
        return NotImplementedError(f"{self._function.__module__}, line {line}: {ast.unparse(node)}")

    def _block(self, nodes: list[ast.stmt], opening: str = "") -> str:
        return "{\n" + opening + "".join(f"{text}\n" for text in map(self._statement, nodes) if text) + "}"

    def _statement(self, node: ast.stmt) -> str:
        say = self._expression
        match node:
            case ast.Expr(ast.Constant(str())):
                return ""
            case ast.Expr(value):
                return f"{say(value)};"
            case ast.Assign([ast.Tuple(targets)], value):
                return self._unpacking(value, [say(target) for target in targets])
            case ast.Assign(targets, value):
                return " = ".join(map(say, [*targets, value])) + ";"
            case ast.AugAssign(target, sign, value):
                return f"{say(target)} = {say(ast.copy_location(ast.BinOp(target, sign, value), node))};"
            case ast.Return(value) if value and (kinds := _returned_kinds(self._function)):
                places = [f"$returned[{index}]" for index in range(len(kinds))]
                return f"{self._unpacking(value, places)} return;"
            case ast.Return(value):
                return f"return {say(value)};" if value else "return;"
            case ast.If(test, body, otherwise):
                ending = f" else {self._block(otherwise)}" if otherwise else ""
                return f"if ({say(test)}) {self._block(body)}{ending}"
            case ast.While(test, body, []):
                return f"while ({say(test)}) {self._block(body)}"
            case ast.For(ast.Name() as target, ast.Call(ast.Name("range"), bounds), body, []):
                first, stop = map(say, bounds[:2]) if bounds[1:] else ("0", say(bounds[0]))
                stride = ast.literal_eval(bounds[2]) if bounds[2:] else 1
                head = (
                    f"let $i = {first}, $stop = {stop}; $i {'<' if stride > 0 else '>'} $stop; $i += {stride}"
                )
                return f"for ({head}) {self._block(body, f'{say(target)} = $i; ')}"
            case ast.For(ast.Name() as target, ast.Tuple(values), body, []):
                return f"for ({say(target)} of [{', '.join(map(say, values))}]) {self._block(body)}"
            case ast.Break() | ast.Continue():
                return f"{ast.unparse(node)};"
        raise self._refusal(node)

    def _unpacking(self, value: ast.expr, targets: list[str]) -> str:
        """Every value is worked out before any is stored."""
        match value:
            case ast.Tuple(values):
                made = ", ".join(f"${index} = {self._expression(each)}" for index, each in enumerate(values))
                stores = (f"{target} = ${index};" for index, target in enumerate(targets))
                return f"{{ const {made}; {' '.join(stores)} }}"
            case ast.IfExp(test, yes, no):
                branches = self._unpacking(yes, targets), self._unpacking(no, targets)
                return f"if ({self._expression(test)}) {branches[0]} else {branches[1]}"
            case ast.Call(callee):
                casts = [
                    {int: " | 0", bool: " !== 0"}.get(kind, "")
                    for kind in _returned_kinds(self._known(callee))
                ]
                pairs = enumerate(zip(targets, casts, strict=True))
                stores = (f"{target} = $returned[{index}]{cast};" for index, (target, cast) in pairs)
                return f"{{ {self._call(value)}; {' '.join(stores)} }}"
        raise self._refusal(value)

    def _known(self, node: ast.expr) -> Any:
        """What a name that is not local stands for, such as a constant, a function or `math.inf`."""
        match node:
            case ast.Name(name) if name not in self._locals:
                return (vars(builtins) | self._function.__globals__)[name]
            case ast.Attribute(owner, name) if isinstance(module := self._known(owner), ModuleType):
                return getattr(module, name)
        return None

    def _expression(self, node: ast.expr) -> str:
        say, value = self._expression, node.value if isinstance(node, ast.Constant) else self._known(node)
        if isinstance(value, float) or (isinstance(value, int) and abs(value) <= 2**53):
            return _literal(value)
        match node:
            case ast.Name(name) if name in self._locals:
                return f"{name}_"
            case ast.Attribute(owner, name):
                return f"{say(owner)}.{name}"
            case ast.Subscript(owner, index) if not isinstance(index, ast.UnaryOp):
                return f"{say(owner)}[{say(index)}]"
            case ast.UnaryOp(sign, operand) if type(sign) in _SIGNS:
                return f"({_SIGNS[type(sign)]}{say(operand)})"
            case ast.BinOp(left, ast.Mod(), right):  # for a divisor above 0
                return f"$modulo({say(left)}, {say(right)})"
            case ast.BinOp(left, sign, ast.Compare() | ast.BinOp(op=ast.BitAnd()) as right) if (
                type(sign) in _OF_TRUTH_VALUES
            ):
                return f"({say(left)} {_OF_TRUTH_VALUES[type(sign)]} {say(right)})"
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return f"({say(left)} {_SIGNS[type(sign)]} {say(right)})"
            case ast.BoolOp(sign, values):
                return "(" + f" {_SIGNS[type(sign)]} ".join(map(say, values)) + ")"
            case ast.Compare(ast.Name() as left, [ast.In()], [ast.Tuple(values)]):
                return "(" + " || ".join(f"{say(left)} === {say(each)}" for each in values) + ")"
            case ast.Compare(left, signs, rights) if all(type(sign) in _SIGNS for sign in signs):
                links = zip([left, *rights], signs, rights, strict=False)
                return (
                    "(" + " && ".join(f"{say(a)} {_SIGNS[type(sign)]} {say(b)}" for a, sign, b in links) + ")"
                )
            case ast.IfExp(test, yes, no):
                return f"({say(test)} ? {say(yes)} : {say(no)})"
            case ast.Call(callee) if not (
                isinstance(called := self._known(callee), FunctionType) and _returned_kinds(called)
            ):
                return self._call(node)
        raise self._refusal(node)

    def _call(self, node: ast.Call) -> str:
        function, texts = self._known(node.func), [self._expression(argument) for argument in node.args]
        if function is len:
            return f"{texts[0]}.length"
        while function in (min, max) and texts[2:]:
            texts[:2] = [f"{_BUILT_IN[function]}({texts[0]}, {texts[1]})"]
        if node.keywords or not (function in _BUILT_IN or isinstance(function, FunctionType)):
            raise self._refusal(node)
        if function not in (*_BUILT_IN, *self._wanted):
            self._wanted.append(function)
        return f"{_BUILT_IN.get(function) or _name_of(function)}({', '.join(texts)})"


def _record_class(kind: Any) -> str:
    """Its fields are in the order of the numpy table. A float starts as -0, which V8 then keeps unboxed."""
    fields = dataclasses.fields(kind)
    kinds = ", ".join(f'{each.name}: "{"float" if each.type is float else "int"}"' for each in fields)
    zeros = " ".join(f"this.{each.name} = {'-0' if each.type is float else 0};" for each in fields)
    return f"class {{ static fields = {{{kinds}}}; constructor() {{ {zeros} }} }}"


def translated(
    functions: Mapping[str, Callable[..., Any]], records: Iterable[type], constants: Mapping[str, str]
) -> str:
    """An expression for an object with all of these. Its functions return tuples as arrays."""
    wanted: list[Any] = list(dict.fromkeys(functions.values()))  # it grows as calls are met
    texts = [_Translator(function, wanted).text() for function in wanted]
    members = dict(constants) | {kind.__name__: _record_class(kind) for kind in records}
    for name, function in functions.items():
        values = ", ".join(f"$returned[{index}]" for index in range(len(_returned_kinds(function))))
        members[name] = (
            f"(...given) => ({_name_of(function)}(...given), [{values}])" if values else _name_of(function)
        )
    listed = ",\n".join(f"{name}: {text}" for name, text in members.items())
    return "\n".join(["(() => {", _PRELUDE, *texts, f"return {{\n{listed}\n}};", "})()"])
