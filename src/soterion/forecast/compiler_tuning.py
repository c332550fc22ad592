"""Changes to how Numba compiles, for speed. They affect a whole process, so only the one that compiles makes them.

Run `benchmarks/forecast.py` after changing any: its hedge fight is 8.4 times as fast as the lean loop, and must be 8.
"""

import operator
import os
from collections.abc import Container, Mapping
from functools import cache, partial
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import extending, types
from numba.core import codegen

from soterion.play.simulator import primitives
from soterion.play.simulator.arena import UNCHANGING

Values = Mapping[str, int]
"""By the names of fields."""
_BIT, _BYTE, _WORD = ir.IntType(1), ir.IntType(8), ir.IntType(64)
_IN_THE_COPY = "in_the_copy"


def tune_for_short_loops() -> None:
    """Speed up the fights by turning off what suits long loops, such as vector instructions and unrolling."""
    os.environ |= {"NUMBA_OPT": "2", "NUMBA_LOOP_VECTORIZE": "0"}
    llvm.set_option("", "-unroll-runtime=false")
    for option in ("-disable-lsr", "-disable-machine-licm"):  # what they set up before a loop only takes registers
        llvm.set_option("", option)
    llvm.set_option("", "-enable-ext-tsp-block-placement")  # which lays out the usual path with fewer jumps
    if llvm.get_process_triple().startswith("x86"):  # LLVM ends the process over an option that it lacks
        llvm.set_option("", "-x86-cmov-converter=false")  # most tests are on dice, which cannot be predicted


def describe_records_once() -> None:
    """Save a third of the time to compile, which Numba would spend writing out the arena's type again and again."""
    record: Any = types.Record
    record.__repr__ = cache(record.__repr__)


