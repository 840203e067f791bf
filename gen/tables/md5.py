"""The constants of MD5 (RFC 1321, section 3.4)."""

import math

from gen.ctable import c_file, definition


def md5_file() -> str:
    sines = [int(2**32 * abs(math.sin(i))) for i in range(1, 65)]
    table = definition("static const uint32_t MD5_SINES[64]", sines, 32)
    return c_file(__name__, __doc__, "#include <stdint.h>", table)


FILES = {"md5_constants.h": md5_file}
