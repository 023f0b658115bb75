"""Connects to Oracle, and turns the driver's errors into messages that say what to fix."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any

import oracledb

from extractors.readers.secrets import redact_command
from extractors.source import Source
from lineage.errors import TransientError, UnreadableInputError

CALL_TIMEOUT_MS = 30 * 60 * 1000
LOGON_TIMEOUT_S = 120
_KEEPALIVE_MINUTES = 2  # firewalls drop a connection that is silent during a long query

_JDBC_PREFIX = re.compile(r"(?:jdbc:oracle:\w+:)?/?@?(?=.)", re.IGNORECASE)
_SID = re.compile(r"(?P<host>[\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d+):(?P<sid>[\w$#.]+)")
_USE_THICK = "this needs Oracle Client: install it and set thick = true"
_NO_SERVICE = "the listener knows no such service; check `dsn` (host:port/service, or host:port:SID)"
_NO_ALIAS = "`dsn` was taken for a TNS alias; set `config_dir` to the directory of a tnsnames.ora that has it"
_UNREACHABLE = "the server can't be reached; check the host and port in `dsn`, and that the listener is up"
# The first matching code wins, because a connection error's message includes its cause.
_PERMANENT_ERRORS = {
    "ORA-01017": "the user name or password is wrong; check `user` and the variable in `password_env`",
    "ORA-28000": "the account is locked; ask a DBA to unlock it",
    "ORA-28001": "the password has expired; change it",
    "ORA-01045": "the account may not log in; ask a DBA to GRANT CREATE SESSION",
    **dict.fromkeys(("DPY-3001", "DPY-3010", "DPY-3012", "DPY-3015"), _USE_THICK),
    "DPI-1047": "Oracle Client was not found; install it, or set `client_dir` to its directory",
    "ORA-28009": "SYS can't be used; set `user` to an ordinary account",
    "DPY-3022": "a time has a named zone; CAST it AS TIMESTAMP",
    **dict.fromkeys(
        ("DPY-6002", "DPY-6006", "CERTIFICATE_VERIFY_FAILED"),
        "the server's certificate is not trusted; check `wallet`, and the host in `dsn`",
    ),
    "DPY-2019": "thin and thick mode can't be mixed in one run; set thick = true on every source",
    **dict.fromkeys(("DPY-4000", "DPY-4026", "DPY-4027", "ORA-12154"), _NO_ALIAS),
    "DPY-2018": "the wallet was not found; `wallet` is the directory that holds ewallet.pem",
}
_TRANSIENT_ERRORS = {
    **dict.fromkeys(("DPY-6001", "DPY-6003", "ORA-12505", "ORA-12514"), _NO_SERVICE),
    **dict.fromkeys(
        ("DPY-6000", "DPY-6005", "ORA-12170", "ORA-12541", "ORA-12543", "ORA-12545"), _UNREACHABLE
    ),
    **dict.fromkeys(
        ("DPY-4011", "DPY-1001", "DPI-1080", "ORA-00028", "ORA-03113", "ORA-03114", "ORA-03135", "ORA-12537"),
        "the connection dropped",
    ),
    **dict.fromkeys(("DPY-4024", "DPI-1067"), "the server did not answer in time"),
    **dict.fromkeys(("ORA-01555", "ORA-01466", "ORA-08176"), "the tables changed too much during the read"),
    **dict.fromkeys(
        ("ORA-01033", "ORA-01034", "ORA-01089", "ORA-01109", "ORA-12528"), "the database is not open"
    ),
    **dict.fromkeys(
        ("ORA-00018", "ORA-00020", "ORA-02391", "ORA-12516", "ORA-12519", "ORA-12520"),
        "the database has too many sessions",
    ),
}


@contextmanager
def open_connection(source: Source) -> Iterator[oracledb.Connection]:
    """Yield a connection. Driver errors, also inside the block, become `UnreadableInputError`."""
    with translate_errors(source):
        if source.thick and oracledb.is_thin_mode():  # a second call fails unless its arguments are the same
            oracledb.init_oracle_client(source.client_dir or None, source.config_dir or None)
        connection = _connect_with_timeout(source)
        try:
            connection.module = "headwater"  # identifies our queries to a DBA and to the usage reader
            connection.call_timeout = CALL_TIMEOUT_MS
            yield connection
        finally:
            with suppress(oracledb.Error):
                connection.close()


@contextmanager
def translate_errors(source: Source, operation: str = "") -> Iterator[None]:
    prefix = f"{describe_source(source)}: {operation}: " if operation else f"{describe_source(source)}: "
    try:
        yield
    except OSError as error:  # the driver lets a failed look-up of the host's name through
        raise TransientError(f"{prefix}{_UNREACHABLE} ({error})") from None
    except UnicodeError as error:
        raise UnreadableInputError(f"{prefix}some text is invalid in its character set ({error})") from None
    except oracledb.Error as error:
        cause = " ".join(line for line in str(error).splitlines() if not line.startswith("Help:"))
        cause = re.sub(r" ?\(CONNECTION_ID=[^)]*\)", "", cause)
        for error_type, remedies in (
            (UnreadableInputError, _PERMANENT_ERRORS),
            (TransientError, _TRANSIENT_ERRORS),
        ):
            if remedy := next((text for code, text in remedies.items() if code in cause), ""):
                raise error_type(f"{prefix}{remedy} ({cause})") from None
        is_recoverable = getattr(error.args[0], "isrecoverable", False)
        raise (TransientError if is_recoverable else UnreadableInputError)(prefix + cause) from None


def describe_source(source: Source) -> str:
    dsn = redact_command(" ".join(source.dsn.split()))
    return f"{source.user}@{dsn}" if source.user else dsn


def parse_dsn(source: Source) -> tuple[str, int, str] | None:
    """The first host and port of `source.dsn`, and its service name or SID. None if it does not give them."""
    try:
        settings = _build_address_settings(source)
        dsn = settings.pop("dsn", None)
        parameters = oracledb.ConnectParams(**settings)
        if dsn:
            parameters.parse_connect_string(dsn)
    except oracledb.Error, UnreadableInputError, OSError, ValueError:
        return None
    values: list[Any] = [parameters.host, parameters.port, parameters.service_name or parameters.sid]
    host, port, service = (value[0] if isinstance(value, list) else value for value in values)
    return (host.lower(), port, service) if host and service else None


def _connect_with_timeout(source: Source) -> oracledb.Connection:
    """The driver's timeout covers only opening the socket, so a hung server would block forever."""
    settings = {
        **_build_address_settings(source),
        **_build_credentials(source),
        "expire_time": _KEEPALIVE_MINUTES,
    }
    logon: Future[oracledb.Connection] = Future()

    def attempt_logon() -> None:
        try:
            logon.set_result(oracledb.connect(**settings))
        except Exception as error:
            logon.set_exception(error)

    Thread(target=attempt_logon, daemon=True).start()
    if not wait([logon], LOGON_TIMEOUT_S).done:
        raise TransientError(
            f"{describe_source(source)}: the server did not answer in {LOGON_TIMEOUT_S} seconds"
        )
    return logon.result()


