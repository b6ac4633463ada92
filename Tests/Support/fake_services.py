"""Every outside service on one loopback server, answering from data written for these tests."""

from standin import StandIn


class FakeServices(StandIn):
    def __init__(self):
        super().__init__()
