"""Turns annotated Python into machine code. No other module touches Numba.

A struct is a NumPy record: it is passed by pointer, needs no allocation in the
search and, unlike a jitclass, can be cached on disk. A kernel is compiled once
for each struct type that it is called with, so one search serves every game.
"""

import contextlib
import gc
import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from numba.core.typed_passes import NativeLowering
from numba.core.typing.templates import AttributeTemplate
from numba.extending import intrinsic, overload, overload_method

from engine.cache import (
    KERNEL_SUFFIX,
    kernel_folder,
    read_checked,
    tidy_kernel_folders,
    write_checked,
)

# Without Numba's runtime nothing is reference-counted, which makes array views free.
# The price is that compiled code cannot allocate: its buffers come from the caller.
_OPTIONS: dict[str, Any] = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "fastmath": {"reassoc", "contract", "nsz"},  # Lets sums of floats vectorise.
}
_INNER_OPTIONS: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
_NARROW = {numba.int8, numba.int16, numba.int32, numba.uint8, numba.uint16, numba.uint32}
_SIGNED = {numba.int8, numba.int16, numba.int32, numba.int64}
_NUMBERS = {int: numba.int64, float: numba.float64}
CACHE_LINE = 64
WORD_BYTES = 8
_WORD = ir.IntType(64)

_dtypes: dict[type, np.dtype[np.void]] = {}
_methods: dict[str, dict[Any, Callable[..., Any]]] = {}

with contextlib.suppress(OSError):
    tidy_kernel_folders()


class _Cache(NullCache):  # type: ignore[misc]
    """Keeps each version of a kernel in a file of its own.

    Numba's cache would run damaged machine code, shares one unlocked index among all games, and
    moves into the source folder if it cannot write to its own.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._code = function.__code__

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import its whole compiler: a quarter of a second and 30 MB.
        rtsys.initialize(context)
        stored = read_checked(self._path(signature, context.codegen()))
        if stored is None:
            return None
        return CompileResult._rebuild(context, *pickle.loads(stored.data))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # Their addresses hold for this process only.
            with contextlib.suppress(OSError):
                write_checked(self._path(signature, compiled.codegen), dumps(compiled._reduce()))

    def _path(self, signature: Any, codegen: Any) -> Path:
        code, processor = self._code, codegen.magic_tuple()
        version = [code.co_filename, code.co_firstlineno, *map(str, signature), processor]
        digest = hashlib.sha256(repr(version).encode()).hexdigest()[:16]
        return kernel_folder() / f"{code.co_name}-{digest}{KERNEL_SUFFIX}"


class _InnerLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds a function's code, untouched, for the kernels that call it.

    Numba would optimise it and make machine code of it, and again for each caller in turn.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_functions(self, module: Any) -> None:
        pass

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Takes in all that a kernel calls, so that it is optimised once, as a whole program."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        waiting, self._linking_libraries = self._linking_libraries, []
        linked, private = set(), []
        while waiting:
            library = waiting.pop()
            if not isinstance(library, _InnerLibrary):
                self._linking_libraries.append(library)
            elif library not in linked:
                linked.add(library)
                waiting += library._linking_libraries
                module = library._final_module
                private += [each.name for each in module.functions if not each.is_declaration]
                self._final_module.link_in(module, preserve=True)
        for function in self._final_module.functions:
            if function.name in private and not function.is_declaration:
                function.linkage = "internal"
        super().finalize()


class _Lower(Lower):  # type: ignore[misc]
    """Takes computed array indices as unsigned, which saves testing each for being negative."""

    def lower_getitem(self, result: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, expr, array, index, self._unsigned(index, signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, self._unsigned(index, signature))

    def _unsigned(self, index: Any, signature: Any) -> Any:
        array, kind, *rest = signature.args
        parts = kind if isinstance(kind, numba.types.BaseTuple) else [kind]
        is_computed = not isinstance(self.typeof(index.name), numba.types.Literal)
        if (
            is_computed
            and isinstance(array, numba.types.Array)
            and all(p in _SIGNED for p in parts)
        ):
            kind = numba.types.UniTuple(numba.uintp, len(kind)) if parts is kind else numba.uintp
        return signature.replace(args=(array, kind, *rest))


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "plyboard_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> Any:
        library = _InnerLibrary if state.flags.no_cpython_wrapper else _KernelLibrary
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().run_pass(state)


class _Compiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        _look_up_fields_first(self.state.typingctx)
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_Lowering if each is NativeLowering else each, name) for each, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


_OVERLOAD_OPTIONS: dict[str, Any] = {**_INNER_OPTIONS, "pipeline_class": _Compiler}


class _Fields(AttributeTemplate):  # type: ignore[misc]
    """Finds a struct's field. Numba's own look-up raises on other names, such as a method's."""

    def generic_resolve(self, record: Any, name: str) -> Any:
        return record.typeof(name) if name in record.fields else None


