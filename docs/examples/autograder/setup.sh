#!/bin/sh
# A Gradescope autograder. Zip this file, run_autograder and Burrow's .whl file together, and
# choose a base image whose Python is 3.11 or later.
set -e
apt-get update
apt-get install -y python3-venv gcc
python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/burrow-*.whl
