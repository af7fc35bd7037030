"""Google's classes for a game, and a bot that puts given bytes on the wire."""

import json
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from grpc_tools import protoc

RECORDER = Path(__file__).with_name("recording_bot.py")
FieldProto = descriptor_pb2.FieldDescriptorProto


def compile_proto(fray, game, *options):
    """Runs protoc on a game's .proto, and returns its description."""
    fray.run("sdk", game, "proto", "proto")
    (source,) = (fray.folder / "proto").glob("*.proto")
    output = fray.folder / "descriptors"
    arguments = [f"-I{source.parent}", f"-o{output}", "--fatal_warnings", *options, source.name]
    assert protoc.main(["protoc", *arguments]) == 0
    return descriptor_pb2.FileDescriptorSet.FromString(output.read_bytes()).file[0]


def classes(description):
    file = descriptor_pool.DescriptorPool().AddSerializedFile(description.SerializeToString())
    messages = file.message_types_by_name.items()
    return SimpleNamespace(**{name: message_factory.GetMessageClass(it) for name, it in messages})


def unpack_repeated_fields(description):
    """Makes each number in a list take its own tag, as proto2 did."""
    unpackable = (FieldProto.TYPE_STRING, FieldProto.TYPE_MESSAGE)
    for message in description.message_type:
        for field in message.field:
            if field.label == FieldProto.LABEL_REPEATED and field.type not in unpackable:
                field.options.packed = False


def exchange(fray, game, answers):
    """Plays these payloads. Returns the payloads that the bot got, and the actions Fray took."""
    fray.write("answers.json", json.dumps([answer.hex() for answer in answers]))
    bot = f"cmd:{shlex.quote(sys.executable)} {RECORDER} {fray.folder}"
    trace = fray.trace(game, bot)
    turns = json.loads((fray.folder / "turns.json").read_text())
    return [bytes.fromhex(turn) for turn in turns], [line["actions"][0] for line in trace[:-1]]


class Translator:
    """Between a generated game's plain values and Google's messages, by field number alone."""

    def __init__(self, game):
        self.game = game

    def store(self, message, value, base, lists=0):
        """Fills a record, or the wrapper of a list."""
        message.SetInParent()
        if lists:
            self.store_items(getattr(message, name_of(message, 1)), value, base, lists - 1)
            return message
        for number, field in enumerate(self.game.records[base], 1):
            if field.name in value and value[field.name] is not None:
                self.store_field(message, name_of(message, number), field, value[field.name])
        return message

    def store_field(self, message, name, field, value):
        if field.lists and not field.optional:
            self.store_items(getattr(message, name), value, field.base, field.lists - 1)
        elif field.lists or field.base in self.game.records:
            self.store(getattr(message, name), value, field.base, field.lists)
        else:
            setattr(message, name, self.number(value, field.base))

    def store_items(self, repeated, items, base, lists):
        for item in items:
            if lists or base in self.game.records:
                self.store(repeated.add(), item, base, lists)
            else:
                repeated.append(self.number(item, base))

    def number(self, value, base):
        return self.game.enums[base].index(value) if base in self.game.enums else value

    def load(self, value, base, lists=0):
        if lists:
            return [self.load(item, base, lists - 1) for item in getattr(value, name_of(value, 1))]
        if base in self.game.enums:
            return self.game.enums[base][value]
        if base not in self.game.records:
            return value
        fields = self.game.records[base]
        given = [(fields[known.number - 1], item) for known, item in value.ListFields()]
        return {field.name: self.load_field(field, item) for field, item in given}

    def load_field(self, field, value):
        if field.lists and not field.optional:
            return [self.load(item, field.base, field.lists - 1) for item in value]
        return self.load(value, field.base, field.lists)


def name_of(message, number):
    return message.DESCRIPTOR.fields_by_number[number].name
