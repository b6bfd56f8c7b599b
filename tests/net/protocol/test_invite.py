from urllib.parse import quote

import pytest

from net.protocol.invite import (
    CODE_LETTERS,
    Address,
    Invite,
    InviteError,
    address_group,
    parse_invite,
    seat_link,
    seat_token,
)

KEY = "ABCDEFGHIJKLMNOPQRSTUVW234"
SEVERAL = Invite(
    Address("203.0.113.7", 5), "ACDEFHJ", (Address("2001:db8::5"), Address("10.0.0.2")), KEY
)
SEVERAL_WITH_TLS = "tls://relay.example:5+tls://[2001:db8::5]:6/ACDEFHJ"
NAMED = f"relay.example:5+{KEY}/ACDEFHJ"


@pytest.mark.parametrize(
    "invite",
    [
        "127.0.0.1:29500/ACDEFHJ",
        "tls://relay.example:29191/ACDEFHJ",
        "[::1]:80/ACDEFHJ",
        "localhost:80/ACDEFHJ",
        "relay.example/ACDEFHJ",
        str(SEVERAL),
        NAMED,
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "({})",
        "{}!",
        "{} thanks",
        "{},",
        '"{}".',
        "join me {}",
        "[25/12, 10:30] Ada: **{}** see you at 7:30",
        "See https://example.com/article and _{}_\nBye",
        "加入{}谢谢",
        "\u200f«{}»🍄",
        "> invite: {}.\r\n> A friend",
        "x " * 900 + "{}",
    ],
    ids=lambda text: ascii(text[-20:]),
)
def test_an_invite_is_found_whatever_surrounds_it(text, invite):
    assert str(parse_invite(text.format(invite))) == invite.replace("example/", "example:29191/")


def test_several_addresses_make_one_word_that_survives_wrapping():
    text = f"203.0.113.7:5+[2001:db8::5]:29191+10.0.0.2:29191+{KEY}/ACDEFHJ"
    assert str(SEVERAL) == text
    for at in range(3, len(text)):
        assert parse_invite(f"here {text[:at]}\n {text[at:].lower()} thanks") == SEVERAL


@pytest.mark.parametrize("text", [NAMED.replace("234", "23"), NAMED[:30], SEVERAL.link[:-12]])
def test_a_damaged_key_is_refused_and_never_just_dropped(text):
    with pytest.raises(InviteError, match="cut short"):
        parse_invite(text)


def test_an_invite_that_1_2_stored_keeps_its_addresses_and_has_no_key():
    assert parse_invite(str(SEVERAL._replace(key="K" * 10))) == SEVERAL._replace(key="")


@pytest.mark.parametrize(
    ("invite", "link"),
    [
        ("127.0.0.1:5/ACDEFHJ", "http://127.0.0.1:5/ACDEFHJ"),
        ("[::1]:80/ACDEFHJ", "http://[::1]:80/ACDEFHJ"),
        ("tls://relay.example:443/ACDEFHJ", "https://relay.example:443/ACDEFHJ"),
        ("relay.example:5", "http://relay.example:5"),
        (NAMED, f"http://relay.example:5/ACDEFHJ#{NAMED}"),
        (str(SEVERAL), f"http://203.0.113.7:5/ACDEFHJ#{SEVERAL}"),
        (SEVERAL_WITH_TLS, f"https://relay.example:5/ACDEFHJ#{SEVERAL_WITH_TLS}"),
    ],
)
def test_a_link_says_all_that_its_invite_does(invite, link):
    assert parse_invite(invite).link == link
    for text in (invite, link, f"link: {link}", f"At 7 {link} then.", quote(link, safe="")):
        assert str(parse_invite(text)) == invite


def test_a_private_link_carries_its_token_beside_an_ordinary_invite():
    token = bytes(range(224, 256))
    link = seat_link(Address("10.0.0.2", 5), "ACDEFHJ", token)
    assert link == "http://10.0.0.2:5/ACDEFHJ#seat=4OHi4-Tl5ufo6err7O3u7_Dx8vP09fb3-Pn6-_z9_v8"
    assert seat_token(f"Mine: {link[:50]}\n{link[50:]} ok") == token
    assert parse_invite(link).link == "http://10.0.0.2:5/ACDEFHJ"
    assert seat_token(SEVERAL.link) is None
    with pytest.raises(InviteError, match="cut short"):
        seat_token(f"{link[:-1]} and more")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://relay.example/ACE347X", "tls://relay.example:443/ACE347X"),
        ("page: http://relay.example/", "relay.example:80"),
        (" Host.Example : 29191 / ace 347x\n", "host.example:29191/ACE347X"),
        ("invite: 127.0.0.1:5/ace-347x.", "127.0.0.1:5/ACE347X"),
        ("“TLS://Relay.example/ace347x”", "tls://relay.example:29191/ACE347X"),
        ("[::1]:80/\xa0ace347x", "[::1]:80/ACE347X"),
        ("come...127.0.0.1:5/ACE347X", "127.0.0.1:5/ACE347X"),
        ("join １２７．０．０．１：５／ＡＣＥ３４７Ｘ now", "127.0.0.1:5/ACE347X"),
        ("join 127.0.0.1:5/ACE\n347X now", "127.0.0.1:5/ACE347X"),
        ("a typo: 127.0.0.1:5/ACE347 sorry", "127.0.0.1:5/ACE347"),
        ("reachable at 203.0.113.7:5.", "203.0.113.7:5"),
        ("例え.example:5/ace347x", "例え.example:5/ACE347X"),
        ("relay.example", "relay.example:29191"),
        (f" relay.example:5+{KEY.lower()}\n", f"relay.example:5+{KEY}"),
    ],
)
def test_invites_are_read_as_people_paste_them(typed, meant):
    assert str(parse_invite(typed)) == meant


@pytest.mark.parametrize("typed", ["", "host:0", "host:65536/A", "a/b/c", "::1", "x" * 999])
def test_what_is_no_invite_is_refused(typed):
    with pytest.raises(InviteError, match="looks like"):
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
