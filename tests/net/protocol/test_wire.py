from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.play.remote import NetworkError
from net.protocol.invite import CODE_LETTERS, address_group, parse_invite
from net.protocol.wire import TO_CLIENT, TO_RELAY, Decoder, WireError, decode, encode
from tests.helpers import ROOT
from tests.net.memory import creation


@given(
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), max_size=4),
    st.binary(max_size=20),
    st.integers(1, 50),
)
@settings(max_examples=400)
def test_damaged_frames_decode_or_raise_a_wire_error(damage, tail, chunk):
    data = bytearray(encode(creation(control={"seconds": 5, "increment": 0})) + tail)
    for index, value in damage:
        data[index % len(data)] = value
    decoder, messages = Decoder(TO_RELAY), []
    with suppress(WireError):
        for start in range(0, len(data), chunk):
            messages += decoder.feed(data[start : start + chunk])
    assert all(message["t"] != "create" or message["side"] in range(3, 7) for message in messages)
    assert damage or messages[0]["name"] == "Player 1"


@pytest.mark.parametrize("field", ["name", "token", "side", "control", "colour", "listed"])
@pytest.mark.parametrize(
    "value",
    [
        float("nan"),
        2**63,
        -1,
        "x" * 25,
        b"x",
        [],
        {"seconds": True},
        {1: 2},
        msgpack.ExtType(3, b""),
    ],
)
def test_every_field_is_checked(field, value):
    with pytest.raises(WireError):
        decode(encode(creation() | {field: value})[4:], TO_RELAY)


def test_deep_nesting_and_a_large_length_are_refused_at_once():
    for depth in (5, 1000, 1500):
        with pytest.raises(WireError):
            decode(b"\x82\xa1t\xa4list\xa1x" + b"\x91" * depth + b"\0", TO_RELAY)
    with pytest.raises(WireError, match="2048"):
        list(Decoder(TO_RELAY).feed((2049).to_bytes(4, "big")))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Host.Example : 29191 / ace 347x\n", "host.example:29191/ACE347X"),
        ("invite: 127.0.0.1:5/ace-347x.", "127.0.0.1:5/ACE347X"),
        ("“TLS://Relay.example/ace347x”", "tls://relay.example:29191/ACE347X"),
        ("[::1]:80/\xa0ace347x", "[::1]:80/ACE347X"),
        ("relay.example", "relay.example:29191"),
    ],
)
def test_invites_are_read_as_people_paste_them(typed, meant):
    assert str(parse_invite(typed)) == meant


@pytest.mark.parametrize("typed", ["", "host:0", "host:65536/A", "a/b/c", "::1", "x" * 999])
def test_what_is_no_invite_is_refused(typed):
    with pytest.raises(NetworkError, match="looks like"):
        parse_invite(typed)


def test_codes_avoid_look_alikes_and_one_subscriber_is_one_address():
    assert all(
        len(set(group) & set(CODE_LETTERS)) <= 1
        for group in ("0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV")
    )
    assert (
        address_group("2001:db8::1")
        == address_group("2001:db8::2")
        != address_group("2001:db8:1::1")
    )
    assert address_group("::ffff:127.0.0.2") == "127.0.0.2"


def test_the_protocol_page_has_every_message_and_field():
    rows = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8").splitlines()
    for kind, fields in [*TO_RELAY.items(), *TO_CLIENT.items()]:
        assert any(
            row.startswith(f"| `{kind}`") and all(f"`{name}`" in row for name in fields)
            for row in rows
        ), kind
