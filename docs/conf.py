"""How Sphinx builds the manual as a site: sphinx-build --fail-on-warning docs build/manual"""

import inspect
import re
import sys

from sphinx.util.logging import getLogger

import knight

project, release = "knight", knight.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["images"]

# Links to headings are written as they are on GitHub. One that leads nowhere is a warning.
myst_heading_anchors = 3

default_role = "code"  # for `names` in docstrings
add_module_names = False
autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_typehints = "none"  # Each docstring says in words what its arguments may be.
napoleon_numpy_docstring = False
napoleon_use_param = False  # so that "start, end: ..." stays one entry
smartquotes = False  # Readers copy quoted names into their code.
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"knight {release}"
html_show_copyright = html_show_sourcelink = False


def restore_modules():
    """Give each public class the name of its real module, where Sphinx reads its fields' texts.

    The package sets that name to "knight", for the sake of pickles.
    """
    public = {name: getattr(knight, name) for name in knight.__all__}  # This loads their modules.
    for module in [module for name, module in sys.modules.items() if name.startswith("knight.")]:
        if module.__file__.endswith(".py"):
            for name in re.findall(r"(?m)^class (\w+)", inspect.getsource(module)):
                if getattr(module, name) is public.get(name):
                    public[name].__module__ = module.__name__


def hide_private_arguments(app, kind, name, value, options, signature, returned):
    """Leave the arguments that begin with an underscore out of a signature."""
    if signature:
        signature = re.sub(r"(, )?\b_\w+.*", ")", signature.replace("*_misplaced", "*"))
    return signature, returned


def keep_colons(app, kind, name, value, options, lines):
    """Give each field an empty type. Otherwise Napoleon takes the words before a colon for one."""
    if kind in ("attribute", "property") and lines:
        lines[0] = f": {lines[0]}"


def require_every_name(app, environment):
    for name in knight.__all__:
        if f"knight.{name}" not in environment.domaindata["py"]["objects"]:
            getLogger(__name__).warning(f"api.md does not list knight.{name}")


def setup(app):
    restore_modules()
    app.connect("autodoc-process-docstring", keep_colons, priority=0)
    app.connect("env-check-consistency", require_every_name)
    app.connect("autodoc-process-signature", hide_private_arguments)
