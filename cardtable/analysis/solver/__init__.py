"""The double-dummy solver. It runs in worker processes, because DDS can crash its host."""

from cardtable.analysis.solver.availability import is_installed
from cardtable.analysis.solver.client import (
    NotSolvableError,
    Solver,
    SolverCrashedError,
    SolverError,
    SolverNotInstalledError,
)

__all__ = ["NotSolvableError", "Solver", "SolverCrashedError", "SolverError", "SolverNotInstalledError", "is_installed"]
