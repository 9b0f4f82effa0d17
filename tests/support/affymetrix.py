"""Writers of tiny Affymetrix files. Cells are numbered row by row, from 0."""

import struct

import numpy as np

CEL_FORMATS = ("text", "binary", "calvin")
CDF_FORMATS = ("text", "binary")


def cel_bytes(intensities, format="binary", chip_type="Toy"):
    """A CEL file of `intensities`, a matrix of rows by columns."""
    write = {"text": _text_cel, "binary": _binary_cel, "calvin": _calvin_cel}[format]
    return write(np.asarray(intensities, dtype=float), chip_type)


def cdf_bytes(probe_sets, shape, format="binary", mismatches=None):
    """A CDF file from {probe set: perfect-match cells}, for a chip of (rows, columns)."""
    rows, columns = shape
    units = {
        name: [(cell % columns, cell // columns, "T") for cell in cells]
        + [(cell % columns, cell // columns, "A") for cell in (mismatches or {}).get(name, [])]
        for name, cells in probe_sets.items()
    }
    return {"text": _text_cdf, "binary": _binary_cdf}[format](units, rows, columns)


def toy_layout(names, probes=8):
    """The first two arguments of `cdf_bytes` for a chip with one probe set a row."""
    cells = {name: range(row * probes, (row + 1) * probes) for row, name in enumerate(names)}
    return cells, (len(cells), probes)


def toy_intensities(levels, probes=8, seed=0):
    """A scan of a `toy_layout` chip whose probe sets have these log2 levels, with noise."""
    shape = (len(levels), probes)
    affinities = np.random.default_rng(0).normal(0, 0.5, shape)
    noise = np.random.default_rng([1, seed])
    signal = 2 ** (np.asarray(levels)[:, None] + affinities + noise.normal(0, 0.1, shape))
    return signal + noise.normal(100, 10, shape)


def _lines(lines):
    return "".join(f"{line}\r\n" for line in lines).encode()


def _counted(content, byte_order):
    return struct.pack(f"{byte_order}I", len(content)) + content


def _header(intensities, chip_type):
    rows, columns = intensities.shape
    scanner = f"DatHeader=[0..65534]  toy:CLS=9 RWS=9 \x14  \x14 {chip_type}.1sq \x14  \x14 6"
    return [f"Cols={columns}", f"Rows={rows}", scanner]


def _text_cel(intensities, chip_type):
    lines = ["[CEL]", "Version=3", "", "[HEADER]", *_header(intensities, chip_type), ""]
    lines += ["[INTENSITY]", f"NumberCells={intensities.size}"]
    lines += ["CellHeader=X\tY\tMEAN\tSTDV\tNPIXELS"]
    lines += [f"{x:3}\t{y:3}\t{mean}\t1.0\t 25" for (y, x), mean in np.ndenumerate(intensities)]
    for title in ("[MASKS]", "[OUTLIERS]"):
        lines += ["", title, "NumberCells=0", "CellHeader=X\tY"]
    return _lines(lines)


def _binary_cel(intensities, chip_type):
    texts = ["\n".join(_header(intensities, chip_type)), "Percentile", "Percentile:75"]
    return (
        struct.pack("<5i", 64, 4, *intensities.shape, intensities.size)
        + b"".join(_counted(text.encode(), "<") for text in texts)
        + struct.pack("<4i", 2, 0, 0, 0)
        + b"".join(struct.pack("<ffh", mean, 1, 25) for mean in intensities.flat)
    )


def _wide(text):
    return struct.pack(">I", len(text)) + text.encode("utf-16-be")


def _calvin_cel(intensities, chip_type):
    rows, columns = intensities.shape
    parameters = [
        ("affymetrix-array-type", chip_type.ljust(20, "\0").encode("utf-16-be"), "text/plain"),
        ("affymetrix-cel-rows", struct.pack(">i12x", rows), "text/x-calvin-integer-32"),
        ("affymetrix-cel-cols", struct.pack(">i12x", columns), "text/x-calvin-integer-32"),
    ]
    header = _counted(b"affymetrix-calvin-intensity", ">") + _counted(b"toy", ">")
    header += _wide("") + _wide("en-US") + struct.pack(">I", len(parameters))
    header += b"".join(_wide(key) + _counted(raw, ">") + _wide(t) for key, raw, t in parameters)
    header += struct.pack(">I", 0)
    content = struct.pack(">BBII", 59, 1, 1, 10 + len(header)) + header
    group = _wide("Default Group")
    content += struct.pack(">3I", 0, len(content) + 12 + len(group), 2) + group
    for title, values in (("Intensity", intensities), ("StdDev", np.ones_like(intensities))):
        table = _wide(title) + struct.pack(">2I", 0, 1) + _wide(title)
        table += struct.pack(">BII", 6, 4, values.size)
        start = len(content) + 8 + len(table)
        content += struct.pack(">2I", start, start + 4 * values.size) + table
        content += values.astype(">f4").tobytes()
    return content


def _text_cdf(units, rows, columns):
    lines = ["[CDF]", "Version=GC3.0", "", "[Chip]", "Name=Toy", f"Rows={rows}", f"Cols={columns}"]
    lines += [f"NumberOfUnits={len(units)}", "NumQCUnits=0"]
    for unit, (name, cells) in enumerate(units.items(), start=1):
        lines += ["", f"[Unit{unit}]", "Name=NONE", "UnitType=3", "NumberBlocks=1"]
        lines += ["", f"[Unit{unit}_Block1]", f"Name={name}", f"NumCells={len(cells)}"]
        lines += ["CellHeader=X\tY\tPROBE\tFEAT\tQUAL\tEXPOS\tPOS\tCBASE\tPBASE\tTBASE\tATOM"]
        lines += [
            f"Cell{atom + 1}={x}\t{y}\tN\tcontrol\t{name}\t{atom}\t13\tA\t{base}\tA\t{atom}"
            for atom, (x, y, base) in enumerate(cells)
        ]
    return _lines(lines)


def _binary_cdf(units, rows, columns):
    header = struct.pack("<iiHHiii", 67, 1, columns, rows, len(units), 0, 0)
    header += b"".join(struct.pack("64s", name.encode()) for name in units)
    positions, body = bytearray(), bytearray()
    for unit, (name, cells) in enumerate(units.items()):
        positions += struct.pack("<i", len(header) + 4 * len(units) + len(body))
        body += struct.pack("<HBiiiiB", 1, 1, len(cells), 1, len(cells), unit, 1)
        body += struct.pack("<iiBBii64s", len(cells), len(cells), 1, 1, 0, 0, name.encode())
        for atom, (x, y, base) in enumerate(cells):
            body += struct.pack("<iHHicc", atom, x, y, atom, base.encode(), b"A")
    return header + bytes(positions + body)