def _look_up_fields_first(context: Any) -> None:
    """Then one struct's field may be named like another's method, whichever was imported first."""
    look_ups = context._attributes[numba.types.Record]
    methods = [each for each in look_ups if not callable(each.generic_resolve)]
    look_ups[:] = [_Fields(context), *methods]


class _Function(CPUDispatcher):  # type: ignore[misc]
    """Compiles once for all integer widths and constants.

    Numba would specialise `search(..., 0)` or `search(..., True)` on the literal.
    The versions then call each other, and crash when loaded from the cache.
    """

    def fold_argument_types(self, args: Any, kws: Any) -> Any:
        signature, folded = super().fold_argument_types(args, kws)
        widened = tuple(_widened(arg) for arg in folded)
        # Numba would infer the whole function again at each recursive call, for its result.
        caller = self.typingctx.callstack.match(self.py_func, widened)
        returns = _NUMBERS.get(self.py_func.__annotations__.get("return"))
        if caller is not None and returns is not None:
            caller.typeinfer.return_types_from_partial = lambda: returns
        return signature, widened

    def compile(self, signature: Any) -> Any:
        # The compiler makes millions of objects that live on, and collecting only slows it.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile(signature)
        finally:
            if was_collecting:
                gc.enable()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(self.fold_argument_types(args, kws)[1], {})


def _widened(arg: Any) -> Any:
    plain = getattr(arg, "literal_type", arg)
    return numba.int64 if plain in _NARROW else plain


def kernel[F: Callable[..., Any]](function: F) -> F:
    """An entry point for Python: compiled, cached on disk, and run without the GIL."""
    compiled = _Function(function, targetoptions=_OPTIONS, pipeline_class=_Compiler)
    compiled._cache = _Cache(function)
    return cast(F, compiled)


def inner[F: Callable[..., Any]](function: F) -> F:
    """A function that only compiled code calls. It is cached as part of its kernel.

    It may call itself directly or through a `step`, never through another function.
    """
    return cast(F, _Function(function, targetoptions=_INNER_OPTIONS, pipeline_class=_Compiler))


def step[F: Callable[..., Any]](function: F) -> F:
    """A named part of a recursive function, pasted into it so that it may call it back."""
    return cast(F, numba.jit(inline="always", **_OPTIONS)(function))


def portable[F: Callable[..., Any]](function: F) -> F:
    """A rule that is written once: plain Python for Python, compiled for compiled code."""

    def choose(*_: Any) -> Callable[..., Any]:
        return function

    choose.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    overload(function, jit_options=_OVERLOAD_OPTIONS, strict=False)(choose)
    return function


def struct[T](cls: type[T]) -> type[T]:
    """Lay out `cls`: `int` is an int64; arrays (`Annotated`) and other structs lie inline.

    An array is declared as `Annotated[np.ndarray, element, shape]`, where the element is a
    NumPy type or a struct. Methods of the same name take the same parameters in all structs.
    """
    fields = []
    for name, hint in get_type_hints(cls, include_extras=True).items():
        element, *shape = getattr(hint, "__metadata__", (hint,))
        fields.append((name, _dtypes.get(element, element), *shape))
    # Numba tells records apart by their fields alone, so the class's name is one of them.
    _dtypes[cls] = np.dtype([*fields, (f"is_{cls.__name__}", np.bool_)], align=True)
    for name, method in inspect.getmembers(cls, inspect.isfunction):
        if name not in _methods:
            _declare(name, inspect.signature(method))
        _methods[name][numba.from_dtype(_dtypes[cls])] = method
    return cls


def _declare(name: str, signature: inspect.Signature) -> None:
    by_type = _methods[name] = {}

    def choose(self: Any, *_: Any) -> Callable[..., Any] | None:
        return by_type.get(self)

    choose.__signature__ = signature  # type: ignore[attr-defined]
    overload_method(numba.types.Record, name, jit_options=_OVERLOAD_OPTIONS, strict=False)(choose)


