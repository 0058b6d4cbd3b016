"""A file as it last stood on disk, with the line ends and the byte-order mark that it had."""

import codecs
import difflib
import io
import re
from collections import Counter
from pathlib import Path

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import read_stream
from rephrased_sim.basics.problems import BadInput, Problem

_LINE_END = re.compile(rb"\r\n|\r|\n")


@attrs.frozen
class SavedFile:
    data: bytes
    text: str
    """With no byte-order mark, and with every line end as a newline."""

    @classmethod
    def read(cls, path: Path) -> "SavedFile | None":
        """Return None if there is no such file."""
        try:
            with path.open("rb") as stream:
                data = stream.read(limits.FILE_BYTES + 1)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BadInput(Problem(f"cannot be read: {cause}", str(path))) from None
        return cls(data, read_stream(io.BytesIO(data), str(path)))

    def holding(self, text: str) -> "SavedFile":
        """Each line that stays keeps its own end. A new line takes the most usual one."""
        ends: list[bytes] = _LINE_END.findall(self.data)
        usual = Counter(ends).most_common(1)[0][0] if ends else b"\n"
        lines = text.split("\n")
        new_ends = [usual] * len(lines)
        if len(set(ends)) > 1:
            ends.append(usual)
            matcher = difflib.SequenceMatcher(None, self.text.split("\n"), lines, autojunk=False)
            for _, start, end, new_start, new_end in matcher.get_opcodes():
                if end - start == new_end - new_start:
                    new_ends[new_start:new_end] = ends[start:end]
        new_ends[-1] = b""
        mark = codecs.BOM_UTF8 if self.data.startswith(codecs.BOM_UTF8) else b""
        body = (line.encode() + end for line, end in zip(lines, new_ends, strict=True))
        return SavedFile(mark + b"".join(body), text)


NO_FILE = SavedFile(b"", "")
