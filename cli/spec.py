"""The command line, from which the parser's tables, --help, the manual and completion are made."""

from dataclasses import dataclass, field, replace

from gen.tables.key_curves import SEC_NAMES, STRING_CURVES

CURVES = [*STRING_CURVES, *SEC_NAMES, *filter(None, SEC_NAMES.values())]


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    value: str = ""  # Its placeholder, if the option takes one.
    choices: dict[str, str] = field(default_factory=dict)  # Each word with its C constant.
    letter: str = ""
    required: bool = False

    @property
    def takes_file(self) -> bool:
        return self.value in ("FILE", "KEY", "PUB", "SIG")

    @property
    def words(self) -> list[str]:
        """What completion offers as the value."""
        return CURVES if self.name == "curve" else list(self.choices)


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    usage: str
    details: str
    options: list[Option]
    examples: list[str]
    operand: str = ""


def formats(words: str) -> dict[str, str]:
    return {word: f"NCV_FORMAT_{word.upper()}" for word in words.split()}


def output_format(words: str, default: str) -> Option:
    return Option("format", f"Output format (default: {default})", "F", formats(words))


def required(option: Option) -> Option:
    return replace(option, required=True)


KEY_FORMATS = formats("pem der hex base64 raw jwk qubic")
HASHES = {f"sha{bits}": f"NCV_SHA{bits}" for bits in (1, 224, 256, 384, 512)}
SCHEMES = {"ecdsa": "NCV_SCHEME_ECDSA", "schnorr": "NCV_SCHEME_SCHNORR"}
KDFS = {"x963": "KDF_X963", "hkdf": "KDF_HKDF"}

KEY = Option("key", "Private key file", "KEY")
PUB = Option("pub", "Public key, certificate or request file", "PUB")
CURVE = Option("curve", "The curve, where a file does not say it", "C")
PASSPHRASE = Option("passphrase-file", "Its first line is the private key's passphrase", "FILE")
KEY_FORMAT = Option("key-format", "Format of KEY, if it can be read in two ways", "F", KEY_FORMATS)
PUB_FORMAT = Option("pub-format", "Format of PUB, if it can be read in two ways", "F", KEY_FORMATS)
ENCRYPT = Option("encrypt", "Protect the key with a passphrase, asked for on the terminal")
SEC1 = Option("sec1", "Write a binary-curve key as SEC1 (EC PRIVATE KEY)")
COMPRESSED = Option("compressed", "Write a binary-curve point compressed")
EXPLICIT = Option("explicit", "Write a binary curve's parameters in place of its name")
JSON = Option("json", "Print JSON")
OUTPUT = [
    Option("output", "Write to FILE in place of standard output", "FILE", letter="o"),
    Option("force", "Replace FILE if it exists"),
]
SIGNING = [
    Option("scheme", "Scheme on a binary curve (default: ecdsa)", "S", SCHEMES),
    Option(
        "hash",
        "Hash on a binary curve (default: sha256); none takes a digest of any length",
        "H",
        HASHES | {"none": "HASH_NONE"},
    ),
    Option("prehashed", "MESSAGE is the digest, as raw bytes (ECDSA and SchnorrQ-K12)"),
]
MESSAGE = (
    "MESSAGE is a file, or standard input if it is absent or -. ECDSA and SchnorrQ-K12 stream a "
    "message of any size; the other schemes hold it in memory, up to 1 GiB."
)

