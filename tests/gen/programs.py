"""Seeded random kernels, each beside a Python evaluation of what it must compute.

They hold far more values than there are registers, and mix loops, in-place updates, carries,
register lists and aliased memory, so that every pass of the generator has to be right.
"""

import random
from contextlib import nullcontext

from gen.asm import AARCH64, ARMV7, OUT, X86_64, Kernel

WORDS = 64  # 32-bit words in the buffer
MASK = (1 << 32) - 1
ROUNDS = 3


class Program:
    """void name(uint32_t *out, const uint32_t *in, x, y, unsigned rounds), run with out == in."""

    def __init__(self, arch, cores, name, seed, size):
        parameters = "uint32_t *out, const uint32_t *in, uint32_t x, uint32_t y, unsigned rounds"
        self.k = Kernel(arch, f"uint32_t {name}({parameters})", cores)
        self.arch, self.random = arch, random.Random(seed)
        self.view = {AARCH64: "w", ARMV7: "", X86_64: "d"}[arch]
        self.actions = []  # functions of (values by register, memory)
        self.out, self.source, *self.scalars, rounds = self.k.args
        self.inputs, self.vectors = list(self.scalars), []
        self.slot = self.k.stack(16)
        self.table = self.random.randbytes(16)
        for _ in range(size):
            self.load_scalar()
            self.load_vector()
        self.mix(2 * size, looped=False)
        self.k.park(*self.scalars[::5], *self.vectors[::5])
        self.mix(4 * size, looped=True, counter=rounds)
        self.mix(size, looped=False)
        self.finish()

    def mix(self, count, looped, counter=None):
        outer, self.actions = self.actions, []
        carried = [list(self.scalars), list(self.vectors)]
        moves = [self.add, self.multiply, self.carry, self.load_scalar, self.store_scalar]
        if self.arch is not X86_64:
            moves += [self.add_vectors, self.accumulate, self.load_vector, self.through_stack]
            moves += [self.halves if self.arch is ARMV7 else self.look_up, self.constant]
        moves += [self.load_pair] * (self.arch is AARCH64)
        with self.k.loop(counter) if looped else nullcontext():
            for _ in range(count):
                self.random.choice(moves)()
            for old, pool in zip(carried, (self.scalars, self.vectors), strict=True):
                for reg in self.random.sample(old, len(old) // 2):
                    self.assign(reg, self.random.choice(pool))
        self.actions = outer + self.actions * (ROUNDS if looped else 1)

    def define(self, reg, function, *sources):
        self.actions.append(lambda v, m: v.update({reg: function(*(v[s] for s in sources))}))

    def assign(self, to, source):
        self.k.assign(to, source)
        self.define(to, lambda a: a, source)

    def keep(self, pool, reg):
        pool.append(reg)
        if len(pool) > 6 and self.random.random() < 0.8:
            pool.pop(self.random.randrange(len(pool)))

    def load_scalar(self):
        at = self.random.randrange(WORDS)
        reg = self.k.load(self.k.at(self.source, 4 * at, 4))
        self.actions.append(lambda v, m: v.update({reg: m[at]}))
        self.scalars.append(reg)

    def load_pair(self):
        k, at = self.k, 4 * self.random.randrange(WORDS // 4 - 1)
        a, b, u, v = k.gpr(), k.gpr(), k.vec(), k.vec()
        k.emit(f"ldp {a.out:w}, {b.out:w}, {k.at(self.source, 4 * at, 8)}")
        k.emit(f"ldp {u.out:q}, {v.out:q}, {k.at(self.source, 4 * at, 32)}")
        self.actions.append(lambda r, m: r.update({a: m[at], b: m[at + 1]}))
        self.actions.append(lambda r, m: r.update({u: m[at : at + 4], v: m[at + 4 : at + 8]}))
        self.scalars += [a, b]
        self.vectors += [u, v]

    def store_scalar(self, reg=None, at=None):
        reg, at = reg or self.random.choice(self.scalars), at or self.random.randrange(WORDS)
        self.k.store(self.k.at(self.out, 4 * at, 4), reg)
        self.actions.append(lambda v, m: m.__setitem__(at, v[reg]))

    def add(self, a=None, b=None):
        a, b, w = (
            a or self.random.choice(self.scalars),
            b or self.random.choice(self.scalars),
            self.view,
        )
        if self.arch is X86_64:
            reg = self.k.copy(a)
            self.k.emit(f"add {reg.rw:d}, {b:d}")
        else:
            reg = self.k.gpr(f"add {OUT:{w}}, {a:{w}}, {b:{w}}")
        self.define(reg, lambda a, b: a + b & MASK, a, b)
        self.keep(self.scalars, reg)
        return reg

    def multiply(self):
        (a, b), w = self.random.sample(self.scalars, 2), self.view
        if self.arch is X86_64:
            reg, factor = self.k.gpr(), self.k.copy(a).pinned("rdx")
            self.k.emit(f"mulx {self.k.gpr().out:d}, {reg.out:d}, {b:d}", factor)
        else:
            reg = self.k.gpr(f"mul {OUT:{w}}, {a:{w}}, {b:{w}}")
        self.define(reg, lambda a, b: a * b & MASK, a, b)
        self.keep(self.scalars, reg)

    def carry(self):
        (a, b, c), w = self.random.sample(self.scalars, 3), self.view
        if self.arch is X86_64:
            self.k.emit(f"add {self.k.copy(a).rw:d}, {b:d}")
            self.k.emit(f"adc {c.rw:d}, {a:d}")
        else:
            self.k.gpr(f"adds {OUT:{w}}, {a:{w}}, {b:{w}}")
            self.k.emit(f"adc {c.out:{w}}, {c:{w}}, {a:{w}}")
        self.define(c, lambda a, b, c: c + a + (a + b >> 32) & MASK, a, b, c)

    def load_vector(self):
        if self.arch is not X86_64:
            at = 4 * self.random.randrange(WORDS // 4)
            reg = self.k.load(self.k.at(self.source, 4 * at, 16), self.k.vec())
            self.actions.append(lambda v, m: v.update({reg: m[at : at + 4]}))
            self.vectors.append(reg)

    def constant(self):
        reg = self.k.load(self.k.at(self.k.constant(self.table), 0, 16), self.k.vec())
        self.define(reg, lambda: list(memoryview(self.table).cast("I")))
        self.keep(self.vectors, reg)

    def add_vectors(self, a=None, b=None):
        a, b = a or self.random.choice(self.vectors), b or self.random.choice(self.vectors)
        text = (
            f"vadd.i32 {OUT}, {a}, {b}" if self.arch is ARMV7 else f"add {OUT}.4s, {a}.4s, {b}.4s"
        )
        reg = self.k.vec(text)
        self.define(reg, lambda a, b: [x + y & MASK for x, y in zip(a, b, strict=True)], a, b)
        self.keep(self.vectors, reg)
        return reg

    def accumulate(self):
        total, a, b = self.random.sample(self.vectors, 3)
        if self.arch is ARMV7:
            self.k.emit(f"vmla.i32 {total.rw}, {a}, {b.hi}[0]")
        else:
            self.k.emit(f"mla {total.rw}.4s, {a}.4s, {b}.s[2]")
        self.define(
            total, lambda t, a, b: [t[i] + a[i] * b[2] & MASK for i in range(4)], total, a, b
        )

    def halves(self):
        a, b = self.random.sample(self.vectors, 2)
        half = self.k.dreg(f"veor {OUT}, {a.lo}, {b.hi}")
        self.k.assign(b.lo, half)
        spare = self.k.vec()
        self.k.assign(spare.hi, b.hi)
        self.k.assign(b.hi, spare.hi)
        self.define(b, lambda a, b: [a[0] ^ b[2], a[1] ^ b[3], b[2], b[3]], a, b)

    def look_up(self):
        a, b = self.random.sample(self.vectors, 2)
        index = self.k.load(self.k.at(self.k.constant(bytes(range(8, 24))), 0, 16), self.k.vec())
        low, high = self.k.copy(a), self.k.copy(b)
        reg = self.k.vec(f"tbl {OUT}.16b, {{{low}.16b, {high}.16b}}, {index}.16b")
        self.define(reg, lambda a, b: a[2:] + b[:2], a, b)
        self.keep(self.vectors, reg)

    def through_stack(self):
        vector, lane = self.random.choice(self.vectors), self.random.randrange(4)
        self.k.store(self.slot, vector)
        reg = self.k.load(self.k.at(self.k.address(self.slot), 4 * lane, 4))
        self.define(reg, lambda a: a[lane], vector)
        self.keep(self.scalars, reg)

    def finish(self):
        self.result, *rest = self.scalars
        for reg in rest:
            self.result = self.add(self.result, reg)
        if self.vectors:
            total, *rest = self.vectors
            for reg in rest:
                total = self.add_vectors(total, reg)
            self.k.store(self.k.at(self.out, 0, 16), total)
            self.actions.append(lambda v, m: m.__setitem__(slice(0, 4), v[total]))
        self.k.returns(self.result)

    def evaluate(self, memory, x, y):
        """The result, then the buffer."""
        values, memory = dict(zip(self.inputs, (x, y), strict=True)), list(memory)
        for action in self.actions:
            action(values, memory)
        return [values[self.result], *memory]
