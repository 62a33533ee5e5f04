"""The sizes, rates and times past which a phone is refused. docs/phones.md lists them."""

from typing import NamedTuple


class Rate(NamedTuple):
    burst: int
    each_second: float


BODY_BYTES = 4_000
HEAD_BYTES = 8_000
TEXT = 200  # characters in a field

CONNECTIONS = 128  # half of the files that macOS lets a program open
PAGES = 96
PAGES_OF_A_LINK = 16

NEW_CONNECTIONS = Rate(150, 30)
BYTES_OF_A_CONNECTION = Rate(24_000, 12_000)
REQUESTS_OF_A_LINK = Rate(80, 10)
UPDATES_OF_A_LINK = Rate(80, 20)
ACTIONS_OF_A_LINK = Rate(20, 2)
PAUSES = Rate(3, 0.1)  # of the whole table
REQUESTS_WITH_NO_LINK = Rate(150, 20)
REFUSAL_SECONDS = 1.0  # that a request over a rate waits, so that it cannot come straight back

REQUEST_SECONDS = 10.0  # to send one, from connecting or from the last reply
STALL_SECONDS = 30.0  # with nothing read
HEARTBEAT_SECONDS = 10.0
LINGER_SECONDS = 3.0  # that a page counts as open after its last request has ended

TAP_SECONDS = 30  # after which a tap that has not arrived is no longer played
RECEIPTS_KEPT = 200  # for each link; more than it can play in TAP_SECONDS
STEPS_SEARCHED = 200  # for a tap that is asked after again
