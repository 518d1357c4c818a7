# Publishes the manual on GitHub Pages, with the playground in its folder play/.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v3
      - run: python -m pip install --upgrade "pip>=25.1"
      - run: python -m pip install . --group docs
      - run: sphinx-build --fail-on-warning --doctree-dir build/doctrees docs public
      - run: website/build public/play
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
