"""Finds the labelled entries of a stat block, however it was laid out, marked up or wrapped."""

import html
import re
from typing import NamedTuple

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.tables import SIZES
from motorpool.text import plain

MAX_CHARACTERS = 200_000
MAX_ENTRY = 2_000

ITALIAN_SIZES = {
    "piccolissim[oa]": "fine",
    "minut[oa]": "diminutive",
    "minuscol[oa]": "tiny",
    "piccol[oa]": "small",
    "medi[oa]": "medium",
    "grande": "large",
    "enorme": "huge",
    "mastodontic[oa]": "gargantuan",
    "colossale": "colossal",
}
_SIZE = "|".join(SIZES)
_COVER = r"none|no\b|partial|soft|cover|normal|standard|improved|total|-"
_COPERTURA = "nessuna|parziale|leggera|copertura|migliorata|totale"
_NO_SPEED = r"[-(]|(see|special|varies|none|as|drawn|full|fly|swim|hover|land|burrow)\b"

# Each label, and how its value must begin. That keeps a word in prose from being taken for one.
_LABELS = {
    "name": (r"name(?= ?:)", r"\S"),
    "source": ("source|fonte", r"\w"),
    "level": (r"(?:item\s+)?level|livello(?:\s+(?:dell')?oggetto)?", r"[\d.]"),
    "price": ("price|prezzo", r"[-\d]"),
    "type": (
        r"(?:(?:size|type) ?:+ ?)?"
        rf"(?=(?:{_SIZE})\s+(?:land|air|water|(?:[\w,/-]+\s+){{0,7}}vehicle)"
        rf"|veicolo\s+(?:[\w,]+\s+){{0,7}}(?:{'|'.join(ITALIAN_SIZES)})\b)",
        "",
    ),
    "size": (r"size(?= ?:)", _SIZE),
    "speed": ("speed|velocit[aà]'?", rf"\d|{_NO_SPEED}"),
    "eac": ("eac|cae", r"\d"),
    "kac": ("kac|cac", r"\d"),
    "cover": ("cover|copertura", f"{_COVER}|{_COPERTURA}"),
    "hp": (r"hp|hit\s+points|pf", r"\d"),
    "hardness": ("hardness|durezza", r"[-\d]"),
    "collision": (r"(?:attacks?|attacco)[\s:]*\(\s*collisione?\s*\)|collisione?(?= ?:| \d+d)", ""),
    "attack": (r"attacks?(?:\s*\((?:ranged|melee)\))?|attacco", r"[^\W\d_]|\d+\s"),
    "modifiers": ("modifiers?|modificatori", r"[-+\d]|none|pilot|attac"),
    "systems": ("systems|sistemi", r"[-\w]"),
    "passengers": ("passengers?|passeggeri", r"[-\d]|none"),
    "complement": ("complement|equipaggio", r"[-\d]|none"),
}
_LABEL = re.compile(
    r"(?<![^\W\d])(?:"
    + "|".join(
        rf"(?P<{key}>(?:{label})(?:(?![^\W\d])[\s:=|]{{0,9}})?(?<![^\W\d])(?={value}))"
        if value
        else rf"(?P<{key}>{label})"
        for key, (label, value) in _LABELS.items()
    )
    + ")",
    re.IGNORECASE,
)
_HEAD = ("name", "source", "level", "price", "type", "size", "speed")
_FRONT_MATTER = re.compile(r"\s*---\n(.*?)\n---(?:\n|$)", re.DOTALL)
_OUR_OWN_KEY = re.compile(
    r"^[ -]*[\"']?(ruleset|vehicles|(drive|full)[-_ ]speed[-_ ]ft|collision[-_ ]dice)[\"']? ?:",
    re.IGNORECASE | re.MULTILINE,
)
_AFTERWORD = re.compile(
    r"^(special abilities$|description$|capacità speciali$|[^\n(;]{1,60}\((ex|su|sp)\))",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE = re.compile(r"\b(is|are|an?|the|can|ha[sv]e?|this|its?|that)\b", re.IGNORECASE)
_NO_SENTENCE = re.compile(r"(Piloting|B|DC|Stealth)\b|([A-Z]\w* ){1,3}pg\.")
_MARKS = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\x1b\[[\d;]{0,20}m", ""),
        (r"<(br|/p|/div|/h\d|/tr|/li) ?/?>", "\n"),
        (r"</?[a-z][^<>\n]{0,300}>|!\[\[?[^][\n]{0,300}\]\]?(\([^()\n]{0,300}\))?", ""),
        (r"\[\[(?:[^][|\n]{0,200}\|)?([^][\n]{0,200})\]\]", r"\1"),
        (r"\[([^][\n]{0,200})\]\((?:[^()\n]|\([^()\n]{0,80}\)){0,300}\)", r"\1"),
        (r"\[(\w[\w ]{0,20}::[^][\n]{0,200})\]", r"\1"),
        (r"(?<=\d) ?\* ?(?=\d)", " × "),
        (r"[*`\\\xad]|(?<!\w)_+|(?<!_)_++(?!\w)", ""),
        (r"[^\S\n]+", " "),
        (r"^\|[^\d\n]{0,200}\n(?=\|[-:| ]+$)", ""),
        (r"^[ >#|•]*(\[!\w+\][-+]? ?)?([-+] (?=[^\W\d]))?", ""),
        (r"(?<![ |#])[ |#]+$", ""),
        (r"^[-=:| ]{3,}$", ""),
    )
]


