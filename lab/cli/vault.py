"""Asking for Vault passwords, before anything else uses the terminal."""

import getpass
import signal
from collections.abc import Sequence

from lab.core.errors import InputError, Stopped


def split_vault_ids(vault_ids: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Ask for the password of each Vault id whose source is "prompt".

    Return the other ids unchanged, and a map from each prompted label to its password.
    """
    files, passwords = [], {}
    for vault_id in vault_ids:
        label, _, source = vault_id.partition("@") if "@" in vault_id else ("default", "", vault_id)
        if source == "prompt":
            passwords[label] = _ask(f"Vault password ({label}): ")
        else:
            files.append(vault_id)
    return files, passwords


def _ask(prompt: str) -> str:
    # Use Python's default SIGINT handler, so that Ctrl-C ends the prompt. The lab's own handler
    # only records the signal.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return getpass.getpass(prompt)
    except KeyboardInterrupt:
        raise Stopped(signal.SIGINT) from None
    except EOFError:
        raise InputError("no Vault password was entered. Use --vault-password-file.") from None
    finally:
        signal.signal(signal.SIGINT, handler)