COMMANDS = [
    Command(
        "keygen",
        "Make a private key",
        "--curve C [--format F] [-o FILE]",
        "For a new design choose X25519 or FourQ to agree secrets, and SchnorrQ to sign. The "
        "binary curves are for systems that already use them. The format qubic is a seed for "
        "SchnorrQ-K12. FILE gets the mode 0600.",
        [
            Option("curve", "The curve", "C", required=True),
            output_format(" ".join(KEY_FORMATS), "PKCS#8 pem"),
            ENCRYPT,
            replace(PASSPHRASE, help="Protect the key with the one line of FILE"),
            SEC1,
            COMPRESSED,
            EXPLICIT,
            *OUTPUT,
        ],
        ["keygen --curve K-283 -o key.pem", "keygen --curve X25519 --encrypt -o key.pem"],
    ),
    Command(
        "convert",
        "Write a private key in another form",
        "--key KEY [--format F] [--sec1] [--encrypt | --new-passphrase-file FILE] [-o FILE]",
        "The result has no passphrase unless one is asked for. It never replaces KEY. FILE gets "
        "the mode 0600.",
        [
            required(KEY),
            output_format("pem der hex base64 raw jwk", "PKCS#8 pem"),
            ENCRYPT,
            Option("new-passphrase-file", "Protect the key with the one line of FILE", "FILE"),
            SEC1,
            COMPRESSED,
            EXPLICIT,
            *OUTPUT,
            CURVE,
            PASSPHRASE,
            KEY_FORMAT,
        ],
        [
            "convert --key key.hex --curve FourQ --encrypt -o key.pem",
            "convert --key key.pem --format base64",
        ],
    ),
    Command(
        "pubkey",
        "Write a public key",
        "(--key KEY | --pub PUB) [--compressed] [--format F] [-o FILE]",
        "Takes the public half of a private key, or converts a public key to another form.",
        [
            KEY,
            PUB,
            output_format(" ".join(KEY_FORMATS), "SPKI pem"),
            COMPRESSED,
            Option("uncompressed", "Write a FourQ key in 64 bytes"),
            EXPLICIT,
            *OUTPUT,
            CURVE,
            PASSPHRASE,
            KEY_FORMAT,
            PUB_FORMAT,
        ],
        ["pubkey --key key.pem -o pub.pem", "pubkey --pub point.hex --curve sect283k1"],
    ),
    Command(
        "derive",
        "Agree a secret with a peer",
        "--key KEY --pub PUB [--cofactor] [--kdf K --length N [--info TEXT] [--salt TEXT] "
        "[--hash H]] [--format F] [-o FILE]",
        "Without --kdf the output is the bare shared secret, which is not fit to be a key. FILE "
        "gets the mode 0600.",
        [
            required(KEY),
            required(replace(PUB, help="The peer's public key, certificate or request file")),
            Option("cofactor", "Use cofactor ECDH (NIST SP 800-56A) on a binary curve"),
            Option("kdf", "Pass the secret through a key derivation function", "K", KDFS),
            Option("length", "Bytes to derive", "N"),
            Option("info", "Context for the derivation", "TEXT"),
            Option("salt", "Salt of hkdf", "TEXT"),
            Option("hash", "Hash of the derivation (default: sha256)", "H", HASHES),
            output_format("hex base64 raw", "hex"),
            *OUTPUT,
            CURVE,
            PASSPHRASE,
            KEY_FORMAT,
            PUB_FORMAT,
        ],
        ["derive --key key.pem --pub peer.pem --kdf hkdf --length 32"],
    ),
    Command(
        "sign",
        "Sign a message",
        "--key KEY [--scheme S] [--hash H] [--prehashed] [--format F] [-o FILE] [MESSAGE]",
        f"{MESSAGE} ECDSA signatures differ each time, and the others do not. SchnorrQ-K12 signs "
        "the message's 32-byte KT128 digest, as Qubic does.",
        [
            required(KEY),
            *SIGNING,
            Option("hedged", "Mix random bytes into the nonce (the default for ECDSA)"),
            Option("deterministic", "Use no random bytes: RFC 6979 for ECDSA"),
            output_format("der hex base64 raw", "der for ECDSA, else raw; hex on a terminal"),
            *OUTPUT,
            CURVE,
            PASSPHRASE,
            KEY_FORMAT,
        ],
        ["sign --key key.pem -o message.sig message.txt"],
        "MESSAGE",
    ),
    Command(
        "verify",
        "Check a signature",
        "--pub PUB --sig SIG [--scheme S] [--hash H] [--prehashed] [MESSAGE]",
        f"{MESSAGE} The exit status is 1 if the signature is invalid. Of a certificate or request "
        "only the public key is read: nothing else in it is checked.",
        [
            required(PUB),
            Option(
                "sig", "Signature file: DER or raw, as binary, hex or base64", "SIG", required=True
            ),
            *SIGNING,
            CURVE,
            replace(PASSPHRASE, help="Ignored: public keys have no passphrase"),
            PUB_FORMAT,
            Option(
                "sig-format",
                "Format of SIG, if it can be read in two ways",
                "F",
                formats("der hex base64 raw"),
            ),
        ],
        ["verify --pub pub.pem --sig message.sig message.txt"],
        "MESSAGE",
    ),
    Command(
        "inspect",
        "Describe a key file",
        "(FILE | --key KEY | --pub PUB) [--json]",
        "Prints no secret. Bare private and public keys look alike, so they need --key or --pub. "
        "FILE may also be curve parameters, a DER signature, or an encrypted key without its "
        "passphrase.",
        [KEY, PUB, JSON, CURVE, PASSPHRASE, KEY_FORMAT, PUB_FORMAT],
        ["inspect key.pem", "inspect --pub wireguard.pub --curve X25519 --json"],
        "FILE",
    ),
    Command(
        "info",
        "Show the version, back ends and curves",
        "[--json]",
        "Lists the back ends that this processor can run, and shows which is in use.",
        [JSON],
        ["info"],
    ),
    Command(
        "speed",
        "Time the operations on this machine",
        "[PATTERN] [--json]",
        "Times each operation whose name holds the words of PATTERN, in any case, on one core. The "
        "figure is the best of several short batches.",
        [JSON],
        ["speed K-283", "speed 'gcm seal' --json"],
        "PATTERN",
    ),
]

SUMMARY = "Elliptic-curve keys, key agreement and signatures"

SECTIONS = {
    "Curves": "X25519 and FourQ agree secrets; SchnorrQ and SchnorrQ-K12 sign. The binary curves "
    f"do both: {', '.join(SEC_NAMES)}, also under their SEC names such as sect283k1. Names "
    "may have any case.",
    "Files": "The format of each input is worked out: PEM, DER, JWK, hex, base64 or raw bytes, of "
    "up to 1 MiB. A file named - is standard input. As outputs, hex, base64 and raw hold the wire "
    "bytes. An output file appears whole or not at all, replaces another only with --force, "
    "and never replaces an input.",
    "Exit status": "0 for success, 1 for an invalid signature, 2 for every other failure.",
    "Environment": "NCV_BACKEND=NAME holds the command to one of the back ends that info lists.",
}
