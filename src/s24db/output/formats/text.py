"""Lines for a person to read."""

from s24db.output.files import text_output
from s24db.output.formats import Output
from s24db.output.layout import Layout, Lots


def write(lots: Lots, layout: Layout, output: Output) -> None:
    with text_output(output.name) as stream:
        for lot in lots:
            lines = layout.lines(lot)
            if isinstance(lines, list):
                stream.write("\n".join([*lines, ""]))
            else:  # Each line is worked out when it is asked for, and may be long in coming.
                stream.writelines(f"{line}\n" for line in lines)
            stream.flush()