class Entry(NamedTuple):
    key: str
    start: int
    value: str
    stray: str
    """The lines between this entry and the next that belong to neither."""
    leads: bool
    """It begins a line or follows a semicolon, as a label should."""


class Block(NamedTuple):
    title: str
    entries: list[Entry]


def find_block(text: str) -> Block | None:
    """The vehicle stat block in `text`, or None if there is none."""
    too_long = len(text) > MAX_CHARACTERS
    text = "\n".join(line.rstrip() for line in plain(text[:MAX_CHARACTERS]).splitlines())
    front = _FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    if _OUR_OWN_KEY.search(body):
        return None
    for pattern, replacement in _MARKS:
        body = pattern.sub(replacement, body)
    body = plain(html.unescape(re.sub(r"&#\d{8,}", "", body)))
    entries = _entries(body)
    if not _is_vehicle(entries):
        return None
    if too_long:
        raise InputError(f"A pasted stat block holds at most {MAX_CHARACTERS:,} characters.")
    entries = _own(entries, body)
    named = re.search(r"^(?:name|title): *(.+)", front[1], re.I | re.M) if front else None
    title = _title(body[: entries[0].start]) or (named[1].strip("\"' ") if named else "")
    return Block(title, entries)


def _entries(text: str) -> list[Entry]:
    labels: list[tuple[re.Match[str], bool]] = []
    for label in _LABEL.finditer(text):
        before = text[max(0, label.start() - 300) : label.start()]
        line = before.rpartition("\n")[2].rstrip()
        leads = not line or line[-1] in ";|"
        capital = text[label.start() : label.start() + 1].isupper()
        # In `-2 attack`, the word is part of the modifiers.
        modifier = label.lastgroup == "attack" and re.search(r"[-+] ?\d+\s+$|,\s+$", before[-12:])
        again = labels and labels[-1][0].lastgroup == label.lastgroup == "cover"
        if (leads or capital) and not _open(line) and not modifier and not again:
            labels.append((label, leads))
    entries = []
    for i, (label, leads) in enumerate(labels):
        end = labels[i + 1][0].start() if i + 1 < len(labels) else len(text)
        value, stray = _unwrap(text[label.end() : min(end, label.end() + MAX_ENTRY)])
        entries.append(Entry(label.lastgroup or "", label.start(), value, stray, leads))
    return entries


def _open(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def _unwrap(text: str) -> tuple[str, str]:
    """A value joined up from the lines that it wraps over, and the lines after those."""
    value, *rest = text.strip(" \n:|").split("\n")
    while rest and rest[0]:
        carries_on = not rest[0][0].isupper() or _NO_SENTENCE.match(rest[0])
        if not (carries_on or _open(value) or value.endswith((",", "&", " and"))):
            break
        value += ("" if re.search(r"[^\W\d]-$", value[-2:]) else " ") + rest.pop(0)
    return value.strip(" ;,|"), "\n".join(rest).strip()


def _is_vehicle(entries: list[Entry]) -> bool:
    found = {entry.key for entry in entries}
    racing = any(e.key == "speed" and re.search(r"(?i)full|mph|km/h", e.value) for e in entries)
    signs = racing + len(found & {"type", "collision"})
    return signs > 0 and signs + len(found & {"level", "eac", "kac", "hp", "modifiers"}) > 2


def _own(entries: list[Entry], text: str) -> list[Entry]:
    """The block's own entries, without those that the prose around it seems to hold."""
    times = [sum(entry.key == key for entry in entries) for key in ("speed", "eac", "hp")]
    if (blocks := sorted(times)[1]) > 1 and sum(e.key in ("type", "size") for e in entries) > 1:
        raise InputError(f"This text holds {blocks} stat blocks. Give each its own file or paste.")
    defences = [entry for entry in entries if entry.key in ("eac", "kac", "hp", "collision")]
    middle = min(defences or entries[-1:], key=lambda entry: (not entry.leads, entry.start)).start
    if any(entry.key == "eac" and 0 < middle - entry.start < 12 for entry in entries):
        middle = max(e.start for e in entries if e.key == "eac" and e.start < middle)
    afterword = _AFTERWORD.search(text, middle)
    own: dict[str, Entry] = {}
    for entry in entries:
        likelier = entry.leads or entry.key not in own or not own[entry.key].leads
        if entry.start < middle and entry.key in _HEAD and likelier:
            own[entry.key] = entry
    top = min((entry.start for entry in own.values()), default=middle)
    weapons, in_prose = [], False
    for entry in entries:
        if entry.start < top or (afterword and entry.start > afterword.start()):
            continue
        doubtful = in_prose or entry.start < middle
        in_prose = in_prose or (entry.start >= middle and bool(entry.stray))
        if doubtful and (not entry.leads or _SENTENCE.search(entry.value)):
            continue
        if entry.key != "attack":
            own.setdefault(entry.key, entry)
        elif "(" in entry.value or not (doubtful or _SENTENCE.search(entry.value)):
            weapons.append(entry)
    return sorted([*own.values(), *weapons], key=lambda entry: entry.start)


def _title(above: str) -> str:
    """The nearest line above the block that reads like a name rather than a sentence."""
    for line in reversed(above.splitlines()):
        line = line.strip(" -,;|(")
        prose = len(line) > 80 or len(line.split()) > 8 or line.endswith((".", "!", "?", ":"))
        if any(map(str.isalpha, line)) and not prose and "::" not in line:
            return line
    return ""
