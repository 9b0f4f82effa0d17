"""Sample names from file names, and groups from sample names."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

_ALIGNMENT = re.compile(r"\.(bam|sam|cram)$", re.IGNORECASE)
_TOOL_SUFFIXES = re.compile(
    r"(?:[._/ -]{1,3}(?:bam|sam|cram|sorted|sort|dedup|markdup|trimmed|out|tab|tsv|txt|csv|xlsx?|gz"
    r"|cel|counts?|raw|htseq|featurecounts|quant|sf|abundance|genes|results|accepted_hits"
    r"|isoforms|kallisto|rsem)"
    r"|[._/-]?(?:Aligned|sortedByCoord|ReadsPerGene))$",
    re.IGNORECASE,
)
_ACCESSION = re.compile(r"(GSM|[SED]R[RX])\d+[_ .-]+(?=.)")
_REPLICATE = re.compile(
    r"[ _.,-]?(?<![a-z])((bio|tech)[a-z]*[ _]?)?(rep|replicate|repeat|br|r)[ _.#-]?\d+(?![a-z\d])"
    r"|rep\d+$",
    re.IGNORECASE,
)
_CONTROL = re.compile(
    r"(?<![a-z])(wt|wild.?type|c(on)?tro?l|ctl|con|untreated|mock|vehicle|dmso|parent(al)?|normal"
    r"|baseline|reference|before|pre)(?![a-z])",
    re.IGNORECASE,
)
_SEPARATORS = " _.,-"
_LONGEST_NAME = 300


def from_headings(headings: Sequence[str]) -> list[str]:
    """Shorten the paths of alignment files, and leave every other name as it was typed."""
    paths = [heading for heading in headings if _ALIGNMENT.search(heading)]
    short = dict(zip(paths, from_paths(paths), strict=True))
    return [short.get(heading, heading) for heading in headings]


def from_paths(paths: Sequence[str]) -> list[str]:
    """The shortest names that still tell the files apart.

    >>> from_paths(["run/wt_1/quant.sf", "run/ko_1/quant.sf"])
    ['wt_1', 'ko_1']
    """
    parts = [bare(path).split("/") for path in paths]
    for depth in range(1, max(map(len, parts), default=0) + 1):
        names = ["/".join(path[-depth:]) for path in parts]
        if len(set(names)) == len(names):
            return names
    return list(paths)


def bare(path: str) -> str:
    """Without the endings that tools add."""
    path = path.replace("\\", "/")[-_LONGEST_NAME:]
    while (ending := _TOOL_SUFFIXES.search(path)) and ending.start():
        path = path[: ending.start()]
    return path


def without_replicate(name: str) -> str:
    """Without the number of a replicate. Nothing is left of a name such as `rep1`.

    >>> without_replicate("wt_rep2"), without_replicate("SD_1"), without_replicate("R3")
    ('wt', 'SD', '')
    """
    stem = _REPLICATE.sub("", name)
    return (name.rstrip("0123456789") if stem == name else stem).strip(_SEPARATORS)


def guess_groups(names: Sequence[str]) -> list[str]:
    """What is left of each name without its replicate number, or "" if that gives no groups.

    >>> guess_groups(["wt_1", "wt_2", "∆anr_1", "∆anr_2"])
    ['wt', 'wt', '∆anr', '∆anr']
    """
    stems = [_ACCESSION.sub("", bare(name), count=1) for name in names]
    endings = (stems[0][cut.start() :] for cut in re.finditer(r"[ _.(-]", stems[0]))
    ending = next((end for end in endings if all(stem.endswith(end) for stem in stems)), "")
    stems = [re.sub(r"_S\d+(_L\d+)?$", "", stem.removesuffix(ending)) or stem for stem in stems]
    rules: list[Callable[[str], str]] = [
        lambda stem: _REPLICATE.sub("", stem),
        lambda stem: re.sub(r"(\d+|[ _.-][A-Za-z]|(?<=[a-z\d])[A-H]|\(\d+\))$", "", stem),
        lambda stem: re.sub(r"^[A-Za-z]?\d+[ _.-]", "", stem),
        lambda stem: re.sub(r"(?<=\D)\d*[ _.-].*", "", stem),
    ]
    for rule in rules:
        groups = [rule(stem).strip(_SEPARATORS) for stem in stems]
        sizes = Counter(groups)
        replicated = sum(size for size in sizes.values() if size > 1)
        if len(sizes) > 1 and all(groups) and replicated >= len(names) / 2:
            return groups
    return list(names) if len(names) == 2 else [""] * len(names)


def is_control(group: str) -> bool:
    return bool(_CONTROL.search(group))


def guess_control(groups: Sequence[str]) -> str:
    """The first group that is named like a control, or else the first."""
    named = [group for group in groups if group]
    return next(filter(is_control, named), named[0] if named else "")
