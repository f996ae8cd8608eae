"""Valid specs from a seed, full of awkward text."""

import random

from specs import AWKWARD, as_label

TYPES = ("int8 int16_t int32 int64 uint8 uint16 UINT32 uint64_t int size float double bool pointer "
         "string").split()
# Words of C and C++, and words that generated code might use itself.
FIELD_NAMES = "int class 2nd NULL errno linux value range handle size_t __x defined".split()


def random_spec(seed):
    pick = random.Random(seed)

    def text():
        return "".join(pick.choices(AWKWARD, k=pick.randint(1, 3)))

    def some(**keys):
        return {key: value for key, value in keys.items() if pick.random() < 0.6}

    enums = {f"{n}{text()}": {"values": {f"{v}{text()}": pick.randint(-2**63, 2**63 - 1)
                                         for v in range(3)}} for n in range(2)}

    def fields():
        return [{"name": name, "type": pick.choice(TYPES + list(enums)),
                 **some(label=text(), docstring=text())}
                for name in pick.sample(FIELD_NAMES, pick.randint(0, 4))]

    def entry(number, **more):
        ascii_text = text().encode("ascii", "ignore").decode()
        return {"name": f"{ascii_text} {number}x", **some(
            label=as_label(text()), domain=text(), docstring=text(), verbosity=pick.randint(0, 2),
            **more)}

    def event(number, **more):
        made = entry(number, category=text(), color=f"0x{pick.getrandbits(32):08x}",
                     payload=fields(), **more)
        placeholders = ["function", "file", "line"] + [f["name"] for f in made.get("payload", [])]
        if "label" in made and pick.random() < 0.5:
            made["label"] += "".join(f"{{{name}}}" for name in pick.sample(placeholders, 2))
        return made

    ranges = [event(n, end_payload=fields()) for n in range(pick.randint(0, 8))]
    return {
        "ranges": ranges + [{"name": "batched", "batch": True, "payload": {"n": "int"}}],
        "marks": [event(n) for n in range(pick.randint(0, 3))],
        "counters": [entry(n, type="double", unit=text()) for n in range(pick.randint(0, 3))],
        "enums": enums,
        **some(prefix="my lib", docstring=text()),
    }
