"""As much of Grapnel's C interface as the benchmark needs, through ctypes."""

from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_size_t, c_uint64, c_void_p, sizeof
from functools import cached_property
from pathlib import Path
from typing import Any, Optional

import numpy as np
from scipy import sparse

from .graphs import Array, Graph

NONBLOCKING, MATERIALIZE, CSR_FORMAT = 0, 1, 0


class DeviceInfo(Structure):
    _fields_ = [("index", c_size_t), ("name", c_char_p)]


def options(**fields: Any) -> Any:
    """Points to a struct of these fields, after its struct_size."""
    layout = [("struct_size", c_size_t), *((name, type(value)) for name, value in fields.items())]
    struct = type("Options", (Structure,), {"_fields_": layout})
    return byref(struct(sizeof(struct), *fields.values()))


def pointer(array: Array) -> Any:
    return array.ctypes.data_as(c_void_p)


def index_list(indices: Any) -> tuple[Any, c_uint64]:
    return pointer(np.array(indices, np.uint64)), c_uint64(len(indices))


class Grapnel:
    """It starts the library on its first use, since a process that is forked after that has only the CPU."""

    def __init__(self, folder: Path, device: str) -> None:
        self.folder, self.device = folder, device
        self.graph: Optional[Graph] = None
        self.original, self.A, self.members, self.partition = (c_void_p() for _ in range(4))
        self.results: list[tuple[str, c_void_p]] = []

    @cached_property
    def library(self) -> CDLL:
        library = CDLL(str(self.folder / "libgrapnel.so"))
        library.gn_last_error.restype = c_char_p
        library.gn_device_in_use.restype = POINTER(DeviceInfo)
        if library.GrB_init(NONBLOCKING) or library.gn_device_select(self.device.encode()):
            raise RuntimeError(library.gn_last_error().decode())
        return library

    def device_name(self) -> str:
        device = self.library.gn_device_in_use()
        return str(device.contents.name.decode()) if device and self.device != "cpu" else "the CPU"

    def call(self, function: str, *arguments: Any) -> None:
        if getattr(self.library, function)(*arguments):
            raise RuntimeError(f"{function}: {self.library.gn_last_error().decode()}")

    def result(self, kind: str, function: str, *arguments: Any) -> c_void_p:
        """Returns the function's first output when it is complete. It lasts until the next `prepare`."""
        output = c_void_p()
        self.call(function, byref(output), *arguments)
        self.call(f"GrB_{kind}_wait", output, MATERIALIZE)
        self.results.append((kind, output))
        return output

    def count(self, function: str, of: c_void_p) -> int:
        count = c_uint64()
        self.call(function, byref(count), of)
        return count.value

    def to_array(self, vector: c_void_p) -> Array:
        """A missing entry is NaN."""
        count = self.count("GrB_Vector_nvals", vector)
        indices, values = np.empty(count, np.uint64), np.empty(count)
        self.call("GrB_Vector_extractTuples_FP64", pointer(indices), pointer(values), byref(c_uint64(count)), vector)
        array = np.full(self.count("GrB_Vector_size", vector), np.nan)
        array[indices] = values
        return array

    def to_tuples(self, matrix: c_void_p) -> tuple[Array, Array, Array]:
        count = self.count("GrB_Matrix_nvals", matrix)
        tuples = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count)
        self.call("GrB_Matrix_extractTuples_FP64", *map(pointer, tuples), byref(c_uint64(count)), matrix)
        return tuples

    def read_matrix(self, argument: str) -> Any:
        """Reads a file or runs a generator, and returns SciPy's CSR."""
        assert self.library  # The loader needs GrB_init.
        files, matrix = CDLL(str(self.folder / "libgrapnel_io.so")), c_void_p()
        files.gn_io_last_error.restype = c_char_p
        if files.gn_matrix_load(byref(matrix), argument.encode(), None):
            raise ValueError(files.gn_io_last_error().decode())
        rows, columns, values = self.to_tuples(matrix)
        shape = self.count("GrB_Matrix_nrows", matrix), self.count("GrB_Matrix_ncols", matrix)
        self.call("GrB_Matrix_free", byref(matrix))
        return sparse.csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)

    def set_vector(self, vector: c_void_p, size: int, indices: Array, values: Array) -> None:
        self.call("GrB_Vector_free", byref(vector))
        self.call("GrB_Vector_new", byref(vector), c_void_p.in_dll(self.library, "GrB_INT64"), c_uint64(size))
        positions, count = index_list(indices)
        self.call("GrB_Vector_build_INT64", vector, positions, pointer(values.astype(np.int64)), count, None)
        self.call("GrB_Vector_wait", vector, MATERIALIZE)

    def load(self, graph: Graph) -> None:
        arrays = graph.matrix.indptr.astype(np.uint64), graph.matrix.indices.astype(np.uint64), graph.matrix.data
        shape = c_void_p.in_dll(self.library, "GrB_FP64"), c_uint64(graph.size), c_uint64(graph.size)
        contents = *map(pointer, arrays), *(c_uint64(len(array)) for array in arrays)
        self.call("GrB_Matrix_free", byref(self.original))
        self.call("GrB_Matrix_import_FP64", byref(self.original), *shape, *contents, CSR_FORMAT)
        if not graph.is_directed:
            self.call("gn_matrix_declare_symmetric", self.original)
        self.set_vector(self.members, graph.size, graph.members, graph.members)
        self.set_vector(self.partition, graph.size, np.arange(graph.size), graph.partition)
        self.graph = graph

    def prepare(self, graph: Graph) -> "Grapnel":
        """Makes A a duplicate of the graph, so that no call finds what an earlier one has cached."""
        for kind, output in [*self.results, ("Matrix", self.A)]:
            self.call(f"GrB_{kind}_free", byref(output))
        self.results.clear()
        if graph is not self.graph:
            self.load(graph)
        self.call("GrB_Matrix_dup", byref(self.A), self.original)
        self.call("GrB_Matrix_wait", self.A, MATERIALIZE)
        return self
