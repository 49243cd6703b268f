"""However the editor leaves, the server goes quietly."""

import json
import subprocess
import sys

import pytest

TEXT = 'set "Reef" for duelborn\n'


def framed(method, params=None, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


@pytest.mark.parametrize("way", ["shutdown and exit", "exit", "closed input", "closed output", "killed"])
def test_leaving_just_after_an_edit(tmp_path, way):
    document = {"uri": (tmp_path / "a.cards").as_uri(), "version": 1}
    edit = {"textDocument": document | {"version": 2}, "contentChanges": [{"text": f"{TEXT}oops\n"}]}
    last = {"shutdown and exit": framed("shutdown", id=2) + framed("exit"), "exit": framed("exit")}.get(way, b"")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "cardlang", "lsp"], bufsize=0, **pipes) as server:
        server.stdin.write(framed("initialize", {"capabilities": {}, "rootUri": tmp_path.as_uri()}, id=1))
        server.stdin.write(framed("initialized", {}))
        opened = document | {"languageId": "cardlang", "text": TEXT}
        server.stdin.write(framed("textDocument/didOpen", {"textDocument": opened}))
        said = b""
        while b"publishDiagnostics" not in said:
            said += server.stdout.read(4096) or pytest.fail("the server has ended")
        if way == "closed output":
            server.stdout.close()
            last = framed("textDocument/documentSymbol", {"textDocument": document}, id=2)
        server.stdin.write(framed("textDocument/didChange", edit) * 20 + last)
        server.kill() if way == "killed" else server.stdin.close()
        assert server.stderr.read()[:2000].decode() == ""
        assert server.wait() == 0 or way == "killed"
