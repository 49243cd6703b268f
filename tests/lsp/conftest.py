import pytest
import pytest_lsp

from lsp.client import Editor


@pytest.fixture(scope="session")
def server():
    editor = Editor(pytest_lsp.client_capabilities("visual-studio-code"))
    yield editor
    editor.stop()


@pytest.fixture
def start(server, tmp_path):
    """Opens a folder with some files, and gives the editor. The server must have had no fault by the end."""

    def start(files, **options):
        server.start_in(tmp_path, files, **options)
        return server

    server.client.messages.clear()
    yield start
    assert [shown.message for shown in server.client.messages if shown.type == 1] == []
