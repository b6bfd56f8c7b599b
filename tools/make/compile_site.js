// Compiles the site's Python with Pyodide itself, since only its own version can read the result.
// Usage: node compile_site.js FOLDER, where FOLDER has stdlib/ and game/.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/site", process.argv[2]);
python.runPython(`
import py_compile, sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = ["/site/game"]
import game.guest.site, game.ai.process.web_child, game.coach.turn_losses

# Only what is loaded at the start is worth it: compiled code is larger.
for module in list(sys.modules.values()):
    name = getattr(module, "__file__", None) or ""
    source = Path("/site/stdlib", name.partition(".zip/")[2]) if ".zip/" in name else Path(name)
    if source.suffix == ".py" and source.exists():
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(source, source.with_suffix(".pyc"), doraise=True, invalidation_mode=mode)
        source.unlink()
`);
