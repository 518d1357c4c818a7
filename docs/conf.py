"""How Sphinx builds the manual as a site: sphinx-build --fail-on-warning docs build/manual"""

from knight import __version__

project, release = "knight", __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["images"]

# Links to headings are written as they are on GitHub. One that leads nowhere is a warning.
myst_heading_anchors = 3

default_role = "code"  # for `names` in docstrings
add_module_names = False
autodoc_typehints = "none"  # Each docstring says in words what its arguments may be.
napoleon_use_param = False  # so that "start, end: ..." stays one entry
smartquotes = False  # Readers copy quoted names into their code.

html_theme = "furo"
html_title = f"knight {release}"
html_show_copyright = html_show_sourcelink = False
