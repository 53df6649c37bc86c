"""The options of making a project."""

from dataclasses import dataclass
from typing import ClassVar

from ilps.options import option
from ilps.pipeline.methods import FAMILY_OPTIONS
from ilps.pipeline.options import ParseOptions


@dataclass(frozen=True, kw_only=True)
class ProjectOptions(ParseOptions):
    keep: bool = option(True, "Keep the input's heads and labels, as cells that you have set.")
    checked: bool = option(False, "Count the input's whole trees as checked, unless marked drafts.")
    tune: bool = option(True, "Also tune the generalist on checked trees, if torch is installed.")

    WITHOUT: ClassVar[tuple[str, ...]] = (*FAMILY_OPTIONS, "enhanced", "case_markers")
