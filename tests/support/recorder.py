"""Runs a program under tests/tools/recorder.c and decodes what that received."""

import json
import struct
from types import SimpleNamespace

from . import BUILD, run

LIBRARY = BUILD / "tools" / "nvtx" / "librecorder.so"
SLOTS = {1: "Q", 2: "q", 3: "d"}
ENTRY_TYPES = {5: "i", 11: "b", 12: "B", 13: "h", 14: "H", 15: "i", 16: "I", 17: "q", 18: "Q",
               19: "f", 20: "d", 22: "Q", 23: "Q", 68: "I", 69: "I", 80: "Q"}
CSTRING = 75
START_END = 3 << 3
EVENTS = ("push", "pop", "start", "end", "mark", "sample", "batched", "stray")


def text_of(raw):
    return raw.decode("utf-8", "surrogateescape")


def from_hex(members):
    for key in members.keys() & {"domain", "text", "description", "unit"}:
        members[key] = text_of(bytes.fromhex(members[key]))
    return SimpleNamespace(**members)


def record(folder, *command, mode="", env=None, library=LIBRARY, **options):
    log = folder / "recorded.jsonl"
    log.write_text("")
    done = run(*command, **options, env={
        "NVTX_INJECTION64_PATH": library, "RECORDER_LOG": log, "RECORDER_MODE": mode, **(env or {})})
    return Recording([json.loads(line, object_hook=from_hex) for line in log.open()], done)


class Recording:
    """`calls` is everything. `events` leaves out registration, and has batches unpacked."""

    def __init__(self, calls, done):
        self.calls, self.stdout, self.stderr = calls, done.stdout, done.stderr
        self.known, self.events = {}, []
        for call in calls:
            if call.call in ("schema", "enum", "counter", "string"):
                self.known[call.id] = call
            elif call.call == "category":
                self.known[call.domain, call.id] = call
            elif call.call == "batch":
                self.events += self.unpack_batch(call)
            elif call.call in EVENTS:
                self.events.append(self.decode(call))

    def unpack(self, schema, raw):
        fields = {}
        for entry in schema.entries:
            if entry.type == CSTRING:
                assert raw.index(0, entry.offset) == len(raw) - 1
                fields[entry.text] = text_of(raw[entry.offset:-1])
                continue
            value, = struct.unpack_from(ENTRY_TYPES.get(entry.type, "q"), raw, entry.offset)
            if entry.type not in ENTRY_TYPES:
                value = {name.value: name.text for name in self.known[entry.type].entries}[value]
            fields[entry.text] = value
        return fields

    def name_category(self, event, number):
        named = self.known.get((event.domain, number))
        event.category_id, event.category = number, named.text if named else ""

    def decode(self, event):
        slot = SLOTS.get(getattr(event, "slot", 0))
        event.value = struct.unpack(slot, bytes.fromhex(event.bytes))[0] if slot else None
        event.fields = {}
        for part in getattr(event, "parts", []):
            event.fields |= self.unpack(self.known[part.schema], bytes.fromhex(part.bytes))
        event.text = self.known[event.id].text if event.call == "sample" else getattr(event, "text", "")
        self.name_category(event, getattr(event, "category", 0))
        return event

    def unpack_batch(self, call):
        schema, raw = self.known[call.parts[0].schema], bytes.fromhex(call.parts[0].bytes)
        assert len(raw) % schema.size == 0
        for offset in range(0, len(raw), schema.size):
            fields = self.unpack(schema, raw[offset:offset + schema.size])
            event = SimpleNamespace(
                call="stray" if schema.flags == START_END else "batched", domain=call.domain,
                process=call.process, thread=call.thread, begin=fields.pop("_begin"),
                end=fields.pop("_end"), text=self.known[fields.pop("_label")].text,
                color=fields.pop("_color"), fields=fields)
            self.name_category(event, fields.pop("_category"))
            yield event

    def of(self, call):
        return [each for each in (self.events if call in EVENTS else self.calls) if each.call == call]

    def outline(self):
        """One string an event, such as "push Copy" or "pop"."""
        return [f"{event.call} {event.text}".strip() for event in self.events]
