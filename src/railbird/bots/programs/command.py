"""A program as users name it: `cmd:node my_bot.mjs`."""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Final

from railbird.bots.parameters import ConfigError
from railbird.text import printable

_PLAIN: Final = "cmd:"
_MIXES: Final = "cmd+mixes:"
_LONGEST_NAME: Final = 32
SCRIPT_SUFFIXES: Final = (
    *(".js", ".mjs", ".cjs", ".ts", ".py", ".pl", ".pm", ".rb", ".lua", ".php", ".r", ".jl"),
    *(".sh", ".ps1", ".go", ".java", ".dart", ".exs", ".hs", ".swift", ".gd"),
)
_PROGRAMS: Final = (*SCRIPT_SUFFIXES, ".jar", ".exe", ".dll")


def is_command(bot: str) -> bool:
    return bot.lstrip().startswith((_PLAIN, _MIXES))


def looks_like_a_program(bot: str) -> bool:
    return any(word.lower().endswith(_PROGRAMS) for word in bot.split())


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    folder: str
    """Where it runs."""
    gives_mixes: bool = False
    """Its author promises that asking changes nothing."""

    @staticmethod
    def parse(bot: str, folder: Path = Path()) -> "Command":
        """Words are split and quoted as a shell would, but no shell ever sees them."""
        lexer = shlex.shlex(bot.partition(":")[2], posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if sys.platform == "win32":
            lexer.escape = ""  # There it parts folders.
        try:
            words = [os.path.expanduser(word) for word in lexer]  # noqa: PTH111 (keeps a `./`)
        except ValueError as error:
            raise ConfigError(f"{bot[:200]!r} cannot be read: {str(error).lower()}") from None
        if not words or "\0" in bot:
            raise ConfigError(f'{bot[:60]!r} names no program: write it as "cmd:node my_bot.mjs"')
        command = Command(tuple(words), str(folder.resolve()), bot.lstrip().startswith(_MIXES))
        command.find()
        return command

    def __str__(self) -> str:
        return (_MIXES if self.gives_mixes else _PLAIN) + shlex.join(self.words)

    @property
    def name(self) -> str:
        """The script, or else the program, with its arguments."""
        scripts = [at for at, word in enumerate(self.words) if word.lower().endswith(_PROGRAMS)]
        # The first word may be `node.exe`.
        first = next((at for at in scripts if at), 0)
        program, *arguments = [Path(word).name or word for word in self.words[first:]]
        name = printable(" ".join(" ".join([Path(program).stem, *arguments]).split()))
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..."

    @property
    def digest(self) -> str:
        """It changes with the words, and with the files that they name."""
        digest = sha256(str(self).encode(errors="replace"))
        for word in self.words:
            if os.path.isfile(path := Path(self.folder, word)):  # noqa: PTH113 (takes any word)
                digest.update(path.read_bytes())
        return digest.hexdigest()

    def find(self) -> str:
        """The path of the program, on this machine."""
        word = self.words[0]
        beside, is_bare = Path(self.folder, word), Path(word).name == word
        if found := shutil.which(word if is_bare else beside):
            return str(Path(found).absolute())
        if not os.path.isfile(beside):  # noqa: PTH113
            cause = f"there is no program {word!r} {'on PATH' if is_bare else f'in {self.folder}'}"
        elif os.access(beside, os.X_OK):
            cause = f"write ./{word}, as a shell would need"
        else:
            cause = f"{word} is not executable: put what runs it first, as in cmd:node my_bot.mjs"
        raise ConfigError(f"{str(self)[:200]}: {cause}")
