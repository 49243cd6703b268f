"""An editor, as far as the server can tell: pytest-lsp's client over standard input and output, with its own buffers.

In the places that tests give, "‸" is the cursor, and the text around it must be in the file.
"""

import asyncio
import re
import sys
from pathlib import Path

import pytest_lsp
from lsprotocol import types as lsp
from pygls.uris import to_fs_path

CURSOR = "‸"
PATIENCE = 120
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, capabilities, command=(sys.executable, "-m", "cardlang", "lsp")):
        self.loop = asyncio.new_event_loop()
        self.client = pytest_lsp.make_test_lsp_client()
        self.folder, self.folders = None, []
        self.texts, self.versions, self.traces, self.registered = {}, {}, [], []
        self.changes = 1  # the server counts its start as one
        self.client.feature(lsp.LOG_TRACE)(lambda params: self.traces.append(params.message))
        self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: self.registered.extend(params.registrations))
        self.run(self.client.start_io(*command))
        started = self.run(self.client.initialize_session(lsp.InitializeParams(capabilities, trace="messages")))
        encoding = started.capabilities.position_encoding
        self.codec, self.width = _UNITS[getattr(encoding, "value", encoding)]

    def run(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def stop(self):
        self.run(self.client.shutdown_session())
        self.run(self.client.stop())
        self.loop.close()

    def notify(self, method, params):
        async def send():
            self.client.protocol.notify(method, params)

        self.changes += 1
        self.run(send())

    def ask(self, method, params):
        async def send():
            return await self.client.protocol.send_request_async(method, params)

        return self.run(send())

    def wait_until(self, is_so):
        async def wait():
            while not is_so():
                await asyncio.sleep(0.002)

        self.run(wait())

    def settle(self):
        self.wait_until(lambda: self.traces[-1:] == [f"checked in full after change {self.changes}"])

    def start_in(self, folder, files, *, is_open=True):
        """Leaves the last folder, for one with these files."""
        for name in list(self.texts):
            self.close(name)
        self.folder = folder
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        before, self.folders = self.folders, [lsp.WorkspaceFolder(folder.as_uri(), folder.name)] if is_open else []
        event = lsp.WorkspaceFoldersChangeEvent(self.folders, before)
        self.notify(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lsp.DidChangeWorkspaceFoldersParams(event))

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def name(self, uri):
        path = Path(to_fs_path(uri))
        return (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        item = lsp.TextDocumentItem(self.uri(name), "cardlang", 1, self.texts[name])
        self.notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))

    def edit(self, name, text):
        if name not in self.texts:
            self.open(name, text)
            return
        self.texts[name] = text
        self.versions[name] += 1
        document = lsp.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.notify(lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.DidChangeTextDocumentParams(document, [change]))

    def close(self, name):
        del self.texts[name]
        self.notify(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(self.id(name)))

    def touched(self, name):
        event = lsp.FileEvent(self.uri(name), lsp.FileChangeType.Changed)
        self.notify(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lsp.DidChangeWatchedFilesParams([event]))

    def id(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def at(self, name, place):
        text = self.text(name)
        rows = re.split(r"\r\n|\r|\n", text[: text.index(place.replace(CURSOR, "")) + place.index(CURSOR)])
        position = lsp.Position(len(rows) - 1, len(rows[-1].encode(self.codec)) // self.width)
        return {"text_document": self.id(name), "position": position}

    def offset(self, text, position):
        start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))][position.line]
        row = re.match(r"[^\r\n]*", text[start:])[0].encode(self.codec)
        assert position.character * self.width <= len(row)
        return start + len(row[: position.character * self.width].decode(self.codec))

    def under(self, name, stretch):
        text = self.text(name)
        return text[self.offset(text, stretch.start) : self.offset(text, stretch.end)]

    def edited(self, name, edits):
        text = original = self.text(name)
        for edit in sorted(edits, key=lambda edit: self.offset(original, edit.range.start), reverse=True):
            start, end = (self.offset(original, position) for position in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text

    def applied(self, change):
        """The new text of each file that a workspace edit changes."""
        edits = change.changes or {one.text_document.uri: one.edits for one in change.document_changes}
        return {self.name(uri): self.edited(self.name(uri), made) for uri, made in edits.items()}

    def problems(self, name):
        self.settle()
        return [(d.code, self.under(name, d.range)) for d in self.client.diagnostics.get(self.uri(name), ())]

    def completions(self, name, text):
        """Types `text`, which holds the cursor."""
        self.edit(name, text.replace(CURSOR, ""))
        found = self.ask(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams(**self.at(name, text)))
        return {item.label: item for item in found.items}

    def hover(self, name, place):
        found = self.ask(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(**self.at(name, place)))
        return found and found.contents.value

    def shown(self, location):
        name = self.name(location.uri)
        return name, location.range.start.line + 1, self.under(name, location.range)

    def definition(self, name, place):
        found = self.ask(lsp.TEXT_DOCUMENT_DEFINITION, lsp.DefinitionParams(**self.at(name, place)))
        return found and self.shown(found)

    def references(self, name, place, *, with_declaration=True):
        params = lsp.ReferenceParams(lsp.ReferenceContext(with_declaration), **self.at(name, place))
        return [self.shown(location) for location in self.ask(lsp.TEXT_DOCUMENT_REFERENCES, params)]

    def renamed(self, name, place, new):
        return self.applied(self.ask(lsp.TEXT_DOCUMENT_RENAME, lsp.RenameParams(new_name=new, **self.at(name, place))))

    def actions(self, name, place, only=None):
        position = self.at(name, place)["position"]
        params = lsp.CodeActionParams(self.id(name), lsp.Range(position, position), lsp.CodeActionContext([], only))
        found = self.ask(lsp.TEXT_DOCUMENT_CODE_ACTION, params)
        return {action.title: self.applied(action.edit)[name] for action in found}

    def formatted(self, name):
        params = lsp.DocumentFormattingParams(self.id(name), lsp.FormattingOptions(8, insert_spaces=False))
        return self.edited(name, self.ask(lsp.TEXT_DOCUMENT_FORMATTING, params))

    def outline(self, name):
        return self.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, lsp.DocumentSymbolParams(self.id(name)))
