"""AES-GCM and the key derivations, against the Python model and hashlib."""

import hashlib
import hmac
import json
import mmap
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from harness import shared
from oracle import fourq, gcm

KEY, NONCE, TEXT = bytes(range(32)), b"twelve bytes", bytes(range(70))


@pytest.mark.parametrize("bits", [128, 192, 256])
def test_gcm_matches_the_model(nc, bits):
    key = nc.AESGCM.generate_key(bit_length=bits)
    cipher = nc.AESGCM(key)
    assert len(key) * 8 == bits
    for nonce, text, aad in ((NONCE, TEXT, b"header"), (b"1", b"", None)):
        sealed = cipher.encrypt(nonce, text, aad)
        assert sealed == b"".join(gcm.seal(key, nonce, aad or b"", text))
        assert cipher.decrypt(nonce=nonce, data=memoryview(sealed), associated_data=aad) == text


def test_gcm_refuses_forgeries_and_bad_lengths(nc):
    cipher = nc.AESGCM(KEY)
    sealed = cipher.encrypt(NONCE, TEXT)
    for data, aad in ((sealed, b"x"), (sealed[:-1], None), (sealed[:15], None), (b"", None)):
        with pytest.raises(nc.InvalidTag, match="tag"):
            cipher.decrypt(NONCE, data, aad)
    with pytest.raises(nc.InvalidArgument, match="16, 24 or 32"):
        nc.AESGCM(KEY[:17])
    with pytest.raises(nc.InvalidArgument, match="nonce"):
        cipher.encrypt(b"", TEXT)


@pytest.mark.parametrize("shift", [0, 5, 100])
def test_gcm_writes_into_a_buffer_however_it_overlaps(nc, shift):
    cipher, memory = nc.AESGCM(KEY), memoryview(bytearray(TEXT + bytes(200)))
    out = memory[shift : shift + 86]
    assert cipher.encrypt_into(NONCE, memory[:70], memory[:9], out) == 86
    assert out == cipher.encrypt(NONCE, TEXT, TEXT[:9])
    assert cipher.decrypt_into(NONCE, out, TEXT[:9], memory[:70]) == 70
    assert memory[:70] == TEXT


def test_gcm_leaves_no_plaintext_of_a_forgery(nc):
    cipher, out = nc.AESGCM(KEY), bytearray(b"\1" * 70)
    sealed = cipher.encrypt(NONCE, TEXT)
    with pytest.raises(nc.InvalidArgument, match="86 bytes, not 70"):
        cipher.encrypt_into(NONCE, TEXT, None, out)
    with pytest.raises(TypeError, match="writable"):
        cipher.decrypt_into(NONCE, sealed, None, bytes(70))
    assert out == b"\1" * 70
    with pytest.raises(nc.InvalidTag):
        cipher.decrypt_into(NONCE, sealed, b"x", out)
    assert out == bytes(70)


@pytest.mark.parametrize("size", [1, 70, 5001])
@pytest.mark.parametrize("shift", [0, 5, -5])
def test_a_wrong_key_in_place_keeps_the_ciphertext(nc, size, shift):
    cipher, text = nc.AESGCM(KEY, tag_length=13), random.Random(size).randbytes(size)
    stored = bytes(5) + cipher.encrypt(NONCE, text, b"a")
    memory = memoryview(bytearray(stored))
    arguments = NONCE, memory[5:], b"a", memory[5 + shift :][:size]
    with pytest.raises(nc.InvalidTag):
        nc.AESGCM(KEY[::-1], tag_length=13).decrypt_into(*arguments)
    assert memory == stored
    cipher.decrypt_into(*arguments)
    assert arguments[-1] == text


def test_a_wrong_tag_keeps_whatever_else_the_output_overlaps(nc):
    cipher, memory = nc.AESGCM(KEY), memoryview(bytearray(range(200)))
    for nonce, data, aad in (
        (memory[:12], bytes(86), None),
        (NONCE, bytes(86), memory[60:80]),
        (NONCE, memory[171::-2], None),
    ):
        with pytest.raises(nc.InvalidTag):
            cipher.decrypt_into(nonce, data, aad, memory[:70])
        assert memory == bytes(range(200))


