import pytest

import sigatlas
from tests.support.experiments import simulate_counts


@pytest.fixture(scope="session")
def counts(ecoli_model):
    return simulate_counts(ecoli_model, planted=1.5)


@pytest.fixture
def save(tmp_path):
    def write(content, name="counts.tsv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save, ecoli_model):
    """Reads text, bytes or {name: content} as an upload."""

    def read_files(content, *, sheet=None, mapping=None, **choices):
        files = content if isinstance(content, dict) else {"counts.tsv": content}
        return sigatlas.read_dataset(
            [save(content, name) for name, content in files.items()],
            ecoli_model,
            sheet=sheet and save(sheet, "sheet.txt"),
            mapping=mapping and save(mapping, "mapping.txt"),
            choices=sigatlas.Choices(**choices),
        )

    return read_files
