#!/usr/bin/env bash
# Usage: scripts/setup.sh MODEL
# Gives .venv a spaCy model and the NLTK data, and builds the cache. Each comes from its official
# downloader or, where that cannot be reached, from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."
model=$1
python=.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Unpacks a package, with none of its dependencies, into $scratch/PACKAGE.
from_conda_forge() {
    local client
    client=$(command -v micromamba || command -v mamba || command -v conda) || {
        echo "Cannot get $1. Check the network, or put micromamba, mamba or conda on PATH." >&2
        exit 1
    }
    echo "Taking $1 from conda-forge instead." >&2
    "$client" create --yes --quiet --no-deps --override-channels --channel conda-forge \
        --prefix "$scratch/$1" "$1${2:-}" >&2
}

if ! $python -c "import importlib.util as u, sys; sys.exit(not u.find_spec('$model'))" &&
    ! $python -m spacy download "$model" 2>"$scratch/log"; then
    tail -n 1 "$scratch/log" >&2
    from_conda_forge "spacy-model-$model" =3.8
    packages=$($python -c "import sysconfig; print(sysconfig.get_path('purelib'))")
    find "$scratch/spacy-model-$model" -type d -name "$model*" -prune -exec cp -R {} "$packages" \;
fi

# Exit status 3 means that a download failed. Any other failure is not conda-forge's to mend.
status=0
$python -m spacy_san_wsd download || status=$?
[ $status = 3 ] || exit $status

from_conda_forge nltk_data
# NLTK refuses hard-linked and group-writable files, which conda's are, so these are private copies.
mkdir -p .venv/nltk_data/corpora
find "$scratch/nltk_data/lib/nltk_data/corpora" -maxdepth 1 \
    \( -name wordnet -o -name wordnet.zip -o -name semcor -o -name semcor.zip \) \
    -exec cp -RL {} .venv/nltk_data/corpora \;
chmod -R go-w .venv/nltk_data
$python -m spacy_san_wsd download
