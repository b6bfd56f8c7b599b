"""A relay's own key, which it makes at its first start and keeps beside its database."""

import datetime
import ssl
from pathlib import Path

from game.storage.files import PRIVATE, write_atomically
from net.protocol.tls import fingerprint, marked_context
from net.relay.ledger import StoreError

FILE_NAME = "key.pem"


def own_context(folder: Path) -> ssl.SSLContext:
    """Raises `StoreError`. A damaged key is never replaced, since seats trust no other."""
    path = folder / FILE_NAME
    context = marked_context(is_server=True)
    try:
        if not path.exists():
            write_atomically(path, _new_key(), PRIVATE)
        context.load_cert_chain(path, password="")
    except ssl.SSLError as error:
        advice = "restore it, or delete it to make a new key, which seats held so far will refuse"
        raise StoreError(f"{path} is damaged: {advice}") from error
    except OSError as error:
        raise StoreError(f"cannot use {path}: {error.strerror}") from error
    return context


def own_fingerprint(folder: Path) -> str:
    _key, header, rest = (folder / FILE_NAME).read_text().partition(ssl.PEM_HEADER)
    return fingerprint(ssl.PEM_cert_to_DER_cert(header + rest))


def _new_key() -> bytes:
    """The key and then its certificate, as PEM. The certificate names nobody."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Mycelium relay")
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
