"""Seeded field vectors, with the keys of the public field.txt and field_reduce.txt."""

from oracle.gf2m import FIELDS

EDGE_LIMBS = (0, 1, 1 << 63, (1 << 64) - 1)


def edge_value(rng, bits):
    return sum(rng.choice(EDGE_LIMBS) << shift for shift in range(0, bits, 64)) % (1 << bits)


def operations(rng):
    for m, field in FIELDS.items():
        values = [0, 1, field.mask, 1 << (m - 1)]
        values += [edge_value(rng, m) for _ in range(6)] + [rng.getrandbits(m) for _ in range(6)]
        for a in values:
            b = a if a == field.mask else rng.choice(values)
            record = {"a": a, "b": b, "mul": field.mul(a, b), "sqr": field.sqr(a)}
            record |= {"inv": field.inv(a), "sqrt": field.sqrt(a)}
            if m % 2:
                record["htrace"] = field.half_trace(a)
            encoded = {key: field.to_bytes(value) for key, value in record.items()}
            yield m, encoded | {"trace": bool(field.trace(a))}


def reductions(rng):
    for m, field in FIELDS.items():
        chunk = -(-m // 64) * 8
        for size in (0, 1, chunk - 1, chunk, chunk + 1, 2 * chunk, 5 * chunk + 3):
            for a in (rng.getrandbits(8 * size), (1 << 8 * size) - 1):
                yield m, {"a": a.to_bytes(size, "big"), "r": field.to_bytes(field.reduce(a))}


FILES = {"field.txt": operations, "field_reduce.txt": reductions}
