"""The manual's lines for Neovim, in a real one."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

from lsp.samples import CARDS, ODD, PLAYS, RULES, critter

SESSION = """
local function wait_for(is_so) assert(vim.wait(100000, is_so, 20)) end
wait_for(function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col + 1 })
vim.lsp.buf.code_action({ apply = true })
wait_for(function() return #vim.diagnostic.get(0) == 0 end)
vim.fn.search('critter "Crab', "we")
vim.lsp.buf.rename("Hermit")
wait_for(function() return vim.fn.search("Hermit", "nw") > 0 end)
vim.cmd("silent wall")
io.stdout:write(vim.json.encode({ found.code, marked }))
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="there is no Neovim on the PATH")
def test_neovim_marks_mends_and_renames(tmp_path):
    [lines] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/guide/editors.md").read_text("utf-8"), re.DOTALL)
    text = CARDS + critter(f'when self enters: transform a "{ODD}" into "Fyr"', name=ODD)
    written = {"init.lua": lines, "session.lua": SESSION, "cardlang.toml": "", "rules.cards": RULES}
    written["lark.py"] = "raise SystemExit('a module of the working folder was run')"
    for name, content in (written | {"plays.cards": PLAYS, "cards.cards": text.replace("\n", "\r\n")}).items():
        (tmp_path / name).write_bytes(content.encode())
    homes = {f"XDG_{kind}_HOME": str(tmp_path / ".home") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-u", "init.lua", "cards.cards", "-l", "session.lua"],
        cwd=tmp_path,
        env=os.environ | homes | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )
    assert json.loads(done.stdout or "null") == ["unknown-card", '"Fyr"'], done.stderr
    mended = text.replace("Fyr", "Fry").replace('r "Crab"', 'r "Hermit"').replace('y "Crab"', 'y "Hermit"')
    assert (tmp_path / "cards.cards").read_bytes().decode() == mended.replace("\n", "\r\n")
    assert 'you play "Hermit"' in (tmp_path / "plays.cards").read_text("utf-8")
