"""Converts analysis results to bytes and back.

Results repeat the same references and conditions. As shared objects they take half the memory, and assembly
compares them by identity.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import cast

from lineage.analysis import AnalysisResult
from lineage.errors import HeadwaterError
from lineage.identity import FieldRef, Namespace, TableRef
from lineage.pickling import DataUnpickler, Reduction, build_step, pickle_data


def encode_result(result: AnalysisResult) -> bytes:
    return cast(bytes, pickle_data(result, {Counter: _reduce_mapping, defaultdict: _reduce_mapping}))


class ResultDecoder:
    def __init__(self) -> None:
        self._unpickler = DataUnpickler(dict, (Namespace, TableRef, FieldRef))

    def decode_result(self, packed: bytes) -> AnalysisResult:
        if not isinstance(result := self._unpickler.load_data(packed), AnalysisResult):
            raise HeadwaterError("An analysis result holds an object that is not plain data.")
        return result


def _reduce_mapping(mapping: Mapping[object, object]) -> Reduction:
    return build_step(list(mapping.items()))
