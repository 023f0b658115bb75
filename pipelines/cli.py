"""The command line."""

__lazy_modules__ = ["typer"]  # so that `_optimize_startup` runs before it is imported

import atexit
import gc
import os
import shlex
import sys
from pkgutil import resolve_name
from typing import Annotated

import typer

from lineage.errors import HeadwaterError, UsageError, describe_os_error
from pipelines.console.terminal import print_note
from pipelines.garbage_collection import GC_THRESHOLDS

# The module of each name defines `run_<name>`, or `app`, a `typer.Typer` with subcommands.
COMMANDS = (
    *("demo", "init", "doctor", "run", "status", "join", "forget"),
    *("ask", "diff", "check", "order", "trace-rows", "report", "serve", "mcp"),
    *("export", "extract", "spool"),
)
# A thread that calls Arrow waits this long for the GIL after each of its hundreds of calls.
_SWITCH_INTERVAL_SECONDS = 0.0002
# A command uses a small part of what these import.
LAZY_IMPORTERS = {"typer", "pydantic", "pydantic_core", "typing_inspection", "msgspec", "ladybug"}
LAZY_IMPORTERS |= {"dataclasses", "inspect", "annotationlib", "zoneinfo", "shutil", "pathlib"}


def main() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    _optimize_startup()
    if sys.platform != "linux":  # where workers cannot be forked
        import multiprocessing

        multiprocessing.set_start_method("spawn", force=True)
    try:
        for argument in sys.argv[1:]:
            argument.encode()  # fails here, by name, if it is not UTF-8
        _reject_bare_question(sys.argv[1:])
        _build_app(sys.argv[1:2])()
    except HeadwaterError as error:
        _exit_with_error(str(error), error.exit_status)
    except KeyboardInterrupt:  # while the command was being imported
        sys.exit(130)
    except Exception as error:
        if os.environ.get("HEADWATER_TRACEBACK"):
            raise
        _exit_with_error(_describe_error(error), 1)


def _optimize_startup() -> None:
    atexit.register(gc.freeze)  # skips the last collection, whose memory the system reclaims anyway
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin, and none is needed
    if sys.version_info >= (3, 15):
        sys.set_lazy_imports_filter(_is_lazy_import_allowed)
        sys.set_lazy_imports("all")


def _is_lazy_import_allowed(importer: str | None, imported: str, _names: object) -> bool:
    name = importer or ""
    declared = getattr(sys.modules.get(name), "__lazy_modules__", ())
    return name.partition(".")[0] in LAZY_IMPORTERS or imported in declared


def _build_app(arguments: list[str]) -> typer.Typer:
    """Registers only the command in `arguments`, if there is one, to reduce startup time."""
    app = typer.Typer(
        callback=_declare_global_options,
        help="Data lineage for Oracle warehouses: where a field comes from, and what breaks if a table goes.",
        epilog="New here? Try `headwater demo`, then `headwater ask`.",
        context_settings={"help_option_names": ["-h", "--help"]},
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in [name for name in COMMANDS if name in arguments] or COMMANDS:
        identifier = name.replace("-", "_")
        module = resolve_name(f"pipelines.commands.{identifier}")
        command = getattr(module, f"run_{identifier}", None) or module.app
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            first_sentence = " ".join(command.__doc__.split()).partition(". ")[0]
            app.command(name, short_help=first_sentence.removesuffix(".") + ".")(command)
    return app


def _show_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        print(f"headwater {version('headwater')}")
        raise typer.Exit


def _declare_global_options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release.")
    ] = False,
) -> None:
    pass


def _reject_bare_question(arguments: list[str]) -> None:
    if arguments and arguments[0] not in COMMANDS and not arguments[0].startswith("-"):
        from cypher.questions import QUESTION_SYNONYMS, find_question_files

        if arguments[0] in find_question_files():
            raise UsageError(f"{arguments[0]} is a question. Type `headwater ask {shlex.join(arguments)}`.")
        if questions := QUESTION_SYNONYMS.get(arguments[0]):
            commands = (f"`headwater ask {shlex.join([name, *arguments[1:]])}`" for name in questions)
            raise UsageError(f"There is no command {arguments[0]}. Did you mean {' or '.join(commands)}?")


def _describe_error(error: Exception) -> str:
    if isinstance(error, OSError):
        return describe_os_error(error)
    if isinstance(error, UnicodeEncodeError):
        return f"{error.object[-200:]!a} is not UTF-8. If it names a file or directory, rename it."
    if isinstance(error, MemoryError):
        return "Out of memory."
    return f"Headwater failed ({type(error).__name__}: {error}). HEADWATER_TRACEBACK=1 shows the traceback."


def _exit_with_error(message: str, status: int) -> None:
    print_note(f"Error: {message}")
    sys.exit(status)