FLIP = """
import mmap, sys
with open(sys.argv[1], "r+b") as file:
    memory = mmap.mmap(file.fileno(), 0)
print(flush=True)
while True:
    memory[int(sys.argv[2])] ^= 1
"""


@pytest.mark.parametrize("size", [70, 1 << 16])
def test_gcm_returns_only_authentic_text_while_another_process_writes(nc, size, tmp_path):
    cipher, text, out = nc.AESGCM(KEY), bytes(size), bytearray(size)
    path = tmp_path / "sealed"
    path.write_bytes(cipher.encrypt(NONCE, text))
    command = [sys.executable, "-c", FLIP, path, str(size // 2)]
    with path.open("rb") as file, subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        try:
            writer.stdout.readline()
            memory, opened = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), 0
            while opened < 2000:
                with suppress(nc.InvalidTag):
                    assert cipher.decrypt(NONCE, memory) == text
                    cipher.decrypt_into(NONCE, memory, None, out)
                    assert out == text
                    opened += 1
        finally:
            writer.kill()


def test_short_tags_are_prefixes_and_open_a_meters_message(nc):
    whole = nc.AESGCM(KEY).encrypt(NONCE, TEXT)
    for length in range(12, 17):
        cipher = nc.AESGCM(KEY, tag_length=length)
        assert cipher.encrypt(NONCE, TEXT) == whole[: 70 + length]
        assert cipher.decrypt(NONCE, whole[: 70 + length]) == TEXT
        with pytest.raises(nc.InvalidTag):
            cipher.decrypt(NONCE, whole[: 69 + length])
    for length in (-1, 0, 8, 11, 17, 96):
        with pytest.raises(nc.InvalidArgument, match="12 to 16"):
            nc.AESGCM(KEY, tag_length=length)
    case = json.loads(shared("reported/gcm-short-tag.json").read_text())
    key, iv, aad, ciphertext, tag, text = map(bytes.fromhex, case.values())
    assert nc.AESGCM(key, tag_length=12).decrypt(iv, ciphertext + tag, aad) == text


@pytest.mark.parametrize("name", ["sha1", "sha224", "sha256", "sha384", "sha512"])
def test_key_derivations_match_their_definitions(nc, name):
    prk = hmac.digest(b"salt", KEY, name)
    first = hmac.digest(prk, b"info\1", name)
    expanded = (first + hmac.digest(prk, first + b"info\2", name))[:-1]
    assert nc.hkdf_extract(KEY, salt=b"salt", hash=name) == prk
    assert nc.hkdf_expand(prk, len(expanded), info=b"info", hash=name) == expanded
    assert nc.hkdf(KEY, len(expanded), salt=b"salt", info=b"info", hash=name) == expanded
    blocks = b"".join(hashlib.new(name, KEY + i.to_bytes(4) + b"info").digest() for i in (1, 2))
    assert nc.x963_kdf(KEY, len(blocks), info=b"info", hash=name) == blocks


def test_none_is_an_empty_salt_or_info(nc):
    assert nc.hkdf(KEY, 9, salt=None, info=None) == nc.hkdf(KEY, 9, salt=b"", info=b"")
    assert nc.hkdf_extract(KEY, salt=None) == nc.hkdf_extract(KEY, salt=b"")
    assert nc.hkdf_expand(KEY, 9, info=None) == nc.hkdf_expand(KEY, 9, info=b"")
    assert nc.x963_kdf(KEY, 9, info=None) == nc.x963_kdf(KEY, 9, info=b"")


def test_key_derivations_refuse_bad_lengths(nc):
    with pytest.raises(nc.InvalidArgument, match="at most 8160"):
        nc.hkdf(KEY, 8161)
    with pytest.raises(nc.InvalidArgument, match="negative"):
        nc.x963_kdf(KEY, -1)
    with pytest.raises(nc.InvalidArgument, match="shorter"):
        nc.hkdf_expand(KEY[:31], 16)


def test_kt128_matches_the_model(nc):
    assert nc.kt128(TEXT, 64) == fourq.k12(TEXT)
