import json
from contextlib import suppress
from typing import get_args

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.play import remote
from game.rules.clock import TimeControl
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode, WireError
from net.protocol.wire import TO_CLIENT, TO_RELAY, Decoder, decode, encode
from net.relay import reception
from net.relay.attendance import Peer
from tests.helpers import DATA, ROOT
from tests.net.memory import World, creation

GOLDEN = json.loads((DATA / "v1" / "frames.json").read_text())  # recorded from version 1.0


def fields(frame):
    return msgpack.unpackb((bytes.fromhex(frame) if isinstance(frame, str) else frame)[4:])


def test_the_recorded_frames_are_read_and_written_with_the_same_fields():
    to_relay = [*GOLDEN["to_relay"], *(step["frame"] for step in GOLDEN["steps"])]
    answers = [frame for step in GOLDEN["steps"] for _name, frame in step["answers"]]
    for direction, frames, newer in (
        (
            TO_RELAY,
            to_relay,
            {
                wire.Peek,
                wire.Seen,
                wire.LookUp,
                wire.AskRecord,
                wire.HandOver,
                wire.Reader,
                wire.Choose,
                *get_args(wire.ToPlayroom),
                wire.Grant,
                wire.Here,
                *get_args(wire.ToClub),
            },
        ),
        (
            TO_CLIENT,
            GOLDEN["to_client"] + answers,
            {
                wire.Glimpse,
                wire.InvitationDetails,
                wire.View,
                wire.RecordFile,
                wire.ClubNews,
                wire.Probe,
                wire.RollCall,
            },
        ),
    ):
        messages = list(Decoder(direction).feed(bytes.fromhex("".join(frames))))
        assert [fields(encode(message)) for message in messages] == list(map(fields, frames))
        assert set(direction.kinds.values()) - set(map(type, messages)) == newer


def test_a_client_that_names_no_ability_gets_the_recorded_answers(monkeypatch):
    monkeypatch.setattr(reception, "new_code", lambda: "ACE347X")
    world, peers = World(), {}
    for now, step in enumerate(GOLDEN["steps"], 1):
        peer = peers.setdefault(step["from"], Peer(step["from"]))
        world.referee.receive(peer, decode(bytes.fromhex(step["frame"])[4:], TO_RELAY), now)
        outgoing = world.referee.confirm(world.referee.ledger.changes())
        expected = [(name, fields(frame)) for name, frame in step["answers"]]
        answers = [(to.address, fields(encode(message))) for to, message in outgoing]
        for _to, answer in answers:  # later additions, which such a client ignores
            answer.pop("draw_from", None), answer.pop("lapsed", None)
        assert answers == expected


def test_what_a_later_relay_may_add_is_ignored():
    assert decode(msgpack.packb({"t": "dance"}), TO_CLIENT) is None
    error = {"t": "error", "code": "new", "text": "", "fatal": True, "more": [1]}
    assert decode(msgpack.packb(error), TO_CLIENT).code is ErrorCode.INTERNAL


def test_the_chat_field_takes_what_the_wire_does():
    assert decode(encode(wire.Say("é" * remote.MAX_CHAT))[4:], TO_RELAY)
    with pytest.raises(WireError):
        decode(encode(wire.Say("é" * (remote.MAX_CHAT + 1)))[4:], TO_RELAY)


@given(
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), max_size=4),
    st.binary(max_size=20),
    st.integers(1, 50),
)
@settings(max_examples=400)
def test_damaged_frames_decode_or_raise_a_wire_error(damage, tail, chunk):
    data = bytearray(encode(creation(control=TimeControl(5, 0))) + tail)
    for index, value in damage:
        data[index % len(data)] = value
    decoder, messages = Decoder(TO_RELAY), []
    with suppress(WireError):
        for start in range(0, len(data), chunk):
            messages += decoder.feed(data[start : start + chunk])
    assert all(
        not isinstance(message, wire.Create) or message.side in range(3, 7) for message in messages
    )
    assert damage or messages[0].name == "Player 1"


@pytest.mark.parametrize("field", wire.Create.__struct_fields__)
@pytest.mark.parametrize(
    "value",
    [
        float("nan"),
        2**63,
        -30.25,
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
        decode(msgpack.packb(msgpack.unpackb(encode(creation())[4:]) | {field: value}), TO_RELAY)


def test_deep_nesting_and_a_large_length_are_refused_at_once():
    for depth in (5, 1000, 1500):
        with pytest.raises(WireError):
            decode(b"\x82\xa1t\xa4list\xa1x" + b"\x91" * depth + b"\0", TO_RELAY)
    with pytest.raises(WireError, match="2048"):
        list(Decoder(TO_RELAY).feed((2049).to_bytes(4, "big")))


def test_the_protocol_page_has_every_message_and_field():
    rows = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8").splitlines()
    for name, kind in [*TO_RELAY.kinds.items(), *TO_CLIENT.kinds.items()]:
        own = [row for row in rows if row.startswith(f"| `{name}`")]
        assert any(all(f"`{field}`" in row for field in kind.__struct_fields__) for row in own), (
            name
        )
    for word in (*ErrorCode, *wire.Ability, *wire.WhoseTurn):
        assert any(f"`{word}`" in row for row in rows), word
