"""The playground: one web page, and the Python that answers its questions.

page/        the page; its main.js has a map
server.py    serves the page and its questions on this computer, for `knight play`
answers.py   `answer`, from a question as JSON to its answer as JSON
question.py  checks a question, makes its calls under one time limit, and writes them as Python
reasons.py   says in one simple sentence why there is no tour or path

The static site has no server. It calls `answer` in the browser, through Pyodide.
"""