def _label(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM that a load or store can only overlap others of the same name, so that it need not load again."""
    add = builder.module.add_metadata
    kind = add([name, add(["arena"]), _WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, _WORD(0)]))
    return access


def _load(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    if isinstance(kind, types.Record):
        return builder.bitcast(address, context.get_value_type(kind))
    value = _label(builder, builder.load(builder.bitcast(address, context.get_data_type(kind).as_pointer())), name)
    if kind != types.boolean:
        return value
    value.set_metadata("range", builder.module.add_metadata([_BYTE(0), _BYTE(2)]))
    return builder.trunc(value, _BIT)


def _refer_to_list(context: Any, builder: Any, listed: Any, record: Any, offset: int) -> Any:
    """A list is only ever indexed, so it is just its record's address, and its offset in the place of its length."""
    parts, data = context.get_value_type(listed)(None), context.get_data_type(listed.dtype).as_pointer()
    parts = builder.insert_value(parts, builder.bitcast(record, data), _find_part(context, listed, "data"))
    return builder.insert_value(parts, _WORD(offset), _find_part(context, listed, "nitems"))


def _find_part(context: Any, listed: Any, name: str) -> int:
    return int(context.data_model_manager[listed].get_field_position(name))


def _store(context: Any, builder: Any, kind: Any, value: Any, address: Any, name: str) -> None:
    data = context.get_value_as_data(builder, kind, value)
    _label(builder, builder.store(data, builder.bitcast(address, data.type.as_pointer())), name)


def _add_bytes(builder: Any, address: Any, offset: Any) -> Any:
    return builder.gep(builder.bitcast(address, _BYTE.as_pointer()), [offset], inbounds=True)


def _find_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    """Return the address of a list's item. The index must not be negative.

    The list's offset is added last, or else LLVM would keep each list's address in a register of its own.
    """
    data, offset = (
        builder.extract_value(values[0], _find_part(context, call.args[0], it)) for it in ("data", "nitems")
    )
    index = context.cast(builder, values[1], call.args[1], types.int64)
    return _add_bytes(builder, builder.gep(data, [index], inbounds=True), offset)


def _name_items(listed: Any) -> str:
    return f"{listed.shape[0]} of {getattr(listed.dtype, 'bitwidth', 'records')}"


def _expect(builder: Any, value: Any, usual: int) -> Any:
    """Tell LLVM what a value most often is, so that it lays out the code and uses the registers for that case."""
    kind = ir.FunctionType(value.type, [value.type, value.type, ir.DoubleType()])
    expect = builder.module.declare_intrinsic("llvm.expect.with.probability", [value.type], kind)
    return builder.call(expect, [value, value.type(usual), ir.DoubleType()(0.99)])


def _fix(builder: Any, value: Any, fixed: int) -> Any:
    """Return a constant in the copy that `_copy_for_the_common_case` makes, and the value itself elsewhere."""
    if _IN_THE_COPY not in builder.module.globals:
        flag = ir.GlobalVariable(builder.module, _BIT, _IN_THE_COPY)
        flag.linkage, flag.initializer, flag.global_constant = "weak", _BIT(0), True
    return builder.select(builder.load(builder.module.globals[_IN_THE_COPY]), value.type(fixed), value)


def _get_field(usual: Values, common: Values, context: Any, builder: Any, record: Any, value: Any, name: str) -> Any:
    kind, offset = record.typeof(name), record.offset(name)
    if isinstance(kind, types.NestedArray):
        return _refer_to_list(context, builder, kind, value, offset)
    loaded = _load(context, builder, kind, _add_bytes(builder, value, _WORD(offset)), f"{name} in {record.size}")
    if name in common:
        loaded = _fix(builder, loaded, common[name])
    return _expect(builder, loaded, usual[name]) if name in usual and isinstance(loaded.type, ir.IntType) else loaded


def _set_field(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    record, kind = call.args[0], call.args[0].typeof(name)
    value = context.cast(builder, values[1], call.args[1], kind)
    address = _add_bytes(builder, values[0], _WORD(record.offset(name)))
    _store(context, builder, kind, value, address, f"{name} in {record.size}")


def _get_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    listed = call.args[0]
    return _load(context, builder, listed.dtype, _find_item(context, builder, call, values), _name_items(listed))


def _set_item(context: Any, builder: Any, call: Any, values: Any) -> None:
    listed = call.args[0]
    value = context.cast(builder, values[2], call.args[2], listed.dtype)
    _store(context, builder, listed.dtype, value, _find_item(context, builder, call, values), _name_items(listed))


def _list_records(kind: Any) -> set[Any]:
    if isinstance(kind, types.NestedArray):
        return _list_records(kind.dtype)
    if isinstance(kind, types.Record):
        return {kind}.union(*(_list_records(kind.typeof(name)) for name in kind.fields))
    return set()


def read_records_directly(arena: Any, usual: Values, common: Values) -> None:
    """Compile each use of a field or a list's item within this Numba type to one load or store.

    Numba's own indexing allows for negative indexes, which the loop never uses, and that took a fifth of its time.

    `usual` has the likeliest values of some fields, and `common` the values that some have in the common case.
    """
    numba: Any = extending  # which has no type annotations
    numba.lower_builtin(operator.getitem, types.NestedArray, types.Integer)(_get_item)
    numba.lower_builtin(operator.setitem, types.NestedArray, types.Integer, types.Any)(_set_item)
    for record in _list_records(arena):
        numba.lower_getattr_generic(record)(partial(_get_field, usual, common))
        numba.lower_setattr_generic(record)(_set_field)


def _copy_block(context: Any, builder: Any, call: Any, values: Any) -> Any:
    size = min(call.args[0].offset(name) for name in UNCHANGING)  # these are laid out last
    block = ir.VectorType(_WORD, size // 8).as_pointer()
    record, source = (builder.bitcast(each, block) for each in values)
    builder.store(builder.load(source, align=8), record, align=8)
    return context.get_dummy_value()


def _count_low_zeros(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.cttz(context.cast(builder, values[0], call.args[0], types.int64), _BIT(1))


def _count_lanes_below(context: Any, builder: Any, call: Any, values: Any) -> Any:
    lanes = ir.VectorType(ir.IntType(32), primitives.LANES)
    keys = builder.load(builder.bitcast(_find_item(context, builder, call, values), lanes.as_pointer()), align=4)
    key = builder.insert_element(lanes(None), context.cast(builder, values[2], call.args[2], types.int32), _WORD(0))
    below = builder.icmp_signed("<", keys, builder.shuffle_vector(key, key, lanes(None)))
    return builder.ctpop(builder.zext(builder.bitcast(below, ir.IntType(primitives.LANES)), _WORD))


def replace_primitives() -> None:
    """Compile each function of `simulator.primitives` to a few instructions, with no loop or branch.

    Numba cannot compile their Python. This changes nothing else that it compiles, so any process may do it.
    """
    numba: Any = extending
    numba.type_callable(primitives.overwrite)(lambda _: lambda who, source: types.none)
    numba.lower_builtin(primitives.overwrite, types.Record, types.Record)(_copy_block)
    numba.type_callable(primitives.find_lowest_bit)(lambda _: lambda bits: types.int64)
    numba.lower_builtin(primitives.find_lowest_bit, types.Integer)(_count_low_zeros)
    numba.type_callable(primitives.count_below)(lambda _: lambda keys, first, key: types.int64)
    numba.lower_builtin(primitives.count_below, types.NestedArray, types.Integer, types.Integer)(_count_lanes_below)


def _copy_for_the_common_case(module: Any, entry: str) -> None:
    """Replace one function, with all that it calls, by a copy in which the common case's fields are constants.

    That spares most fights every test of a map or a ruling. It was measured only together with other tuning, by which
    the hedge fight went from 6.4 to 7.9 times the lean loop's speed.
    """
    copy = module.clone()
    copy.link_in(llvm.parse_assembly(f"@{_IN_THE_COPY} = constant i1 true"))
    for function in copy.functions:
        if not function.is_declaration:
            function.linkage = llvm.Linkage.external if function.name == entry else llvm.Linkage.internal
    for each in (module, copy):
        each.get_global_variable(_IN_THE_COPY).linkage = llvm.Linkage.internal
    module.get_function(entry).linkage = llvm.Linkage.weak_any  # so that the copy's takes its place
    module.link_in(copy)


def optimize_only_once(outermost: str, common: str, inlined: Container[str], apart: Container[str]) -> None:
    """Hold back every function until the outermost is reached, and then optimize them all together.

    Otherwise Numba makes machine code for each function with all that it calls, and compiling takes over twice as long.
    The function named `common` must only be called in the common case.
    """
    library_class: Any = codegen.JITCodeLibrary
    codegen_class: Any = codegen.JITCPUCodegen
    if not (hasattr(library_class, "_optimize_final_module") and hasattr(codegen_class, "set_env")):
        return  # another Numba, which is left to its own way
    held: list[Any] = []
    finalize, optimize, set_env = library_class.finalize, library_class._optimize_final_module, codegen_class.set_env

    def hold_or_finalize(library: Any) -> None:
        if library.name != outermost:
            held.append(library)
            library._finalized = True
            return
        # Callers come first, since only what is already called is linked in.
        library._linking_libraries += [it for each in reversed(held) for it in (each, *each._linking_libraries)]
        codegen_class.set_env = set_env
        finalize(library)

    def optimize_together(library: Any) -> None:
        names = {it.name: each.name for each in held for it in each._final_module.functions if not it.is_declaration}
        for function in library._final_module.functions:
            if function.name in names and not function.is_declaration:
                function.linkage = llvm.Linkage.internal
                if names[function.name] in inlined or names[function.name] in apart:
                    function.add_function_attribute("noinline" if names[function.name] in apart else "alwaysinline")
        entry = next(symbol for symbol, name in names.items() if name == common and symbol.startswith("_ZN8soterion"))
        _copy_for_the_common_case(library._final_module, entry)
        optimize(library)
        # A call to one of these would crash the server. With no compiled loop, it plays in plain Python instead.
        if unlinked := [it.name for it in library._final_module.functions if it.is_declaration and it.name in names]:
            raise RuntimeError(f"these functions were not linked in: {unlinked}")

    library_class.finalize, library_class._optimize_final_module = hold_or_finalize, optimize_together
    codegen_class.set_env = lambda *_: None