def _build_address_settings(source: Source) -> dict[str, Any]:
    dsn = source.dsn.strip()
    dsn = dsn[prefix.end() :] if not dsn.startswith("//") and (prefix := _JDBC_PREFIX.match(dsn)) else dsn
    if "@" in dsn.partition("(")[0].partition("?")[0] or "password=" in dsn.lower():
        raise UnreadableInputError(
            f"{describe_source(source)}: take the logon out of `dsn`; use `user` and `password_env`"
        )
    dsn, _, jdbc_directory = dsn.partition("?TNS_ADMIN=")
    address: dict[str, Any] = {"dsn": dsn}
    if sid := _SID.fullmatch(dsn):
        address = {"host": sid["host"].strip("[]"), "port": int(sid["port"]), "sid": sid["sid"]}
    wallet = source.wallet or jdbc_directory
    if directory := source.config_dir or (wallet if Path(wallet, "tnsnames.ora").is_file() else ""):
        address["config_dir"] = directory
    if source.wallet or (wallet and Path(wallet, "ewallet.pem").is_file()):
        address["wallet_location"] = wallet
    # Oracle Client is otherwise given `dsn` alone. It finds a stored logon by that text, though.
    if source.user and address.keys() & {"config_dir", "wallet_location"}:
        address["thick_mode_dsn_passthrough"] = False
    return address


def _build_credentials(source: Source) -> dict[str, Any]:
    credentials: dict[str, Any] = {}
    if source.wallet_password_env:
        credentials["wallet_password"] = _read_secret_variable(source, source.wallet_password_env)
    if source.thick and not source.user:  # from a wallet, or the operating system
        return {**credentials, "externalauth": True}
    if not (source.user and source.password_env):
        raise UnreadableInputError(
            f"{describe_source(source)}: set `user`, "
            "and `password_env` to the variable that holds its password"
        )
    return {
        **credentials,
        "user": source.user,
        "password": _read_secret_variable(source, source.password_env),
    }


def _read_secret_variable(source: Source, variable: str) -> str:
    if secret := os.environ.get(variable):
        return secret
    # Anything but a usual variable name may be the password itself, put there by mistake.
    name = variable if re.fullmatch(r"[A-Z_][A-Z\d_]*", variable) else "that the configuration names"
    raise UnreadableInputError(
        f"{describe_source(source)}: the environment variable {name} is not set; export it"
    )
