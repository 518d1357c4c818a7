// Runs Python in Pyodide: node pyodide.mjs FOLDER CODE [ARGUMENT...]
// It sees only FOLDER, and imports from FOLDER/site. The code's last value is the exit status.
import { loadPyodide } from "pyodide";

const [folder, code, ...rest] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.mkdirTree(folder);
pyodide.mountNodeFS(folder, folder);
pyodide.FS.chdir(process.cwd());
const sys = pyodide.pyimport("sys");
sys.path.append(`${folder}/site`);
sys.argv.extend(rest);
try {
  process.exitCode = pyodide.runPython(code);
} catch (error) {
  console.error(error); // left to Node, it would come with a megabyte of Pyodide's source
  process.exitCode = 1;
}