def aligned_zeros(count: int, dtype: Any) -> np.ndarray:
    """A zeroed array that starts on a cache line."""
    size = count * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return cast(np.ndarray, memory[start : start + size].view(dtype))


def new[T](cls: type[T]) -> T:
    """A zeroed struct. Python sees its fields; only compiled code sees its methods."""
    return cast(T, aligned_zeros(1, _dtypes[cls]).view(np.recarray)[0])


def wipe(record: Any) -> None:
    """Set every byte of a struct to zero."""
    np.asarray(record).reshape(1).view(np.uint8).fill(0)


def _instruction(arity: int) -> Callable[[Callable[..., Any]], Callable[..., int]]:
    """Make a function of one or two int64 words from a recipe for its LLVM instructions."""

    def define(emit: Callable[..., Any]) -> Callable[..., int]:
        signature = numba.int64(*[numba.int64] * arity)

        def lower(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
            return emit(builder, *words)

        def unary(_context: Any, first: Any) -> Any:
            return signature, lower

        def binary(_context: Any, first: Any, second: Any) -> Any:
            return signature, lower

        return cast(Callable[..., int], intrinsic(unary if arity == 1 else binary))

    return define


@_instruction(1)
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_instruction(1)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_instruction(1)
def highest_bit(builder: Any, bits: Any) -> Any:
    """The index of the highest set bit; -1 if there is none."""
    return builder.sub(_WORD(63), builder.ctlz(bits, ir.IntType(1)(0)))


@_instruction(2)
def shift_right(builder: Any, bits: Any, places: Any) -> Any:
    """Shift in zeros, where `>>` would copy the sign."""
    return builder.lshr(bits, places)


@_instruction(2)
def wrapping_minus(builder: Any, first: Any, second: Any) -> Any:
    """Subtract modulo 2**64, where `-` lets the compiler assume that nothing overflows."""
    return builder.sub(first, second)


@_instruction(1)
def read_word(builder: Any, address: Any) -> Any:
    """Read an int64 that another thread may be writing. The caller keeps the memory alive."""
    return builder.load_atomic(builder.inttoptr(address, _WORD.as_pointer()), "monotonic", 8)


@_instruction(2)
def write_word(builder: Any, address: Any, word: Any) -> Any:
    """Write an int64 that another thread may be reading. The caller keeps the memory alive."""
    builder.store_atomic(word, builder.inttoptr(address, _WORD.as_pointer()), "monotonic", 8)
    return word


@_instruction(1)
def prefetch(builder: Any, address: Any) -> Any:
    """Start bringing the memory at `address` into the processor's cache."""
    pointer = builder.inttoptr(address, _WORD.as_pointer())
    option = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, option, option, option])
    fetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    for_reading, keep_close, data_cache = option(0), option(3), option(1)
    builder.call(fetch, [pointer, for_reading, keep_close, data_cache])
    return address


ROW_LANES = 32


def _sum_rows(_context: Any, out: Any, matrix: Any, factors: Any, rows: Any, count: Any) -> Any:
    """Set `out` to the sum of `factors[row] * matrix[row]` over the first `count` `rows`.

    The first four are addresses: of int32 for `rows`, else of float32. A row has `ROW_LANES`
    numbers, whose sums stay in registers; a loop in Python would store them after each row.
    """

    def lower(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
        lanes, index = ir.VectorType(ir.FloatType(), ROW_LANES), ir.IntType(32)
        kinds = (lanes, lanes, ir.FloatType(), index)
        pointers = [kind.as_pointer() for kind in kinds]
        out, matrix, factors, rows = map(builder.inttoptr, words[:-1], pointers, strict=True)
        total = cgutils.alloca_once_value(builder, lanes(None))
        with cgutils.for_range(builder, words[-1]) as loop:
            row = builder.load(builder.gep(rows, [loop.index]))
            factor = builder.load(builder.gep(factors, [row]))
            spread = builder.insert_element(lanes(None), factor, index(0))
            spread = builder.shuffle_vector(spread, spread, ir.VectorType(index, ROW_LANES)(None))
            weights = builder.load(builder.gep(matrix, [row]), align=4)
            term = builder.fmul(spread, weights, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), out, align=4)
        return words[-1]

    return numba.int64(*[numba.int64] * 5), lower


sum_rows: Callable[[int, int, int, int, int], int] = intrinsic(_sum_rows)
