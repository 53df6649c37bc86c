"""The options of making a project, and of bringing files into one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ilps.options import option
from ilps.pipeline.methods import FAMILY_OPTIONS
from ilps.pipeline.options import InputOptions, ParseOptions
from ilps.reading import ReadOptions

# The options of reading that a project keeps for its later files.
KEPT_READ_OPTIONS = ("tiers", "gloss_lang")
_KEEP = "Keep the input's heads and labels, as cells that you have set."
_COLUMNS = "The columns to annotate: upos,head,deprel, and perhaps lemma and feats."
_CHECKED = "Count the input's whole trees as checked, unless marked drafts."


@dataclass(frozen=True, kw_only=True)
class TextOptions(InputOptions):
    """The options for a file that comes into a project."""

    keep: bool = option(True, _KEEP)
    checked: bool = option(False, _CHECKED)
    title: str | None = option(None, "The name of a new text. Default: its file's.")

    WITHOUT: ClassVar[tuple[str, ...]] = (
        "profile",
        "gloss_map",
        "translations",
        "translation_lang",
    )
    SPLITS_INTERLINEAR: ClassVar[bool] = True

    def within(self, kept: dict[str, Any]) -> Self:
        """A copy with the options that a project has `kept`, where these leave them open."""
        defaults: dict[str, Any] = {
            name: getattr(self, name) or kept.get(name) for name in (*KEPT_READ_OPTIONS, "lang")
        }
        if self.split_clitics is None and not kept.get("split_clitics"):
            defaults["split_clitics"] = False
        return replace(self, tag_map={**kept["tag_map"], **(self.tag_map or {})}, **defaults)


@dataclass(frozen=True, kw_only=True)
class ImportOptions(TextOptions):
    overwrite: bool = option(False, "Take the file's side of each conflict.")
    dry_run: bool = option(False, "Only say what the import would change.")


@dataclass(frozen=True, kw_only=True)
class ProjectOptions(ParseOptions):
    keep: bool = option(True, _KEEP)
    checked: bool = option(False, _CHECKED)
    tune: bool = option(True, "Also tune the generalist on checked trees, if torch is installed.")
    columns: Sequence[str] | str | None = option(None, f"{_COLUMNS} Default: all five.")

    WITHOUT: ClassVar[tuple[str, ...]] = (*FAMILY_OPTIONS, "enhanced", "case_markers")
    SPLITS_INTERLINEAR: ClassVar[bool] = True


@dataclass(frozen=True, kw_only=True)
class LexiconOptions(ReadOptions):
    """The options for a file that is added to a project's lexicon."""

    overwrite: bool = option(False, "Take the file's value where an entry has another.")

    WITHOUT: ClassVar[tuple[str, ...]] = (
        "format", "tiers", "gloss_lang", "translation_file", "split_clitics", "skip_bad",
        "max_words",
    )  # fmt: skip

    def within(self, kept: dict[str, Any], encoding: str | None = None) -> Self:
        """A copy with the tag map that a project has `kept`, and a request's own `encoding`."""
        tag_map = {**kept["tag_map"], **(self.tag_map or {})}
        return replace(self, tag_map=tag_map, encoding=self.encoding or encoding)


@dataclass(frozen=True, kw_only=True)
class SettingsOptions:
    """What can be changed in a project. Each replaces the project's own, and None leaves that."""

    columns: Sequence[str] | str | None = option(None, _COLUMNS)
    tag_map: Mapping[str, str] | None = option(None, "The whole new map of your own labels.")
    gloss_map: Mapping[str, str] | None = option(None, "The whole new map of abbreviations.")

    def __post_init__(self) -> None:
        checked = InputOptions(tag_map=self.tag_map, gloss_map=self.gloss_map)
        object.__setattr__(self, "gloss_map", checked.gloss_map)
