"""Prints how the replies of the fake CloudFormation, from a JSON file, depart from botocore's model of the API."""

import json
import sys

import botocore.session


def errors(value, shape, path):
    if shape.type_name == "structure":
        yield from (f"{path} lacks {name}" for name in shape.required_members if name not in value)
        for name, member in value.items():
            if name in shape.members:
                yield from errors(member, shape.members[name], f"{path}.{name}")
            else:
                yield f"{path} has no member {name}"
    elif shape.type_name == "list":
        for item in value:
            yield from errors(item, shape.member, path)
    elif isinstance(value, (dict, list)):
        yield f"{path} is not a {shape.type_name}"
    elif getattr(shape, "enum", None) and value not in shape.enum:
        yield f"{path} cannot be {value}"


model = botocore.session.get_session().get_service_model("cloudformation")
found = set()
with open(sys.argv[1]) as replies:
    for reply in json.load(replies):
        shape = model.operation_model(reply["action"]).output_shape
        if shape or reply["result"]:
            found.update(errors(reply["result"], shape, reply["action"]))
print("\n".join(sorted(found)))
