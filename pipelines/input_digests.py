"""Digests of the code, configuration and extracts, which tell a run what it need not compute again."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path

from extractors.raw_extract import RawExtract
from lineage.digests import compute_digest
from pipelines.config import Config
from pipelines.workspace.database import Workspace
from pipelines.workspace.extract_store import ExtractStore

_PRESENTATION_MODULES = {
    "cli.py",
    "commands",
    "console",
    "starter",
    "reporting.py",
    "review.py",
    "summary.py",
}


@cache
def compute_code_digest() -> bytes:
    """Changes with the code that shapes the lineage, so that an upgrade analyses everything again."""
    return compute_digest([version("sqlglot"), *(file.read_bytes() for file in list_digested_files())])


def list_digested_files() -> list[Path]:
    root = Path(__file__).parents[1]
    return sorted(
        file
        for package in ("lineage", "extractors", "pipelines")
        for file in (root / package).rglob("*.py")
        if package != "pipelines" or file.relative_to(root / package).parts[0] not in _PRESENTATION_MODULES
    )


def compute_input_digest(extracts: Sequence[RawExtract], config: Config) -> bytes:
    """A digest of everything that affects resolution."""
    contents = sorted(
        (d.origin, d.tool, d.source, d.system, d.schema, d.digest, sorted(d.guessed_encodings.items()))
        for d in extracts
    )
    return compute_digest((compute_code_digest(), config.naming, config.odi, config.control_tables, contents))


def compute_naming_digest(config: Config) -> str:
    """A digest of the settings that affect the ids of tables."""
    return compute_digest((config.naming, config.odi, _get_source_namespaces(config))).hex()


def save_input_digests(
    workspace: Workspace, extract_store: ExtractStore, config: Config, input_digest: bytes
) -> None:
    """Call it after the snapshot is saved, since the digests include its revision."""
    workspace.set_state("resolved_from", _compute_resolve_key(workspace, input_digest))
    workspace.set_state("derived_from", _compute_derive_key(extract_store, config))
    workspace.set_state("derived_by", _compute_resolve_key(workspace, compute_code_digest()))


def is_derived_by_current_code(workspace: Workspace) -> bool:
    """Whether this release derived the stored snapshot, and nothing has rewritten it since."""
    return workspace.get_state("derived_by") == _compute_resolve_key(workspace, compute_code_digest())


def is_lineage_current(workspace: Workspace, input_digest: bytes) -> bool:
    """Whether resolving the inputs of `input_digest` would reproduce the recorded lineage."""
    return workspace.get_state("resolved_from") == _compute_resolve_key(workspace, input_digest)


def is_up_to_date(
    workspace: Workspace, extract_store: ExtractStore, config: Config, input_digest: bytes
) -> bool:
    """Whether the recorded lineage, usage and load order are all current."""
    is_derived_current = workspace.get_state("derived_from") == _compute_derive_key(extract_store, config)
    return is_derived_current and is_lineage_current(workspace, input_digest)


def _compute_resolve_key(workspace: Workspace, input_digest: bytes) -> str:
    return compute_digest((workspace.get_state("revision"), input_digest)).hex()


def _compute_derive_key(extract_store: ExtractStore, config: Config) -> str:
    usage = {
        source: (source_usage.kinds, source_usage.total, source_usage.missing_trails)
        for source, source_usage in extract_store.usage.sources.items()
    }
    return compute_digest(
        (usage, extract_store.usage.has_pending, config.order, _get_source_namespaces(config))
    ).hex()


def _get_source_namespaces(config: Config) -> dict[str, tuple[str, str]]:
    return {name: (s.system, s.schema) for name, s in config.sources.items() if s.system or s.schema}
