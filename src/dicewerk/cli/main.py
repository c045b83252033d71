"""The entry point: choose the command, and turn whatever goes wrong into a message and an exit status."""

import os
import sys
from importlib import import_module

from dicewerk.cli.arguments import Command, peek, read_arguments
from dicewerk.cli.output import check_writable, spell_out_what_streams_lack, style_of, warn
from dicewerk.cli.streams import OutputClosedError, discard_unwritten, is_open, write_output, write_remark
from dicewerk.errors import DiceError
from dicewerk.language.audience import speaking_to
from dicewerk.language.catalog import LANGUAGES, language_of, say
from dicewerk.operations.guard import guarded
from dicewerk.report.json_file import json_bytes
from dicewerk.version import __version__

COMMANDS = ("roll", "odds", "simulate", "lab", "check", "presets", "serve")


def main(typed: list[str] | None = None) -> int:
    typed = sys.argv[1:] if typed is None else typed
    asked = (peek(typed, "lang") or "").lower()
    lang = asked if asked in LANGUAGES else language_of(os.environ)
    spell_out_what_streams_lack()
    try:
        with speaking_to("terminal"):
            return _run_reporting_bad_input(typed, lang)
    except KeyboardInterrupt:
        warn(say("cli.interrupted", lang))
        return 130
    except BrokenPipeError:
        discard_unwritten(sys.stdout)
        return 0  # the reader has all that it wants, as with `| head`
    except OutputClosedError:
        warn(say("cli.no_output", lang))
        return 1
    except Exception as error:
        discard_unwritten(sys.stdout)
        warn(say("cli.failed", lang, reason=f"{type(error).__name__}: {error}"))
        return 1


def _run_reporting_bad_input(typed: list[str], lang: str) -> int:
    try:
        guarded(lang, _run, (typed, lang), {})
    except DiceError as error:
        if (peek(typed, "format") or "").lower() == "json" and is_open(sys.stdout):
            write_output(json_bytes(error.to_dict()))
        else:
            from dicewerk.report.error import error_text

            write_remark(error_text(error, style_of(sys.stderr)))
        return 2
    return 0


def _run(typed: list[str], lang: str) -> None:
    name, rest = _split_command(typed)
    if "--version" in rest:
        write_output(f"dicewerk {__version__}")
    elif {"--help", "-h"} & set(rest) or rest[:1] == ["help"] or (name is None and _only_language(rest)):
        from dicewerk.cli.help import command_help, overview

        name = name or next((word for word in rest if word in COMMANDS), None)
        write_output(command_help(name, _load(name), lang) if name else overview(COMMANDS, lang))
    else:
        command = _load(name or "roll")
        if name is None and rest[0].isalpha() and "--set" not in rest:
            from dicewerk.cli.help import refuse_misspelt_command

            refuse_misspelt_command(rest, COMMANDS)
        arguments = read_arguments(rest, command.options, lang)
        for path in arguments.every("output") + arguments.every("plot"):
            if path != "-":
                check_writable(path)
        command.run(arguments)


def _split_command(typed: list[str]) -> tuple[str | None, list[str]]:
    """The command, which only the language may stand before, and everything else."""
    position = 0
    if typed and typed[0].startswith("--lang"):
        position = 1 if "=" in typed[0] else 2
    if position < len(typed) and typed[position] in COMMANDS:
        return typed[position], typed[:position] + typed[position + 1 :]
    return None, typed


def _only_language(words: list[str]) -> bool:
    return not words or (words[0].startswith("--lang") and len(words) == (1 if "=" in words[0] else 2))


def _load(name: str) -> Command:
    command: Command = import_module(f"dicewerk.cli.{name}").COMMAND
    return command
