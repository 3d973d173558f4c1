"""An MFRC522 at the end of an SPI wire, and the ISO 14443-3 tag that lies on it.

The numbers here are spelt out, and not taken from the code under test.
"""

from binascii import crc_hqx
from functools import reduce
from operator import xor


def crc_a(message):
    """By another road than the driver's: the standard library's CCITT, with every bit reversed."""

    def reverse(number, bits):
        return int(f"{number:0{bits}b}"[::-1], 2)

    crc = crc_hqx(bytes(reverse(byte, 8) for byte in message), reverse(0x6363, 16))
    return reverse(crc, 16).to_bytes(2, "little")


class Tag:
    def __init__(self, id):
        self.id, self.level = bytes.fromhex(id), None  # Its cascade level, once it is ready.
        self.selected = False

    def lose_power(self):
        self.level, self.selected = None, False

    def answer(self, message, bits):
        if self.selected:
            return None
        if bits == 7 and message in (b"\x26", b"\x52") and self.level is None:
            self.level = 0
            return b"\x44\x00"
        level, self.level = self.level, None  # Anything that it does not expect sends it to sleep.
        if bits or level is None or message[0] != 0x93 + 2 * level:
            return None
        rest = self.id[3 * level :]
        last = len(rest) == 4
        part = rest if last else b"\x88" + rest[:3]
        part += bytes([reduce(xor, part)])
        if message[1:] == b"\x20":
            self.level = level
            return part
        if message[1:] != b"\x70" + part + crc_a(message[:-2]):
            return None
        self.level, self.selected = level + 1, last
        acknowledgement = b"\x08" if last else b"\x04"
        return acknowledgement + crc_a(acknowledgement)


class Mfrc522:
    def __init__(self):
        self.tag, self.plugged, self.idle_line = None, True, 0x00
        self.spoil = lambda answer: answer  # What the air does to an answer.
        self.error = 0
        self.power_on()

    def power_on(self):
        self.registers, self.fifo = {0x01: 0x20, 0x04: 0x14, 0x14: 0x80, 0x37: 0x92}, b""

    @property
    def field_on(self):
        return self.registers[0x14] & 3 == 3

    def transfer(self, sent):
        if not self.plugged:
            return [self.idle_line] * len(sent)
        if sent[0] & 0x80:
            return [0, *(self._read(address >> 1 & 0x3F) for address in sent[:-1])]
        for value in sent[1:]:
            self._write(sent[0] >> 1, value)
        return [0] * len(sent)

    def _read(self, register):
        if register == 0x09:
            value, self.fifo = self.fifo[0], self.fifo[1:]
            return value
        return len(self.fifo) if register == 0x0A else self.registers.get(register, 0)

    def _write(self, register, value):
        if register == 0x09:
            self.fifo += bytes([value])
        elif register == 0x0A:
            self.fifo = b"" if value & 0x80 else self.fifo
        elif register == 0x04:  # The top bit says whether the others are to be set or cleared.
            was = self.registers[4]
            self.registers[4] = was | value & 0x7F if value & 0x80 else was & ~value
        else:
            self.registers[register] = value
        if self.tag and not self.field_on:
            self.tag.lose_power()
        if register == 0x0D and value & 0x80 and self.registers[0x01] == 0x0C:
            self._transceive(bits=value & 7)

    def _transceive(self, bits):
        message, self.fifo, tag = self.fifo, b"", self.tag
        hears = tag and self.field_on and self.registers.get(0x15, 0) & 0x40
        if answer := hears and tag.answer(message, bits):
            self.fifo = self.spoil(answer)
            self.registers[0x04] |= 0x20
            self.registers[0x06] = self.error
        elif self.registers.get(0x2A, 0) & 0x80:
            self.registers[0x04] |= 0x01
